"""A boundary that is drawn by hand, and the points' projections onto its θ."""

import numpy as np

from svmdash.figures.lines import line_trace, segments, side_traces, theta_traces
from svmdash.figures.plane import class_marker, curve_trace, handles, plane_figure, row_traces
from svmdash.figures.theme import ACCENT, GOOD, SOFT_INK, Figure, Trace, area, axis, dots, figure, line, named
from svmdash.studies.margin.beat import feet, projections
from svmdash.studies.plane.linear import Line
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr


def hand_figure(plane: Plane, hand: Line, ends: np.ndarray, best: Line | None, others: np.ndarray) -> Figure:
    """Draw the visitor's line. `others` holds two points on each line of the rest of their class."""
    traces = [
        *side_traces(plane, hand),
        segments(plane, plane.points, feet(hand), SOFT_INK, 0.7, opacity=0.6, **named("p")),
    ]
    if len(others):
        traces.append(_class_lines(plane, others))
    if best is not None:
        traces.append(line_trace(plane, best, GOOD, 2.5, "dash", **named(tr("the solver's line"))))
    traces.append(line_trace(plane, hand, ACCENT, 3, **named(tr("your line"))))
    return plane_figure(
        plane, [*traces, *row_traces(plane), *theta_traces(plane, hand), handles(plane, ends)]
    )


def _class_lines(plane: Plane, others: np.ndarray) -> Trace:
    along = others[:, 1] - others[:, 0]
    along *= 4 * plane.size / np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1e-12)
    ends = np.stack([others[:, 0] - along, others[:, 0] + along, np.full_like(along, np.nan)], axis=1)
    return curve_trace(plane, ends.reshape(-1, 2), ACCENT, 1, opacity=0.3, **named(tr("other students")))


def projection_figure(plane: Plane, hand: Line) -> Figure:
    """Draw each point's p along one axis, with the band where p × ‖θ‖ is under 1."""
    p = projections(hand)
    stride = plane.size / 4
    reach = stride * float(np.ceil(np.abs(p).max() / stride + 0.1))
    edge = min(1 / hand.norm, reach)
    across = [-0.5, 1.5]
    margin = area([*across, *across[::-1]], [-edge, -edge, edge, edge], "rgba(128,136,156,0.2)")
    traces = [margin | named("±1/‖θ‖"), line(across, [0, 0], ACCENT, 3)]
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(plane))
    for code in (0, 1):
        own = plane.codes == code
        traces.append(
            dots(code + jitter[own], p[own], class_marker(plane, code, 7), **named("", "p = %{y:.2f}"))
        )
    yaxis = axis(tr("p, each point's projection onto θ"), range=[-reach, reach])
    return figure(traces, axis(visible=False, range=across), yaxis, showlegend=True)
