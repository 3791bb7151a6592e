"""The objective's two terms along C."""

import numpy as np

from svmdash.figures.theme import ACCENT, ALARM, Figure, dots, figure, line, log_axis, named
from svmdash.studies.cost.objectives import Terms
from svmdash.studies.plane.linear import Line
from svmdash.wording import tr

_ROOM = np.array([-0.15, 0.15])
"""The C axis goes on for this many decades, so that a dot at either end is whole."""


def terms_figure(terms: Terms, current: Line) -> Figure:
    traces = []
    for name, colour, curve, value in (
        (tr("total cost, Σ cost"), ALARM, terms.total_costs, current.total_cost),
        (tr("penalty, ½ Σ θⱼ²"), ACCENT, terms.penalties, current.penalty),
    ):
        traces.append(line(terms.Cs, curve, colour, 2.5, **named(name, "C = %{x:.3~g}: %{y:.3~g}")))
        traces.append(dots([current.C], [value], {"color": colour, "size": 11}))
    # One term is usually hundreds of times the other, and either can be zero.
    heights = np.concatenate([terms.total_costs, terms.penalties])
    ends = np.array([max(heights.min(), 0.01) / 1.5, max(heights.max(), 1) * 1.5])
    yaxis = log_axis("", ends, range=np.log10(ends).tolist())
    return figure(
        traces, log_axis("C", terms.Cs, range=(np.log10(terms.Cs[[0, -1]]) + _ROOM).tolist()), yaxis
    )
