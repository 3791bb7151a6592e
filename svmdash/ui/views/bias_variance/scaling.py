"""What is scaling worth?"""

import numpy as np

from svmdash.errors import InputError
from svmdash.figures.bias_variance import colour_span, heatmap_figure
from svmdash.svm.kernels import KERNELS
from svmdash.tuning.grid import VALIDATION
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls import tuning
from svmdash.ui.stage.scene import Scene, bold
from svmdash.ui.state.session import Session


def scaling(session: Session, scene: Scene) -> None:
    tuning.kernel_controls(session, scene)
    kernel, train = KERNELS[tuning.kernel_of(session)], tuning.parts(session, scene)[0]
    if kernel.reads == "text":
        raise InputError(
            "The string kernel reads no numbers, so there is nothing to scale. Choose another kernel."
        )
    is_on = session.settings.scaling != "none"
    scene.switch(
        "scaled",
        "Scale the columns",
        is_on,
        lambda text: session.update(
            scaling="auto" if text == "1" else "none", C=None, sigma=None, sigma_range=None
        ),
    )
    used = (
        kernel.default_scaling if session.settings.scaling in ("auto", "none") else session.settings.scaling
    )
    grids = {
        "scaled": tuning.grid_of(session, train, used)[0],
        "unscaled": tuning.grid_of(session, train, "none")[0],
    }
    span = colour_span(np.concatenate([grid.means[VALIDATION] for grid in grids.values()], axis=None))
    for (name, grid), in_use in zip(grids.items(), (is_on, not is_on), strict=True):
        title = f"{name.title()}{' (in use)' * in_use}"
        scene.chart(
            name, heatmap_figure(grid, VALIDATION, span=span), f"Validation scores, {name}.", title, 6
        )
    scaled, raw = (grid.means[VALIDATION][grid.top_cell] for grid in grids.values())
    scene.readouts = {"Top, scaled": f"{scaled:.3f}", "Top, unscaled": f"{raw:.3f}"}
    scene.caption = (
        f"Here {used} scaling is worth {bold(f'{scaled - raw:+.3f}')} in {METRICS[grid.metric]}, even with "
        "each side tuned on its own ranges. Unscaled, the column with the largest numbers decides every "
        "distance."
    )
