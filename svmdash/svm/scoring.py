"""This module scores a Gram matrix's columns for every C of some pairs' paths, and casts their votes.

From one C to the next, β first grows by a factor and then some rows move, so only those rows are read. The
columns are taken a tile at a time and a pair's rows a chunk at a time, so that each entry is still in the
processor's cache for the next C and for the next pair.
"""

from typing import NamedTuple

import numpy as np

from svmdash.svm.compiled import LANES, aligned, inner, padded
from svmdash.svm.lanes import add_lanes, multiply_add, zero_lanes

CLASSES_IN_A_GROUP = 9
"""The pairs that are scored together lie between two groups of this many classes."""
_TILE = 256
_CHUNK = 64
"""So few rows are summed in float32, which adds about as much rounding as the Gram matrix has already."""


class Paths(NamedTuple):
    """These are the moves that lead from each solution of a path to the next, for a batch of pairs."""

    growth: np.ndarray
    intercept: np.ndarray
    """Like `growth`, this is indexed by pair and C."""
    first_column: np.ndarray
    """Each pair has already voted on the columns before this one."""
    first_chunk: np.ndarray
    """Pair p has the chunks from `first_chunk[p]` to `first_chunk[p + 1]`."""
    starts: np.ndarray
    """For each C, chunk h has the `rows` and `moves` from `starts[c, h]` to `starts[c, h + 1]`."""
    rows: np.ndarray
    moves: np.ndarray
    beta: np.ndarray
    """The moves so far lead to this β."""
    scores: np.ndarray
    sums: np.ndarray


def blank_paths(Cs: int, rows: int, classes: int) -> Paths:
    rivals = min(classes - 1, CLASSES_IN_A_GROUP)
    pairs = rivals**2
    return Paths(
        growth=np.empty((pairs, Cs)),
        intercept=np.empty((pairs, Cs)),
        first_column=np.empty(pairs, np.int64),
        first_chunk=np.zeros(pairs + 1, np.int64),
        # A pair that is solved in place also lists the other classes' rows, which never move.
        starts=np.zeros((Cs, 2 * rivals * rows // _CHUNK + pairs + 1), np.int64),
        rows=np.empty((Cs, rivals * rows + 1), np.uint32),
        moves=np.empty((Cs, rivals * rows + 1), np.float32),
        beta=np.empty(rows),
        scores=aligned(2 * max(_TILE, rows)).view(float),
        sums=aligned(2 * Cs * _TILE).view(float).reshape(Cs, _TILE),
    )


@inner
def add_moves(paths: Paths, pair: int, c: int, rows: np.ndarray, beta: np.ndarray) -> None:
    """List the `rows` whose β did more than grow on the way to C number `c`."""
    moved = paths.rows[c]
    moves = paths.moves[c]
    before = paths.beta
    growth = paths.growth[pair, c]
    chunk = paths.first_chunk[pair]
    end = np.uint64(paths.starts[c, chunk])
    for start in range(0, len(rows), _CHUNK):
        for turn in range(start, min(start + _CHUNK, len(rows))):
            # The two classes' moves tend to cancel, so taking them in turn keeps the partial sums small.
            a = np.uint64(len(rows) - 1 - (turn >> 1) if turn & 1 else turn >> 1)
            move = beta[a] - (before[a] * growth if c else 0.0)
            moved[end] = rows[a]
            moves[end] = move
            end += np.uint64(abs(move) > 1e-13 * abs(beta[a]))
            before[a] = beta[a]
        chunk += 1
        paths.starts[c, chunk] = end
    paths.first_chunk[pair + 1] = chunk


@inner
def vote_on_columns(
    gram: np.ndarray, paths: Paths, pairs: np.ndarray, tally: np.ndarray, worst: np.ndarray
) -> None:
    """Cast the votes of the `pairs`, for every C."""
    Cs, _, columns = tally.shape
    sums = paths.sums
    for tile in range(0, columns, _TILE):
        end = min(_TILE, columns - tile)
        for pair in range(len(pairs)):
            start = max(paths.first_column[pair] - tile, 0)
            if start >= end:
                continue
            for c in range(Cs):
                for k in range(_TILE):
                    sums[c, k] = 0
            for offset in range(start - start % (4 * LANES), end, 4 * LANES):
                _sum_moves(gram, paths, pair, tile, offset, padded(columns) - LANES)
            scores = paths.scores[: end - start]
            for c in range(Cs):
                growth = paths.growth[pair, c]
                added = sums[c][start:]
                for k in range(len(scores)):
                    scores[k] = added[k] + (scores[k] * growth if c else 0.0)
                first = pairs[pair, 0]
                last = pairs[pair, 1]
                cast_votes(scores, paths.intercept[pair, c], tile + start, first, last, tally[c], worst[c])


@inner
def _sum_moves(gram: np.ndarray, paths: Paths, pair: int, tile: int, offset: int, furthest: int) -> None:
    """Add each move times its Gram row to `paths.sums`, for four vectors of columns from `offset` on."""
    starts = paths.starts
    rows = paths.rows
    moves = paths.moves
    sums = paths.sums
    # Past the last column, a vector repeats the one before, and its sums go unused.
    column_0 = tile + offset
    column_1 = min(column_0 + LANES, furthest)
    column_2 = min(column_1 + LANES, furthest)
    column_3 = min(column_2 + LANES, furthest)
    for chunk in range(np.uint64(paths.first_chunk[pair]), np.uint64(paths.first_chunk[pair + 1])):
        for c in range(len(sums)):
            start = np.uint64(starts[c, chunk])
            stop = np.uint64(starts[c, chunk + np.uint64(1)])
            if start == stop:
                continue
            total_0 = total_1 = total_2 = total_3 = zero_lanes()
            for at in range(start, stop):
                total_0 = multiply_add(total_0, moves[c, at], gram, rows[c, at], column_0)
                total_1 = multiply_add(total_1, moves[c, at], gram, rows[c, at], column_1)
                total_2 = multiply_add(total_2, moves[c, at], gram, rows[c, at], column_2)
                total_3 = multiply_add(total_3, moves[c, at], gram, rows[c, at], column_3)
            add_lanes(total_0, sums, c, offset)
            add_lanes(total_1, sums, c, offset + LANES)
            add_lanes(total_2, sums, c, offset + 2 * LANES)
            add_lanes(total_3, sums, c, offset + 3 * LANES)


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
