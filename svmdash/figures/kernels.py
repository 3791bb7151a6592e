"""Feature maps and similarities."""

import numpy as np
import pandas as pd

from svmdash.figures.margin import handles
from svmdash.figures.plane import boundary_traces, curve_trace, plane_figure, row_traces
from svmdash.figures.theme import (
    ACCENT,
    INK,
    PAPER,
    PURPLES,
    SOFT_INK,
    Figure,
    axis,
    colour_of,
    dots,
    dots_at,
    figure,
    line,
    literal,
    log_axis,
    named,
    solid_figure,
    upright,
)
from svmdash.studies.kernels.feature_maps import lifted, similarities
from svmdash.studies.plane.boundary import Boundary
from svmdash.studies.plane.linear import Line
from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Plane

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def indexed(symbol: str, number: int) -> str:
    return symbol + str(number).translate(_SUBSCRIPTS)


def lift_figure(plane: Plane, fit: Line, boundary: Boundary, lift: float) -> Figure:
    heights, traces = lifted(plane.points)[:, 2], []
    for code in (0, 1):
        x, y = plane.in_units(plane.points[plane.codes == code]).T
        marker = {"color": colour_of(plane.look(code)), "symbol": ("circle", "diamond")[code], "size": 3.5}
        z = lift * heights[plane.codes == code]
        traces.append(
            {
                "type": "scatter3d",
                "mode": "markers",
                "x": x,
                "y": y,
                "z": z,
                "marker": marker,
                "hoverinfo": "skip",
            }
        )
    if abs(fit.theta[2]) > 1e-9 and lift > 0:
        corners = np.stack(np.meshgrid(*plane.frame.T), axis=-1)
        level = -lift * (corners @ fit.theta[:2] + fit.intercept) / fit.theta[2]
        # Two triangles: as a surface, Plotly would refine the plane into thousands.
        (x, y), sheet = plane.in_units(corners.reshape(-1, 2)).T, {"i": [0, 1], "j": [1, 3], "k": [2, 2]}
        look = {"color": ACCENT, "opacity": 0.3, "hoverinfo": "skip"}
        traces.append({"type": "mesh3d", "x": x, "y": y, "z": level.ravel(), **sheet, **look})
        cut = boundary.mesh.curve(boundary.decision_values[1])
        (x, y), z = plane.in_units(cut).T, lift * lifted(cut)[:, 2]
        style = {"line": {"color": INK, "width": 5}, "hoverinfo": "skip"}
        traces.append({"type": "scatter3d", "mode": "lines", "x": x, "y": y, "z": z, **style})
    titles = (literal(plane.names[0]), literal(plane.names[1]), "x₁² + x₂²")
    lifted_figure = solid_figure(traces, titles, (1.8, 1.7, 0.55), range=[-0.1, 1.05 * float(heights.max())])
    for name, span in zip(("xaxis", "yaxis"), plane.in_units(plane.frame).T.tolist(), strict=True):
        lifted_figure["layout"]["scene"][name]["range"] = span
    return lifted_figure


def landmark_figure(
    plane: Plane, boundary: Boundary, landmarks: np.ndarray, sigma: float, probe: np.ndarray
) -> Figure:
    turns = np.append(np.linspace(0, 2 * np.pi, 49), np.nan)
    rings = (landmarks[:, None] + sigma * np.column_stack([np.cos(turns), np.sin(turns)])).reshape(-1, 2)
    names = [f"<b>{indexed('l', number + 1)}</b>" for number in range(len(landmarks))]
    labels = {"mode": "markers+text", "text": names, "textfont": {"color": INK, "size": 13}}
    pins = handles(plane, landmarks, **labels)
    pins["marker"] |= {"size": 26, "line": {"color": ACCENT, "width": 3}}
    star = {"symbol": "star", "size": 20, "color": INK, "line": {"color": PAPER, "width": 1.5}}
    traces = [
        *boundary_traces(plane, boundary, margins=False),
        *[trace | {"opacity": 0.6} for trace in row_traces(plane, shrink=0.85)],
        curve_trace(plane, rings, ACCENT, 1.3, "dot", **named("one σ away")),
        pins,
        dots_at(plane.in_units(probe[None]), star, **named("probe")),
    ]
    return plane_figure(plane, traces)


def bumps_figure(landmarks: np.ndarray, sigma: float, probe: np.ndarray, reach: float) -> Figure:
    """Each bump cut along the line from its landmark to the probe."""
    along, distances = np.linspace(-reach, reach, 121), np.linalg.norm(landmarks - probe, axis=1)
    bump = similarities(np.zeros((1, 1)), sigma, along[:, None])[:, 0]
    floors, values = -1.25 * np.arange(len(landmarks)), similarities(landmarks, sigma, probe[None])[0]
    x, y = np.tile(np.append(along, np.nan), len(floors)), (floors[:, None] + np.append(bump, np.nan)).ravel()
    labels = {"mode": "markers+text", "text": [f" {value:.2f}" for value in values], "cliponaxis": False}
    traces = [
        line(x, y, ACCENT, 2, fill="toself", fillcolor="rgba(130,105,230,0.18)"),
        dots(
            np.minimum(distances, reach),
            floors + values,
            {"symbol": "star", "size": 14, "color": INK},
            textposition="top center",
            **labels,
        ),
    ]
    names = [indexed("f", number + 1) for number in range(len(floors))]
    yaxis = axis(
        tickvals=(floors + 0.5).tolist(), ticktext=names, showgrid=False, range=[floors[-1] - 0.1, 1.3]
    )
    yaxis["tickfont"] = {"size": 15}
    xaxis = axis("distance from the landmark", range=[-reach, reach])
    return figure(traces, xaxis, yaxis, margin={"l": 28, "r": 16, "t": 26, "b": 40})


def bumps_solid_figure(plane: Plane, landmarks: np.ndarray, sigma: float) -> Figure:
    mesh = Mesh(plane.frame, 48)
    inner = slice((len(mesh.xs) - 48) // 2, (len(mesh.xs) + 48) // 2)
    heights = mesh.shaped(similarities(landmarks, sigma, mesh.points).max(axis=1))[inner, inner]
    xs, ys = plane.in_units(np.column_stack([mesh.xs, mesh.ys])[inner]).T
    surface = {"type": "surface", "x": xs, "y": ys, "z": heights, "colorscale": PURPLES}
    surface |= {"showscale": False, "hoverinfo": "skip"}
    return solid_figure(
        [surface], (literal(plane.names[0]), literal(plane.names[1]), "fⱼ"), (-0.8, -3.0, 1.9)
    )


def lecture_figure(plane: Plane, boundary: Boundary, landmarks: np.ndarray) -> Figure:
    rings = dots_at(
        plane.in_units(landmarks),
        {"symbol": "circle-open", "size": 11, "color": ACCENT},
        **named("landmark"),
    )
    return plane_figure(
        plane, [*boundary_traces(plane, boundary, margins=False), *row_traces(plane, shrink=0.85), rings]
    )


def count_figure(
    counts: np.ndarray, scores: np.ndarray, count: int, score: float, kernel_score: float
) -> Figure:
    traces = [
        line(counts, scores, ACCENT, 2.5, **named("landmark model", "%{x} landmarks: %{y:.3f}")),
        line(counts[[0, -1]], [kernel_score] * 2, SOFT_INK, 1.5, "dash", **named("kernel SVM")),
        dots([count], [score], {"color": ACCENT, "size": 11}),
    ]
    return figure(traces, log_axis("landmarks", counts), axis("validation accuracy"))


def gram_figure(plane: Plane, gram: np.ndarray, row: int) -> Figure:
    cells = {"type": "heatmap", "z": gram, "zmin": 0, "zmax": 1, "colorscale": PURPLES, "showscale": False}
    size, split = len(plane), int(np.count_nonzero(plane.codes == 0))
    ticks = {
        "tickvals": [split / 2, (split + size) / 2],
        "ticktext": [literal(name, 12) for name in plane.classes],
    }
    ticks |= {"showgrid": False, "constrain": "domain"}
    across = {
        "type": "line",
        "xref": "x",
        "x0": -0.5,
        "x1": size - 0.5,
        "line": {"color": SOFT_INK, "width": 1},
    }
    shapes = [
        upright(split - 0.5) | {"yref": "y", "y1": size - 1, "line": across["line"]},
        across | {"y0": split - 0.5, "y1": split - 0.5},
    ]
    shapes.append(
        across | {"type": "rect", "y0": row - 0.9, "y1": row + 0.9, "line": {"color": INK, "width": 1.2}}
    )
    return figure(
        [cells | {"hovertemplate": "k = %{z:.3f}<extra></extra>"}],
        axis("landmark, by class", **ticks),
        axis("row, by class", autorange="reversed", scaleanchor="x", **ticks),
        shapes=shapes,
    )


def feature_vector_figure(plane: Plane, features: np.ndarray) -> Figure:
    colours = [colour_of(plane.look(code)) for code in plane.codes.tolist()]
    bars = {
        "type": "bar",
        "y": features,
        "marker": {"color": colours},
        "hovertemplate": "f = %{y:.3f}<extra></extra>",
    }
    return figure([bars], axis("landmark j", showgrid=False), axis("fⱼ", range=[0, 1.02]), bargap=0)


def seen_from_figure(plane: Plane, features: np.ndarray, row: int) -> Figure:
    places = plane.in_units(plane.points)
    halo = dots_at(
        places,
        {"size": 8 + 16 * features, "color": ACCENT, "opacity": 0.5 * features, "line": {"width": 0}},
    )
    return plane_figure(plane, [halo, *row_traces(plane, shrink=0.8), handles(plane, plane.points[[row]])])


def bins_figure(values: np.ndarray, top: float, as_image: bool, colour: str = INK) -> Figure:
    margin = dict.fromkeys("lrtb", 4)
    if not as_image:
        bars = {
            "type": "bar",
            "y": values,
            "marker": {"color": colour},
            "hovertemplate": "%{y:.3~g}<extra></extra>",
        }
        return figure([bars], axis("column", showgrid=False), axis(range=[0, top]))
    cells = {"type": "heatmap", "z": values.reshape(8, 8), "zmin": 0, "zmax": top, "xgap": 1, "ygap": 1}
    cells |= {"colorscale": [[0, "rgba(128,136,156,0.1)"], [1, colour]], "showscale": False}
    hidden = {"visible": False, "constrain": "domain"}
    cells["hovertemplate"] = "%{z:.3~g}<extra></extra>"
    return figure([cells], hidden, hidden | {"autorange": "reversed", "scaleanchor": "x"}, margin=margin)


def substrings_figure(values: pd.Series, title: str, colours: list[str] | str) -> Figure:
    """Horizontal bars, the first on top. A space is shown as ␣."""
    places, names = list(range(len(values))), [literal(text.replace(" ", "␣")) for text in values.index]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values.to_numpy(float),
        "y": places,
        "marker": {"color": colours},
    }
    yaxis = axis(tickvals=places, ticktext=names, range=[max(len(values), 8) - 0.5, -0.5], showgrid=False)
    yaxis["tickfont"] = {"family": "monospace", "size": 13}
    return figure(
        [bars | {"hovertemplate": "%{x:.3f}<extra></extra>"}],
        axis(title),
        yaxis,
        margin={"l": 48, "r": 8, "t": 4, "b": 40},
    )
