"""The one component: it draws a scene in place, and reports what the visitor does to it."""

import json
from collections.abc import Callable, Mapping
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
from svmdash.ui.app.pages import PAGES
from svmdash.ui.stage.scene import Draw, Scene, draw_scene
from svmdash.ui.state import address
from svmdash.ui.state.session import Session
from svmdash.ui.state.tab import current_session

_WEB = Path(__file__).with_name("web")
_LOADER = (_WEB / "loader.js").read_text("utf-8")


@cache
def _folders() -> dict[str, tuple[str, Path]]:
    """Return the folders to serve. Each is named for its contents, so that no browser keeps an old copy."""
    contents = b"".join(path.read_bytes() for path in sorted(_WEB.iterdir()))
    digest = blake2b(contents, digest_size=5).hexdigest()
    bundled = Path(plotly.__file__).with_name("package_data")
    return {"web": (f"web_{digest}", _WEB), "plotly": (f"plotly_{plotly.__version__}", bundled)}


def stage(page: str, view: str, draw: Draw) -> None:
    served = {key: declare_component(title, path=folder).name for key, (title, folder) in _folders().items()}
    mount = component("svmdash_stage", js=_LOADER, isolate_styles=False)
    _redraw(page, f"stage-{page}-{view}", draw, served, mount, _shown_by_the_frame(current_session()))


def _shown_by_the_frame(session: Session) -> tuple[object, ...]:
    """Return what the sidebar and the messages show. If the stage changes it, the whole page is redrawn."""
    workspace, settings = session.workspace, session.settings
    files = (session.token, workspace.id, id(workspace.upload), id(session.draft), id(workspace.set_aside))
    rows = (settings.rows, settings.noise, settings.x, settings.y, settings.classes)
    return *files, *rows, len(session.notices), session.destination


@st.fragment
def _redraw(
    page: str,
    key: str,
    draw: Draw,
    served: Mapping[str, str],
    mount: Callable[..., Any],
    frame: tuple[object, ...],
) -> None:
    session = current_session()
    batch = (st.session_state.get(key) or {}).get("batch") or {}
    complaint = ""
    if batch and batch["id"] != session.handled_batch:
        session.handled_batch = batch["id"]
        complaint = _apply(batch["events"], session.handlers)
        session.moving = batch["moving"]
    if _shown_by_the_frame(session) != frame:
        st.rerun()

    scene = draw_scene(session, draw)
    scene.problem = scene.problem or complaint
    if scene.above:
        # One block however many elements it holds, so that the stage keeps its place and is not remounted.
        with st.container():
            for element in scene.above:
                element()
    mount(key=key, data=_payload(scene, batch.get("id"), served), on_batch_change=lambda: None)
    for element in scene.below:
        element()
    if not session.moving:
        query = address.record(session, page)
        if query != st.query_params.to_dict():
            st.query_params.from_dict(query)


def _apply(events: list[dict[str, Any]], handlers: Mapping[str, Callable[[Any], None]]) -> str:
    """Hand each event to its control. Return why the last one was refused, if it was."""
    complaint = ""
    for event in events:
        try:
            if handler := handlers.get(event["name"]):
                complaint = ""
                handler(event["value"])
        except InputError as error:
            complaint = str(error)
    return complaint


def _payload(scene: Scene, answers: str | None, served: Mapping[str, str]) -> str:
    payload = {
        "controls": scene.controls,
        "charts": scene.charts,
        "readouts": list(scene.readouts.items()),
        "caption": scene.caption,
        "formulas": scene.formulas,
        "notes": scene.notes,
        "explanation": scene.explanation,
        "progress": scene.status,
        "problem": scene.problem,
        "answers": answers,
        "present": scene.workspace.settings.present,
        "dark": DARK,
        "pages": "|".join(PAGES),
        **served,
    }
    return json.dumps(payload, default=vars, ensure_ascii=False)
