"""A boundary that the visitor draws, against the solver's."""

import numpy as np

from svmdash.figures.margin.beat import hand_figure, projection_figure
from svmdash.studies.margin.beat import MATCHED, ends_on, hand_line, smallest_projection, starting_ends
from svmdash.studies.plane.linear import Line, fit_line
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.formulas import objective_formula
from svmdash.ui.controls.plane import framed, prepare
from svmdash.ui.prose import margin as prose
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.formula import Formula, worked
from svmdash.ui.stage.numbers import number
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, tr


def beat_the_solver(workspace: Workspace, scene: Scene) -> None:
    C = scene.C()
    reveal = scene.switch("reveal", tr("Show the solver's line"))
    plane = workspace.pair
    prepare(scene, plane)
    start = starting_ends(plane)
    ends = plane.points_at(workspace.settings.line or start)
    best = fit_line(plane.points, plane.signs, C)
    answer = ends_on(plane, best)
    hand = hand_line(plane.points, plane.signs, C, ends)
    plane = framed(scene, plane, ends)

    def move(gesture: Gesture) -> None:
        if gesture.kind == "drag":
            places = list(workspace.settings.line or start)
            places[1 if gesture.mark else 0] = plane.place_at(gesture.x, gesture.y)
            workspace.update(line=tuple(places))

    scene.button(tr("Start again"), lambda: workspace.update(line=None), workspace.settings.line is not None)
    scene.button(tr("Give up"), lambda: workspace.update(line=answer), answer is not None)
    others = plane.points_at(np.reshape(scene.session.class_lines, (-1, 2, 2)))
    figure = hand_figure(plane, hand, ends, best if reveal and not best.is_flat else None, others)
    about = tr("Your line, with two handles to drag.")
    scene.chart("hand", figure, about, span=9, on=move, marks=marks_at(plane.in_units(ends)), drag=True)
    scene.chart(
        "projections", projection_figure(plane, hand), tr("Each point's projection onto your θ."), span=3
    )

    nearest = smallest_projection(hand)
    scene.readouts = {
        tr("Smallest p"): number(nearest),
        tr("‖θ‖ it needs"): number(1 / nearest) if nearest > 0 else "–",
        tr("Your ‖θ‖"): number(hand.norm),
        tr("Your objective"): number(hand.objective),
        tr("Solver's objective"): number(best.objective),
    }
    if reveal:
        scene.readouts[tr("Solver's ‖θ‖")] = number(best.norm)
    scene.caption = joined([_verdict(hand, best), _reason(hand, nearest)])
    formulas = [
        objective_formula(hand, tr("Your objective")),
        objective_formula(best, tr("The solver's objective")),
    ]
    if nearest > 0:
        title = tr("The ‖θ‖ that the smallest p needs for a cost of zero")
        formulas.insert(0, worked(title, "‖θ‖ = [1]/[p]", "[1]/[{}]", [nearest], lambda p: 1 / p))
    explain(scene, prose.BEAT, Formula(tr("A point's decision score"), "z = p × ‖θ‖"), *formulas)


def _verdict(hand: Line, best: Line) -> str:
    excess = hand.objective / best.objective - 1
    if excess < MATCHED:
        return tr("**You have matched the solver.**")
    return tr("**Your objective is {excess:,.0%} higher than the solver's.**", excess=excess)


def _reason(hand: Line, nearest: float) -> str:
    if nearest <= 0:
        return tr("A point is on the wrong side of your line, so no ‖θ‖ can make the cost zero.")
    if hand.total_cost > 0:
        return tr(
            "At this C, it is cheaper to use a smaller ‖θ‖ than the nearest point needs, and accept some "
            "cost."
        )
    return tr(
        "No point has a cost. A line close to the points needs a large ‖θ‖, which raises the objective."
    )
