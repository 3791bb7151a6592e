"""Curved boundaries from a linear model: the lift, and polynomial terms."""

from functools import partial

from svmdash.figures.kernels.feature_maps import lift_figure
from svmdash.figures.plane import boundary_figure
from svmdash.studies.kernels.feature_maps import TERMS, lifted, polynomial_terms, printable_weights
from svmdash.studies.plane.linear import Line, fit_line
from svmdash.studies.plane.mapped import fit_mapped
from svmdash.ui.controls.chart_choice import chart_choice
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.plane import prepare
from svmdash.ui.prose import kernels as prose
from svmdash.ui.stage.formula import Formula, filled
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import comma_separated, tr


def lift(workspace: Workspace, scene: Scene) -> None:
    chart_choice(scene, "lift")
    height = scene.slider(
        "lift", tr("Lift"), (0, 1), workspace.settings.lift, 0.02, tr("from flat to full"), play=True
    )
    C = scene.C()
    plane = workspace.pair
    prepare(scene, plane)
    flat = fit_line(plane.points, plane.signs, C)
    fit, boundary = fit_mapped(plane, lifted, C)
    about = tr("The points lifted to a third dimension, and the plane that separates them.")
    scene.chart(
        "lifted", lift_figure(plane, fit, boundary, height), about, tr("Lifted: the boundary is flat"), 7
    )
    figure = boundary_figure(plane, boundary, support=False)
    scene.chart("cut", figure, tr("The same boundary among the original features."), tr("Seen from above"), 5)
    scene.readouts = {
        tr("Errors of a line"): f"{flat.wrong.sum():,}",
        tr("Errors of a plane"): f"{fit.wrong.sum():,}",
    }
    scene.caption = tr(
        "With x₁ and x₂ alone, a linear SVM gets {flat:,} of the {total:,} points wrong. With **x₁² + x₂²** "
        "as a third feature, it gets **{lifted:,}** wrong.",
        flat=flat.wrong.sum(),
        total=len(plane),
        lifted=fit.wrong.sum(),
    )
    feature_map = Formula(tr("The feature map"), "φ(x) = (x₁, x₂, x₁² + x₂²)")
    explain(scene, prose.LIFT, feature_map, _score_formula(fit, ["x₁", "x₂", "(x₁² + x₂²)"]))


def terms(workspace: Workspace, scene: Scene) -> None:
    chart_choice(scene, "terms")
    scene.chips("terms", tr("Features"), {key: term.name for key, term in TERMS.items()})
    C = scene.C()
    plane = workspace.pair
    prepare(scene, plane)
    chosen = workspace.settings.terms
    fit, boundary = fit_mapped(plane, partial(polynomial_terms, chosen), C)
    scene.chart("boundary", boundary_figure(plane, boundary), tr("A linear SVM on the chosen features."))
    scene.readouts = {tr("Features"): f"{len(chosen)}", tr("Errors"): f"{fit.wrong.sum():,}"}
    scene.caption = tr(
        "With the features {names}, a linear SVM gets **{errors:,} of the {total:,} points** wrong.",
        names=comma_separated([TERMS[key].name for key in chosen]),
        errors=fit.wrong.sum(),
        total=len(plane),
    )
    if plane.names != ("x₁", "x₂"):
        scene.notes.append(tr("x₁ runs across the chart, and x₂ runs up it."))
    explain(scene, prose.TERMS, _score_formula(fit, [TERMS[key].name for key in chosen]))


def _score_formula(fit: Line, names: list[str]) -> Formula:
    template = " + ".join(["z = {}", *("{} " + name for name in names)])
    return Formula(
        tr("The decision score. The boundary is where it is 0."), filled(template, printable_weights(fit))
    )
