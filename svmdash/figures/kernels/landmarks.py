"""Landmarks on the plane, and the feature that each of them gives."""

import numpy as np

from svmdash.figures.plane import (
    axis_names,
    boundary_traces,
    curve_trace,
    faded_rows,
    handles,
    plane_figure,
    probe_trace,
)
from svmdash.figures.theme import (
    ACCENT,
    INK,
    PURPLES,
    Figure,
    axis,
    dots,
    figure,
    indexed,
    line,
    named,
    solid_figure,
)
from svmdash.studies.plane.boundary import Boundary, similarities
from svmdash.studies.plane.mesh import OUTER_CELLS, Mesh
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr

_ROW_HEIGHT = 1.25
_SOLID_CELLS = 48


def landmark_figure(
    plane: Plane, boundary: Boundary, landmarks: np.ndarray, sigma: float, probe: np.ndarray
) -> Figure:
    turns = np.append(np.linspace(0, 2 * np.pi, 49), np.nan)
    rings = (landmarks[:, None] + sigma * np.column_stack([np.cos(turns), np.sin(turns)])).reshape(-1, 2)
    names = [f"<b>{indexed('l', number + 1)}</b>" for number in range(len(landmarks))]
    pins = handles(plane, landmarks, mode="markers+text", text=names, textfont={"color": INK, "size": 13})
    pins["marker"] |= {"size": 26, "line": {"color": ACCENT, "width": 3}}
    # The points have no hover here, so that none of them answers for the probe or a landmark above it.
    rows = [trace | {"hoverinfo": "skip", "hovertemplate": ""} for trace in faded_rows(plane)]
    traces = [
        *boundary_traces(plane, boundary, margins=False),
        *rows,
        curve_trace(plane, rings, ACCENT, 1.3, "dot", **named(tr("at a distance of σ"))),
        pins,
        probe_trace(plane, probe),
    ]
    return plane_figure(plane, traces)


def bumps_figure(plane: Plane, landmarks: np.ndarray, sigma: float, probe: np.ndarray) -> Figure:
    """Draw each feature along the line from its landmark to the probe."""
    reach = 3 * plane.unit
    along = np.linspace(-reach, reach, 121)
    bump = similarities(np.zeros((1, 1)), sigma, along[:, None])[:, 0]
    floors = -_ROW_HEIGHT * np.arange(len(landmarks))
    x = np.tile(np.append(along, np.nan), len(floors))
    y = (floors[:, None] + np.append(bump, np.nan)).ravel()
    values = similarities(landmarks, sigma, probe[None])[0]
    stars = dots(
        np.minimum(np.linalg.norm(landmarks - probe, axis=1), reach),
        floors + values,
        {"symbol": "star", "size": 14, "color": INK},
        mode="markers+text",
        text=[f" {value:.2f}" for value in values],
        textposition="top right",
        cliponaxis=False,
    )
    names = [indexed("f", number + 1) for number in range(len(floors))]
    yaxis = axis(
        tickvals=(floors + 0.5).tolist(), ticktext=names, showgrid=False, range=[floors[-1] - 0.1, 1.3]
    )
    yaxis["tickfont"] = {"size": 15}
    xaxis = axis(tr("distance from the landmark"), range=[-reach, reach])
    bumps = line(x, y, ACCENT, 2, fill="toself", fillcolor="rgba(130,105,230,0.18)")
    return figure([bumps, stars], xaxis, yaxis, margin={"l": 28, "r": 16, "t": 26, "b": 40})


def solid_bumps_figure(plane: Plane, landmarks: np.ndarray, sigma: float) -> Figure:
    mesh = Mesh(plane.frame, _SOLID_CELLS)
    inner = slice(OUTER_CELLS, -OUTER_CELLS)
    heights = mesh.shaped(similarities(landmarks, sigma, mesh.points).max(axis=1))[inner, inner]
    xs, ys = plane.in_units(np.column_stack([mesh.xs, mesh.ys])[inner]).T
    surface = {
        "type": "surface",
        "x": xs,
        "y": ys,
        "z": heights,
        "colorscale": PURPLES,
        "showscale": False,
        "hoverinfo": "skip",
    }
    x_name, y_name = axis_names(plane)
    return solid_figure([surface], (x_name, y_name, "fⱼ"), (-0.8, -3.0, 1.9))
