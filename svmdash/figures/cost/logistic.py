"""An SVM and logistic regression, with and without copies of one point."""

import numpy as np

from svmdash.figures.lines import line_trace, side_traces
from svmdash.figures.plane import class_marker, handles, plane_figure, row_traces
from svmdash.figures.theme import ALARM, INK, PAPER, Figure, Trace, colour_of, dots_at, named
from svmdash.studies.cost.logistic import Crowding
from svmdash.studies.plane.linear import Straight
from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr


def class_figure(plane: Plane, fits: Crowding, point: np.ndarray) -> Figure:
    return plane_figure(
        plane, side_traces(plane, fits.svm) + _both_lines(plane, fits.svm_before, fits.svm, point)
    )


def probability_figure(plane: Plane, fits: Crowding, point: np.ndarray) -> Figure:
    mesh = Mesh(plane.frame, 30)
    xs, ys = plane.in_units(np.column_stack([mesh.xs, mesh.ys])).T
    shades = {
        "type": "contour",
        "x": xs,
        "y": ys,
        "z": mesh.shaped(fits.logistic.predict_proba(mesh.points)),
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, colour_of(plane.look(0))], [0.5, PAPER], [1, colour_of(plane.look(1))]],
        "contours": {"start": 0.1, "end": 0.91, "size": 0.1, "showlines": False},
        "opacity": 0.3,
        "showscale": False,
        "hovertemplate": "h = %{z:.2f}<extra></extra>",
    }
    return plane_figure(plane, [shades, *_both_lines(plane, fits.logistic_before, fits.logistic, point)])


def _both_lines(plane: Plane, before: Straight, after: Straight, point: np.ndarray) -> list[Trace]:
    return [
        line_trace(plane, after, INK, 2.5),
        line_trace(plane, before, ALARM, 1.8, "dot", **named(tr("without the copies"))),
        *row_traces(plane),
        handles(plane, point[None]),
        dots_at(plane.in_units(point[None]), class_marker(plane, 1, 8)),
    ]
