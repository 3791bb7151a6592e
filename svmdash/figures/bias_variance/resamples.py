"""Boundaries refitted on resamples, and the parts of their error."""

from typing import Any

import numpy as np

from svmdash.figures.plane import curve_trace, curves_figure
from svmdash.figures.theme import (
    ACCENT,
    ALARM,
    GOOD,
    INK,
    SOFT_INK,
    Figure,
    axis,
    figure,
    line,
    named,
    spanning,
    steady_range,
    upright,
    with_fixed_margins,
)
from svmdash.studies.bias_variance.resamples import BiasVariance
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr

_STROKES = 10


def parts_figure(
    x: np.ndarray, xaxis: dict[str, Any], parts: list[BiasVariance], at: float, floor: float | None
) -> Figure:
    curves = (
        (tr("error"), [each.error for each in parts], INK, "solid"),
        (tr("bias"), [each.bias for each in parts], ALARM, "dash"),
        (tr("variance"), [each.variance for each in parts], ACCENT, "dashdot"),
    )
    traces = [line(x, y, colour, 2.5, dash, **named(name, "%{y:.3f}")) for name, y, colour, dash in curves]
    if floor is not None:
        traces.append(line(x[[0, -1]], [floor] * 2, GOOD, 1.5, "dot", **named(tr("noise floor"))))
    span = steady_range(0, float(np.nanmax([0, *(y for trace in traces for y in trace["y"])])), 0.1)
    yaxis = axis(tr("share of rows"), range=span)
    traces.append(upright(float(at), span))
    return with_fixed_margins(figure(traces, spanning(xaxis, traces), yaxis), left=54)


def resamples_figure(plane: Plane, curves: list[np.ndarray]) -> Figure:
    """A few strokes of several curves each: enough for overlaps to darken, and quick to draw."""
    strokes = [np.concatenate(curves[start::_STROKES]) for start in range(_STROKES)]
    return curves_figure(plane, [curve_trace(plane, stroke, INK, 1, opacity=0.3) for stroke in strokes])


def split_error_figure(parts: BiasVariance) -> Figure:
    """Return the error as a waterfall, for a model whose boundary cannot be drawn."""
    steps = {
        "type": "waterfall",
        "x": [tr("bias"), tr("harmful variance"), tr("helpful variance"), tr("error")],
        "y": [parts.bias, parts.harmful, -parts.helpful, 0],
        "measure": ["relative", "relative", "relative", "total"],
        "text": [f"{parts.bias:.3f}", f"+{parts.harmful:.3f}", f"−{parts.helpful:.3f}", f"{parts.error:.3f}"],
        "textposition": "outside",
        "cliponaxis": False,
        "increasing": {"marker": {"color": ALARM}},
        "decreasing": {"marker": {"color": GOOD}},
        "totals": {"marker": {"color": ACCENT}},
        "connector": {"line": {"color": SOFT_INK, "width": 1}},
        "hoverinfo": "skip",
    }
    return figure([steps], axis(), axis(tr("share of rows"), rangemode="tozero"), showlegend=False)
