"""This module moves every row at once, where a narrow kernel leaves the Gram matrix almost diagonal.

SMO would need several steps for each row, only to level their residuals. Here each row's curvature is taken
as the sum of its entries. That is never too little, so the step cannot overshoot, and it is exact for a row
that has no neighbours. See `solver.py` for the notation.
"""

import numpy as np

from svmdash.svm.compiled import inner
from svmdash.svm.dual import snapped
from svmdash.svm.workspace import Dual

_ROWS_SAMPLED = 8
_MAX_ROW_SUM = 1.5
"""A row is lonely if its entries add up to less than this multiple of its diagonal."""
_MAX_TRIES = 40
_LEAST_SUM = 1e-30


@inner
def is_almost_diagonal(gram: np.ndarray, size: int, dual: Dual) -> bool:
    """Return whether most rows are lonely. If so, fill in `dual.inverse_row_sums`."""
    lonely = 0
    for sample in range(_ROWS_SAMPLED):
        row = sample * size // _ROWS_SAMPLED
        lonely += _row_sum(gram, row, size) < _MAX_ROW_SUM * dual.diagonal[row]
    if 2 * lonely <= _ROWS_SAMPLED:
        return False
    for row in range(size):
        dual.inverse_row_sums[row] = 1 / max(_row_sum(gram, row, size), _LEAST_SUM)
    return True


@inner
def _row_sum(gram: np.ndarray, row: int, size: int) -> float:
    total = np.float32(0)
    for k in range(size):
        total += abs(gram[row, k])
    return np.float64(total)


@inner
def diagonal_step(dual: Dual, size: int, top: float, bottom: float, rows: np.ndarray) -> int:
    """Take the step. List the rows that moved and their moves, and return their number."""
    beta, residual, lower, upper = dual[:4]
    inverse = dual.inverse_row_sums
    # Newton's method, kept between `bottom` and `top`, finds the intercept at which the moves add up to 0.
    intercept = (top + bottom) / 2
    for _ in range(_MAX_TRIES):
        total = 0.0
        slope = 0.0
        distance = 0.0
        for k in range(size):
            wanted = (residual[k] - intercept) * inverse[k]
            move = min(max(wanted, lower[k] - beta[k]), upper[k] - beta[k])
            total += move
            distance += abs(move)
            slope += inverse[k] if move == wanted else 0.0
        if abs(total) <= 1e-12 * distance:
            break
        if total > 0:
            bottom = intercept
        else:
            top = intercept
        intercept += total / max(slope, _LEAST_SUM)
        if not bottom < intercept < top:
            intercept = (top + bottom) / 2
    else:
        return 0

    moved = 0
    for k in range(size):
        wanted = beta[k] + (residual[k] - intercept) * inverse[k]
        value = snapped(min(max(wanted, lower[k]), upper[k]), lower[k] + upper[k])
        rows[moved] = k
        dual.moves[moved] = value - beta[k]
        moved += value != beta[k]
        beta[k] = value
    return moved
