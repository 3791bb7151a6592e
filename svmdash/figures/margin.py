"""A straight boundary and its geometry."""

from typing import Any

import numpy as np

from svmdash.figures.plane import curve_trace, marker_size, plane_figure, row_traces
from svmdash.figures.theme import (
    ACCENT,
    ALARM,
    GOOD,
    INK,
    PAPER,
    SOFT_INK,
    Figure,
    Trace,
    area,
    area_at,
    axis,
    colour_of,
    dots,
    dots_at,
    figure,
    line,
    named,
    shape_of,
)
from svmdash.studies.plane.linear import Line
from svmdash.studies.plane.projection import Plane

_MAX_SEGMENTS = 300
_NOWHERE = np.full((1, 2), np.nan)
"""Keeps an empty trace in the legend, which could otherwise rewrap and move the plot during a drag."""


def level_ends(plane: Plane, theta: np.ndarray, intercept: float, level: float = 0) -> np.ndarray:
    """Two places on θᵀx + θ₀ = level, far outside the picture."""
    norm = float(np.linalg.norm(theta))
    normal = theta / norm if norm > 1e-9 else np.array([1.0, 0])
    middle, reach = plane.frame.mean(axis=0), 4 * np.ptp(plane.frame, axis=0).max()
    offset = np.clip((level - intercept - middle @ theta) / max(norm, 1e-9), -reach, reach)
    return middle + offset * normal + reach * np.array([[-normal[1], normal[0]], [normal[1], -normal[0]]])


def line_trace(plane: Plane, fit: Any, *style: Any, **more: Any) -> Trace:
    """The boundary of anything that has a θ and an intercept."""
    return curve_trace(plane, level_ends(plane, fit.theta, fit.intercept), *style, **more)


def side_traces(plane: Plane, fit: Line, margins: bool = True) -> list[Trace]:
    margins = margins and not fit.is_flat
    ends = {
        level: level_ends(plane, fit.theta, fit.intercept, level) for level in (-np.inf, -1, 0, 1, np.inf)
    }
    traces = [
        area_at(
            plane.in_units(np.vstack([ends[sign * level], ends[sign * np.inf][::-1]])),
            colour_of(plane.look(code), opacity),
        )
        for code, sign in enumerate((-1, 1))
        for level, opacity in (((0, 0.06), (1, 0.09)) if margins else ((0, 0.16),))
    ]
    edges = np.vstack([ends[-1], [np.nan, np.nan], ends[1]])
    return traces + [curve_trace(plane, edges, SOFT_INK, 1.2, "dash")] * margins


def _segments(plane: Plane, starts: np.ndarray, ends: np.ndarray, *style: Any, **more: Any) -> Trace:
    pieces = np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1)
    pieces = pieces[:: len(pieces) // _MAX_SEGMENTS + 1].reshape(-1, 2)
    return curve_trace(plane, np.vstack([pieces, _NOWHERE]), *style, **more)


def _support_traces(plane: Plane, fit: Line) -> list[Trace]:
    sizes = marker_size(plane) * (1.35 + 1.1 * np.sqrt(fit.alpha / max(fit.alpha.max(), 1e-300)))
    kinds = (
        ("on the margin", fit.on_margin, GOOD, "circle-open"),
        ("inside", fit.inside, SOFT_INK, "square-open"),
        ("wrong side", fit.wrong, ALARM, "hexagon-open"),
    )
    return [
        dots_at(
            plane.in_units(plane.points[rows] if rows.any() else _NOWHERE),
            {
                "size": sizes[rows] if rows.any() else 12,
                "color": colour,
                "symbol": symbol,
                "line": {"width": 1.8},
            },
            customdata=np.column_stack([fit.alpha[rows], fit.slack[rows]]).round(4).tolist(),
            **named(name, name + "<br>α = %{customdata[0]:.3~g}, slack ξ = %{customdata[1]:.2f}"),
        )
        for name, rows, colour, symbol in kinds
    ]


def _theta_traces(plane: Plane, fit: Line) -> list[Trace]:
    """θ's direction, with the mark of a right angle at its foot."""
    foot, size = level_ends(plane, fit.theta, fit.intercept).mean(axis=0), np.ptp(plane.frame, axis=0).max()
    out = fit.theta / fit.norm * size
    along, tip = np.array([-out[1], out[0]]), foot + 0.17 * out
    corner = foot + 0.025 * np.array([along, along + out, out])
    head = tip - 0.025 * out + 0.012 * np.array([along, -along])
    arrow = np.vstack([foot, tip, head[0], head[1], tip])
    label = {"mode": "text", "text": ["<b>θ</b>"], "textfont": {"color": ACCENT, "size": 17}}
    return [
        curve_trace(plane, corner, ACCENT, 1.2),
        curve_trace(plane, arrow, ACCENT, 2.5),
        curve_trace(plane, (tip + 0.02 * out + 0.02 * along)[None], **label),
    ]


def margin_figure(
    plane: Plane,
    fit: Line,
    ghost: Line | None = None,
    geometry: bool = True,
    ghost_name: str = "before",
    ringed: int | None = None,
) -> Figure:
    traces = side_traces(plane, fit)
    if ghost is not None:
        traces.append(line_trace(plane, ghost, SOFT_INK, 2, "dot", opacity=0.7, **named(ghost_name)))
    traces.append(line_trace(plane, fit, INK, 2.5))
    if ringed is not None:
        traces.append(handles(plane, plane.points[[ringed]]))
    if not geometry or np.isinf(fit.width):
        return plane_figure(plane, traces + row_traces(plane, fit.alpha > 0))
    paying = fit.inside | fit.wrong
    shortfall = (fit.slack * fit.signs)[paying, None] * fit.theta / fit.norm**2
    slack = _segments(
        plane, plane.points[paying], plane.points[paying] + shortfall, ALARM, 1.2, **named("slack")
    )
    traces += [slack, *row_traces(plane), *_support_traces(plane, fit), *_theta_traces(plane, fit)]
    return plane_figure(plane, traces)


def hand_figure(plane: Plane, hand: Line, ends: np.ndarray, best: Line | None) -> Figure:
    feet = plane.points - hand.z[:, None] * hand.theta / hand.norm**2
    traces = [
        *side_traces(plane, hand),
        _segments(plane, plane.points, feet, SOFT_INK, 0.7, opacity=0.6, **named("p")),
    ]
    if best is not None:
        traces.append(line_trace(plane, best, GOOD, 2.5, "dash", **named("the solver's")))
    traces += [line_trace(plane, hand, ACCENT, 3, **named("yours")), *row_traces(plane)]
    return plane_figure(plane, [*traces, handles(plane, ends)])


def handles(plane: Plane, places: np.ndarray, **more: Any) -> Trace:
    marker = {"size": 18, "color": PAPER, "line": {"color": ACCENT, "width": 4}}
    return dots_at(plane.in_units(places), marker, **more)


def projection_figure(plane: Plane, hand: Line) -> Figure:
    """Each row's p along one axis, with the band where p·‖θ‖ is under 1."""
    p, spread = hand.z / hand.norm, np.random.default_rng(0).uniform(-0.3, 0.3, len(plane))
    traces = [
        dots(
            code + spread[own],
            p[own],
            {"color": colour_of(plane.look(code)), "symbol": shape_of(plane.look(code)), "size": 7},
            **named("", "p = %{y:.2f}"),
        )
        for code, own in enumerate((plane.codes == 0, plane.codes == 1))
    ]
    stride = float(np.ptp(plane.frame, axis=0).max()) / 4
    reach = stride * float(np.ceil(np.abs(p).max() / stride + 0.1))
    edge, x = min(1 / hand.norm, reach), [-0.5, 1.5]
    margin = area([*x, *x[::-1]], [-edge, -edge, edge, edge], "rgba(128,136,156,0.2)") | named("±1/‖θ‖")
    yaxis = axis("p, each row's projection onto θ", range=[-reach, reach])
    return figure(
        [margin, line(x, [0, 0], ACCENT, 3), *traces], axis(visible=False, range=x), yaxis, showlegend=True
    )
