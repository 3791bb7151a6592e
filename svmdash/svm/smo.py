"""Sequential minimal optimisation on a working set, with second-order selection.

See Fan, Chen and Lin, "Working set selection using second order information", JMLR 6 (2005), and
`solver.py` for the notation. Both inner loops are branch-free so that they vectorise: positive floats order
as their bits do, so an arg-max is an integer max once the index replaces the lowest bits.
"""

from typing import NamedTuple

import numpy as np

from svmdash.svm.compiled import aligned, compiled, padded

MAX_ROWS = 1 << 14
MAX_COPIED_ROWS = 2048
_INDEX = MAX_ROWS - 1
_VALUE = ~_INDEX
_LEAST_CURVATURE = 1e-12


class WorkingSet(NamedTuple):
    """A working set holds the rows still worth moving. It is allocated once, and refilled for each round."""

    rows: np.ndarray
    residual: np.ndarray
    beta: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    diagonal: np.ndarray
    can_rise: np.ndarray
    can_fall: np.ndarray
    copied_at: np.ndarray
    copies: np.ndarray


@compiled
def working_set(rows: int) -> WorkingSet:
    room = padded(rows + 1)
    return WorkingSet(
        np.zeros(room, np.uint32),
        aligned(room),
        np.empty(room),
        np.empty(room),
        np.empty(room),
        aligned(room),
        aligned(room).view(np.int32),
        aligned(room).view(np.int32),
        np.empty(room, np.int64),
        aligned(padded(min(rows, MAX_COPIED_ROWS)) ** 2),
    )


@compiled
def smo(gram: np.ndarray, work: WorkingSet, size: int, compact: bool, tolerance: float, limit: int) -> int:
    """Move pairs of the first `size` rows of `work` until their gap is under `tolerance`; return the steps.

    With `compact`, each Gram row is copied down to the working set's columns when it is first needed.
    Without it, the working set is every row and `gram` is read in place.
    """
    rows, residual, beta, lower, upper, diagonal, can_rise, can_fall, copied_at, copies = work
    width = padded(size)
    kernel = copies if compact else gram.ravel()
    i = 0
    for k in range(size):
        can_rise[k] = _VALUE if beta[k] < upper[k] else 0
        can_fall[k] = _VALUE if beta[k] > lower[k] else 0
        copied_at[k] = -1 if compact else k * gram.shape[1]
        if can_rise[k] and (not can_rise[i] or residual[k] > residual[i]):
            i = k
    for k in range(size, width):
        rows[k] = can_rise[k] = can_fall[k] = residual[k] = diagonal[k] = 0

    copied = 0
    for steps in range(limit):
        if copied_at[i] < 0:
            copied_at[i] = copied
            copied = _copy_row(gram, rows, i, width, copies, copied)
        # Unsigned offsets spare numba its check for negative indices, which would stop vectorisation.
        row_i = np.uint64(copied_at[i])
        top, diagonal_i = residual[i], diagonal[i]
        best = widest = np.int32(0)
        for k in range(width):
            slope = top - residual[k]
            curvature = diagonal_i + diagonal[k] - np.float32(2) * kernel[row_i + np.uint64(k)]
            gain = slope * abs(slope) / max(curvature, np.float32(_LEAST_CURVATURE))
            best = max(best, np.int32(np.float32(gain).view(np.int32) & can_fall[k] | k))
            widest = max(widest, np.int32(np.float32(slope).view(np.int32) & can_fall[k]))
        gap = np.int32(widest).view(np.float32)
        if gap < tolerance or best <= _INDEX:
            return steps

        j = best & _INDEX
        if copied_at[j] < 0:
            copied_at[j] = copied
            copied = _copy_row(gram, rows, j, width, copies, copied)
        row_j = np.uint64(copied_at[j])
        bend = max(
            np.float64(diagonal_i) + diagonal[j] - 2.0 * kernel[row_i + np.uint64(j)], _LEAST_CURVATURE
        )
        room_i, room_j = upper[i] - beta[i], beta[j] - lower[j]
        step = min((top - residual[j]) / bend, room_i, room_j)
        beta[i] = upper[i] if step == room_i else beta[i] + step
        beta[j] = lower[j] if step == room_j else beta[j] - step
        can_rise[i] = 0 if step == room_i else _VALUE
        can_fall[j] = 0 if step == room_j else _VALUE
        can_fall[i] = can_rise[j] = _VALUE

        floor, stride, best = top - np.float32(2) * gap, np.float32(step), np.int32(0)
        for k in range(width):
            value = residual[k] - stride * (kernel[row_i + np.uint64(k)] - kernel[row_j + np.uint64(k)])
            residual[k] = value
            best = max(best, np.int32(np.float32(value - floor).view(np.int32) & can_rise[k] | k))
        if best <= _INDEX:
            return steps + 1
        i = int(best & _INDEX)
    return limit


@compiled
def _copy_row(
    gram: np.ndarray, rows: np.ndarray, member: int, width: int, copies: np.ndarray, at: int
) -> int:
    row = rows[member]
    for k in range(width):
        copies[np.uint64(at + k)] = gram[row, rows[k]]
    return at + width
