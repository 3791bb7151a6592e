"""Points lifted to a third dimension, and the plane that cuts them."""

from typing import Any

import numpy as np

from svmdash.figures.plane import axis_names
from svmdash.figures.theme import ACCENT, INK, Figure, Trace, colour_of, solid_figure
from svmdash.studies.kernels.feature_maps import lifted
from svmdash.studies.plane.boundary import Boundary
from svmdash.studies.plane.linear import Line
from svmdash.studies.plane.projection import Plane

_SOLID_SHAPES = ("circle", "diamond")


def lift_figure(plane: Plane, fit: Line, boundary: Boundary, lift: float) -> Figure:
    heights = lifted(plane.points)[:, 2]
    traces = []
    for code, symbol in enumerate(_SOLID_SHAPES):
        own = plane.codes == code
        marker = {"color": colour_of(plane.look(code)), "symbol": symbol, "size": 3.5}
        traces.append(_solid(plane, plane.points[own], lift * heights[own], mode="markers", marker=marker))
    if abs(fit.theta[2]) * np.ptp(heights) > 1e-6 and lift > 0:
        corners = np.stack(np.meshgrid(*plane.frame.T), axis=-1).reshape(-1, 2)
        level = -lift * (corners @ fit.theta[:2] + fit.intercept) / fit.theta[2]
        # It is two triangles, as Plotly would refine a surface into thousands.
        sheet = {"type": "mesh3d", "i": [0, 1], "j": [1, 3], "k": [2, 2], "color": ACCENT, "opacity": 0.3}
        traces.append(_solid(plane, corners, level, **sheet))
        cut = boundary.mesh.curve(boundary.decision_values[1])
        traces.append(
            _solid(plane, cut, lift * lifted(cut)[:, 2], mode="lines", line={"color": INK, "width": 5})
        )
    x_name, y_name = axis_names(plane)
    top = 1.05 * float(heights.max())
    drawn = solid_figure(traces, (x_name, y_name, "x₁² + x₂²"), (2.0, 1.9, 0.6), range=[-0.02 * top, top])
    for name, span in zip(("xaxis", "yaxis"), plane.in_units(plane.frame).T.tolist(), strict=True):
        # Seen from so low, the ticks would overlap. The flat chart beside it has them.
        drawn["layout"]["scene"][name] |= {"range": span, "showticklabels": False}
    return drawn


def _solid(plane: Plane, points: np.ndarray, heights: np.ndarray, **options: Any) -> Trace:
    x, y = plane.in_units(points).T
    return {"type": "scatter3d", "x": x, "y": y, "z": heights, "hoverinfo": "skip", **options}
