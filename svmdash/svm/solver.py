"""This module solves the two-class SVM along rising values of C, on any Gram matrix K.

With signs y = ±1 and β = y·α, it maximises yᵀβ − ½ βᵀKβ subject to Σβ = 0 and 0 ≤ α ≤ C·weight. The
gradient y − Kβ is called the residual. At the optimum no row that can rise has a larger residual than a row
that can fall; the gap is by how much that fails, and the intercept lies between the two.

Each round hands the rows that are free or in violation to `smo`, then brings the whole residual up
to date.
"""

from typing import NamedTuple

import numpy as np

from svmdash.svm import stand_ins
from svmdash.svm.compiled import compiled, inner, with_stand_in
from svmdash.svm.diagonal import diagonal_step, is_almost_diagonal
from svmdash.svm.dual import extremes, fill_bounds, intercept_of, reset, snapped, update_residual, widen
from svmdash.svm.gram_rows import COMPACT, IN_PLACE, SPARSE, make_sparse
from svmdash.svm.newton import newton_step
from svmdash.svm.smo import smo_loop
from svmdash.svm.workspace import MAX_NEWTON_ROWS, Dual, WorkingSet, blank_dual, rows_copied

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
        reached = 1 / (_LONGEST_STRIDE * reset(gram, signed_weights, dual))
        dual.is_sparse[0] = size >= _MIN_SPARSE_ROWS and make_sparse(gram, size, work.sparse)
        dual.is_almost_diagonal[0] = size < _MIN_SPARSE_ROWS and is_almost_diagonal(gram, size, dual)
    limit = (50_000 + 100 * size) // (1 if is_hopeful else 20)
    for k in range(size):
        limit = 0 if dual.diagonal[k] >= LARGEST_ENTRY else limit
    is_tiny = target * max(size, _FULL_START) < _FULL_START * _LONGEST_STRIDE * reached
    if is_start and is_tiny and limit > 0 and not stop[0]:
        reached = target
        count = fill_bounds(signed_weights, target, dual, work.rows)
        update_residual(gram, work.rows, dual.moves, count, dual.residual[:size])
    growth = 1.0
    while True:
        C = min(target, reached * _LONGEST_STRIDE) if limit > 0 else target
        growth *= widen(signed_weights, C, C / reached, dual)
        reached = C
        stalled = False
        rounds = 0
        while True:
            top, bottom = extremes(dual, size)
            gap = top - bottom
            if gap < TOLERANCE:
                break
            if limit <= 0 or stop[0]:
                limit = 0
                break
            rounds += 1
            if rounds == 1 and dual.is_almost_diagonal[0]:
                moved = diagonal_step(dual, size, top, bottom, work.rows)
                update_residual(gram, work.rows, dual.moves, moved, dual.residual[:size])
                continue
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
            update_residual(gram, work.rows, dual.moves, moved, dual.residual[:size])
        if reached == target:
            return gap < TOLERANCE, intercept_of(dual, size, (top + bottom) / 2), growth


advance = with_stand_in(advance_loop, stand_ins.advance)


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
    return -1 if dual.is_sparse[0] or size <= _FEW_ROWS else rows_copied(size)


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
        value = snapped(work.beta[a], dual.lower[k] + dual.upper[k])
        work.rows[moved] = k
        dual.moves[moved] = value - dual.beta[k]
        moved += value != dual.beta[k]
        dual.beta[k] = value
    return moved
