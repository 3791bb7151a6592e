"""Cost curves, objectives and descents."""

import numpy as np

from svmdash.figures.margin import handles, line_trace, side_traces
from svmdash.figures.plane import curve_trace, curves_figure, marker_size, plane_figure, row_traces
from svmdash.figures.theme import (
    ACCENT,
    ALARM,
    INK,
    PAPER,
    PURPLES,
    SOFT_INK,
    Figure,
    Trace,
    axis,
    colour_of,
    dots,
    dots_at,
    figure,
    line,
    log_axis,
    named,
    shape_of,
    solid_figure,
    upright,
)
from svmdash.studies.cost import Logistic, ObjectiveSurface, Restart, logistic_cost
from svmdash.studies.plane.linear import Line, hinge_cost
from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Plane


def cost_figure(plane: Plane, z: np.ndarray, costs: np.ndarray) -> Figure:
    reach = float(np.clip(np.ceil(np.abs(z).max() + 0.2), 4, 12))
    along, traces = np.union1d(np.linspace(-reach, reach, 81), [-1, 1]), []
    for code, sign, name in ((1, 1, "cost₁"), (0, -1, "cost₀")):
        colour, own = colour_of(plane.look(code)), plane.codes == code
        marker = {
            "color": colour,
            "symbol": shape_of(plane.look(code)),
            "size": marker_size(plane),
        }
        traces += [
            line(along, logistic_cost(along, sign), colour, 1.5, "dash"),
            line(along, hinge_cost(along, sign), colour, 2.5, **named(name)),
            dots(z[own], costs[own], marker, **named("", "z = %{x:.2f}, cost = %{y:.2f}")),
        ]
    traces.append(line([None], [None], SOFT_INK, 1.5, "dash", **named("logistic")))
    yaxis = axis("one row's cost", range=[-0.15, max(4, float(np.ceil(costs.max() + 0.2)))])
    xaxis = axis("z = θᵀx + θ₀", range=[-reach, reach], **({"dtick": 1} if reach < 7 else {}))
    return figure(traces, xaxis, yaxis, shapes=[upright(0)])


def terms_figure(path: list[Line], current: Line) -> Figure:
    Cs, traces = np.array([each.C for each in path]), []
    terms = (
        ("Σ cost: mistakes", ALARM, lambda each: each.slack.sum()),
        ("½ Σ θⱼ²: steepness", ACCENT, lambda each: each.penalty),
    )
    for name, colour, term in terms:
        about = named(name, "C = %{x:.3~g}: %{y:.3~g}")
        traces += [
            line(Cs, np.array([term(each) for each in path]), colour, 2.5, **about),
            dots([current.C], [float(term(current))], {"color": colour, "size": 11}),
        ]
    # One term is usually hundreds of times the other, and either can be zero.
    heights = np.concatenate([trace["y"] for trace in traces])
    ends = np.array([max(heights.min(), 0.01) / 1.5, max(heights.max(), 1) * 1.5])
    yaxis = log_axis("", ends, range=np.log10(ends).tolist())
    return figure(traces, log_axis("C", Cs), yaxis, shapes=[upright(current.C)])


def _distant(plane: Plane, before: Line | Logistic, after: Line | Logistic, place: np.ndarray) -> list[Trace]:
    row = {"color": colour_of(plane.look(1)), "symbol": shape_of(plane.look(1)), "size": 8}
    return [
        line_trace(plane, after, INK, 2.5),
        line_trace(plane, before, ALARM, 1.8, "dot", **named("without them")),
        *row_traces(plane),
        handles(plane, place[None]),
        dots_at(plane.in_units(place[None]), row),
    ]


def class_figure(plane: Plane, before: Line, after: Line, place: np.ndarray) -> Figure:
    return plane_figure(
        plane, side_traces(plane, after, margins=False) + _distant(plane, before, after, place)
    )


def probability_figure(plane: Plane, before: Logistic, after: Logistic, place: np.ndarray) -> Figure:
    mesh = Mesh(plane.frame, 30)
    xs, ys = (values * plane.scale[i] + plane.centre[i] for i, values in enumerate((mesh.xs, mesh.ys)))
    shades = {
        **{
            "type": "contour",
            "x": xs,
            "y": ys,
            "z": mesh.shaped(after.predict_proba(mesh.points)),
            "zmin": 0,
            "zmax": 1,
        },
        "colorscale": [[0, colour_of(plane.look(0))], [0.5, PAPER], [1, colour_of(plane.look(1))]],
        "contours": {"start": 0.1, "end": 0.91, "size": 0.1, "showlines": False},
        **{"opacity": 0.3, "showscale": False, "hovertemplate": "h = %{z:.2f}<extra></extra>"},
    }
    return plane_figure(plane, [shades, *_distant(plane, before, after, place)])


def surface_figure(surface: ObjectiveSurface, step: int, solid: bool) -> Figure:
    trace = {
        "x": surface.first,
        "y": surface.second,
        "colorscale": PURPLES,
        "showscale": False,
        "hoverinfo": "skip",
    }
    paths = surface.descents[:, : step + 1]
    if solid:
        traces = [trace | {"type": "surface", "z": surface.heights, "opacity": 0.8}]
        for number, (x, y, z) in enumerate(paths.transpose(0, 2, 1)):
            style = {"line": {"color": colour_of(number + 1), "width": 6}, "hoverinfo": "skip"}
            traces.append({"type": "scatter3d", "mode": "lines", "x": x, "y": y, "z": z, **style})
        return solid_figure(traces, ("θ₁", "θ₂", "objective"), (1.65, 1.65, 1.4))
    # The square root spreads the contours, which would otherwise all crowd on the steep walls.
    depth = np.sqrt(surface.heights - surface.heights.min())
    traces = [trace | {"type": "contour", "z": depth, "ncontours": 16, "line": {"width": 0}, "opacity": 0.75}]
    for number, path in enumerate(paths):
        marker = {"color": colour_of(number + 1), "size": 10, "line": {"color": "white", "width": 1.5}}
        traces += [line(path[:, 0], path[:, 1], colour_of(number + 1), 2.5), dots_at(path[[0, -1]], marker)]
    ranges = [[float(values[0]), float(values[-1])] for values in (surface.first, surface.second)]
    return figure(traces, axis("θ₁", range=ranges[0]), axis("θ₂", range=ranges[1]))


def restarts_figure(plane: Plane, restarts: list[Restart]) -> Figure:
    curves = [
        curve_trace(plane, restart.curve, colour_of(number + 2), 2) for number, restart in enumerate(restarts)
    ]
    return curves_figure(plane, curves)
