"""Adding, moving, relabelling and deleting points by hand."""

import numpy as np

from svmdash.errors import InputError
from svmdash.studies.plane.projection import DELETED, REST, Edit
from svmdash.ui.stage.scene import Gesture, Scene
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import MAX_EDITS


def _codes(session: Session) -> tuple[int, int]:
    """A point added to "the rest" joins the first of those classes."""
    negative, positive = session.two_classes
    return (int(positive == 0) if negative == REST else negative), positive


def editing_controls(session: Session, scene: Scene) -> None:
    names = ("●", "◆") if session.two_classes == (0, 1) else session.original.classes[list(_codes(session))]
    tools = {"add0": f"Add {names[0]}", "add1": f"Add {names[1]}", "relabel": "Relabel", "delete": "Delete"}
    scene.choice("tool", "Drag any point, or click to", tools, session.settings.tool)
    scene.button("Undo", lambda: _undo(session), bool(session.history))
    scene.button("Reset", lambda: _remember(session, ()), bool(session.settings.points))


def edit(session: Session, gesture: Gesture) -> None:
    plane, tool, codes = session.plane, session.settings.tool, _codes(session)
    place, found = plane.scaled(gesture.x, gesture.y), np.flatnonzero(plane.rows == gesture.mark)
    if gesture.kind == "tap" and tool.startswith("add"):
        row = max([int(plane.rows.max()), *(each.row for each in session.settings.points)]) + 1
        change = Edit(row, *place, codes[tool == "add1"])
    elif gesture.mark is None or not len(found):
        return
    elif gesture.kind == "drag":
        change = Edit(gesture.mark, *place, int(plane.codes[found[0]]))
    elif gesture.kind == "delete" or tool == "delete":
        change = Edit(gesture.mark, 0, 0, DELETED)
    else:
        x, y = plane.points[found[0]].round(3).tolist()
        change = Edit(gesture.mark, x, y, codes[int(plane.codes[found[0]] != codes[1])])
    edits = (*(each for each in session.settings.points if each.row != change.row), change)
    if len(edits) > MAX_EDITS:
        raise InputError(
            f"At most {MAX_EDITS} points can be edited. Download the rows and upload them to go on."
        )
    if gesture.first:
        _remember(session, edits)
    else:
        session.update(points=edits)


def _remember(session: Session, edits: tuple[Edit, ...]) -> None:
    session.history = [*session.history[-MAX_EDITS:], session.settings.points]
    session.update(points=edits)


def _undo(session: Session) -> None:
    if session.history:
        session.update(points=session.history.pop())
