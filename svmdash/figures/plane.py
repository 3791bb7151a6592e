"""Points on a plane, and the boundaries drawn over them."""

from typing import Any

import numpy as np

from svmdash.figures.theme import (
    ACCENT,
    ALARM,
    INK,
    PAPER,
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
from svmdash.wording import tr

GAP = np.full((1, 2), np.nan)
"""This row parts two pieces of one curve."""
_MAX_CLASSES_IN_A_LEGEND = 10
_COORDINATES = "%{x:.4~g}, %{y:.4~g}"


def axis_names(plane: Plane) -> list[str]:
    if plane.projected:
        return [tr("component 1"), tr("component 2")]
    return [literal(name, 40) for name in plane.names]


def plane_figure(plane: Plane, traces: list[Trace], **layout: Any) -> Figure:
    """Ticks are in the table's units, but a scaled unit is as long on both axes, so that angles are true."""
    x_name, y_name = axis_names(plane)
    x_range, y_range = plane.in_units(plane.frame).T.tolist()
    ratio = float(plane.scale[0] / plane.scale[1])
    xaxis = axis(x_name, range=x_range, showgrid=False)
    yaxis = axis(y_name, range=y_range, showgrid=False, scaleanchor="x", scaleratio=ratio)
    frame = {"showline": True, "mirror": True, "linecolor": "rgba(128,136,156,0.35)"}
    return figure(traces, xaxis | frame, yaxis | frame, **layout)


def class_name(plane: Plane, code: int) -> str:
    name = plane.classes[code]
    return literal(name if isinstance(name, str) or len(plane.classes) > 2 else f"{plane.label} = {name}")


def marker_size(plane: Plane) -> float:
    if len(plane) <= 150:
        return 9
    return 7 if len(plane) <= 600 else 5


def class_marker(plane: Plane, code: int, size: float) -> dict[str, Any]:
    return {"color": colour_of(plane.look(code)), "symbol": shape_of(plane.look(code)), "size": size}


def row_traces(plane: Plane, outlined: np.ndarray | None = None, shrink: float = 1) -> list[Trace]:
    """Outlines mark support vectors. They are traces of their own, so that the points need no redraw."""
    places = plane.in_units(plane.points)
    size = marker_size(plane) * shrink
    outlines = []
    rows = []
    for code in np.unique(plane.codes).tolist():
        own = plane.codes == code
        name = class_name(plane, code)
        marker = class_marker(plane, code, size)
        about = named(name, f"{name}<br>{_COORDINATES}")
        about["showlegend"] = len(plane.classes) <= _MAX_CLASSES_IN_A_LEGEND
        rows.append(dots_at(places[own], marker, **about))
        if outlined is not None:
            outlines.append(dots_at(places[own & outlined], marker | {"color": INK, "size": size + 3.2}))
    return outlines + rows


def faded_rows(plane: Plane) -> list[Trace]:
    return [trace | {"opacity": 0.6} for trace in row_traces(plane, shrink=0.85)]


def handles(plane: Plane, points: np.ndarray, **more: Any) -> Trace:
    marker = {"size": 18, "color": PAPER, "line": {"color": ACCENT, "width": 4}}
    return dots_at(plane.in_units(points), marker, **named("", _COORDINATES), **more)


def probe_trace(plane: Plane, probe: np.ndarray) -> Trace:
    star = {"symbol": "star", "size": 20, "color": INK, "line": {"color": PAPER, "width": 1.5}}
    return dots_at(plane.in_units(probe[None]), star, **named(tr("probe"), f"★ {_COORDINATES}"))


def curve_trace(plane: Plane, curve: np.ndarray, *style: Any, **more: Any) -> Trace:
    return line(*plane.in_units(curve).T, *style, **more)


def boundary_traces(plane: Plane, boundary: Boundary, margins: bool = True) -> list[Trace]:
    mesh = boundary.mesh
    scores = boundary.decision_values
    two_classes = len(scores) == 2
    levels = (0, 1) if margins and two_classes else (0,)
    opacity = 0.16 / len(levels) + 0.02
    traces = [
        area_at(plane.in_units(mesh.region(own, level)), colour_of(plane.look(code), opacity))
        for code, own in enumerate(scores)
        for level in levels
    ]
    if margins and two_classes:
        edges = np.concatenate([mesh.curve(scores[0], 1), GAP, mesh.curve(scores[1], 1)])
        traces.append(curve_trace(plane, edges, SOFT_INK, 1, "dot"))
    if two_classes:
        return [*traces, curve_trace(plane, mesh.curve(scores[1]), INK, 2.2)]
    curves = [piece for own in scores for piece in (mesh.curve(own), GAP)]
    return [*traces, curve_trace(plane, np.concatenate(curves), INK, 1.2)]


def boundary_figure(plane: Plane, boundary: Boundary, support: bool = True, shrink: float = 1) -> Figure:
    """Draw a fit. If it is not finished, only the points are drawn."""
    if not boundary.finished:
        return plane_figure(plane, row_traces(plane, shrink=shrink))
    rows = row_traces(plane, boundary.alpha > 0 if support else None, shrink)
    return plane_figure(plane, boundary_traces(plane, boundary, support) + rows)


def out_of_fold_figure(plane: Plane, predicted: np.ndarray, shrink: float = 0.85) -> Figure:
    """Draw the validation rows, with a ring around each that was predicted wrongly."""
    wrong = predicted != plane.codes
    ring = {
        "symbol": "circle-open",
        "color": ALARM,
        "size": marker_size(plane) * shrink + 6,
        "line": {"width": 1.6},
    }
    about = named(tr("predicted wrongly"), tr("predicted as {name}", name="%{text}"))
    about["showlegend"] = bool(wrong.any())
    names = [class_name(plane, code) for code in predicted[wrong].tolist()]
    rings = dots_at(plane.in_units(plane.points[wrong]), ring, text=names, **about)
    rows = [trace | {"opacity": 0.7} for trace in row_traces(plane, shrink=shrink)]
    return plane_figure(plane, [*rows, rings])


def curves_figure(plane: Plane, curves: list[Trace]) -> Figure:
    """Draw several boundaries over faded points."""
    return plane_figure(plane, faded_rows(plane) + curves)
