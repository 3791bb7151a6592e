"""What is scaling worth?"""

import numpy as np

from svmdash.errors import InputError
from svmdash.figures.bias_variance import colour_span, heatmap_figure
from svmdash.tuning.grid import VALIDATION
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls.tuning import search_controls
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace


def scaling(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace, experiment=True)
    search_controls(tuning, scene)
    kernel = tuning.kernel
    if kernel.reads_text:
        raise InputError(
            "The string kernel reads no numbers, so there is nothing to scale. Choose another kernel."
        )
    is_on = workspace.settings.scaling != "none"
    scene.switch(
        "scaled",
        "Scale the columns",
        is_on,
        lambda text: workspace.update(
            scaling="auto" if text == "1" else "none", C=None, sigma=None, sigma_range=None
        ),
    )
    used = (
        kernel.default_scaling
        if workspace.settings.scaling in ("auto", "none")
        else workspace.settings.scaling
    )
    grids = {
        "scaled": tuning.grid_with(used),
        "unscaled": tuning.grid_with("none"),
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
