"""Why every start leads to the same SVM."""

import numpy as np

from svmdash.figures.cost.convexity import bowl_figure, contour_figure, restarts_figure
from svmdash.studies.cost.convexity import LAST_STEP, network_restarts, objective_surface, relative_spread
from svmdash.studies.plane.projection import Plane
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.formulas import objective_formula
from svmdash.ui.controls.plane import prepare
from svmdash.ui.prose import cost as prose
from svmdash.ui.stage.numbers import number
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, tr

_MAX_NETWORK_POINTS = 300


def convexity(workspace: Workspace, scene: Scene) -> None:
    step = workspace.settings.step
    scene.slider("step", tr("Step"), (0, LAST_STEP), step, 1, tr("of the descents"), whole=True, play=True)
    C = scene.C()
    solid = scene.switch("solid", tr("Show the surface in 3-D"))
    plane = workspace.pair
    prepare(scene, plane)
    surface = workspace.results.quick(objective_surface, plane, C)
    figure = bowl_figure(surface, step) if solid else contour_figure(surface, step)
    about = tr("The SVM's objective over θ₁ and θ₂, with descents from five starts.")
    scene.chart("bowl", figure, about, tr("An SVM, from five starts"), 6)

    few = workspace.results.quick(Plane.at_most, plane, _MAX_NETWORK_POINTS)
    restarts = workspace.results.background(tr("Training small networks"), network_restarts, few)
    about = tr("The boundaries that one small neural network reaches from six starts.")
    scene.chart("restarts", restarts_figure(few, restarts), about, tr("A neural network, from six starts"), 6)
    if len(few) < len(plane):
        scene.notes.append(tr("The network is fitted on {count:,} of the points.", count=len(few)))

    ends = surface.descents[:, step, 2]
    losses = np.array([restart.loss for restart in restarts])
    scene.readouts = {
        tr("SVM's minimum"): number(surface.lowest.objective),
        tr("Descents differ by"): f"{relative_spread(ends):.1%}",
        tr("Networks differ by"): f"{relative_spread(losses):.1%}",
    }
    low = number(ends.min())
    high = number(ends.max())
    if low == high:
        descents = tr("At this step, **all five descents have an objective of {value}**.", value=low)
    else:
        descents = tr(
            "At this step, the five descents have objectives **from {low} to {high}**.", low=low, high=high
        )
    networks = tr(
        "The six networks end with objectives from {low} to {high}.",
        low=number(losses.min()),
        high=number(losses.max()),
    )
    scene.caption = joined([descents, networks])
    explain(
        scene, prose.CONVEXITY, objective_formula(surface.lowest, tr("The objective at the lowest point"))
    )
