"""This module allocates the arrays in which the solver works. They can be reused for many fits."""

from typing import NamedTuple

import numpy as np

from svmdash.svm.compiled import LANES, aligned, padded

MAX_COPIED_ROWS = 2048
MAX_NEWTON_ROWS = 600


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
    copies: np.ndarray
    scratch: np.ndarray
    """A Newton step keeps its matrices and vectors here."""


class Dual(NamedTuple):
    """This is the state of a two-class problem, with an entry for each of its rows."""

    beta: np.ndarray
    residual: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    diagonal: np.ndarray
    moves: np.ndarray


def working_set(rows: int) -> WorkingSet:
    room = padded(rows + 1)
    residual, diagonal, can_rise, can_fall = aligned(4 * room).reshape(4, room)
    beta, lower, upper = np.empty((3, room))
    newton_rows = min(rows, MAX_NEWTON_ROWS)
    return WorkingSet(
        rows=np.zeros(room, np.uint32),
        residual=residual,
        beta=beta,
        lower=lower,
        upper=upper,
        diagonal=diagonal,
        can_rise=can_rise.view(np.int32),
        can_fall=can_fall.view(np.int32),
        copied_at=np.empty(room, np.int64),
        copies=square(min(rows, MAX_COPIED_ROWS)),
        scratch=np.empty((2 * newton_rows + 3, newton_rows)),
    )


def square(rows: int) -> np.ndarray:
    """Return room for a Gram matrix. Rows of an odd number of cache lines spread over the cache."""
    width = padded(rows) | LANES
    return aligned(rows * width).reshape(rows, width)


def blank_dual(rows: int) -> Dual:
    return Dual(*np.zeros((len(Dual._fields), rows + 1)))
