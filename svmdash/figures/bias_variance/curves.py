"""Scores along one axis of the grid, and by the number of rows."""

from typing import Any

import numpy as np

from svmdash.figures.theme import (
    ACCENT,
    SOFT_INK,
    Figure,
    axis,
    band,
    figure,
    line,
    named,
    spanning,
    steady_range,
    upright,
    with_fixed_margins,
)
from svmdash.tuning.grid import TRAINING, VALIDATION
from svmdash.tuning.metrics import METRICS
from svmdash.wording import tr


def score_figure(
    x: np.ndarray,
    xaxis: dict[str, Any],
    means: np.ndarray,
    spreads: np.ndarray,
    metric: str,
    at: float | None = None,
) -> Figure:
    """`means` and `spreads` are [TRAINING | VALIDATION, x]."""
    traces = []
    for part, name, colour, dash in (
        (TRAINING, tr("training"), SOFT_INK, "dash"),
        (VALIDATION, tr("validation"), ACCENT, "solid"),
    ):
        about = named(name, "%{x:.3~g}: <b>%{y:.3f}</b>")
        traces += [
            band(x, means[part], spreads[part], colour),
            line(x, means[part], colour, 2.5, dash, **about),
        ]
    span = _score_range(np.array([means - spreads, means + spreads]))
    if at is not None:
        traces.append(upright(float(at), span))
    yaxis = axis(METRICS[metric], range=span)
    return with_fixed_margins(figure(traces, spanning(xaxis, traces), yaxis), left=54)


def _score_range(scores: np.ndarray) -> list[float]:
    known = scores[np.isfinite(scores)]
    if not known.size:
        return steady_range(0, 1, 1)
    low = float(known.min())
    high = min(float(known.max()), 1)  # A band may reach past the best possible score.
    return steady_range(low, high, 0.1 if high - low > 0.1 else 0.02)
