"""The landmark model, and its score by the number of landmarks."""

import numpy as np

from svmdash.figures.plane import boundary_traces, plane_figure, row_traces
from svmdash.figures.theme import ACCENT, SOFT_INK, Figure, axis, dots, dots_at, figure, line, log_axis, named
from svmdash.studies.kernels.every_row import HeldFit
from svmdash.studies.plane.boundary import Boundary
from svmdash.studies.plane.projection import Plane
from svmdash.wording import tr


def lecture_figure(plane: Plane, boundary: Boundary, landmarks: np.ndarray) -> Figure:
    marker = {"symbol": "circle-open", "size": 11, "color": ACCENT}
    rings = dots_at(plane.in_units(landmarks), marker, **named(tr("landmark")))
    traces = [*boundary_traces(plane, boundary, margins=False), *row_traces(plane, shrink=0.85), rings]
    return plane_figure(plane, traces)


def count_figure(
    counts: np.ndarray, scores: np.ndarray, count: int, lecture: HeldFit, kernel: HeldFit
) -> Figure:
    traces = [
        line(counts, scores, ACCENT, 2.5, **named(tr("landmark model"), "%{x}: %{y:.3f}")),
        dots([count], [lecture.score], {"color": ACCENT, "size": 11}),
    ]
    if kernel.boundary.finished:
        traces.append(
            line(counts[[0, -1]], [kernel.score] * 2, SOFT_INK, 1.5, "dash", **named(tr("kernel SVM")))
        )
    return figure(traces, log_axis(tr("landmarks"), counts), axis(tr("validation accuracy")))
