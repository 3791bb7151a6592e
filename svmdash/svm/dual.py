"""These functions keep the state of a two-class problem. See `solver.py` for the notation."""

from typing import Any

import numpy as np

from svmdash.svm.compiled import inner
from svmdash.svm.workspace import Dual

_SNAP = 1e-9


@inner
def sign_of(signed_weight: float) -> float:
    return 1.0 if signed_weight > 0 else -1.0


@inner
def reset(gram: np.ndarray, signed_weights: np.ndarray, dual: Dual) -> float:
    """Set β to 0, and return the mean of weight × k(x, x), which sets the scale of C."""
    size = len(signed_weights)
    scale = 1e-30
    for k in range(size):
        dual.beta[k] = 0
        dual.residual[k] = sign_of(signed_weights[k])
        dual.diagonal[k] = gram[k, k]
        scale += dual.diagonal[k] * abs(signed_weights[k]) / size
    return scale


@inner
def fill_bounds(signed_weights: np.ndarray, C: float, dual: Dual, rows: np.ndarray) -> int:
    """Put as many rows at their bound as Σβ = 0 allows. List them and their moves; return their number."""
    positive = 0.0
    negative = 0.0
    for k in range(len(signed_weights)):
        positive += max(signed_weights[k], 0.0)
        negative += max(-signed_weights[k], 0.0)
    positive = negative = C * min(positive, negative)
    count = 0
    for k in range(len(signed_weights)):
        bound = C * signed_weights[k]
        value = snapped(min(max(bound, -negative), positive), bound)
        value = value if abs(value) > _SNAP * abs(bound) else 0.0
        positive = max(positive - max(value, 0.0), 0.0)
        negative = max(negative + min(value, 0.0), 0.0)
        dual.beta[k] = value
        rows[count] = k
        dual.moves[count] = value
        count += value != 0
    return count


@inner
def widen(signed_weights: np.ndarray, C: float, ratio: float, dual: Dual) -> float:
    """Move the bounds out to C. Rows at a bound mostly stay there, so where they are many, β grows too."""
    beta, residual, lower, upper = dual[:4]
    supporting = 0
    bounded = 0
    for k in range(len(signed_weights)):
        supporting += beta[k] != 0
        bounded += (beta[k] != 0) & (beta[k] == lower[k] + upper[k])
    growth = ratio if 5 * bounded > supporting else 1.0
    for k in range(len(signed_weights)):
        sign = sign_of(signed_weights[k])
        bound = C * signed_weights[k]
        lower[k] = min(bound, 0.0)
        upper[k] = max(bound, 0.0)
        beta[k] = snapped(beta[k] * growth, bound)
        residual[k] = sign + (residual[k] - sign) * growth
    return growth


@inner
def extremes(dual: Dual, size: int) -> tuple[float, float]:
    """Return the largest residual of a row that can rise, and the smallest of a row that can fall."""
    lowest = _in_order(np.float64(-1e300).view(np.int64))
    highest = np.float64(1e300).view(np.int64)
    top = lowest
    bottom = highest
    for k in range(size):
        residual = _in_order(np.float64(dual.residual[k]).view(np.int64))
        top = max(top, residual if dual.beta[k] < dual.upper[k] else lowest)
        bottom = min(bottom, residual if dual.beta[k] > dual.lower[k] else highest)
    return np.int64(_in_order(top)).view(np.float64), np.int64(_in_order(bottom)).view(np.float64)


@inner
def _in_order(bits: Any) -> Any:
    """Turn a float's bits into an integer of the same order, or back. The maximum of integers vectorises."""
    return bits ^ (bits >> 63 & 0x7FFFFFFFFFFFFFFF)


@inner
def snapped(value: float, bound: float) -> float:
    """Return β, or a bound that it just misses. It would otherwise count as free, and set the intercept."""
    if abs(value - bound) <= _SNAP * abs(bound):
        return bound
    return 0.0 if abs(value) <= 1e-14 * abs(bound) else value


@inner
def intercept_of(dual: Dual, size: int, middle: float) -> float:
    """Return the mean over the free rows, or else the `middle` of the range that the rest allow."""
    total = 0.0
    free = 0
    for k in range(size):
        is_free = (dual.beta[k] > dual.lower[k]) & (dual.beta[k] < dual.upper[k])
        total += dual.residual[k] if is_free else 0.0
        free += is_free
    return total / free if free else middle


@inner
def update_residual(
    gram: np.ndarray, rows: np.ndarray, moves: np.ndarray, count: int, residual: np.ndarray
) -> None:
    """Subtract each move times its Gram row, in float64. Four rows at a time spare loads and stores."""
    for a in range(0, count, 4):
        b, c, d = min(a + 1, count - 1), min(a + 2, count - 1), min(a + 3, count - 1)
        fa, fb, fc, fd = moves[a], moves[b] * (b > a), moves[c] * (c > b), moves[d] * (d > c)
        ra, rb, rc, rd = rows[a], rows[b], rows[c], rows[d]
        for k in range(len(residual)):
            residual[k] -= fa * gram[ra, k] + fb * gram[rb, k] + fc * gram[rc, k] + fd * gram[rd, k]
