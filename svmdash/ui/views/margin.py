"""Why this line?"""

from functools import partial

import numpy as np

from svmdash.export.csv import dataset_csv
from svmdash.figures.margin import hand_figure, level_ends, margin_figure, projection_figure
from svmdash.studies.plane.linear import Line, fit_line, hand_line, most_influential, turn_between
from svmdash.studies.plane.projection import Plane
from svmdash.ui.controls.editing import edit, editing_controls
from svmdash.ui.controls.widgets import download
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.numbers import bold, number
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.results import need_solver
from svmdash.ui.state.workspace import Workspace

_SMALL_C = 0.1


def _ghost(workspace: Workspace, scene: Scene, plane: Plane, fit: Line) -> Line:
    """The boundary as it stood before the latest gesture began."""
    key, state = ("ghost", workspace.two_classes), (plane.digest, fit.C)
    resting_state, resting, ghost = workspace.scratch.get(key, (state, fit, fit))
    ghost = ghost if state == resting_state else resting
    workspace.scratch[key] = (resting_state, resting, ghost) if scene.session.moving else (state, fit, ghost)
    return ghost


def _editable(workspace: Workspace, plane: Plane) -> dict:
    return {
        "on": partial(edit, workspace),
        "marks": marks_at(plane.in_units(plane.points), plane.rows),
        "drag": True,
    }


def geometry(workspace: Workspace, scene: Scene) -> None:
    C = scene.C(3)
    editing_controls(workspace, scene)
    plane = workspace.pair
    scene.below.append(
        lambda: download("Download these points", "points.csv", lambda: dataset_csv(plane.dataset()))
    )
    need_solver()
    fit = fit_line(plane.points, plane.signs, C)
    about = "The rows with the SVM's boundary, margins, support vectors and slack."
    scene.chart(
        "margin",
        margin_figure(plane, fit, _ghost(workspace, scene, plane, fit)),
        about,
        **_editable(workspace, plane),
    )
    support = int(np.count_nonzero(fit.alpha))
    scene.readouts = {
        "Margin width": number(fit.width),
        "‖θ‖": number(fit.norm),
        "Support vectors": f"{support:,}",
        "Errors": f"{fit.wrong.sum():,}",
    }
    scene.caption = (
        f"{bold(f'{support:,} support vectors')} fix this line: {fit.on_margin.sum():,} on the margin, "
        f"{fit.inside.sum():,} inside it and {fit.wrong.sum():,} on the wrong side, each ringed in "
        f"proportion to its α. The other {len(plane) - support:,} rows have α = 0: move one and nothing "
        "happens."
    )
    if fit.is_flat:
        scene.caption = (
            f"{bold('No line helps here')}: the cheapest θ is zero, which gives every row the larger class. "
            "Try a larger C, other columns, or a kernel."
        )
    scene.plane_note(plane)


def outlier(workspace: Workspace, scene: Scene) -> None:
    C = scene.C(100)
    editing_controls(workspace, scene)
    plane = workspace.pair
    need_solver()
    gentle = fit_line(plane.points, plane.signs, _SMALL_C)
    stray = most_influential(gentle)
    others, turns = np.arange(len(plane)) != stray, []
    for name, fit in (("small", gentle), ("large", fit_line(plane.points, plane.signs, C))):
        without = fit_line(plane.points[others], plane.signs[others], fit.C)
        figure = margin_figure(plane, fit, without, geometry=False, ghost_name="without it", ringed=stray)
        about = "The boundary with and without the most awkward row."
        scene.chart(name, figure, about, f"C = {fit.C:g}", 6, **_editable(workspace, plane))
        turns.append(f"{turn_between(fit, without):.0f}°")
    scene.readouts = {
        f"Swing at C = {_SMALL_C}": turns[0],
        "Swing at your C": turns[1],
        "Errors at your C": f"{fit.wrong.sum():,}",
    }
    scene.caption = (
        f"The ringed row is the costliest. It swings the line by {bold(turns[0])} at C = {_SMALL_C} and by "
        f"{bold(turns[1])} at C = {C:g}. No row's α can exceed C, so a small C caps what any one row can do."
    )
    scene.plane_note(plane)


def beat_the_solver(workspace: Workspace, scene: Scene) -> None:
    C, reveal, plane = scene.C(), scene.switch("reveal", "Show the solver's line"), workspace.pair
    middle, size = plane.frame.mean(axis=0), np.ptp(plane.frame, axis=0)
    start = middle + size * np.array([[-0.32, 0.1], [0.32, -0.12]])
    ends = np.array(workspace.settings.line or start.round(3))
    need_solver()
    best, hand = fit_line(plane.points, plane.signs, C), hand_line(plane.points, plane.signs, C, ends)

    def move(gesture: Gesture) -> None:
        if gesture.kind == "drag":
            places = list(workspace.settings.line or map(tuple, ends.tolist()))
            places[bool(gesture.mark)] = plane.scaled(gesture.x, gesture.y)
            workspace.update(line=tuple(places))

    def copy_solver() -> None:
        far = level_ends(plane, best.theta, best.intercept)
        near = far.mean(axis=0) + np.outer([1, -1], far[0] - far[1]) * 0.04 * size.min() / size.max()
        workspace.update(line=tuple(map(tuple, near.round(6).tolist())))

    scene.button("Start again", lambda: workspace.update(line=None), workspace.settings.line is not None)
    scene.button("Give up", copy_solver)
    figure, about = (
        hand_figure(plane, hand, ends, best if reveal else None),
        "Your line, with a handle at each end.",
    )
    scene.chart("hand", figure, about, span=9, on=move, marks=marks_at(plane.in_units(ends)), drag=True)
    scene.chart("projections", projection_figure(plane, hand), "Each row's projection onto your θ.", span=3)
    excess, nearest = hand.objective / best.objective - 1, float((hand.signs * hand.z).min() / hand.norm)
    scene.readouts = {
        "Smallest p": number(nearest),
        "‖θ‖ it needs": number(hand.norm),
        "Your objective": number(hand.objective),
        "Solver's objective": number(best.objective),
    }
    verdict = (
        "You have matched the solver"
        if excess < 0.005
        else f"Your line costs {excess:.0%} more than the solver's"
    )
    scene.caption = (
        f"{bold(verdict)}. A row is free once p·‖θ‖ ≥ 1, so a line that passes close to rows needs a large "
        "‖θ‖, and pays for it. Yours is given the ‖θ‖ that suits it best."
    )
    scene.plane_note(plane)
