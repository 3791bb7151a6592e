"""This module scores a Gram matrix's columns for every C of a pair's path, and casts the pair's votes.

From one C to the next, β first grows by a factor and then some rows move, so only those rows are read. The
columns are taken a tile at a time, which then stays in the processor's cache for the whole path.
"""

from typing import NamedTuple

import numpy as np

from svmdash.svm.compiled import aligned, inner

_TILE = 512
_ROWS_IN_FLOAT32 = 32
"""So few terms add about as much rounding as the Gram matrix has already."""


class Steps(NamedTuple):
    """These lead from each solution of a path to the next. The first axis of most is C."""

    growth: np.ndarray
    intercept: np.ndarray
    counts: np.ndarray
    rows: np.ndarray
    moves: np.ndarray
    beta: np.ndarray
    """The steps so far lead to this β."""
    scores: np.ndarray
    partial_sums: np.ndarray


def blank_steps(Cs: int, rows: int) -> Steps:
    return Steps(
        growth=np.empty(Cs),
        intercept=np.empty(Cs),
        counts=np.empty(Cs, np.int64),
        rows=np.empty((Cs, rows + 8), np.uint32),
        moves=np.empty((Cs, rows + 8), np.float32),
        beta=np.empty(rows),
        scores=np.empty(max(_TILE, rows)),
        partial_sums=aligned(_TILE),
    )


@inner
def add_step(steps: Steps, c: int, rows: np.ndarray, beta: np.ndarray) -> None:
    """List the `rows` whose β did more than grow, padded to a multiple of eight."""
    moved = steps.rows[c]
    moves = steps.moves[c]
    growth = steps.growth[c]
    count = 0
    for turn in range(len(rows)):
        # The two classes' moves tend to cancel, so taking them in turn keeps the partial sums small.
        a = np.uint64(len(rows) - 1 - turn // 2 if turn & 1 else turn // 2)
        move = beta[a] - (steps.beta[a] * growth if c else 0.0)
        moved[count] = rows[a]
        moves[count] = move
        count += abs(move) > 1e-13 * abs(beta[a])
        steps.beta[a] = beta[a]
    while count & 7:
        moved[count] = moved[count - 1]
        moves[count] = 0
        count += 1
    steps.counts[c] = count


@inner
def vote_on_columns(
    gram: np.ndarray, steps: Steps, start: int, first: int, last: int, tally: np.ndarray, worst: np.ndarray
) -> None:
    """Cast the votes of the classes `first` and `last` on the columns from `start` on, for every C."""
    columns = tally.shape[2]
    for left in range(start, columns, _TILE):
        scores = steps.scores[: min(_TILE, columns - left)]
        sums = steps.partial_sums[: len(scores)]
        for k in range(len(scores)):
            scores[k] = 0
            sums[k] = 0
        for c in range(len(tally)):
            growth = steps.growth[c]
            for k in range(len(scores)):
                scores[k] *= growth
            for a in range(0, steps.counts[c], 8):
                _add_eight_rows(gram, steps.rows[c], steps.moves[c], a, left, sums)
                if (a + 8) % _ROWS_IN_FLOAT32 == 0 or a + 8 == steps.counts[c]:
                    for k in range(len(scores)):
                        scores[k] += sums[k]
                        sums[k] = 0
            cast_votes(scores, steps.intercept[c], left, first, last, tally[c], worst[c])


@inner
def _add_eight_rows(
    gram: np.ndarray, rows: np.ndarray, moves: np.ndarray, a: int, left: int, sums: np.ndarray
) -> None:
    r0, r1, r2, r3 = rows[a], rows[a + 1], rows[a + 2], rows[a + 3]
    r4, r5, r6, r7 = rows[a + 4], rows[a + 5], rows[a + 6], rows[a + 7]
    m0, m1, m2, m3 = moves[a], moves[a + 1], moves[a + 2], moves[a + 3]
    m4, m5, m6, m7 = moves[a + 4], moves[a + 5], moves[a + 6], moves[a + 7]
    for k in range(len(sums)):
        at = np.uint64(left + k)
        some = m0 * gram[r0, at] + m1 * gram[r1, at] + m2 * gram[r2, at] + m3 * gram[r3, at]
        more = m4 * gram[r4, at] + m5 * gram[r5, at] + m6 * gram[r6, at] + m7 * gram[r7, at]
        sums[k] += some + more


@inner
def cast_votes(
    scores: np.ndarray,
    intercept: float,
    left: int,
    first: int,
    last: int,
    tally: np.ndarray,
    worst: np.ndarray,
) -> None:
    """Add votes on the columns from `left` on. As in LIBSVM, a score of exactly 0 goes to the later class."""
    for_first = tally[first][left:]
    for_last = tally[last][left:]
    for k in range(len(scores)):
        wins = np.uint8(scores[k] + intercept >= 0)
        for_last[k] += wins
        for_first[k] += np.uint8(1) - wins
    worst_of_first = worst[first][left:]
    worst_of_last = worst[last][left:]
    for k in range(min(len(scores), len(worst_of_first))):
        worst_of_last[k] = min(worst_of_last[k], scores[k] + intercept)
        worst_of_first[k] = min(worst_of_first[k], -scores[k] - intercept)
