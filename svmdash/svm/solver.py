"""This module solves the two-class SVM along rising values of C, on any Gram matrix K.

With signs y = ±1 and β = y·α, it maximises yᵀβ − ½ βᵀKβ subject to Σβ = 0 and 0 ≤ α ≤ C·weight. The
gradient y − Kβ is called the residual. At the optimum no row that can rise has a larger residual than a row
that can fall; the gap is by how much that fails, and the intercept lies between the two.

Each round hands the rows that are free or in violation to `smo`, then brings the whole residual up to date.
"""

from typing import NamedTuple

import numpy as np

from svmdash.svm.compiled import compiled
from svmdash.svm.newton import newton_step
from svmdash.svm.smo import MAX_COPIED_ROWS, WorkingSet, smo

TOLERANCE = 1e-3
"""This is LIBSVM's stopping gap."""
LARGEST_ENTRY = 1e30
"""A Gram matrix that reaches this would overflow float32 on the way, and is left unsolved."""
_LONGEST_STRIDE = 4.0
"""Stepping stones cost less than a jump to a far larger C."""
_MAX_NEWTON_ROWS = 600
_SNAP = 1e-9


class Path(NamedTuple):
    """A path has one solution for each C."""

    beta: np.ndarray
    residual: np.ndarray
    intercept: np.ndarray
    growth: np.ndarray
    """Each solve starts from the previous β times this factor; most rows often stay there."""
    finished: np.ndarray


@compiled
def step_limit(rows: int) -> int:
    return 50_000 + 100 * rows


@compiled
def solve_path(
    gram: np.ndarray, signed_weights: np.ndarray, Cs: np.ndarray, work: WorkingSet, stop: np.ndarray
) -> Path:
    """Solve for each of the ascending `Cs`, starting from the solution before. Setting `stop[0]` ends it."""
    size, count = len(signed_weights), len(Cs)
    path = Path(
        np.empty((count, size)),
        np.empty((count, size)),
        np.empty(count),
        np.ones(count),
        np.empty(count, np.bool_),
    )
    beta, residual, lower, upper = np.zeros(size), np.empty(size), np.zeros(size), np.zeros(size)
    diagonal = np.empty(size, np.float32)
    scale = largest = 0.0
    for k in range(size):
        residual[k] = sign_of(signed_weights[k])
        diagonal[k] = gram[k, k]
        scale += diagonal[k] * abs(signed_weights[k]) / size
        largest = max(largest, diagonal[k])

    reached = 1 / (_LONGEST_STRIDE * max(scale, 1e-30))
    for c in range(count):
        # A larger C is harder still, so after one failure the rest get a token effort.
        steps = step_limit(size) // (1 if c == 0 or path.finished[c - 1] else 20)
        steps = 0 if largest >= LARGEST_ENTRY else steps
        while True:
            C = min(Cs[c], reached * _LONGEST_STRIDE) if steps > 0 else Cs[c]
            path.growth[c] *= _widen(signed_weights, C, C / reached, beta, residual, lower, upper)
            path.finished[c], steps = _solve(gram, diagonal, beta, residual, lower, upper, work, steps, stop)
            reached = C
            if reached == Cs[c]:
                break
        path.intercept[c] = _intercept(beta, residual, lower, upper)
        for k in range(size):
            path.beta[c, k], path.residual[c, k] = beta[k], residual[k]
    return path


@compiled
def sign_of(signed_weight: float) -> float:
    return 1.0 if signed_weight > 0 else -1.0


@compiled
def _widen(
    signed_weights: np.ndarray,
    C: float,
    ratio: float,
    beta: np.ndarray,
    residual: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
) -> float:
    """Move the bounds out to C. Rows at a bound mostly stay there, so where they are many, β grows too."""
    supporting = bounded = 0
    for k in range(len(beta)):
        supporting += beta[k] != 0
        bounded += (beta[k] != 0) & (beta[k] == lower[k] + upper[k])
    growth = ratio if 5 * bounded > supporting else 1.0
    for k in range(len(beta)):
        sign, bound = sign_of(signed_weights[k]), C * signed_weights[k]
        lower[k], upper[k] = min(bound, 0.0), max(bound, 0.0)
        beta[k] = _snapped(beta[k] * growth, lower[k], upper[k])
        residual[k] = sign + (residual[k] - sign) * growth
    return growth


@compiled
def _solve(
    gram: np.ndarray,
    diagonal: np.ndarray,
    beta: np.ndarray,
    residual: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    work: WorkingSet,
    limit: int,
    stop: np.ndarray,
) -> tuple[bool, int]:
    """Return whether the gap closed, and how much of `limit` is left."""
    size, rows = len(beta), work.rows
    moves = np.empty(size)
    stalled = False
    while True:
        top, bottom = _extremes(beta, residual, lower, upper)
        gap, middle = top - bottom, (top + bottom) / 2
        if gap < TOLERANCE:
            return True, limit
        if limit <= 0 or stop[0]:
            return False, 0

        free = 0
        for k in range(size):
            free += (beta[k] > lower[k]) & (beta[k] < upper[k])
        newton = stalled and 1 < free <= _MAX_NEWTON_ROWS
        active = 0
        for k in range(size):
            rises, falls = beta[k] < upper[k], beta[k] > lower[k]
            violates = rises & (residual[k] > bottom + 0.05 * gap) | falls & (residual[k] < top - 0.05 * gap)
            rows[active] = k
            active += rises & falls | violates & (not newton)
        compact = newton or (active < 0.4 * size and active <= MAX_COPIED_ROWS)
        if not compact:
            active = size
        for a in range(active):
            k = rows[a] = rows[a] if compact else a
            # Centred, so that float32 spends its digits on the differences.
            work.residual[a] = residual[k] - middle
            work.beta[a] = beta[k]
            work.lower[a] = lower[k]
            work.upper[a] = upper[k]
            work.diagonal[a] = diagonal[k]

        # SMO gets about as long as a Newton step would take before one is tried.
        patience = int(2 * active + 50 + min(free, _MAX_NEWTON_ROWS) ** 3 / (8 * (active + 400)))
        if newton:
            newton_step(gram, rows[:active], work.residual[:active], work.beta, work.lower, work.upper)
            steps, stalled = patience, False
        else:
            tolerance = max(0.95 * TOLERANCE, gap * 0.03)
            steps = smo(gram, work, active, compact, tolerance, patience)
            stalled = steps == patience
        limit -= steps + 10

        moved = 0
        for a in range(active):
            k = rows[a]
            value = _snapped(work.beta[a], lower[k], upper[k])
            rows[moved], moves[moved] = k, value - beta[k]
            moved += value != beta[k]
            beta[k] = value
        subtract_rows(gram, rows, moves, moved, 0, residual)


@compiled
def _snapped(value: float, lower: float, upper: float) -> float:
    """A row that rounding left just off its bound would count as free, and set the intercept."""
    bound = lower + upper
    if abs(value - bound) <= _SNAP * abs(bound):
        return bound
    return 0.0 if abs(value) <= 1e-14 * abs(bound) else value


@compiled
def _extremes(
    beta: np.ndarray, residual: np.ndarray, lower: np.ndarray, upper: np.ndarray
) -> tuple[float, float]:
    top, bottom = -1e300, 1e300
    for k in range(len(beta)):
        top = max(top, residual[k] if beta[k] < upper[k] else -1e300)
        bottom = min(bottom, residual[k] if beta[k] > lower[k] else 1e300)
    return top, bottom


@compiled
def _intercept(beta: np.ndarray, residual: np.ndarray, lower: np.ndarray, upper: np.ndarray) -> float:
    """Return the mean over the free rows, or else the middle of the range that the rest allow."""
    total, free = 0.0, 0
    for k in range(len(beta)):
        is_free = (beta[k] > lower[k]) & (beta[k] < upper[k])
        total += residual[k] if is_free else 0.0
        free += is_free
    top, bottom = _extremes(beta, residual, lower, upper)
    return total / free if free else (top + bottom) / 2


@compiled
def subtract_rows(
    gram: np.ndarray, rows: np.ndarray, factors: np.ndarray, count: int, first_column: int, target: np.ndarray
) -> None:
    """target −= Σ factor · Gram row, in float64, four rows at a time to spare loads and stores."""
    for a in range(0, count, 4):
        b, c, d = min(a + 1, count - 1), min(a + 2, count - 1), min(a + 3, count - 1)
        fa, fb, fc, fd = factors[a], factors[b] * (b > a), factors[c] * (c > b), factors[d] * (d > c)
        ra, rb, rc, rd = rows[a], rows[b], rows[c], rows[d]
        for k in range(len(target)):
            at = np.uint64(first_column + k)
            target[k] -= fa * gram[ra, at] + fb * gram[rb, at] + fc * gram[rc, at] + fd * gram[rd, at]
