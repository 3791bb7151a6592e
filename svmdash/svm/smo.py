"""This module runs sequential minimal optimisation on a working set, with second-order selection.

See Fan, Chen and Lin, "Working set selection using second order information", JMLR 6 (2005), and
`solver.py` for the notation. Both inner loops are branch-free so that they vectorise: positive floats order
as their bits do, so an arg-max is an integer max once the index replaces the lowest bits.
"""

from typing import Any

import numpy as np

from svmdash.svm.compiled import compiled, inner, padded, with_stand_in
from svmdash.svm.workspace import WorkingSet, working_set

__all__ = ["smo", "smo_loop", "working_set"]

MAX_ROWS = 1 << 14
_INDEX = MAX_ROWS - 1
_VALUE = ~_INDEX
_LEAST_CURVATURE = 1e-12


@compiled
def smo_loop(
    gram: np.ndarray, work: WorkingSet, size: int, compact: bool, tolerance: float, limit: int
) -> int:
    """Move pairs of the first `size` rows of `work` until their gap is under `tolerance`; return the steps.

    With `compact`, each Gram row is copied down to the working set's columns when it is first needed.
    Without it, the working set is every row and `gram` is read in place.
    """
    rows, residual, beta, lower, upper, diagonal, can_rise, can_fall, copied_at, copies, _ = work
    width = padded(size)
    kernel = copies if compact else gram
    # With a plain 0, numba would compile `_copy_row` for that literal as well.
    i: Any = np.int64(0)
    for k in range(size):
        can_rise[k] = _VALUE if beta[k] < upper[k] else 0
        can_fall[k] = _VALUE if beta[k] > lower[k] else 0
        copied_at[k] = -1 if compact else k
        if can_rise[k] and (not can_rise[i] or residual[k] > residual[i]):
            i = k
    for k in range(size, width):
        rows[k] = can_rise[k] = can_fall[k] = residual[k] = diagonal[k] = 0

    copied: Any = np.int64(0)
    for steps in range(limit):
        if copied_at[i] < 0:
            copied_at[i] = copied
            copied = _copy_row(gram, rows, i, width, copies, copied)
        # Unsigned indices spare numba its check for negative ones.
        row_i = np.uint64(copied_at[i])
        top = residual[i]
        diagonal_i = diagonal[i]
        best = widest = np.int32(0)
        for k in range(width):
            slope = top - residual[k]
            curvature = diagonal_i + diagonal[k] - np.float32(2) * kernel[row_i, k]
            gain = slope * abs(slope) / max(curvature, np.float32(_LEAST_CURVATURE))
            best = max(best, np.int32(np.float32(gain).view(np.int32) & can_fall[k] | k))
            widest = max(widest, np.int32(np.float32(slope).view(np.int32) & can_fall[k]))
        gap = np.int32(widest).view(np.float32)
        if gap < tolerance or best <= _INDEX:
            return steps

        j: Any = np.int64(best & _INDEX)
        if copied_at[j] < 0:
            copied_at[j] = copied
            copied = _copy_row(gram, rows, j, width, copies, copied)
        row_j = np.uint64(copied_at[j])
        bend = max(np.float64(diagonal_i) + diagonal[j] - 2.0 * kernel[row_i, j], _LEAST_CURVATURE)
        room_i = upper[i] - beta[i]
        room_j = beta[j] - lower[j]
        step = min((top - residual[j]) / bend, min(room_i, room_j))
        beta[i] = upper[i] if step == room_i else beta[i] + step
        beta[j] = lower[j] if step == room_j else beta[j] - step
        can_rise[i] = 0 if step == room_i else _VALUE
        can_fall[j] = 0 if step == room_j else _VALUE
        can_fall[i] = can_rise[j] = _VALUE

        floor = top - np.float32(2) * gap
        stride = np.float32(step)
        best = np.int32(0)
        for k in range(width):
            value = residual[k] - stride * (kernel[row_i, k] - kernel[row_j, k])
            residual[k] = value
            best = max(best, np.int32(np.float32(value - floor).view(np.int32) & can_rise[k] | k))
        if best <= _INDEX:
            return steps + 1
        i = int(best & _INDEX)
    return limit


smo = with_stand_in(smo_loop, smo_loop.py_func)


@inner
def _copy_row(
    gram: np.ndarray, rows: np.ndarray, member: int, width: int, copies: np.ndarray, at: int
) -> int:
    row = rows[member]
    for k in range(width):
        copies[at, k] = gram[row, rows[k]]
    return at + 1
