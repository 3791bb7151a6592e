"""The margin, and the points that decide it."""

import numpy as np

from svmdash.export.csv import dataset_csv
from svmdash.figures.margin.geometry import margin_figure
from svmdash.studies.plane.linear import Line, fit_line
from svmdash.studies.plane.projection import Plane
from svmdash.ui.controls.editing import editable, editing_controls
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.formulas import objective_formula
from svmdash.ui.controls.plane import framed, prepare
from svmdash.ui.controls.widgets import download
from svmdash.ui.prose import margin as prose
from svmdash.ui.stage.formula import worked
from svmdash.ui.stage.numbers import number
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr


def geometry(workspace: Workspace, scene: Scene) -> None:
    C = scene.C(3)
    editing_controls(workspace, scene)
    plane = framed(scene, workspace.pair)
    scene.below.append(
        lambda: download(tr("Download these points"), "points.csv", lambda: dataset_csv(plane.dataset()))
    )
    prepare(scene, plane)
    fit = fit_line(plane.points, plane.signs, C)
    about = tr("The points with the SVM's boundary, margin, support vectors and slack.")
    scene.chart(
        "margin", margin_figure(plane, fit, _earlier(scene, plane, fit)), about, **editable(workspace, plane)
    )

    support = int(np.count_nonzero(fit.alpha))
    scene.readouts = {
        tr("Margin width"): number(fit.width),
        "‖θ‖": number(0 if fit.is_flat else fit.norm),
        tr("Support vectors"): f"{support:,}",
        tr("Errors"): f"{fit.wrong.sum():,}",
    }
    if np.isinf(fit.width):
        scene.caption = tr(
            "**No straight boundary helps here**: the best θ is almost zero, so every point gets the same "
            "class. Try a larger C, other columns, or a kernel."
        )
        explain(scene, prose.GEOMETRY, objective_formula(fit))
        return
    scene.caption = tr(
        "**{support:,} support vectors** decide this boundary: {on:,} on the margin, {inside:,} inside it "
        "and {wrong:,} on the wrong side. The other {others:,} points have α = 0, and no effect.",
        support=support,
        on=fit.on_margin.sum(),
        inside=fit.inside.sum(),
        wrong=fit.wrong.sum(),
        others=len(plane) - support,
    )
    width = worked(
        tr("The width of the margin"),
        "[2]/[‖θ‖] = [2]/[√[θ₁² + θ₂²]]",
        "[2]/[√[{}² + {}²]]",
        fit.theta.tolist(),
        lambda first, second: 2 / float(np.hypot(first, second)),
    )
    explain(scene, prose.GEOMETRY, width, objective_formula(fit))


def _earlier(scene: Scene, plane: Plane, fit: Line) -> Line:
    """Return the boundary as it stood before the latest gesture began."""
    scratch = scene.workspace.scratch
    key = ("earlier line", plane.chosen, plane.scaling)
    state = (plane.points.tobytes(), plane.codes.tobytes(), fit.C)
    resting_state, resting, earlier = scratch.get(key, (state, fit, fit))
    if state != resting_state:
        earlier = resting
    scratch[key] = (resting_state, resting, earlier) if scene.session.moving else (state, fit, earlier)
    return earlier
