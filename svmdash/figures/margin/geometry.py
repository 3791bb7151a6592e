"""A boundary with its margin, support vectors, slack and θ."""

import numpy as np

from svmdash.figures.lines import line_figure, line_trace, segments, side_traces, theta_traces
from svmdash.figures.plane import marker_size, plane_figure, row_traces
from svmdash.figures.theme import ALARM, GOOD, INK, SOFT_INK, Figure, Trace, dots_at, named
from svmdash.studies.margin.geometry import slack_ends
from svmdash.studies.plane.linear import Line
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr


def margin_figure(plane: Plane, fit: Line, earlier: Line) -> Figure:
    if np.isinf(fit.width):
        return line_figure(plane, fit)
    starts, ends = slack_ends(fit)
    traces = [
        *side_traces(plane, fit),
        line_trace(plane, earlier, SOFT_INK, 2, "dot", opacity=0.7, name=tr("before")),
        line_trace(plane, fit, INK, 2.5),
        segments(plane, starts, ends, ALARM, 1.2, name=tr("slack"), showlegend=bool(len(starts))),
        *row_traces(plane),
        _rings(plane, fit, fit.on_margin, tr("on the margin"), GOOD, "circle-open"),
        _rings(plane, fit, fit.inside, tr("inside"), SOFT_INK, "square-open"),
        _rings(plane, fit, fit.wrong, tr("wrong side"), ALARM, "hexagon-open"),
        *theta_traces(plane, fit),
    ]
    return plane_figure(plane, traces)


def _rings(plane: Plane, fit: Line, chosen: np.ndarray, name: str, colour: str, symbol: str) -> Trace:
    sizes = marker_size(plane) * (1.35 + 1.1 * np.sqrt(fit.alpha[chosen] / max(fit.alpha.max(), 1e-300)))
    marker = {
        "size": sizes if chosen.any() else 12,
        "color": colour,
        "symbol": symbol,
        "line": {"width": 1.8},
    }
    about = named(name, "α = %{customdata[0]:.3~g}, ξ = %{customdata[1]:.2f}")
    about["showlegend"] = bool(chosen.any())
    values = np.column_stack([fit.alpha[chosen], fit.slack[chosen]]).round(4).tolist()
    return dots_at(plane.in_units(plane.points[chosen]), marker, customdata=values, **about)
