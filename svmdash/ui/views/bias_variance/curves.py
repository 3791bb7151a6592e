"""Curves through the selected cell."""

from functools import partial
from operator import sub
from typing import Any

import numpy as np

from svmdash.figures.bias_variance.curves import score_figure
from svmdash.figures.bias_variance.heatmap import value_axis
from svmdash.figures.theme import axis, log_axis
from svmdash.studies.bias_variance.curves import LearningCurve, Outlook, learning_curve
from svmdash.tuning.grid import Grid
from svmdash.ui.controls.cells import cell_sliders, is_finished
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.plane import unfinished, unfinished_on_a_curve
from svmdash.ui.controls.tuning import search_controls
from svmdash.ui.prose import bias_variance as prose
from svmdash.ui.stage.formula import worked
from svmdash.ui.stage.numbers import decimals
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, tr


def curves(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace, experiment=True)
    search_controls(tuning, scene)
    cell_sliders(tuning, scene)
    _through_the_cell(tuning, scene)
    chosen = tuning.chosen
    if not is_finished(tuning):
        scene.caption = unfinished(chosen.C)
        explain(scene, prose.CURVES)
        return
    training, validation = [round(score, 3) for score in chosen.grid.means[:, *chosen.cell].tolist()]
    scene.readouts = {tr("Validation"): f"{validation:.3f}", tr("Training"): f"{training:.3f}"}
    curve = workspace.results.background(
        tr("Fitting on fewer rows"), learning_curve, tuning.train, chosen.grid, chosen.cell
    )
    _learning_chart(scene, curve, tuning.metric)
    scene.caption = _verdict(curve.outlook(tuning.metric)) if curve.finished else unfinished(chosen.C)
    gap = worked(
        prose.GAP, prose.GAP_SYMBOLS, "{} − {}", [training, validation], sub, partial(decimals, places=3)
    )
    explain(scene, prose.CURVES, gap)


def _through_the_cell(tuning: Tuning, scene: Scene) -> None:
    chosen, own = tuning.chosen, tuning.kernel.axis

    def chart(name: str, x: np.ndarray, xaxis: dict[str, Any], grid: Grid, cells: Any) -> bool:
        """Draw one row or column of a grid, and return whether all its fits are finished."""
        solved = grid.finished.to_numpy()[cells]
        means, spreads = grid.means[:, *cells][:, solved], grid.spreads[:, *cells][:, solved]
        at = chosen.C if name == "along C" else chosen.value
        figure = score_figure(x[solved], xaxis, means, spreads, tuning.metric, at)
        symbol = xaxis["title"]["text"]
        about = tr("Scores along {setting}.", setting=symbol)
        scene.chart(name, figure, about, tr("Along {setting}", setting=symbol), 6 if own else 12, "tile")
        return bool(solved.all())

    grid = tuning.on_same_folds(np.union1d(tuning.grid.Cs, chosen.C), [chosen.value])
    column = grid.nearest_cell(chosen.C, chosen.value)[1]
    is_whole = chart("along C", grid.Cs, log_axis("C", grid.Cs), grid, np.s_[:, column])
    if own:
        grid = tuning.on_same_folds([chosen.C], np.union1d(tuning.grid.values, chosen.value))
        row = grid.nearest_cell(chosen.C, chosen.value)[0]
        xaxis = value_axis(grid, tuning.settings.gamma)
        is_whole &= chart("along value", grid.values, xaxis, grid, np.s_[row, :])
    if not is_whole:
        scene.notes.append(unfinished_on_a_curve())


def _learning_chart(scene: Scene, curve: LearningCurve, metric: str) -> None:
    figure = None
    about = tr("The solver did not finish.")
    if curve.finished:
        figure = score_figure(curve.rows, axis(tr("training rows")), *curve.means_and_spreads(metric), metric)
        about = tr("Scores by the number of training rows.")
    scene.chart("learning", figure, about, tr("Would more rows help?"), size="tile")


def _verdict(outlook: Outlook) -> str:
    if outlook.is_rising:
        verdict = tr("**More rows would probably help**, as the validation score is still rising.")
    elif outlook.has_a_wide_gap:
        verdict = tr("**More rows may help**, as the validation score is far below the training score.")
    else:
        verdict = tr("**There is no clear sign that more rows would help.**")
    facts = tr(
        "The validation score is {half:.3f} with half of the rows, and {validation:.3f} with all of them. "
        "The training score is {training:.3f}.",
        **vars(outlook),
    )
    return joined([verdict, facts])
