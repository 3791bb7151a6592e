"""The one component: it draws a scene in place, and reports what the visitor does to it."""

import json
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2 import component

from svmdash.errors import InputError
from svmdash.figures.theme import DARK
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state import address
from svmdash.ui.state.jobs import Pending
from svmdash.ui.state.session import Session, current_session

Draw = Callable[[Session, Scene], None]

_WEB = Path(__file__).with_name("web")
_LOADER = (_WEB / "loader.js").read_text("utf-8")


@cache
def _folders() -> dict[str, tuple[str, Path]]:
    """Each is named for its contents, so that no browser keeps an outdated copy."""
    digest = blake2b(
        b"".join(path.read_bytes() for path in sorted(_WEB.iterdir())), digest_size=5
    ).hexdigest()
    bundled = Path(plotly.__file__).with_name("package_data")
    return {"web": (f"web_{digest}", _WEB), "plotly": (f"plotly_{plotly.__version__}", bundled)}


def stage(name: str, draw: Draw) -> None:
    served = {key: declare_component(title, path=folder).name for key, (title, folder) in _folders().items()}
    _redraw(name, draw, served, component("svmdash_stage", js=_LOADER, isolate_styles=False))


@st.fragment
def _redraw(name: str, draw: Draw, served: dict[str, str], mount: Callable[..., Any]) -> None:
    session, key = current_session(), f"stage-{name}"
    batch = (st.session_state.get(key) or {}).get("batch") or {}
    complaint = ""
    if batch and batch["id"] != st.session_state.get("handled_batch"):
        st.session_state.handled_batch = batch["id"]
        complaint = _apply(batch["events"], session.handlers)
        session.moving = batch["moving"]
    if session.frame_is_stale or session.notices:
        st.rerun()

    scene, status, problem = Scene(session), None, ""
    try:
        draw(session, scene)
    except Pending as pending:
        share = pending.progress.share_done if pending.progress else None
        status = {"activity": pending.activity, "share": share, "stopped": pending.stopped}
        scene.handlers |= {"stop": lambda _: session.jobs.stop(), "resume": lambda _: session.jobs.resume()}
    except InputError as error:
        problem = str(error)
    session.jobs.drop_unasked()
    session.handlers = scene.handlers

    shown = {each: getattr(scene, each) for each in ("controls", "charts", "caption", "formulas", "notes")}
    shown |= {"readouts": list(scene.readouts.items()), "progress": status, "problem": problem or complaint}
    context = {"answers": batch.get("id"), "present": session.settings.present, "dark": DARK}
    data = json.dumps(shown | context | served | {"pages": "|".join(address.PAGES)}, ensure_ascii=False)
    if scene.above:
        # One block however many elements it holds, so that the stage keeps its place and is not remounted.
        with st.container():
            for element in scene.above:
                element()
    mount(key=key, data=data, on_batch_change=lambda: None)
    for element in scene.below:
        element()
    if not session.moving:
        address.write(session)


def _apply(events: list[dict[str, Any]], handlers: dict[str, Callable[[Any], None]]) -> str:
    """Why the last event was refused, if it was."""
    complaint = ""
    for event in events:
        try:
            if handler := handlers.get(event["name"]):
                complaint = ""
                handler(event["value"])
        except InputError as error:
            complaint = str(error)
    return complaint
