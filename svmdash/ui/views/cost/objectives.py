"""How C divides the objective between cost and penalty."""

from functools import partial

from svmdash.figures.cost.objectives import terms_figure
from svmdash.figures.lines import line_figure
from svmdash.studies.cost.objectives import terms_along_C
from svmdash.studies.plane.linear import fit_line
from svmdash.studies.plane.logistic import fit_logistic, logistic_objective
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.formulas import objective_formula
from svmdash.ui.controls.plane import prepare
from svmdash.ui.prose import cost as prose
from svmdash.ui.stage.formula import worked
from svmdash.ui.stage.numbers import number
from svmdash.ui.stage.scene import C_RANGE, Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr


def objectives(workspace: Workspace, scene: Scene) -> None:
    C = scene.C()
    plane = workspace.pair
    prepare(scene, plane)
    svm = fit_line(plane.points, plane.signs, C)
    logistic = fit_logistic(plane.points, plane.signs, C)
    terms = workspace.results.quick(terms_along_C, plane, *C_RANGE)
    scene.chart(
        "terms",
        terms_figure(terms, svm),
        tr("The objective's two terms along C."),
        tr("The two terms, along C"),
        6,
    )
    scene.chart(
        "rows",
        line_figure(plane, svm),
        tr("The boundary at this C."),
        tr("The boundary at C = {C:g}", C=C),
        6,
    )

    scene.readouts = {
        "λ = 1/C": number(1 / C),
        tr("Σ cost"): number(svm.total_cost),
        "½ Σ θⱼ²": number(svm.penalty),
        tr("Objective"): number(svm.objective),
    }
    scene.caption = tr(
        "At C = {C:g} the lowest objective is **{objective}**. A large C narrows the margin to lower the "
        "total cost. A small C accepts more cost to keep the penalty low.",
        C=C,
        objective=number(svm.objective),
    )
    logistic_formula = worked(
        tr("Logistic regression's objective, with its own cost and its own θ"),
        "[1]/[m] Σ cost + [λ]/[2m] Σ θⱼ²",
        f"[1]/[{len(plane):,}] × {{}} + [{{}}]/[2 × {len(plane):,}] × {{}}",
        [logistic.costs.sum(), 1 / C, logistic.theta @ logistic.theta],
        partial(logistic_objective, len(plane)),
    )
    explain(scene, prose.OBJECTIVES, objective_formula(svm), logistic_formula)
