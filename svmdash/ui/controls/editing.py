"""Adding, moving, relabelling and deleting points by hand."""

from functools import partial
from typing import Any

import numpy as np

from svmdash.errors import InputError
from svmdash.studies.plane.projection import DELETED, REST, Edit, Plane
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.setting_groups.lessons import MAX_EDITS
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr


def _codes(workspace: Workspace) -> tuple[int, int]:
    """Return the two classes that a point can be given. One added to "the rest" joins the first of those."""
    negative, positive = workspace.two_classes
    if negative == REST:
        negative = 1 if positive == 0 else 0
    return negative, positive


def editing_controls(workspace: Workspace, scene: Scene) -> None:
    names = ["●", "◆"]
    if workspace.two_classes != (0, 1):
        names = workspace.original.classes[list(_codes(workspace))].tolist()
    tools = {
        "add0": tr("Add {name}", name=names[0]),
        "add1": tr("Add {name}", name=names[1]),
        "relabel": tr("Relabel"),
        "delete": tr("Delete"),
    }
    scene.choice("tool", tr("Drag any point, or click to"), tools, workspace.settings.tool)
    scene.button(tr("Undo"), workspace.undo, enabled=workspace.can_undo)
    scene.button(tr("Reset"), lambda: workspace.edit_points(()), enabled=bool(workspace.settings.points))


def editable(workspace: Workspace, plane: Plane) -> dict[str, Any]:
    """Return the keywords of `Scene.chart` that let the visitor edit a chart's points."""
    return {
        "on": partial(edit, workspace),
        "marks": marks_at(plane.in_units(plane.points), plane.rows),
        "drag": True,
    }


def edit(workspace: Workspace, gesture: Gesture) -> None:
    change = _edit_for(workspace, gesture)
    if change is None:
        return
    edits = (*(each for each in workspace.settings.points if each.row != change.row), change)
    if len(edits) > MAX_EDITS:
        raise InputError(
            tr(
                "At most {count} points can be edited. Download the rows and upload them to go on.",
                count=MAX_EDITS,
            )
        )
    workspace.edit_points(edits, continues_a_drag=not gesture.first)


def _edit_for(workspace: Workspace, gesture: Gesture) -> Edit | None:
    plane = workspace.plane
    tool = workspace.settings.tool
    negative, positive = _codes(workspace)
    place = plane.place_at(gesture.x, gesture.y)
    if gesture.kind == "tap" and tool in ("add0", "add1"):
        last_row = max([int(plane.rows.max()), *(each.row for each in workspace.settings.points)])
        return Edit(last_row + 1, *place, positive if tool == "add1" else negative)

    found = np.flatnonzero(plane.rows == gesture.mark)
    if gesture.mark is None or not len(found):
        return None
    code = int(plane.codes[found[0]])
    if gesture.kind == "drag":
        return Edit(gesture.mark, *place, code)
    if gesture.kind == "delete" or tool == "delete":
        return Edit(gesture.mark, 0, 0, DELETED)
    x, y = plane.place_of(plane.points[found[0]])
    return Edit(gesture.mark, x, y, negative if code == positive else positive)
