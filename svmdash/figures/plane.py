"""Rows on a plane, and the boundaries drawn over them."""

from typing import Any

import numpy as np

from svmdash.figures.theme import (
    INK,
    SOFT_INK,
    Figure,
    Trace,
    area_at,
    axis,
    colour_of,
    dots_at,
    figure,
    line,
    literal,
    named,
    shape_of,
)
from svmdash.studies.plane.boundary import Boundary
from svmdash.studies.plane.projection import Plane

_MAX_CLASSES_IN_A_LEGEND = 10


def plane_figure(plane: Plane, traces: list[Trace], **layout: Any) -> Figure:
    """Ticks are in the table's units, but a scaled unit is as long on both axes, so that angles are true."""
    (x_name, y_name), (x_range, y_range) = plane.names, plane.in_units(plane.frame).T.tolist()
    ratio = float(plane.scale[0] / plane.scale[1])
    xaxis = axis(literal(x_name, 40), range=x_range, showgrid=False)
    yaxis = axis(literal(y_name, 40), range=y_range, showgrid=False, scaleanchor="x", scaleratio=ratio)
    frame = {"showline": True, "mirror": True, "linecolor": "rgba(128,136,156,0.35)"}
    return figure(traces, xaxis | frame, yaxis | frame, **layout)


def class_name(plane: Plane, code: int) -> str:
    name = plane.classes[code]
    return literal(name if isinstance(name, str) or len(plane.classes) > 2 else f"{plane.label} = {name}")


def marker_size(plane: Plane) -> float:
    return 9 if len(plane) <= 150 else 7 if len(plane) <= 600 else 5


def row_traces(plane: Plane, outlined: np.ndarray | None = None, shrink: float = 1) -> list[Trace]:
    """Outlines mark support vectors. They are traces of their own, so that the rows need no redraw."""
    places, size, outlines, rows = plane.in_units(plane.points), marker_size(plane) * shrink, [], []
    for code in np.unique(plane.codes).tolist():
        own, name = plane.codes == code, class_name(plane, code)
        marker = {"color": colour_of(plane.look(code)), "symbol": shape_of(plane.look(code)), "size": size}
        about = named(name, f"{name}<br>%{{x:.4~g}}, %{{y:.4~g}}")
        about["showlegend"] = len(plane.classes) <= _MAX_CLASSES_IN_A_LEGEND
        rows.append(dots_at(places[own], marker, **about))
        if outlined is not None:
            outlines.append(dots_at(places[own & outlined], marker | {"color": INK, "size": size + 3.2}))
    return outlines + rows


def curve_trace(plane: Plane, curve: np.ndarray, *style: Any, **more: Any) -> Trace:
    return line(*plane.in_units(curve).T, *style, **more)


def boundary_traces(plane: Plane, boundary: Boundary, margins: bool = True) -> list[Trace]:
    mesh, two_classes = boundary.mesh, len(boundary.decision_values) == 2
    levels = (0, 1) if margins and two_classes else (0,)
    traces = [
        area_at(
            plane.in_units(mesh.region(lead, level)), colour_of(plane.look(code), 0.16 / len(levels) + 0.02)
        )
        for code, lead in enumerate(boundary.decision_values)
        for level in levels
    ]
    gap = np.full((1, 2), np.nan)
    if len(levels) > 1:
        edges = np.concatenate(
            [mesh.curve(boundary.decision_values[0], 1), gap, mesh.curve(boundary.decision_values[1], 1)]
        )
        traces.append(curve_trace(plane, edges, SOFT_INK, 1, "dot"))
    curves = [piece for lead in boundary.decision_values[two_classes:] for piece in (mesh.curve(lead), gap)]
    return [*traces, curve_trace(plane, np.concatenate(curves), INK, 2.2 if two_classes else 1.2)]


def boundary_figure(plane: Plane, boundary: Boundary, support: bool = True, shrink: float = 1) -> Figure:
    rows = row_traces(plane, boundary.alpha > 0 if support else None, shrink)
    return plane_figure(plane, boundary_traces(plane, boundary, support) + rows)


def thumbnail(plane: Plane, boundary: Boundary) -> Figure:
    small = boundary_figure(plane, boundary, support=False, shrink=0.65)
    for name in ("xaxis", "yaxis"):
        small["layout"][name] |= {"title": {"text": ""}, "showticklabels": False}
    small["layout"] |= {"showlegend": False, "margin": dict.fromkeys("lrtb", 2)}
    return small


def curves_figure(plane: Plane, curves: list[Trace]) -> Figure:
    """Several boundaries over faded rows."""
    return plane_figure(
        plane, [trace | {"opacity": 0.55} for trace in row_traces(plane, shrink=0.8)] + curves
    )
