"""What one point costs."""

import numpy as np

from svmdash.figures.cost.curves import cost_figure
from svmdash.figures.lines import line_figure
from svmdash.studies.cost.curves import Costs, hinge_costs, logistic_costs
from svmdash.studies.plane.linear import hinge_cost
from svmdash.studies.plane.logistic import logistic_cost
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.plane import prepare
from svmdash.ui.prose import cost as prose
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.formula import Formula, worked
from svmdash.ui.stage.numbers import number
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr

_SCORERS = {"svm": tr("SVM"), "logistic": tr("Logistic")}
_HINGE = {1: ("cost₁ = max(0, 1 − z)", "max(0, 1 − {})"), -1: ("cost₀ = max(0, 1 + z)", "max(0, 1 + {})")}
_LOGISTIC = {
    1: ("−log h = log(1 + exp(−z))", "log(1 + exp(−{}))"),
    -1: ("−log(1 − h) = log(1 + exp(z))", "log(1 + exp({}))"),
}


def curves(workspace: Workspace, scene: Scene) -> None:
    scorer = scene.choice("scorer", tr("Model"), _SCORERS, workspace.settings.scorer)
    C = scene.C()
    plane = workspace.pair
    prepare(scene, plane)
    costs = hinge_costs(plane, C) if scorer == "svm" else logistic_costs(plane, C)

    for code, name in ((1, "curves"), (0, "other_curves")):
        own = np.flatnonzero(plane.codes == code)
        marks = marks_at(np.column_stack([costs.line.z[own], costs.costs[own]]), own)
        about = tr("The hinge and logistic cost curves of one class, with each of its points at its z.")
        title = tr("Cost when y = {label}", label=code)
        scene.chart(name, cost_figure(plane, costs, code), about, title, 4, marks=marks, linked=True)
    figure = line_figure(plane, costs.line, margins=costs.is_hinge)
    marks = marks_at(plane.in_units(plane.points))
    about = tr("The points and their boundary.")
    scene.chart("rows", figure, about, tr("The same points"), 4, marks=marks, linked=True)

    scene.readouts = {
        tr("Rows that cost nothing"): f"{costs.free:,}",
        tr("Σ cost"): number(costs.costs.sum()),
        tr("Errors"): f"{costs.line.wrong.sum():,}",
    }
    if costs.is_hinge:
        scene.caption = tr(
            "**{free:,} of {total:,} rows cost nothing**: their z has reached 1 (for y = 1) or −1 (for y = "
            "0), where the hinge cost is zero.",
            free=costs.free,
            total=len(plane),
        )
    else:
        scene.caption = tr(
            "**Every row costs something**: the logistic curve never reaches zero, so every row has an "
            "effect on the boundary."
        )
    explain(scene, prose.CURVES, _cost_formula(costs, 1), _cost_formula(costs, -1))


def _cost_formula(costs: Costs, sign: int) -> Formula:
    symbols, template = (_HINGE if costs.is_hinge else _LOGISTIC)[sign]
    cost = hinge_cost if costs.is_hinge else logistic_cost
    title = tr("The point with y = {label} that costs the most", label=int(sign > 0))
    return worked(title, symbols, template, [costs.costliest_z(sign)], lambda z: float(cost(z, sign)))
