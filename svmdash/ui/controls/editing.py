"""Adding, moving, relabelling and deleting points by hand."""

import numpy as np

from svmdash.errors import InputError
from svmdash.studies.plane.projection import DELETED, REST, Edit
from svmdash.ui.stage.scene import Gesture, Scene
from svmdash.ui.state.session import Visit
from svmdash.ui.state.settings import MOST_EDITS


def _codes(visit: Visit) -> tuple[int, int]:
    """A point added to "the rest" joins the first of those classes."""
    negative, positive = visit.two_classes
    return (int(positive == 0) if negative == REST else negative), positive


def editing_controls(visit: Visit, scene: Scene) -> None:
    names = ("●", "◆") if visit.two_classes == (0, 1) else visit.original.classes[list(_codes(visit))]
    tools = {"add0": f"Add {names[0]}", "add1": f"Add {names[1]}", "relabel": "Relabel", "delete": "Delete"}
    scene.choice("tool", "Drag any point, or click to", tools, visit.settings.tool)
    scene.button("Undo", lambda: _undo(visit), bool(visit.history))
    scene.button("Reset", lambda: _remember(visit, ()), bool(visit.settings.points))


def edit(visit: Visit, gesture: Gesture) -> None:
    plane, tool, codes = visit.plane, visit.settings.tool, _codes(visit)
    place, found = plane.scaled(gesture.x, gesture.y), np.flatnonzero(plane.rows == gesture.mark)
    if gesture.kind == "tap" and tool.startswith("add"):
        row = max([int(plane.rows.max()), *(each.row for each in visit.settings.points)]) + 1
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
    edits = (*(each for each in visit.settings.points if each.row != change.row), change)
    if len(edits) > MOST_EDITS:
        raise InputError(
            f"At most {MOST_EDITS} points can be edited. Download the rows and upload them to go on."
        )
    if gesture.first:
        _remember(visit, edits)
    else:
        visit.update(points=edits)


def _remember(visit: Visit, edits: tuple[Edit, ...]) -> None:
    visit.history = [*visit.history[-MOST_EDITS:], visit.settings.points]
    visit.update(points=edits)


def _undo(visit: Visit) -> None:
    if visit.history:
        visit.update(points=visit.history.pop())
