"""A grid of places over a plane, and the curves where a score on it crosses a level."""

from functools import cached_property
from typing import Any

import numpy as np
from contourpy import contour_generator

_OUTER = np.array([0.02, 0.05, 0.09, 0.14, 0.2, 0.3, 0.45, 0.7, 1.2])
"""These ever coarser cells lie beyond the frame, for a chart that is wider or taller than the data."""
OUTER_CELLS = len(_OUTER)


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
