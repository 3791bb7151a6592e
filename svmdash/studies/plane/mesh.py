"""A grid of places over a plane, and the curves where a score on it crosses a level."""

from functools import cached_property
from typing import Any

import numpy as np
from contourpy import contour_generator

_OUTER = np.array([0.02, 0.05, 0.09, 0.14, 0.2, 0.3, 0.45, 0.7, 1.2])
"""These ever coarser cells lie beyond the frame, for a chart that is wider or taller than the data."""
OUTER_CELLS = len(_OUTER)
_THINNING_ROUNDS = 5


class Mesh:
    def __init__(self, frame: np.ndarray, cells: int = 64) -> None:
        outer = _OUTER * np.ptp(frame, axis=0).max()
        self.xs, self.ys = (
            np.concatenate([low - outer[::-1], np.linspace(low, high, cells), high + outer])
            for low, high in frame.T
        )

    @cached_property
    def points(self) -> np.ndarray:
        return np.column_stack([each.ravel() for each in np.meshgrid(self.xs, self.ys)])

    def shaped(self, scores: np.ndarray) -> np.ndarray:
        return scores.reshape(len(self.ys), len(self.xs))

    def curve(self, scores: np.ndarray, level: float = 0) -> np.ndarray:
        """Return the points of a level curve, with a row of NaN between its pieces."""
        contours = contour_generator(self.xs, self.ys, self.shaped(scores), line_type="ChunkCombinedNan")
        lines = contours.lines(level)
        return np.empty((0, 2)) if lines[0][0] is None else np.asarray(lines[0][0])

    def region(self, scores: np.ndarray, level: float = 0) -> np.ndarray:
        """Return the outlines of where the score is above the level. Holes run the other way round."""
        contours = contour_generator(self.xs, self.ys, self.shaped(scores), fill_type="ChunkCombinedOffset")
        filled: Any = contours.filled(level, np.inf)
        (points,), (starts,) = filled
        if points is None:
            return np.empty((0, 2))
        return np.insert(points, starts[1:-1].astype(int), np.nan, axis=0)


def thinned(curves: list[np.ndarray], tolerance: float) -> list[np.ndarray]:
    """Return curves with fewer points, which pass within `tolerance` of all the points that they had.

    Each curve must end in a row of NaN. In each round, every other point goes if it is close enough to the
    segment between its neighbours. This works on all the curves at once, as Douglas and Peucker's cannot.
    """
    points = np.concatenate(curves)
    places = points[:, 0] + 1j * points[:, 1]
    kept = np.arange(len(points))
    errors = np.zeros(len(points))  # Each is that of the segment which starts at a point.
    for turn in range(_THINNING_ROUNDS):
        middles = np.arange(1 + turn % 2, len(kept) - 1, 2)
        before, middle, after = kept[middles - 1], kept[middles], kept[middles + 1]
        chords = places[after] - places[before]
        offsets = places[middle] - places[before]
        with np.errstate(invalid="ignore", divide="ignore"):
            distances = np.abs(offsets - np.clip((offsets / chords).real, 0, 1) * chords)
        joined = distances + np.maximum(errors[before], errors[middle])
        can_go = joined < tolerance
        errors[before[can_go]] = joined[can_go]
        kept = np.delete(kept, middles[can_go])
    ends = np.cumsum([len(curve) for curve in curves])
    return np.split(points[kept], np.searchsorted(kept, ends[:-1]))
