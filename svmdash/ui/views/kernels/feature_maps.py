"""Curved boundaries from a linear model: the lift, and polynomial terms."""

from functools import partial

from svmdash.figures.kernels import lift_figure
from svmdash.figures.plane import boundary_figure
from svmdash.studies.kernels.feature_maps import TERMS, fit_mapped, lifted, polynomial_terms
from svmdash.studies.plane.linear import fit_line
from svmdash.ui.stage.numbers import bold, weighted_sum
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.results import need_solver
from svmdash.ui.state.workspace import Workspace


def lift(workspace: Workspace, scene: Scene) -> None:
    height = scene.slider("lift", "Lift", (0, 1), workspace.settings.lift, 0.02, "from flat to full")
    C, plane = scene.C(), workspace.pair
    need_solver()
    flat = fit_line(plane.points, plane.signs, C)
    fit, boundary = fit_mapped(plane, lifted, C)
    about = "The rows lifted to a third dimension, and the plane that cuts them."
    scene.chart("lifted", lift_figure(plane, fit, boundary, height), about, "Lifted: a flat cut", 7)
    scene.chart(
        "cut", boundary_figure(plane, boundary, support=False), "The cut on the rows.", "Seen from above", 5
    )
    scene.readouts = {
        "Errors of a line": f"{flat.wrong.sum():,}",
        "Errors of a plane": f"{fit.wrong.sum():,}",
    }
    scene.caption = (
        f"The best line gets {flat.wrong.sum():,} rows wrong. Raise each row to {bold('x₁² + x₂²')} and a "
        f"plane gets {fit.wrong.sum():,} wrong; its cut falls back onto the data as a circle. Drag the left "
        "chart to turn it."
    )
    scene.plane_note(plane)


def terms(workspace: Workspace, scene: Scene) -> None:
    scene.chips("terms", "Features", {key: term[0] for key, term in TERMS.items()})
    C, plane, chosen = scene.C(), workspace.pair, workspace.settings.terms
    need_solver()
    fit, boundary = fit_mapped(plane, partial(polynomial_terms, chosen), C)
    scene.chart("boundary", boundary_figure(plane, boundary), "A linear SVM on the chosen terms.")
    scene.readouts = {"Features": f"{len(chosen)}", "Errors": f"{fit.wrong.sum():,}"}
    scene.caption = (
        "Switch terms on one by one. The model stays linear in θ, and now gets "
        f"{bold(f'{fit.wrong.sum():,} rows')} wrong:"
    )
    scene.formulas = [f"z = {weighted_sum(fit.intercept, fit.theta, [TERMS[key][0] for key in chosen])}"]
    if plane.names != ("x₁", "x₂"):
        scene.notes.append("x₁ and x₂ are the two axes, scaled.")
    scene.plane_note(plane)
