"""This module allocates the arrays in which the solver works. They can be reused for many fits."""

from typing import NamedTuple

import numpy as np

from svmdash.svm.compiled import LANES, aligned, inner, padded

INDEX = (1 << 14) - 1
"""A row's position fits in these bits, which limits the size of a working set."""
_SHARE_COPIED = 0.4
"""Copying Gram rows down to a working set's columns pays only where it has at most this share of the rows."""
_MAX_COPIED = 2400
_ALWAYS_COPIED = 256
"""There is room to copy every row of a problem this small, as the lesson on SMO does."""
MAX_NEWTON_ROWS = 600


class SparseGram(NamedTuple):
    """Row r has the `columns` and `values` from `starts[r]` to `starts[r + 1]`."""

    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray
    expanded: np.ndarray
    """This holds two of the rows in full, namely the `expanded_rows`."""
    expanded_rows: np.ndarray


class WorkingSet(NamedTuple):
    """A working set holds the rows still worth moving. It is refilled for each round."""

    rows: np.ndarray
    residual: np.ndarray
    beta: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    diagonal: np.ndarray
    can_rise: np.ndarray
    can_fall: np.ndarray
    copied_at: np.ndarray
    """This is each row's place in `copies`, or −1. The entry after the padding counts the copies."""
    copies: np.ndarray
    scratch: np.ndarray
    """A Newton step keeps its matrices and vectors here."""
    direction: np.ndarray
    response: np.ndarray
    sparse: SparseGram
    """This shares its memory with `copies`."""


class Dual(NamedTuple):
    """This is the state of a two-class problem, with an entry for each of its rows."""

    beta: np.ndarray
    residual: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    diagonal: np.ndarray
    moves: np.ndarray
    inverse_row_sums: np.ndarray
    is_almost_diagonal: np.ndarray
    """Only where its first entry is set are the `inverse_row_sums` filled in."""
    is_sparse: np.ndarray
    """The first entry says whether the working set holds this problem's sparse Gram matrix."""


@inner
def rows_copied(rows: int) -> int:
    """Return the size of the largest working set whose Gram rows are copied, in a problem of this size."""
    return min(int(_SHARE_COPIED * rows), _MAX_COPIED)


def working_set(rows: int) -> WorkingSet:
    room = padded(rows + 1)
    residual, diagonal, can_rise, can_fall, response = aligned(5 * room).reshape(5, room)
    beta, lower, upper, direction = aligned(8 * room).view(float).reshape(4, room)
    newton_rows = min(rows, MAX_NEWTON_ROWS)
    copies = square(max(rows_copied(rows), min(rows, _ALWAYS_COPIED)))
    entries = copies.size * 2 // 3
    return WorkingSet(
        rows=np.zeros(room, np.uint32),
        residual=residual,
        beta=beta,
        lower=lower,
        upper=upper,
        diagonal=diagonal,
        can_rise=can_rise.view(np.int32),
        can_fall=can_fall.view(np.int32),
        copied_at=np.empty(room + 1, np.int64),
        copies=copies,
        scratch=np.empty((2 * newton_rows + 3, newton_rows)),
        direction=direction,
        response=response,
        sparse=SparseGram(
            starts=np.empty(room, np.uint64),
            columns=copies.ravel()[entries:].view(np.uint16),
            values=copies.ravel()[:entries],
            expanded=aligned(2 * room).reshape(2, room),
            expanded_rows=np.empty(2, np.int64),
        ),
    )


def square(rows: int) -> np.ndarray:
    """Return room for a Gram matrix. Rows of an odd number of cache lines spread over the cache."""
    width = padded(rows) | LANES
    return aligned(rows * width).reshape(rows, width)


def blank_dual(rows: int) -> Dual:
    return Dual(*np.zeros((len(Dual._fields), rows + 1)))
