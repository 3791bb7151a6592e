"""Curves through the selected cell."""

import numpy as np

from svmdash.figures.bias_variance.curves import score_figure
from svmdash.figures.bias_variance.heatmap import value_axis
from svmdash.figures.theme import Figure, axis, log_axis
from svmdash.studies.bias_variance.curves import learning_curve
from svmdash.ui.controls.cells import cell_sliders
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.tuning import search_controls
from svmdash.ui.prose import bias_variance as prose
from svmdash.ui.stage.formula import worked
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, tr


def _curve(scene: Scene, name: str, symbol: str, span: int, figure: Figure) -> None:
    scene.chart(
        name,
        figure,
        tr("Scores along {setting}.", setting=symbol),
        tr("Along {setting}", setting=symbol),
        span,
        "tile",
    )


def curves(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace, experiment=True)
    search_controls(tuning, scene)
    cell_sliders(tuning, scene)
    chosen, metric, own = tuning.chosen, tuning.metric, tuning.kernel.axis

    grid = tuning.on_same_folds(np.union1d(tuning.grid.Cs, chosen.C), [chosen.value])
    column = grid.nearest_cell(chosen.C, chosen.value)[1]
    means, spreads = grid.means[:, :, column], grid.spreads[:, :, column]
    figure = score_figure(grid.Cs, log_axis("C", grid.Cs), means, spreads, metric, chosen.C)
    _curve(scene, "along C", "C", 6 if own else 12, figure)
    if own:
        grid = tuning.on_same_folds([chosen.C], np.union1d(tuning.grid.values, chosen.value))
        row = grid.nearest_cell(chosen.C, chosen.value)[0]
        means, spreads = grid.means[:, row], grid.spreads[:, row]
        figure = score_figure(
            grid.values, value_axis(grid, workspace.settings.gamma), means, spreads, metric, chosen.value
        )
        _curve(scene, "along value", own.symbol, 6, figure)
    training, validation = chosen.grid.means[:, *chosen.cell]
    scene.readouts = {tr("Validation"): f"{validation:.3f}", tr("Training"): f"{training:.3f}"}

    curve = workspace.results.background(
        tr("Fitting on fewer rows"), learning_curve, tuning.train, chosen.grid, chosen.cell
    )
    means, spreads = curve.means_and_spreads(metric)
    figure = score_figure(curve.rows, axis(tr("training rows")), means, spreads, metric)
    scene.chart(
        "learning",
        figure,
        tr("Scores by the number of training rows."),
        tr("Would more rows help?"),
        size="tile",
    )
    outlook = curve.outlook(metric)
    verdict = (
        tr("**More rows would probably help.**")
        if outlook.more_rows_would_help
        else tr("**More rows would change little.**")
    )
    facts = tr(
        "Doubling the rows changed the validation score by {gain:+.3f}, and it is {gap:.3f} below the "
        "training score. The bands show the spread over folds.",
        gain=outlook.gain,
        gap=outlook.gap,
    )
    scene.caption = joined([verdict, facts])
    both = [round(float(training), 3), round(float(validation), 3)]
    gap = worked(prose.GAP, prose.GAP_SYMBOLS, "{} − {}", both, lambda a, b: a - b, "{:.3f}".format)
    explain(scene, prose.CURVES, gap)
