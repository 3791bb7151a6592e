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
    line,
    literal,
)
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr

_HALO_SIZES = 10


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
    rules = line([split, split, None, -0.5, edge], [-0.5, edge, None, split, split], SOFT_INK, 1)
    box = line([-0.5, edge, edge, -0.5, -0.5], position + 0.9 * np.array([-1, -1, 1, 1, -1]), INK, 1.2)
    xaxis = axis(tr("landmarks, sorted by class"), range=[-0.5, edge], **ticks)
    yaxis = axis(tr("rows, sorted by class"), range=[edge, -0.5], scaleanchor="x", **ticks)
    return figure([cells, rules, box], xaxis, yaxis)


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
    """Draw a halo around each similar point. Halos come in a few sizes, as equal markers move quickly."""
    levels = np.rint(features * _HALO_SIZES)
    halos = []
    for level in range(1, _HALO_SIZES + 1):
        share = level / _HALO_SIZES
        marker = {"size": 8 + 16 * share, "color": ACCENT, "opacity": 0.5 * share}
        halos.append(dots_at(plane.in_units(plane.points[levels == level]), marker))
    return plane_figure(
        plane, [*halos, handles(plane, plane.points[[position]]), *row_traces(plane, shrink=0.8)]
    )
