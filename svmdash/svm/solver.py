"""This module solves the two-class SVM along rising values of C, on any Gram matrix K.

With signs y = ±1 and β = y·α, it maximises yᵀβ − ½ βᵀKβ subject to Σβ = 0 and 0 ≤ α ≤ C·weight. The
gradient y − Kβ is called the residual. At the optimum no row that can rise has a larger residual than a row
that can fall; the gap is by how much that fails, and the intercept lies between the two.

Each round hands the rows that are free or in violation to `smo`, then brings the whole residual up
to date.
"""

from typing import Any, NamedTuple

import numpy as np

from svmdash.svm import stand_ins
from svmdash.svm.compiled import compiled, inner, with_stand_in
from svmdash.svm.gram_rows import COMPACT, IN_PLACE, SPARSE, make_sparse
from svmdash.svm.newton import newton_step
from svmdash.svm.smo import smo_loop
from svmdash.svm.workspace import MAX_NEWTON_ROWS, SHARE_COPIED, Dual, WorkingSet, blank_dual

TOLERANCE = 1e-3
"""This is LIBSVM's stopping gap."""
LARGEST_ENTRY = 1e30
"""A Gram matrix that reaches this would overflow float32 on the way, and is left unsolved."""
_LONGEST_STRIDE = 4.0
"""Stepping stones cost less than a jump to a far larger C."""
_FULL_START = 100
"""While C × rows is under about this, most rows end at their bound, so they start there."""
_FEW_ROWS = 192
"""A problem this small is solved in one round, on all of its rows."""
_MIN_SPARSE_ROWS = 1500
"""A smaller Gram matrix stays in the processor's cache."""
_MAX_SPARSE_ROUNDS = 8
"""If one C takes more, the entries that were left out matter after all."""
_SNAP = 1e-9


class Path(NamedTuple):
    """A path has one solution for each C."""

    beta: np.ndarray
    residual: np.ndarray
    intercept: np.ndarray
    finished: np.ndarray


def solve_path(
    gram: np.ndarray, signed_weights: np.ndarray, Cs: np.ndarray, work: WorkingSet, stop: np.ndarray
) -> Path:
    """Solve for each of the ascending `Cs`, starting from the solution before. Setting `stop[0]` ends it."""
    size = len(signed_weights)
    count = len(Cs)
    path = Path(np.empty((count, size)), np.empty((count, size)), np.empty(count), np.empty(count, bool))
    dual = blank_dual(size)
    reached = 0.0
    finished = True
    for c, C in enumerate(map(float, Cs)):
        finished, intercept, _ = advance(gram, signed_weights, reached, C, finished, dual, work, stop)
        reached = C
        path.beta[c] = dual.beta[:size]
        path.residual[c] = dual.residual[:size]
        path.intercept[c] = intercept
        path.finished[c] = finished
    return path


@compiled
def advance_loop(
    gram: np.ndarray,
    signed_weights: np.ndarray,
    reached: float,
    target: float,
    is_hopeful: bool,
    dual: Dual,
    work: WorkingSet,
    stop: np.ndarray,
) -> tuple[bool, float, float]:
    """Move `dual` from the C that it has `reached`, which is 0 at the start, to the `target`.

    Return whether the gap closed, the intercept, and the factor by which β grew before any row was moved.
    A larger C is harder still, so after a failure `is_hopeful` should be false, for a token effort.
    """
    size = len(signed_weights)
    is_start = reached == 0
    if is_start:
        reached = _start(gram, signed_weights, dual)
        dual.is_sparse[0] = size >= _MIN_SPARSE_ROWS and make_sparse(gram, size, work.sparse)
    limit = (50_000 + 100 * size) // (1 if is_hopeful else 20)
    for k in range(size):
        limit = 0 if dual.diagonal[k] >= LARGEST_ENTRY else limit
    is_tiny = target * max(size, _FULL_START) < _FULL_START * _LONGEST_STRIDE * reached
    if is_start and is_tiny and limit > 0 and not stop[0]:
        reached = target
        count = _fill_bounds(signed_weights, target, dual, work.rows)
        _update_residual(gram, work.rows, dual.moves, count, dual.residual[:size])
    growth = 1.0
    while True:
        C = min(target, reached * _LONGEST_STRIDE) if limit > 0 else target
        growth *= _widen(signed_weights, C, C / reached, dual)
        reached = C
        stalled = False
        rounds = 0
        while True:
            top, bottom = _extremes(dual, size)
            gap = top - bottom
            if gap < TOLERANCE:
                break
            if limit <= 0 or stop[0]:
                limit = 0
                break
            rounds += 1
            if rounds > _MAX_SPARSE_ROUNDS:
                dual.is_sparse[0] = False
            free, active, newton = _choose_rows(dual, size, top, bottom, stalled, work.rows)
            _load(dual, active, (top + bottom) / 2, work)
            # SMO gets about as long as a Newton step would take before one is tried.
            patience = int(2 * active + 50 + min(free, MAX_NEWTON_ROWS) ** 3 / (8 * (active + 400)))
            if newton:
                newton_step(gram, work, active)
                steps = patience
            else:
                # A rough round lets the next have fewer rows, unless too many are free for that.
                is_rough = free <= _most_to_copy(dual, size)
                layout = SPARSE if dual.is_sparse[0] else COMPACT if active < size else IN_PLACE
                tolerance = max(0.95 * TOLERANCE, 0.05 * gap if is_rough else 0.0)
                steps = smo_loop(gram, work, active, layout, tolerance, patience)
            stalled = steps == patience and not newton
            limit -= steps + 10
            moved = _unload(work, active, dual)
            _update_residual(gram, work.rows, dual.moves, moved, dual.residual[:size])
        if reached == target:
            return gap < TOLERANCE, _intercept(dual, size, (top + bottom) / 2), growth


advance = with_stand_in(advance_loop, stand_ins.advance)


@inner
def sign_of(signed_weight: float) -> float:
    return 1.0 if signed_weight > 0 else -1.0


@inner
def _start(gram: np.ndarray, signed_weights: np.ndarray, dual: Dual) -> float:
    """Set β to 0, and return a C so small that nearly every row would be at its bound."""
    size = len(signed_weights)
    scale = 1e-30
    for k in range(size):
        dual.beta[k] = 0
        dual.residual[k] = sign_of(signed_weights[k])
        dual.diagonal[k] = gram[k, k]
        scale += dual.diagonal[k] * abs(signed_weights[k]) / size
    return 1 / (_LONGEST_STRIDE * scale)


@inner
def _fill_bounds(signed_weights: np.ndarray, C: float, dual: Dual, rows: np.ndarray) -> int:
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
        value = _snapped(min(max(bound, -negative), positive), bound)
        value = value if abs(value) > _SNAP * abs(bound) else 0.0
        positive = max(positive - max(value, 0.0), 0.0)
        negative = max(negative + min(value, 0.0), 0.0)
        dual.beta[k] = value
        rows[count] = k
        dual.moves[count] = value
        count += value != 0
    return count


@inner
def _widen(signed_weights: np.ndarray, C: float, ratio: float, dual: Dual) -> float:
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
        beta[k] = _snapped(beta[k] * growth, bound)
        residual[k] = sign + (residual[k] - sign) * growth
    return growth


@inner
def _extremes(dual: Dual, size: int) -> tuple[float, float]:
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
def _choose_rows(
    dual: Dual, size: int, top: float, bottom: float, stalled: bool, rows: np.ndarray
) -> tuple[int, int, bool]:
    """List the round's `rows`. Return how many are free, how many are listed, and whether to use Newton."""
    beta, residual, lower, upper = dual[:4]
    free = 0
    for k in range(size):
        free += (beta[k] > lower[k]) & (beta[k] < upper[k])
    newton = stalled and 1 < free <= MAX_NEWTON_ROWS
    most = size if newton else _most_to_copy(dual, size)
    slack = 1e300 if newton else 0.05 * (top - bottom)
    active = 0
    for k in range(size if free <= most else 0):
        rises = beta[k] < upper[k]
        falls = beta[k] > lower[k]
        violates = rises & (residual[k] > bottom + slack) | falls & (residual[k] < top - slack)
        rows[active] = k
        active += rises & falls | violates
    if max(free, active) <= most:
        return free, active, newton
    for k in range(size):
        rows[k] = k
    return free, size, False


@inner
def _most_to_copy(dual: Dual, size: int) -> int:
    """Return the size of the largest working set that is worth copying, or −1 if none is."""
    return -1 if dual.is_sparse[0] or size <= _FEW_ROWS else int(SHARE_COPIED * size)


@inner
def _load(dual: Dual, active: int, middle: float, work: WorkingSet) -> None:
    for a in range(active):
        k = work.rows[a]
        work.residual[a] = dual.residual[k] - middle  # Centred, float32 spends its digits on the differences.
        work.beta[a] = dual.beta[k]
        work.lower[a] = dual.lower[k]
        work.upper[a] = dual.upper[k]
        work.diagonal[a] = dual.diagonal[k]


@inner
def _unload(work: WorkingSet, active: int, dual: Dual) -> int:
    """Take over the working set's β. List the rows that moved and their moves, and return their number."""
    moved = 0
    for a in range(active):
        k = work.rows[a]
        value = _snapped(work.beta[a], dual.lower[k] + dual.upper[k])
        work.rows[moved] = k
        dual.moves[moved] = value - dual.beta[k]
        moved += value != dual.beta[k]
        dual.beta[k] = value
    return moved


@inner
def _snapped(value: float, bound: float) -> float:
    """Return β, or a bound that it just misses. It would otherwise count as free, and set the intercept."""
    if abs(value - bound) <= _SNAP * abs(bound):
        return bound
    return 0.0 if abs(value) <= 1e-14 * abs(bound) else value


@inner
def _intercept(dual: Dual, size: int, middle: float) -> float:
    """Return the mean over the free rows, or else the `middle` of the range that the rest allow."""
    total = 0.0
    free = 0
    for k in range(size):
        is_free = (dual.beta[k] > dual.lower[k]) & (dual.beta[k] < dual.upper[k])
        total += dual.residual[k] if is_free else 0.0
        free += is_free
    return total / free if free else middle


@inner
def _update_residual(
    gram: np.ndarray, rows: np.ndarray, moves: np.ndarray, count: int, residual: np.ndarray
) -> None:
    """Subtract each move times its Gram row, in float64. Four rows at a time spare loads and stores."""
    for a in range(0, count, 4):
        b, c, d = min(a + 1, count - 1), min(a + 2, count - 1), min(a + 3, count - 1)
        fa, fb, fc, fd = moves[a], moves[b] * (b > a), moves[c] * (c > b), moves[d] * (d > c)
        ra, rb, rc, rd = rows[a], rows[b], rows[c], rows[d]
        for k in range(len(residual)):
            residual[k] -= fa * gram[ra, k] + fb * gram[rb, k] + fc * gram[rc, k] + fd * gram[rd, k]
