"""This module solves a two-class SVM whose Gram matrix is too large to hold.

Each round solves for a chunk of rows while the others stay fixed, and then finds the residual of every row.
The next chunk has the free rows, the worst violators and the rows nearest to the margin.
See `solver.py` for the notation.
"""

from typing import Any, NamedTuple

import numpy as np

from svmdash.runtime.pool import run_all
from svmdash.runtime.progress import Progress
from svmdash.svm.kernels import Kernel
from svmdash.svm.solver import TOLERANCE, advance
from svmdash.svm.workspace import blank_dual, working_set

CHUNK_ROWS = 3000
_FIRST_ROWS = 1000
_MAX_ROUNDS = 500
_MAX_FAILURES = 20
"""A chunk that reaches the bound on its work has still made progress."""
_TILE = 1024


class Solution(NamedTuple):
    beta: np.ndarray
    intercept: float
    finished: bool


def solve_in_chunks(
    kernel: Kernel, value: Any, points: Any, signed_weights: np.ndarray, C: float, progress: Progress
) -> Solution:
    """Solve for one C, with a Gram matrix of at most `CHUNK_ROWS` rows at a time."""
    size = len(signed_weights)
    lower = np.minimum(C * signed_weights, 0)
    upper = np.maximum(C * signed_weights, 0)
    beta = np.zeros(size)
    residual = np.where(signed_weights > 0, 1.0, -1.0)
    work = working_set(min(size, CHUNK_ROWS))
    rows = _first_chunk(signed_weights)
    failures = 0
    for number in range(_MAX_ROUNDS):
        gram = kernel.gram(points[rows], points[rows], value)
        dual = blank_dual(len(rows))
        dual.beta[: len(rows)] = beta[rows]
        dual.residual[: len(rows)] = residual[rows]
        dual.diagonal[: len(rows)] = gram.diagonal()
        reached = C if number else 0.0
        finished, intercept, _ = advance(
            gram, signed_weights[rows], reached, C, True, dual, work, progress.flag
        )
        del gram
        progress.check()
        moves = dual.beta[: len(rows)] - beta[rows]
        beta[rows] = dual.beta[: len(rows)]
        if len(rows) == size:
            return Solution(beta, intercept, finished)

        moved = np.flatnonzero(moves)
        residual -= _kernel_sums(kernel, value, points, rows[moved], moves[moved], progress)
        residual[rows] = dual.residual[: len(rows)]
        rising = np.where(beta < upper, residual, -np.inf)
        falling = np.where(beta > lower, residual, np.inf)
        free = (beta > lower) & (beta < upper)
        intercept = float(residual[free].mean() if free.any() else (rising.max() + falling.min()) / 2)
        if rising.max() - falling.min() < TOLERANCE:
            return Solution(beta, intercept, True)
        failures += not finished
        if failures == _MAX_FAILURES:
            break
        # The free rows that were in this chunk come first, in case there is no room for them all.
        kept = np.concatenate([rows[free[rows]], np.setdiff1d(np.flatnonzero(free), rows)])
        rows = _next_chunk(kept, rising, falling, np.where(free, np.inf, np.abs(residual - intercept)))
    return Solution(beta, intercept, False)


def _first_chunk(signed_weights: np.ndarray) -> np.ndarray:
    """Return every row if they fit in a chunk, and otherwise evenly spaced rows of each class."""
    if len(signed_weights) <= CHUNK_ROWS:
        return np.arange(len(signed_weights))
    classes = (np.flatnonzero(signed_weights > 0), np.flatnonzero(signed_weights <= 0))
    return np.concatenate([rows[:: 1 + 2 * len(rows) // _FIRST_ROWS] for rows in classes])


def _next_chunk(
    free: np.ndarray, rising: np.ndarray, falling: np.ndarray, from_margin: np.ndarray
) -> np.ndarray:
    """Return free rows, those that most want to rise or to fall, and those nearest to the margin.

    The last must move whenever the boundary does. Without them, a smooth kernel takes hundreds of rounds.
    """
    free = free[: 2 * CHUNK_ROWS // 3]
    nearest = max(CHUNK_ROWS // 4 - len(free) // 2, 1)
    violators = min(max(CHUNK_ROWS // 12, len(free) // 2), (CHUNK_ROWS - len(free) - nearest) // 2)
    parts = [free]
    for ranking, count in ((-rising, violators), (falling, violators), (from_margin, nearest)):
        ranking[free] = np.inf
        first = np.argpartition(ranking, count)[:count]
        parts.append(first[np.isfinite(ranking[first])])
    return np.unique(np.concatenate(parts))


def _kernel_sums(
    kernel: Kernel, value: Any, points: Any, rows: np.ndarray, factors: np.ndarray, progress: Progress
) -> np.ndarray:
    """Return Σ factor · k(row, point) for every point."""
    sources = points[rows]

    def sums(start: int) -> np.ndarray:
        targets = points[start : start + _TILE]
        return kernel.weighted_sums(sources, factors, targets, value)

    return np.concatenate(run_all(sums, range(0, points.shape[0], _TILE), progress))
