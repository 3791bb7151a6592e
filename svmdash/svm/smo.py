"""This module runs sequential minimal optimisation on a working set, with second-order selection.

See Fan, Chen and Lin, "Working set selection using second order information", JMLR 6 (2005), and
`solver.py` for the notation. The inner loops are branch-free so that they vectorise: positive floats order
as their bits do, so an arg-max is an integer max once the index replaces the lowest bits.
"""

from typing import Any

import numpy as np

from svmdash.svm.compiled import compiled, inner, padded, with_stand_in
from svmdash.svm.gram_rows import COMPACT, FIRST, SECOND, SPARSE, kernel_row, start_round
from svmdash.svm.momentum import extrapolate, forget_direction
from svmdash.svm.workspace import INDEX, WorkingSet, working_set

__all__ = ["smo", "smo_loop", "working_set"]

_VALUE = ~INDEX
_LOWEST = -1 << 63
_LEAST_CURVATURE = 1e-12
_STEPS_OF_A_RUN = 32
_MAX_CLIPPED_STEPS = 4
"""A run in which more steps end at a bound is not zigzagging, so it is not extrapolated."""


@compiled
def smo_loop(gram: np.ndarray, work: WorkingSet, size: int, layout: int, tolerance: float, limit: int) -> int:
    """Move pairs of the first `size` rows of `work` until their gap is under `tolerance`; return the steps.

    `layout` is one of those in `gram_rows.py`.
    """
    width = padded(size)
    for k in range(size, width):
        work.rows[k] = work.residual[k] = work.diagonal[k] = work.beta[k] = work.lower[k] = work.upper[k] = 0
    start_round(work, layout, width)
    kernel = gram
    if layout == COMPACT:
        kernel = work.copies
    elif layout == SPARSE:
        kernel = work.sparse.expanded

    steps = 0
    noise = 0.0
    while steps < limit:
        allowed = min(_STEPS_OF_A_RUN, limit - steps)
        taken, clipped = _run(gram, kernel, work, width, tolerance, allowed)
        steps += taken
        if taken < allowed or steps == limit:
            break
        if clipped > _MAX_CLIPPED_STEPS:
            noise = 0.0
        elif noise:
            noise = extrapolate(gram, kernel, work, width, noise)
        else:
            noise = forget_direction(work, width)
    return steps


smo = with_stand_in(smo_loop, smo_loop.py_func)


@inner
def _run(
    gram: np.ndarray, kernel: np.ndarray, work: WorkingSet, width: int, tolerance: float, limit: int
) -> tuple[int, int]:
    """Take up to `limit` steps. Return their number, and how many of them ended at a bound."""
    residual, beta, lower, upper, diagonal, can_rise, can_fall = work[1:8]
    for k in range(width):
        can_rise[k] = _VALUE if beta[k] < upper[k] else 0
    for k in range(width):
        can_fall[k] = _VALUE if beta[k] > lower[k] else 0
    i: Any = _highest(residual, can_rise, width)
    gap = _gap(residual[i], residual, can_fall, width)

    clipped = 0
    for steps in range(limit):
        row_i = kernel_row(gram, work, i, width, FIRST)
        top = residual[i]
        diagonal_i = diagonal[i]
        least = _bits(np.float32(_LEAST_CURVATURE))
        best = np.int32(0)
        for k in range(width):
            curvature = max(_bits(diagonal_i + diagonal[k] - np.float32(2) * kernel[row_i, k]), least)
            # A float's bits are nearly its logarithm, so this orders as the gain slope² / curvature does.
            gain = (_bits(top - residual[k]) >> 1) - (curvature >> 2)
            best = max(best, np.int32(gain & can_fall[k] | k))
        if best <= INDEX:
            return steps, clipped
        j: Any = np.int64(best & INDEX)
        slope = top - residual[j]
        if slope < tolerance:
            gap = _gap(top, residual, can_fall, width)
            if gap < tolerance:
                return steps, clipped

        row_j = kernel_row(gram, work, j, width, SECOND)
        bend = max(np.float64(diagonal_i) + diagonal[j] - 2.0 * kernel[row_i, j], _LEAST_CURVATURE)
        room_i = upper[i] - beta[i]
        room_j = beta[j] - lower[j]
        step = min(slope / bend, min(room_i, room_j))
        beta[i] = upper[i] if step == room_i else beta[i] + step
        beta[j] = lower[j] if step == room_j else beta[j] - step
        can_rise[i] = 0 if step == room_i else _VALUE
        can_fall[j] = 0 if step == room_j else _VALUE
        can_fall[i] = can_rise[j] = _VALUE
        clipped += (step == room_i) | (step == room_j)

        floor = top - np.float32(2) * max(gap, slope)
        stride = np.float32(step)
        best = np.int32(0)
        for k in range(width):
            value = residual[k] - stride * (kernel[row_i, k] - kernel[row_j, k])
            residual[k] = value
            best = max(best, np.int32(_bits(value - floor) & can_rise[k] | k))
        if best <= INDEX:
            return steps + 1, clipped
        i = np.int64(best & INDEX)
    return limit, clipped


@inner
def _highest(residual: np.ndarray, can_rise: np.ndarray, width: int) -> np.int64:
    """Return the position of the largest residual that can rise."""
    highest = np.int64(_LOWEST)
    for k in range(width):
        bits = _bits(residual[k])
        in_order = np.int64(bits ^ (bits >> 31 & 0x7FFFFFFF))  # Negative floats order against their bits.
        highest = max(highest, np.int64(in_order << 32 | k if can_rise[k] else _LOWEST))
    return np.int64(highest & INDEX)


@inner
def _gap(top: np.float32, residual: np.ndarray, can_fall: np.ndarray, width: int) -> np.float32:
    widest = np.int32(0)
    for k in range(width):
        widest = max(widest, np.int32(_bits(top - residual[k]) & can_fall[k]))
    return np.int32(widest).view(np.float32)


@inner
def _bits(value: np.float32) -> np.int32:
    return np.float32(value).view(np.int32)
