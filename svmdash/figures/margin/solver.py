"""One step of SMO: the forces on the boundary, the α, and the two values that close in."""

from collections.abc import Sequence

import numpy as np

from svmdash.figures.lines import arrow_points, line_trace, side_traces
from svmdash.figures.plane import GAP, curve_trace, handles, plane_figure, row_traces
from svmdash.figures.theme import (
    ACCENT,
    ALARM,
    GOOD,
    INK,
    Figure,
    axis,
    colour_of,
    dots,
    dots_at,
    figure,
    line,
    log_axis,
    named,
    with_fixed_margins,
)
from svmdash.studies.margin.solver import Run, forces
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr

_LONGEST_ARROW = 0.25
"""This is a share of the picture's size."""
_LOG_SCALE_PAST = 12
_STEPS_BETWEEN_TICKS = (1, 2, 5, 10, 20, 50, 100)
_CLEAR_RING = {"size": 20, "color": "rgba(0,0,0,0)"}
"""This unseen marker keeps a point's number clear of its ring."""


def forces_figure(plane: Plane, run: Run, step: int, ringed: Sequence[int]) -> Figure:
    fit = run.lines[step]
    traces = [*side_traces(plane, fit), line_trace(plane, fit, INK, 2.5)] if fit.norm else []
    # One scale serves the whole run, so that an arrow changes only when its α does.
    tips = plane.points + forces(fit) * _LONGEST_ARROW * plane.size / _largest_alpha(run)
    pushing = np.flatnonzero(fit.alpha).tolist()
    arrows = [arrow_points(plane.points[each], tips[each], 0.02 * plane.size) for each in pushing]
    labelled = sorted({*pushing, *ringed})
    numbers = {
        "mode": "markers+text",
        "text": [f"{each + 1}" for each in labelled],
        "textposition": "top center",
        "textfont": {"color": INK, "size": 12},
        "cliponaxis": False,  # The highest point's number may stand above the frame.
    }
    traces += [
        curve_trace(
            plane, np.vstack([*arrows, GAP]), ALARM, 2.2, name=tr("push, α"), showlegend=bool(arrows)
        ),
        handles(plane, plane.points[list(ringed)]),
        *row_traces(plane),
        dots_at(plane.in_units(plane.points[labelled]), _CLEAR_RING, **numbers),
    ]
    return plane_figure(plane, traces)


def progress_figure(run: Run, step: int) -> Figure:
    objectives = np.array([each.objective for each in run.lines])
    duals = np.array([each.dual_value for each in run.lines])
    # Both kinds of axis have the same keys, so that one can be redrawn as the other.
    yaxis = axis(range=[0, 1.05 * objectives.max()], tickmode="auto", tickvals=[], ticktext=[])
    is_logarithmic = objectives.max() > _LOG_SCALE_PAST * objectives[-1]
    if is_logarithmic:
        ends = np.array([duals[duals > 0].min(initial=objectives[-1]) / 2, objectives.max() * 1.5])
        # The logarithms are drawn on a plain axis, as a change of the axis's type redraws the whole chart.
        ticks = log_axis("", ends)
        places = np.log10(ticks["tickvals"]).tolist()
        span = np.log10(ends).tolist()
        yaxis = axis(range=span, tickmode="array", tickvals=places, ticktext=ticks["ticktext"])
        duals[duals <= 0] = np.nan  # A logarithmic axis has no place for the zero at the start.
    steps = np.arange(step + 1)
    traces = []
    for name, colour, values in ((tr("objective"), ACCENT, objectives), (tr("dual value"), GOOD, duals)):
        heights = np.log10(values) if is_logarithmic else values
        about = named(name, "%{x}: %{customdata:.4~g}")
        traces.append(line(steps, heights[steps], colour, 2.5, customdata=values[steps], **about))
        traces.append(dots([step], heights[[step]], {"color": colour, "size": 10}, cliponaxis=False))
    # Most of the gap closes in the first steps, so the axis grows only as it is needed.
    last = min(run.steps, 10 * (step // 10 + 1))
    apart = next(each for each in _STEPS_BETWEEN_TICKS if last <= 5 * each)
    xaxis = axis(tr("step"), range=[-0.03 * last, last + 0.3], dtick=apart, tickangle=0)
    return with_fixed_margins(figure(traces, xaxis, yaxis), left=52, bottom=42)


def alpha_figure(plane: Plane, run: Run, step: int, ringed: Sequence[int]) -> Figure:
    outline = {"color": INK, "width": [2 if each in ringed else 0 for each in range(len(plane))]}
    bars = {
        "type": "bar",
        "x": np.arange(1, len(plane) + 1),
        "y": run.lines[step].alpha,
        "marker": {"color": [colour_of(plane.look(code)) for code in plane.codes.tolist()], "line": outline},
        "hovertemplate": "α = %{y:.3~g}<extra></extra>",
    }
    yaxis = axis("α", range=[0, 1.05 * _largest_alpha(run)])
    xaxis = axis(tr("point"), dtick=1, showgrid=False, tickangle=0)
    return with_fixed_margins(figure([bars], xaxis, yaxis, margin={"r": 8, "t": 6}), left=64, bottom=42)


def _largest_alpha(run: Run) -> float:
    return max(float(each.alpha.max()) for each in run.lines) or run.lines[0].C
