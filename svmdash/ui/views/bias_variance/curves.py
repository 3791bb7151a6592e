"""Curves through the selected cell."""

from functools import partial

import numpy as np

from svmdash.figures.bias_variance import (
    score_figure,
    value_axis,
)
from svmdash.figures.theme import axis, log_axis
from svmdash.studies.bias_variance.curves import learning_curve
from svmdash.ui.controls.cells import cell_sliders
from svmdash.ui.stage.scene import Scene, bold
from svmdash.ui.state.session import Session


def curves(session: Session, scene: Scene) -> None:
    train, grid, key, (row, column) = cell_sliders(session, scene)
    own = grid.spec.kernel.axis
    along_C = score_figure(
        grid.Cs,
        log_axis("C", grid.Cs),
        grid.means[:, :, column],
        grid.spreads[:, :, column],
        grid.metric,
        grid.Cs[row],
    )
    scene.chart("along C", along_C, "Scores along C.", "Along C", 6 if own else 12, "tile")
    if own:
        figure = score_figure(
            grid.values,
            value_axis(grid),
            grid.means[:, row],
            grid.spreads[:, row],
            grid.metric,
            grid.values[column],
        )
        scene.chart("along value", figure, f"Scores along {own.symbol}.", f"Along {own.symbol}", 6, "tile")
    training, validation = grid.means[:, row, column]
    scene.readouts = {"Validation": f"{validation:.3f}", "Training": f"{training:.3f}"}
    work = partial(learning_curve, train, grid, (row, column))
    curve = session.need((key, row, column, "learning"), "Fitting on fewer rows", work)
    scores = curve.scores(grid.metric)
    figure = score_figure(
        curve.rows, axis("training rows"), np.nanmean(scores, -1), np.nanstd(scores, -1, ddof=1), grid.metric
    )
    scene.chart(
        "learning", figure, "Scores by the number of training rows.", "Would more rows help?", size="tile"
    )
    verdict, facts = curve.verdict(grid.metric).split(":")
    scene.caption = f"{bold(verdict)}:{facts} Bands show the spread over folds."
