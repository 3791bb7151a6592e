"""The Gram matrix, and one of its rows on the plane."""

import numpy as np

from svmdash.figures.plane import handles, plane_figure, row_traces
from svmdash.figures.theme import (
    ACCENT,
    INK,
    PURPLES,
    SOFT_INK,
    Figure,
    axis,
    colour_of,
    dots_at,
    figure,
    literal,
)
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr


def gram_figure(plane: Plane, matrix: np.ndarray, position: int) -> Figure:
    cells = {
        "type": "heatmap",
        "z": matrix,
        "zmin": 0,
        "zmax": 1,
        "colorscale": PURPLES,
        "showscale": False,
        "hovertemplate": "k = %{z:.3f}<extra></extra>",
    }
    edge = len(plane) - 0.5
    split = int(np.count_nonzero(plane.codes == 0)) - 0.5
    ticks = {
        "tickvals": [split / 2, (split + edge) / 2],
        "ticktext": [literal(name, 12) for name in plane.classes],
        "showgrid": False,
        "constrain": "domain",
    }
    rule = {"type": "line", "line": {"color": SOFT_INK, "width": 1}}
    box = {"type": "rect", "line": {"color": INK, "width": 1.2}}
    shapes = [
        rule | {"x0": split, "x1": split, "y0": -0.5, "y1": edge},
        rule | {"x0": -0.5, "x1": edge, "y0": split, "y1": split},
        box | {"x0": -0.5, "x1": edge, "y0": position - 0.9, "y1": position + 0.9},
    ]
    xaxis = axis(tr("landmarks, sorted by class"), **ticks)
    yaxis = axis(tr("rows, sorted by class"), autorange="reversed", scaleanchor="x", **ticks)
    return figure([cells], xaxis, yaxis, shapes=shapes)


def feature_vector_figure(plane: Plane, features: np.ndarray) -> Figure:
    bars = {
        "type": "bar",
        "y": features,
        "customdata": plane.row_numbers,
        "marker": {"color": [colour_of(plane.look(code)) for code in plane.codes.tolist()]},
        "hovertemplate": tr("row {row}: f = {value}", row="%{customdata}", value="%{y:.3f}<extra></extra>"),
    }
    xaxis = axis(tr("landmarks, sorted by class"), showgrid=False, showticklabels=False)
    return figure([bars], xaxis, axis("fⱼ", range=[0, 1.02]), bargap=0)


def seen_from_figure(plane: Plane, features: np.ndarray, position: int) -> Figure:
    marker = {"size": 8 + 16 * features, "color": ACCENT, "opacity": 0.5 * features, "line": {"width": 0}}
    halos = dots_at(plane.in_units(plane.points), marker)
    return plane_figure(
        plane, [halos, handles(plane, plane.points[[position]]), *row_traces(plane, shrink=0.8)]
    )
