"""The one component: it draws a scene in place, and reports what the visitor does to it."""

import json
import time
from collections.abc import Callable
from typing import Any

from streamlit.components.v2 import component

from svmdash.figures.theme import DARK
from svmdash.ui.stage import batches
from svmdash.ui.stage.assets import inline, load_assets
from svmdash.ui.stage.labels import LABELS
from svmdash.ui.stage.parts import Chart
from svmdash.ui.stage.pieces import Branch, packed
from svmdash.ui.stage.scene import Draw, Scene, draw_scene
from svmdash.ui.state import address
from svmdash.ui.state.session import Session
from svmdash.ui.state.tab import current_session
from svmdash.ui.translating import st


def stage(page: str, view: str, draw: Draw) -> None:
    # This comes first, so that the download goes on while the view computes.
    load_assets()
    mount = component("svmdash_stage", js=inline("mount.js"), isolate_styles=False)
    _redraw(page, view, draw, mount, _shown_by_the_frame(current_session()))


def _shown_by_the_frame(session: Session) -> tuple[object, ...]:
    """Return what the page shows around the stage. If the stage changes it, the whole page is redrawn."""
    workspace = session.workspace
    settings = session.settings
    files = (session.token, workspace.id, id(workspace.upload), id(session.draft), id(workspace.set_aside))
    rows = (settings.rows, settings.noise, settings.x, settings.y, settings.classes)
    return *files, *rows, settings.present, len(session.notices), session.destination


@st.fragment
def _redraw(page: str, view: str, draw: Draw, mount: Callable[..., Any], frame: tuple[object, ...]) -> None:
    start = time.perf_counter()
    session = current_session()
    key = f"stage-{page}-{view}"
    batch = (st.session_state.get(key) or {}).get("batch") or {}
    refusal: str | None = ""
    held: set[str] = set()
    if batches.is_new(batch, session):
        refusal = batches.handle(batch, session)
        # An older batch may speak for a stage that has since been replaced.
        held = set(batch["held"])
    if _shown_by_the_frame(session) != frame:
        st.rerun()

    scene = draw_scene(session, draw)
    is_alone = session.settings.alone
    if scene.above and not is_alone:
        # One block however many elements it holds, so that the stage keeps its place and is not remounted.
        with st.container():
            for element in scene.above:
                element()
    envelope = {
        "sender": batch.get("sender"),
        "answers": batch.get("number"),
        "serverMs": round(1000 * (time.perf_counter() - start)),
    }
    messages = {} if batch or scene.shared_messages is None else scene.shared_messages
    form = (session.settings.present, scene.refresh_seconds)
    if form not in messages:
        messages[form] = packed(_payload(scene, view, refusal), held, envelope, session.language)
    mount(key=key, data=messages[form], on_batch_change=lambda: None)
    if not is_alone:
        for element in scene.below:
            element()
    if not session.moving:
        _write_address(address.record(session, page))


def _write_address(query: dict[str, str]) -> None:
    # A batch can set out before the browser has taken the last address, and then reports the one before.
    last_written = st.session_state.get("address", query)
    if query != st.query_params.to_dict() or query != last_written:
        st.query_params.from_dict(query)
    st.session_state.address = query


def _payload(scene: Scene, view: str, refusal: str | None) -> Branch:
    """Return all that the browser shows, divided into the pieces that change independently."""
    settings = scene.workspace.settings
    controls = scene.controls
    if settings.alone:
        controls = [control for control in controls if control.name in settings.controls]
    return Branch(
        {
            "controls": Branch(controls),
            "charts": Branch([_chart_pieces(chart) for chart in scene.charts]),
            "readouts": list(scene.readouts.items()),
            "caption": scene.caption,
            "formulas": scene.formulas,
            "notes": scene.notes,
            "explanation": Branch(vars(scene.explanation)) if scene.explanation else None,
            "progress": scene.status,
            "problem": scene.problem,
            "refusal": refusal,
            "refreshSeconds": scene.refresh_seconds,
            "present": settings.present,
            "alone": settings.alone,
            "subject": [scene.workspace.original.name.rsplit(".", 1)[0], view],
            "dark": DARK,
            "labels": LABELS,
            "language": scene.session.language,
        }
    )


def _chart_pieces(chart: Chart) -> Branch:
    spec = dict(vars(chart))
    marks = spec.pop("marks")
    figure = None
    if text := spec.pop("figure"):
        parts = json.loads(text)
        figure = Branch({"data": Branch(parts["data"]), "layout": parts["layout"]})
    return Branch({"spec": spec, "marks": marks, "figure": figure})
