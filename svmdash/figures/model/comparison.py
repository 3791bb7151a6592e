"""Choosing a model, and judging it."""

import numpy as np

from svmdash.figures.ranking import ranking_figure
from svmdash.figures.theme import (
    INK,
    PAPER,
    Figure,
    area,
    axis,
    colour_of,
    dots,
    figure,
    line,
    named,
)
from svmdash.studies.model.advice import MANY_ROWS, MAX_FEATURES, MAX_ROWS_FOR_A_KERNEL, MUCH_LARGER, Advice
from svmdash.studies.model.comparison import Entry
from svmdash.tuning.metrics import METRICS
from svmdash.wording import tr


def regime_figure(advice: Advice) -> Figure:
    least, rows, features = 5, 2e6, max(1e5, 3.0 * advice.features)
    knee, some, many = MAX_FEATURES / MUCH_LARGER, MAX_ROWS_FOR_A_KERNEL, MANY_ROWS
    regions = {
        tr("Logistic regression<br>or linear SVM"): (
            [least, features / MUCH_LARGER, least],
            [least * MUCH_LARGER, features, features],
            (130, 2e4),
        ),
        tr("Gaussian SVM"): (
            [least, least, knee, some, some],
            [0.7, least * MUCH_LARGER, MAX_FEATURES, MAX_FEATURES, 0.7],
            (800, 150),
        ),
        tr("More<br>features,<br>then linear"): (
            [many, many, rows, rows],
            [0.7, MAX_FEATURES, MAX_FEATURES, 0.7],
            (3.2e5, 150),
        ),
    }
    traces = [area(x, y, colour_of(code, 0.2)) for code, (x, y, _) in enumerate(regions.values())]
    places = np.array([*(place for _, _, place in regions.values()), (1.2e5, 6e3)])
    words = {"mode": "text", "text": [*regions, tr("No advice")], "textfont": {"size": 12}}
    here = {"symbol": "star", "size": 18, "color": INK, "line": {"color": PAPER, "width": 1.5}}
    about = named(tr("this table"), "m = %{x:,}, n = %{y:,}")
    traces += [
        line(places[:, 0], places[:, 1]) | words,
        dots([advice.rows], [advice.features], here, **about),
    ]
    xaxis = axis(tr("m, rows"), type="log", dtick=1, range=np.log10([least, rows]).tolist(), showgrid=False)
    yaxis = axis(
        tr("n, features"), type="log", dtick=1, range=np.log10([0.7, features]).tolist(), showgrid=False
    )
    return figure(traces, xaxis, yaxis, showlegend=True)


def comparison_figure(entries: list[Entry], metric: str) -> Figure:
    chosen = [entry.role for entry in entries].index("chosen")
    errors = [entry.spread / len(entry.fold_scores) ** 0.5 for entry in entries]
    title = tr("validation {metric}", metric=METRICS[metric])
    return ranking_figure(
        [entry.name for entry in entries], [entry.score for entry in entries], errors, chosen, title
    )
