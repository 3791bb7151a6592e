"""Drawing a room's next step once, ahead of time, for all its students.

The drawing is made in a session that belongs to nobody, so nothing of one visitor's can reach another.
"""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from svmdash.ui.app.contents import open_view, views_of
from svmdash.ui.classroom.room import Room
from svmdash.ui.classroom.steps import set_up_step
from svmdash.ui.stage.scene import Draw, Scene, draw_scene
from svmdash.ui.state import cache as results
from svmdash.ui.state.cache import Key
from svmdash.ui.state.files import registry
from svmdash.ui.state.runs import runs_of
from svmdash.ui.state.session import Session
from svmdash.ui.state.workspace import Workspace

_LONGEST_SECONDS = 60
_POLL_SECONDS = 0.05
_CATCH_UP_SECONDS = (2.5, 3.0, 3.5, 4.0, 4.5, 5.0, 5.5, 6.0)
"""Tabs catch up once the whole room has the step, and not all at the same moment."""
_PERSONAL_PAGES = ("data", "model")
"""Their views show the visitor's own files, runs and looks at the test part."""
_ONLY_ADDS_RUNS = ("model", "which")
"""This view is the same for everybody but for the list of their runs, which comes when a tab catches up."""
_PERSONAL = ("session", "workspace", "handlers", "above", "below")
"""These fields of a scene refer to the session that drew it."""


@dataclass(frozen=True)
class _Rehearsed:
    fields: dict[str, Any]
    handler_names: tuple[str, ...]
    is_whole: bool
    """Otherwise each tab must run the view too, for its elements under the stage or to record a run."""


def rehearse_next_step(room: Room) -> None:
    """Start on the step after the present one, in each language that the room speaks. Return at once."""
    number = room.number + 1
    if room.is_closed or number > len(room.lesson.steps):
        return
    for language in {seat.session.language for seat in room.seats}:
        if (number, language) not in room.rehearsed:
            room.rehearsed.add((number, language))
            work = partial(rehearse, room, number, language)
            threading.Thread(target=work, name="svmdash-rehearsal", daemon=True).start()


def rehearse(room: Room, number: int, language: str) -> None:
    """Draw a step. Its results stay in the cache, and so does its scene if that is the same for everybody."""
    step = room.lesson.steps[number - 1]
    session = Session()
    session.browser_language = language
    deadline = time.monotonic() + _LONGEST_SECONDS
    try:
        set_up_step(session, room, step)
        view = open_view(session, views_of(step.page))
        draw = view.draw
        key = _key(session, draw)
        settings = session.settings
        while (scene := draw_scene(session, draw)).status:
            if room.is_closed or abs(room.number - number) > 1 or time.monotonic() > deadline:
                return
            time.sleep(_POLL_SECONDS)
        is_personal_view = step.page in _PERSONAL_PAGES and (step.page, view.name) != _ONLY_ADDS_RUNS
        is_personal = is_personal_view or scene.above or session.settings != settings
        if key and not is_personal:
            scene.shared_messages = {}
            fields = {name: value for name, value in vars(scene).items() if name not in _PERSONAL}
            is_whole = not (scene.below or scene.refresh_seconds or runs_of(session.workspace))
            results.keep(key, _Rehearsed(fields, tuple(scene.handlers), is_whole))
    finally:
        registry.remove(session.token)


def as_rehearsed(draw: Draw) -> Draw:
    """Return a view that shows the rehearsed scene for as long as the visitor is in the state of its step."""

    def draw_or_copy(workspace: Workspace, scene: Scene) -> None:
        key = _key(scene.session, draw)
        rehearsed = results.recall(key) if key else None
        if not isinstance(rehearsed, _Rehearsed):
            draw(workspace, scene)
            return
        vars(scene).update(rehearsed.fields)
        if not rehearsed.is_whole:
            workspace.scratch["has had the rehearsed scene"] = True
            scene.refresh_every(random.choice(_CATCH_UP_SECONDS))
        scene.handlers = _deferred_handlers(scene.session, draw, rehearsed.handler_names)

    return draw_or_copy


def _deferred_handlers(
    session: Session, draw: Draw, names: tuple[str, ...]
) -> dict[str, Callable[[Any], None]]:
    """Return handlers that run the view in the visitor's own session, at the first use of a control."""
    own_handlers = cache(lambda: draw_scene(session, draw).handlers)

    def handle(name: str, value: Any) -> None:
        if handler := own_handlers().get(name):
            handler(value)

    return {name: partial(handle, name) for name in names}


def _key(session: Session, draw: Draw) -> Key | None:
    """Return the name of a session's scene, or None if the scene may depend on more than the settings."""
    workspace = session.workspace
    has_files = workspace.upload or workspace.second_files
    has_history = workspace.scratch or workspace.can_undo or session.moving
    if has_files or has_history or session.class_lines:
        return None
    settings = replace(session.settings, lang=session.language, present=False)
    return Key(None, (draw, workspace.source, settings))
