"""A straight boundary, its margin and its θ."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from svmdash.figures.plane import GAP, curve_trace, plane_figure, row_traces
from svmdash.figures.theme import ACCENT, INK, SOFT_INK, Figure, Trace, area_at, colour_of
from svmdash.studies.plane.linear import Line, Straight, level_ends
from svmdash.studies.plane.projection import Plane

_MAX_SEGMENTS = 300


def line_trace(plane: Plane, model: Straight, *style: Any, **more: Any) -> Trace:
    return curve_trace(plane, level_ends(plane, model), *style, **more)


def side_traces(plane: Plane, fit: Line, margins: bool = True) -> list[Trace]:
    """Return the shading of both sides, and the edges of the margin."""
    margins = margins and not fit.is_flat
    ends = {level: level_ends(plane, fit, level) for level in (-np.inf, -1, 0, 1, np.inf)}
    opacities = {0: 0.06, 1: 0.09} if margins else {0: 0.16}
    traces = []
    for code, sign in enumerate((-1, 1)):
        for level, opacity in opacities.items():
            corners = np.vstack([ends[sign * level], ends[sign * np.inf][::-1]])
            traces.append(area_at(plane.in_units(corners), colour_of(plane.look(code), opacity)))
    if margins:
        traces.append(curve_trace(plane, np.vstack([ends[-1], GAP, ends[1]]), SOFT_INK, 1.2, "dash"))
    return traces


def segments(plane: Plane, starts: np.ndarray, ends: np.ndarray, *style: Any, **more: Any) -> Trace:
    pieces = np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1)
    pieces = pieces[:: len(pieces) // _MAX_SEGMENTS + 1]
    return curve_trace(plane, pieces.reshape(-1, 2), *style, **more)


def arrow_points(start: np.ndarray, tip: np.ndarray, head: float) -> np.ndarray:
    """Return the curve of an arrow whose head is at most `head` long."""
    back = (start - tip) * min(0.5, head / max(float(np.linalg.norm(start - tip)), 1e-300))
    side = np.array([-back[1], back[0]]) / 2
    return np.vstack([start, tip, tip + back + side, tip + back - side, tip, GAP])


def theta_traces(plane: Plane, fit: Line) -> list[Trace]:
    """Return an arrow in θ's direction, with the mark of a right angle at its foot."""
    foot = level_ends(plane, fit).mean(axis=0)
    out = fit.theta / fit.norm * plane.size
    along = np.array([-out[1], out[0]])
    tip = foot + 0.17 * out
    label = {"mode": "text", "text": ["<b>θ</b>"], "textfont": {"color": ACCENT, "size": 17}}
    return [
        curve_trace(plane, foot + 0.025 * np.array([along, along + out, out]), ACCENT, 1.2),
        curve_trace(plane, arrow_points(foot, tip, 0.025 * plane.size), ACCENT, 2.5),
        curve_trace(plane, (tip + 0.02 * out + 0.02 * along)[None], **label),
    ]


def line_figure(plane: Plane, fit: Line, margins: bool = True, under: Sequence[Trace] = ()) -> Figure:
    """Draw a boundary with its support vectors outlined. The traces in `under` go beneath the points."""
    boundary = line_trace(plane, fit, INK, 2.5)
    return plane_figure(
        plane, [*side_traces(plane, fit, margins), boundary, *under, *row_traces(plane, fit.alpha > 0)]
    )
