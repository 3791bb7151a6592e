"""What does a mistake cost?"""

from typing import Any

import numpy as np

from svmdash.figures import cost as figures
from svmdash.figures.margin import margin_figure
from svmdash.studies.cost import (
    fit_logistic,
    network_restarts,
    solutions_along_C,
    surface_for,
    with_copies,
)
from svmdash.studies.plane.linear import Line, fit_line
from svmdash.studies.plane.projection import Plane
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.numbers import bold, number
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import C_RANGE, Scene
from svmdash.ui.state.results import need_solver
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr


def _C_and_lambda(workspace: Workspace, scene: Scene) -> float:
    def set_lambda(text: str) -> None:
        workspace.update(C=float(f"{1 / read_setting('C', text):.4g}"))

    C = scene.C()
    scene.slider("lambda", "λ", (1 / C_RANGE[1], 1 / C_RANGE[0]), 1 / C, hint="= 1/C", on=set_lambda)
    return C


def _fit(workspace: Workspace, scene: Scene, C: float) -> tuple[Plane, Line]:
    plane = workspace.pair
    scene.plane_note(plane)
    need_solver()
    return plane, fit_line(plane.points, plane.signs, C)


def curves(workspace: Workspace, scene: Scene) -> None:
    C = _C_and_lambda(workspace, scene)
    scorer = scene.choice(
        "scorer",
        "Rows sit on the curves of",
        {"svm": "SVM", "logistic": "Logistic"},
        workspace.settings.scorer,
    )
    plane, svm = _fit(workspace, scene, C)
    if scorer == "svm":
        z, costs, picture = svm.z, svm.slack, svm
    else:
        logistic = fit_logistic(plane.points, plane.signs, C)
        z, costs = logistic.z, logistic.costs
        picture = Line(plane.points, plane.signs, C, logistic.theta, logistic.intercept, np.zeros(len(plane)))
    free = int(np.count_nonzero(costs < (2e-3 if scorer == "svm" else 1e-300)))
    about = "The hinge and logistic cost curves, with each row at its score."
    on_curves, on_plane = marks_at(np.column_stack([z, costs])), marks_at(plane.in_units(plane.points))
    scene.chart("curves", figures.cost_figure(plane, z, costs), about, span=6, marks=on_curves, linked=True)
    rows = margin_figure(plane, picture, geometry=False)
    scene.chart("rows", rows, "The same rows and their boundary.", span=6, marks=on_plane, linked=True)
    scene.readouts = {
        "Rows that cost nothing": f"{free:,}",
        "Σ cost": number(costs.sum()),
        "Errors": f"{picture.wrong.sum():,}",
    }
    scene.caption = (
        f"{bold(f'{free:,} of {len(plane):,} rows cost nothing')}: they are past z = ±1, where the hinge is "
        "flat, so only the rest shape the line."
        if scorer == "svm"
        else f"{bold('Every row costs something')}: the logistic curve never reaches zero, so every row "
        "pulls on the line."
    ) + " Point at a row to find it in both charts."


def objectives(workspace: Workspace, scene: Scene) -> None:
    C = _C_and_lambda(workspace, scene)
    plane, svm = _fit(workspace, scene, C)
    logistic, m = fit_logistic(plane.points, plane.signs, C), len(plane)
    path = workspace.results.quick(solutions_along_C, plane, *C_RANGE)
    scene.chart(
        "terms", figures.terms_figure(path, svm), "The objective's two terms along C.", span=6, size="short"
    )
    scene.chart(
        "rows", margin_figure(plane, svm, geometry=False), "The boundary at this C.", span=6, size="short"
    )
    scene.readouts = {
        "Σ cost": number(svm.slack.sum()),
        "½ Σ θⱼ²": number(svm.penalty),
        "Objective": number(svm.objective),
    }
    scene.formulas = [
        f"{bold('SVM')}\u2003C Σ cost + ½ Σ θⱼ² = {C:g} × {number(svm.slack.sum())} + {number(svm.penalty)} "
        f"= {bold(number(svm.objective))}",
        f"{bold('Logistic')}\u2003(1/m) Σ cost + (λ/2m) Σ θⱼ² = {number(logistic.costs.sum())}/{m} + "
        f"({1 / C:.4g}/{2 * m}) × {number(logistic.theta @ logistic.theta)} = "
        f"{bold(number(logistic.objective))}",
    ]
    scene.caption = (
        "A large C pays any steepness to shed cost: low bias, high variance. A small C does the opposite. "
        "Multiply the logistic objective by m/λ, which moves no minimum, and it takes the SVM's form with C "
        "= 1/λ."
    )


def against_logistic(workspace: Workspace, scene: Scene) -> None:
    C = scene.C()
    copies = int(
        scene.slider(
            "copies", "Copies", (0, 200), workspace.settings.copies, 1, "of the ringed row", whole=True
        )
    )
    plane, svm = _fit(workspace, scene, C)
    place = workspace.settings.far or _well_past_the_margin(plane)

    def move(gesture: Gesture) -> None:
        if gesture.kind != "delete":
            workspace.update(far=plane.scaled(gesture.x, gesture.y))

    crowded, spot = with_copies(plane, place, copies), np.array(place)
    logistic = fit_logistic(plane.points, plane.signs, C)
    svm_after, logistic_after = fit_line(*crowded, C), fit_logistic(*crowded, C)
    options: dict[str, Any] = {
        "span": 6,
        "on": move,
        "marks": marks_at(plane.in_units(spot[None])),
        "drag": True,
    }
    about = "The boundary with and without the ringed row."
    scene.chart("svm", figures.class_figure(plane, svm, svm_after, spot), about, "SVM: a class", **options)
    figure = figures.probability_figure(plane, logistic, logistic_after, spot)
    scene.chart("logistic", figure, about, "Logistic regression: a probability", **options)
    moved = [
        np.linalg.norm([*(after.theta - before.theta), after.intercept - before.intercept])
        for before, after in ((svm, svm_after), (logistic, logistic_after))
    ]
    z, chance = float(svm_after.scores(spot)), float(logistic_after.predict_proba(spot))
    scene.readouts = {"SVM's θ moved": f"{moved[0]:.2f}", "Logistic θ moved": f"{moved[1]:.2f}"}
    effect = (
        "Past the margin it costs the SVM nothing, however many copies there are; it still tugs at logistic "
        "regression."
        if svm.scores(spot) >= 1
        else "Short of z = 1 it costs both models something. Drag it deeper into its own side."
    )
    answer = f"class {plane.classes[int(z >= 0)]}"
    scene.caption = (
        f"For the ringed row the SVM says {bold(answer)} (z = {number(z)}) and logistic regression says "
        f"{bold(f'h = {chance:.3f}')}. {effect}"
    )


def _well_past_the_margin(plane: Plane) -> tuple[float, float]:
    """Under the default C, so that the row stays still when C moves."""
    line = fit_line(plane.points, plane.signs, 1)
    ones = np.flatnonzero(plane.codes == 1)
    place = plane.points[ones[np.abs(line.z[ones] - 1.6).argmin()]]
    return plane.scaled(*plane.in_units(place))


def convexity(workspace: Workspace, scene: Scene) -> None:
    C = scene.C()
    step = int(
        scene.slider("step", "Step", (0, 219), workspace.settings.step, 1, "of the descents", whole=True)
    )
    solid = scene.switch("solid", "Show the surface in 3-D")
    plane, svm = _fit(workspace, scene, C)
    surface = workspace.results.quick(surface_for, plane, C)
    about = "The SVM's objective over θ₁ and θ₂, with descents from five starts."
    scene.chart("bowl", figures.surface_figure(surface, step, solid), about, "SVM: five starts, one bowl", 6)
    few = plane.at_most(300)
    restarts = workspace.results.background(tr("Training small networks"), network_restarts, few)
    about = "The boundaries that one small neural network reaches from six starts."
    scene.chart("restarts", figures.restarts_figure(few, restarts), about, "Neural network: six starts", 6)
    ends, losses = surface.descents[:, step, 2], [restart.loss for restart in restarts]
    spreads = [f"{100 * np.ptp(values) / np.min(values):.1f}%" for values in (ends, losses)]
    scene.readouts = {
        "SVM's minimum": number(svm.objective),
        "Descents differ by": spreads[0],
        "Networks differ by": spreads[1],
    }
    low, high = number(ends.min()), number(ends.max())
    standing = f"all stand at {low}" if low == high else f"stand between {low} and {high}"
    scene.caption = (
        f"The SVM's objective is {bold('convex')}, as is logistic regression's: the descents "
        f"{standing}. The network's is not: its losses end between "
        f"{number(losses[0])} and {number(losses[-1])}."
    )
    scene.notes.insert(0, "θ₀ is set to its best value at each point of the surface.")
