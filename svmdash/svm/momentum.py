"""This module carries β further in the direction that SMO has lately taken, much as conjugate gradients do.

With a large C, pairwise steps zigzag along a valley, and their sum points along it. K times that sum, its
response, is the change in the residual, so an exact line search needs no row of the Gram matrix.

Between two searches, `work.direction` lacks the current β and `work.response` the current residual. Adding
them then gives the last search's move together with every step since.
"""

from typing import Any

import numpy as np

from svmdash.svm.compiled import inner
from svmdash.svm.gram_rows import FIRST, SECOND, kernel_row
from svmdash.svm.workspace import INDEX, WorkingSet

_MAX_NOISE = 300.0
"""A direction is dropped before its rounding errors have grown by this factor."""
_SHORTEST_LENGTH = 0.1
_NOBODY = 0x7FFFFFFF


@inner
def forget_direction(work: WorkingSet, width: int) -> float:
    """Start a direction from here. Return its noise, as `extrapolate` does."""
    for k in range(width):
        work.direction[k] = -work.beta[k]
        work.response[k] = work.residual[k]
    return 1.0


@inner
def extrapolate(gram: np.ndarray, kernel: np.ndarray, work: WorkingSet, width: int, noise: float) -> float:
    """Move β along the direction while the dual value rises. Return the growth of its rounding errors."""
    residual, beta, lower, upper = work[1:5]
    direction = work.direction
    response = work.response
    for k in range(width):
        direction[k] += beta[k]
        response[k] -= residual[k]
    longest = _MAX_NOISE / noise
    travelled = 0.0
    while True:
        slope = 0.0
        curvature = 0.0
        soonest = np.int64(0)
        for k in range(width):
            slope += direction[k] * residual[k]
            curvature += direction[k] * response[k]
            above = upper[k] - beta[k]
            below = beta[k] - lower[k]
            haste = np.float64(abs(direction[k]) / ((above if direction[k] > 0 else below) + 1e-200))
            soonest = max(soonest, haste.view(np.int64) & ~INDEX | k)
        length = min(slope / max(curvature, 1e-200), longest - travelled)
        if length < _SHORTEST_LENGTH:
            break
        blocker: Any = np.int64(soonest & INDEX)
        bound = upper[blocker] if direction[blocker] > 0 else lower[blocker]
        is_blocked = abs(bound - beta[blocker]) < length * abs(direction[blocker])
        if is_blocked:
            length = (bound - beta[blocker]) / direction[blocker]
        for k in range(width if length > 0 else 0):
            beta[k] = min(max(beta[k] + length * direction[k], lower[k]), upper[k])
            residual[k] -= np.float32(length) * response[k]
        travelled += length
        if not is_blocked:
            break
        beta[blocker] = bound
        if not _hand_over(gram, kernel, work, width, blocker):
            break

    kept = travelled if travelled < 0.99 * longest else 0.0
    for k in range(width):
        direction[k] = kept * direction[k] - beta[k]
        response[k] = np.float32(kept) * response[k] + residual[k]
    return kept * noise + 1


@inner
def _hand_over(gram: np.ndarray, kernel: np.ndarray, work: WorkingSet, width: int, giver: int) -> bool:
    """Give a bounded row's share of the direction to the nearest free row. Return whether there is one.

    That keeps Σβ at 0, and takes the direction as little as possible out of its valley.
    """
    beta, lower, upper, diagonal = work[2:6]
    direction = work.direction
    response = work.response
    giver_row = kernel_row(gram, work, giver, width, FIRST)
    own = diagonal[giver]
    nearest = np.int32(_NOBODY)
    for k in range(width):
        distance = np.float32(abs(own + diagonal[k] - np.float32(2) * kernel[giver_row, k]))
        is_free = (beta[k] > lower[k]) & (beta[k] < upper[k])
        nearest = min(nearest, np.int32(distance.view(np.int32) & ~INDEX | k if is_free else _NOBODY))
    if nearest == _NOBODY:
        return False
    taker: Any = np.int64(nearest & INDEX)
    taker_row = kernel_row(gram, work, taker, width, SECOND)
    share = direction[giver]
    direction[taker] += share
    direction[giver] = 0
    for k in range(width):
        response[k] += np.float32(share) * (kernel[taker_row, k] - kernel[giver_row, k])
    return True
