"""The solver, one step at a time."""

from functools import partial

import numpy as np

from svmdash.errors import InputError
from svmdash.figures.margin.solver import alpha_figure, forces_figure, progress_figure
from svmdash.studies.margin.solver import MAX_STEPS, Pick, Run, few_points, is_optimal, run_smo, smo_step
from svmdash.studies.plane.linear import Line
from svmdash.studies.plane.projection import Plane
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.formulas import objective_formula
from svmdash.ui.controls.plane import prepare
from svmdash.ui.prose import margin as prose
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.formula import Formula, worked
from svmdash.ui.stage.numbers import decimals, number
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, tr


def watch_the_solver(workspace: Workspace, scene: Scene) -> None:
    settings = workspace.settings
    C = settings.C or 1.0
    plane = workspace.results.quick(few_points, workspace.pair)
    run = workspace.results.quick(run_smo, plane, C, settings.picks)
    step = min(settings.steps, run.steps)
    fit = run.lines[step]
    _step_controls(workspace, scene, run, step)
    scene.C()
    prepare(scene, plane)

    held = np.flatnonzero(plane.rows == settings.held).tolist()
    ringed = held or (run.pairs[step - 1] if step else ())
    about = tr("A few points, each pushing on the boundary with its α. Click two to choose the next pair.")
    figure = forces_figure(plane, run, step, ringed)
    marks = marks_at(plane.in_units(plane.points))
    scene.chart("forces", figure, about, span=7, on=partial(_pick, workspace, plane, C), marks=marks)
    about = tr("The objective and the dual value after each step.")
    scene.chart("progress", progress_figure(run, step), about, span=5)
    scene.chart(
        "alpha",
        alpha_figure(plane, run, step, ringed),
        tr("The α of each point."),
        tr("The α of each point"),
        size="more",
    )

    gap = worked(
        tr("The duality gap: the objective minus the dual value"),
        tr("gap"),
        "{} − {}",
        [fit.objective, fit.dual_value],
        lambda objective, dual: objective - dual,
        partial(decimals, places=3),
    )
    scene.readouts = {
        tr("Objective"): decimals(fit.objective, 3),
        tr("Dual value"): decimals(fit.dual_value, 3),
        tr("Duality gap"): gap.result,
        tr("Support vectors"): f"{np.count_nonzero(fit.alpha)}",
    }
    if held:
        scene.caption = tr("You chose **point {number}**. Now click a second point.", number=held[0] + 1)
    else:
        scene.caption = joined([_last_step(run, step), _standing(run, step)])
    explain(scene, prose.SOLVER, *_dual_formulas(fit), objective_formula(fit), gap)


def _step_controls(workspace: Workspace, scene: Scene, run: Run, step: int) -> None:
    def go_to(steps: int) -> None:
        workspace.update(steps=min(steps, run.steps), held=None)

    def slide(text: str) -> None:
        go_to(read_setting("steps", text, tr("Step")))

    def advance() -> None:
        go_to(workspace.settings.steps + 1)

    scene.slider(
        "steps", tr("Step"), (0, max(run.steps, 1)), step, 1, tr("of SMO"), on=slide, whole=True, play=True
    )
    scene.button(tr("Next step"), advance, step < run.steps, primary=True)
    has_begun = bool(step or workspace.settings.picks)
    scene.button(tr("Start again"), lambda: workspace.update(steps=0, picks=(), held=None), has_begun)


def _pick(workspace: Workspace, plane: Plane, C: float, gesture: Gesture) -> None:
    settings = workspace.settings
    if gesture.mark is None or not 0 <= gesture.mark < len(plane):
        workspace.update(held=None)
        return
    row = int(plane.rows[gesture.mark])
    held = np.flatnonzero(plane.rows == settings.held).tolist()
    if not held:
        workspace.update(held=row)
        return
    workspace.update(held=None)
    if held[0] == gesture.mark:
        return
    run = workspace.results.quick(run_smo, plane, C, settings.picks)
    step = min(settings.steps, run.steps)
    if step == MAX_STEPS or is_optimal(run.lines[step]):
        raise InputError(tr("This run has ended. Go back some steps to choose a pair."))
    if smo_step(run.lines[step], (held[0], gesture.mark)) is None:
        raise InputError(
            tr(
                "Those two points cannot raise the dual value now. Try one point of each class, or a point "
                "that has an arrow."
            )
        )
    earlier = [pick for pick in settings.picks if pick.step < step]
    workspace.update(picks=(*earlier, Pick(step, int(plane.rows[held[0]]), row)), steps=step + 1)


def _last_step(run: Run, step: int) -> str:
    if not step:
        return tr("**At the start every α is 0**, so θ is zero and there is no boundary yet.")
    first, second = sorted(run.pairs[step - 1])
    before = run.lines[step - 1].alpha
    after = run.lines[step].alpha
    return tr(
        "Step {step} changed the α of **point {first}** from {first_before} to {first_after}, and of "
        "**point {second}** from {second_before} to {second_after}.",
        step=step,
        first=first + 1,
        first_before=number(before[first]),
        first_after=number(after[first]),
        second=second + 1,
        second_before=number(before[second]),
        second_after=number(after[second]),
    )


def _standing(run: Run, step: int) -> str:
    if is_optimal(run.lines[step]):
        return tr("The dual value is now within 0.01% of the objective, so **training is finished**.")
    if step == run.steps:
        return tr(
            "**This is not the optimum**: the lesson stops here, with the gap still open. Try a smaller C."
        )
    return tr("The dual value is still below the objective, so training is not finished.")


def _dual_formulas(fit: Line) -> list[Formula]:
    dual = worked(
        tr("The dual value, which the solver raises"),
        "Σ αᵢ − ½ Σᵢ Σⱼ αᵢ αⱼ sᵢ sⱼ k(xᵢ, xⱼ)",
        "{} − {}",
        [fit.alpha.sum(), fit.penalty],
        lambda total, penalty: total - penalty,
    )
    rules = Formula(tr("The two rules that the α must keep"), "0 ≤ αᵢ ≤ C, Σ αᵢ sᵢ = 0")
    first, second = (number(weight) for weight in fit.theta)
    theta = Formula(tr("The weights that the α give"), "θ = Σ αᵢ sᵢ xᵢ", result=f"({first}, {second})")
    return [dual, rules, theta]
