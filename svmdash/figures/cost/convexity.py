"""Descents on the SVM's objective, and a network's boundaries."""

import numpy as np

from svmdash.figures.plane import curve_trace, curves_figure
from svmdash.figures.theme import (
    PURPLES,
    Figure,
    axis,
    colour_of,
    dots_at,
    figure,
    line,
    solid_figure,
    with_fixed_margins,
)
from svmdash.studies.cost.convexity import ObjectiveSurface, Restart
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr

_SURFACE = {"colorscale": PURPLES, "showscale": False, "hoverinfo": "skip"}


def contour_figure(surface: ObjectiveSurface, step: int) -> Figure:
    # The square root spreads the contours, which would otherwise all crowd on the steep walls.
    depth = np.sqrt(surface.heights - surface.heights.min())
    contours = {"type": "contour", "x": surface.first, "y": surface.second, "z": depth, "ncontours": 16}
    traces = [contours | _SURFACE | {"contours": {"showlines": False}, "opacity": 0.75}]
    paths = surface.descents[:, : step + 1]
    colours = [colour_of(number + 1) for number in range(len(paths))]
    traces += [line(path[:, 0], path[:, 1], colour, 2.5) for path, colour in zip(paths, colours, strict=True)]
    marker = {"color": colours * 2, "size": 10, "line": {"color": "white", "width": 1.5}}
    traces.append(dots_at(np.concatenate([paths[:, 0], paths[:, -1]]), marker))
    xaxis = axis("θ₁", range=surface.first[[0, -1]].tolist(), tickangle=0)
    yaxis = axis("θ₂", range=surface.second[[0, -1]].tolist())
    return with_fixed_margins(figure(traces, xaxis, yaxis), left=64, bottom=42)


def bowl_figure(surface: ObjectiveSurface, step: int) -> Figure:
    bowl = {"type": "surface", "x": surface.first, "y": surface.second, "z": surface.heights, "opacity": 0.8}
    traces = [bowl | _SURFACE]
    for number, path in enumerate(surface.descents[:, : step + 1], 1):
        x, y, z = path.T
        style = {"line": {"color": colour_of(number), "width": 6}, "hoverinfo": "skip"}
        traces.append({"type": "scatter3d", "mode": "lines", "x": x, "y": y, "z": z, **style})
    return solid_figure(traces, ("θ₁", "θ₂", tr("objective")), (1.65, 1.65, 1.4))


def restarts_figure(plane: Plane, restarts: list[Restart]) -> Figure:
    curves = [curve_trace(plane, each.curve, colour_of(number), 2) for number, each in enumerate(restarts, 2)]
    return curves_figure(plane, curves)
