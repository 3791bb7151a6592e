"""What the lessons on a plane share: its scaling, its units and its frame."""

from dataclasses import replace

import numpy as np

from svmdash.studies.plane.projection import Plane
from svmdash.ui.stage.numbers import number
from svmdash.ui.stage.scene import SIGMA_RANGE, Scene
from svmdash.ui.state.settings import read_setting
from svmdash.wording import quoted, tr

_SCALINGS = {"standard": tr("Standard"), "minmax": tr("Min-max"), "none": tr("None")}


def prepare(scene: Scene, plane: Plane) -> None:
    """Offer the scaling, say what the plane shows and in which units, and wait for the solver."""

    def set_scaling(name: str) -> None:
        # σ is a length, so its value under one scaling means nothing under another.
        scene.workspace.update(scaling=read_setting("scaling", name), sigma=None, sigma_range=None)

    scene.plane_note(plane)
    if plane.scaling != "standard" or not plane.is_standard_already:
        scene.choice("scaling", tr("Scaling of the columns"), _SCALINGS, plane.scaling, set_scaling)
        scene.notes.append(_units(plane))
    elif plane.projected and scene.workspace.settings.scaling == "none":
        scene.notes.append(
            tr(
                "The components come from standardised columns. For no scaling, choose two columns in the "
                "sidebar."
            )
        )


def _units(plane: Plane) -> str:
    if plane.scaling == "none":
        return tr("The columns are not scaled, so x, θ, σ and all distances are in the units of the axes.")
    return tr(
        "The columns are scaled, and x, θ, σ and all distances are in the scaled units. "
        "One unit is {first_unit} of {first}, or {second_unit} of {second}.",
        first=quoted(plane.names[0]),
        second=quoted(plane.names[1]),
        first_unit=number(plane.scale[0]),
        second_unit=number(plane.scale[1]),
    )


def sigma_slider(scene: Scene, plane: Plane) -> float:
    """Return σ from a slider whose range suits the plane's units."""
    unit = 10.0 ** round(np.log10(plane.unit))
    sigma = scene.workspace.settings.sigma or float(f"{0.5 * plane.unit:.1g}")
    span = (SIGMA_RANGE[0] * unit, SIGMA_RANGE[1] * unit)
    return scene.slider("sigma", "σ", span, sigma, hint=tr("kernel width"))


def framed(scene: Scene, plane: Plane, points: np.ndarray | None = None) -> Plane:
    """Return the plane with a frame that holds these points too, and that stays still during a drag."""
    if points is not None:
        plane = plane.holding(points)
    key = ("frame", plane.scaling)
    if scene.session.moving and key in scene.workspace.scratch:
        return replace(plane, frame=scene.workspace.scratch[key])
    scene.workspace.scratch[key] = plane.frame
    return plane


def unfinished_picture() -> str:
    """Return the note for a picture whose own fit stopped short, although the scores beside it are sound."""
    return tr(
        "The solver cannot finish the fit for this picture, so no boundary is drawn. Choose a smaller C."
    )


def unfinished_on_a_curve() -> str:
    """Return the note for curves that leave out the fits that stopped short."""
    return tr("The curves leave out the settings at which the solver did not finish.")


def unfinished(C: float) -> str:
    """Return the caption for a fit that stopped short."""
    return tr(
        "**The solver cannot finish at C = {C:g}**, so its boundary and its numbers are not shown. Choose a "
        "smaller C.",
        C=C,
    )
