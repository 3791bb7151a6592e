"""What is scaling worth?"""

from functools import partial
from operator import sub

import numpy as np

from svmdash.errors import InputError
from svmdash.figures.bias_variance.heatmap import colour_span, heatmap_figure
from svmdash.studies.bias_variance.scaling import Worth, widest_column, worth_of_scaling
from svmdash.tuning.grid import VALIDATION
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.tuning import data_notes
from svmdash.ui.prose import bias_variance as prose
from svmdash.ui.stage.formula import worked
from svmdash.ui.stage.numbers import decimals
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import DEFAULT_RANGES, UNPICKED, Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, quoted, tr


def scaling(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace, experiment=True)
    kernel = tuning.first_kernel
    if kernel.reads_text:
        raise InputError(
            tr("This kernel reads text, so there are no columns to scale. Choose another on the Heatmap tab.")
        )

    if kernel.needs_non_negative and (tuning.train.features.select_dtypes("number") < 0).any(axis=None):
        raise InputError(
            tr(
                "This kernel cannot take these columns unscaled, as some values are below zero. Choose "
                "another on the Heatmap tab."
            )
        )

    def set_scaled(text: str) -> None:
        workspace.update(scaling="auto" if text == "1" else "none", **DEFAULT_RANGES, **UNPICKED)

    is_on = scene.switch("scaled", tr("Scale the columns"), workspace.settings.scaling != "none", set_scaled)
    scene.choice("metric", tr("Metric"), tuning.metrics, tuning.metric, menu=True)
    data_notes(tuning, scene)
    # A range that suits one side would hide the best cells of the other, so each side has its own.
    keywords = {name: tuning.grid_keywords[name] for name in ("kernel", "scaling", "text", "size")}
    if not is_on:
        keywords["scaling"] = kernel.default_scaling
    scaled = tuning.swept(keywords)
    unscaled = tuning.swept(keywords | {"scaling": "none"})

    span = colour_span(np.concatenate([scaled.means[VALIDATION], unscaled.means[VALIDATION]], axis=None))
    for name, grid, title in (("scaled", scaled, tr("Scaled")), ("unscaled", unscaled, tr("Not scaled"))):
        figure = heatmap_figure(grid, VALIDATION, span=span, as_gamma=workspace.settings.gamma)
        scene.chart(name, figure, tr("The validation score of each cell."), title, 6)
    worth = worth_of_scaling(scaled, unscaled)
    scene.readouts = {tr("Top, scaled"): f"{worth.scaled:.3f}", tr("Top, unscaled"): f"{worth.unscaled:.3f}"}
    tops = [worth.scaled, worth.unscaled]
    formula = worked(prose.WORTH, prose.WORTH_SYMBOLS, "{} − {}", tops, sub, partial(decimals, places=3))
    fact = tr(
        "With the {kernel} kernel, scaling changes the top {metric} by **{worth}**.",
        kernel=kernel.title,
        metric=METRICS[tuning.metric],
        worth=f"+{formula.result}" if worth.gain > 0 else formula.result,
    )
    scene.caption = joined([fact, _reason(tuning, worth)])
    explain(scene, prose.SCALING, formula)


def _reason(tuning: Tuning, worth: Worth) -> str:
    if not worth.matters:
        return tr("A change as small as that may be chance.")
    if worth.gain < 0:
        return tr("In this table, the columns' own units suit the label better.")
    widest = tuning.results.quick(widest_column, tuning.train)
    if widest is None:
        return ""
    return tr(
        "Without it, {column} alone makes up {share:.1%} of the squared distance between rows, over the "
        "columns of numbers.",
        column=quoted(widest[0]),
        share=widest[1],
    )
