"""This module smooths a grid's scores, so that one lucky cell is not chosen."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter

_BLUR = 0.6
"""This is the width of the blur, in cells."""
_WIDE_BLUR = 2.0
_LEAST_RISE = 0.002


class Edge(NamedTuple):
    along_C: bool
    upwards: bool


def smoothed(scores: np.ndarray, Cs: np.ndarray, sigmas: np.ndarray | None) -> np.ndarray:
    """Return each score averaged with its neighbours along C, and along σ if there is one.

    A trace of a much wider blur breaks ties, towards the middle of a region of equal scores.
    """
    columns = np.arange(scores.shape[1]) if sigmas is None else sigmas.argsort()
    ascending = np.ix_(Cs.argsort(), columns)
    known = ~np.isnan(scores[ascending])

    def blurred(width: float) -> np.ndarray:
        widths = (width, 0 if sigmas is None else width)
        total = gaussian_filter(np.nan_to_num(scores[ascending]), widths, mode="nearest")
        return total / np.maximum(gaussian_filter(known.astype(float), widths, mode="nearest"), 1e-12)

    result = np.empty(scores.shape)
    result[ascending] = np.where(known, (1 - 1e-6) * blurred(_BLUR) + 1e-6 * blurred(_WIDE_BLUR), np.nan)
    return result


def rising_edges(scores: np.ndarray, cell: tuple[int, int], Cs: np.ndarray, values: np.ndarray) -> list[Edge]:
    """Return the edges that a cell lies on, and at which it beats every cell of the next row or column."""
    edges = []
    for axis, settings in enumerate((Cs, values)):
        if len(settings) < 3:
            continue
        order = settings.argsort()
        for upwards, outer, inner in ((False, order[0], order[1]), (True, order[-1], order[-2])):
            if cell[axis] == outer and scores[cell] > np.nanmax(scores.take(inner, axis)) + _LEAST_RISE:
                edges.append(Edge(along_C=axis == 0, upwards=upwards))
    return edges


def known_mean(values: np.ndarray, axis: int, less: int = 0) -> np.ndarray:
    """Return `np.nanmean`, which cannot be kept from warning of a blank cell without racing other threads."""
    count = np.count_nonzero(~np.isnan(values), axis=axis) - less
    return np.where(count > 0, np.nansum(values, axis=axis) / np.maximum(count, 1), np.nan)


def standard_deviation(scores: np.ndarray) -> float:
    """Return the spread of the folds' known scores, which is 0 for a single fold."""
    known = scores[~np.isnan(scores)]
    return float(known.std(ddof=1)) if len(known) > 1 else 0.0
