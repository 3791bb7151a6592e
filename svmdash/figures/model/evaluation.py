"""The scores of nested cross-validation."""

import numpy as np

from svmdash.figures.theme import ACCENT, SOFT_INK, Figure, area, axis, dots, figure, line, named
from svmdash.models.evaluate import Evaluation
from svmdash.tuning.metrics import METRICS
from svmdash.wording import tr


def evaluation_figure(found: Evaluation) -> Figure:
    count = len(found.scores)
    ends = [0.5, count + 0.5]
    band = area([*ends, *ends[::-1]], [found.low, found.low, found.high, found.high], ACCENT)
    folds = dots(np.arange(1.0, count + 1), found.scores.astype(float), {"color": ACCENT, "size": 10})
    traces = [
        band | {"opacity": 0.16} | named(tr("95% interval")),
        line(ends, [found.score] * 2, ACCENT, 2.5, **named(tr("mean"))),
        line(ends, [found.baseline] * 2, SOFT_INK, 1.5, "dash", **named(tr("guessing"))),
        folds | named(tr("one outer fold"), "%{y:.3f}"),
    ]
    return figure(
        traces, axis(tr("outer fold"), range=ends, dtick=1, showgrid=False), axis(METRICS[found.metric])
    )
