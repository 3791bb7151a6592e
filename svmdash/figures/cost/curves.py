"""The cost of a point against its z, for one class."""

from typing import Any

import numpy as np

from svmdash.figures.plane import class_marker, marker_size
from svmdash.figures.theme import SOFT_INK, Figure, axis, colour_of, dots, figure, indexed, line, named
from svmdash.studies.cost.curves import Costs
from svmdash.studies.plane.linear import hinge_cost
from svmdash.studies.plane.logistic import logistic_cost
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr


def cost_figure(plane: Plane, costs: Costs, code: int) -> Figure:
    sign = 2 * code - 1
    own = plane.codes == code
    colour = colour_of(plane.look(code))
    # The axes grow in large steps, so that they mostly stand still during a drag.
    reach = float(4 * np.ceil((np.abs(costs.line.z).max() + 0.2) / 4))
    top = float(max(2 * np.ceil((costs.costs.max() + 0.2) / 2), 4))
    along = np.union1d(np.linspace(-reach, reach, 61), np.linspace(-4, 4, 33))
    marker = class_marker(plane, code, marker_size(plane))
    label: dict[str, Any] = {
        "mode": "text",
        "text": [f" z = {'1' if code else '−1'} "],
        "textfont": {"color": SOFT_INK},
    }
    traces = [
        line([sign, sign], [0, top], SOFT_INK, 1.2, "dot"),
        line([sign], [0.95 * top], textposition="middle right" if code else "middle left", **label),
        line(along, hinge_cost(along, sign), colour, 2.5, **named(indexed("cost", code))),
        line(along, logistic_cost(along, sign), SOFT_INK, 1.5, "dash", **named(tr("logistic"))),
        dots(costs.line.z[own], costs.costs[own], marker, **named("", "z = %{x:.2f} → %{y:.2f}")),
    ]
    return figure(traces, axis("z", range=[-reach, reach]), axis(tr("cost"), range=[-0.04 * top, top]))
