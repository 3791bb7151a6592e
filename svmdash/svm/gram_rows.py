"""This module hands SMO the rows of the Gram matrix, in whichever layout spares it most of the memory.

`IN_PLACE` reads the matrix itself, for a working set of every row. `COMPACT` copies each row down to the
working set's columns when it is first needed. `SPARSE` is for every row of a narrow kernel, whose entries are
nearly all negligible: it rebuilds a row from the few others. That only guides SMO, as the solver then finds
the residual from the whole rows.
"""

from typing import Any

import numpy as np

from svmdash.svm.compiled import LANES, inner
from svmdash.svm.lanes import lanes_beyond, lowest_bit
from svmdash.svm.workspace import SparseGram, WorkingSet

IN_PLACE, COMPACT, SPARSE = range(3)
# With plain integers, numba would compile `kernel_row` once for each.
FIRST: Any = np.int64(0)
SECOND: Any = np.int64(1)
_NEGLIGIBLE = 1e-5
"""An entry under this share of its row's diagonal is left out of a sparse row."""
_MAX_DENSITY = 0.055
_ROWS_SAMPLED = 24
_TO_COPY = -1
_TO_EXPAND = -2


@inner
def start_round(work: WorkingSet, layout: int, width: int) -> None:
    copied_at = work.copied_at
    for k in range(width):
        copied_at[k] = k if layout == IN_PLACE else _TO_COPY if layout == COMPACT else _TO_EXPAND
    copied_at[width] = 0


@inner
def kernel_row(gram: np.ndarray, work: WorkingSet, member: int, width: int, slot: int) -> np.uint64:
    """Return where a member's row is. It stays until this `slot`, `FIRST` or `SECOND`, is used again."""
    copied_at = work.copied_at
    if copied_at[member] == _TO_EXPAND:
        _expand(work.sparse, member, slot)
        return np.uint64(slot)
    if copied_at[member] == _TO_COPY:
        at = np.uint64(copied_at[width])
        copied_at[member] = at
        copied_at[width] += 1
        rows = work.rows
        copies = work.copies
        row = rows[member]
        for k in range(width):
            copies[at, k] = gram[row, rows[k]]
    # Unsigned indices spare numba its check for negative ones.
    return np.uint64(copied_at[member])


@inner
def _expand(sparse: SparseGram, row: int, slot: int) -> None:
    starts, columns, values, expanded, expanded_rows = sparse
    target = expanded[slot]
    before = expanded_rows[slot]
    for at in range(starts[before], starts[before + 1]):
        target[columns[at]] = 0
    for at in range(starts[row], starts[row + 1]):
        target[columns[at]] = values[at]
    expanded_rows[slot] = row


@inner
def make_sparse(gram: np.ndarray, size: int, sparse: SparseGram) -> bool:
    """List the entries that are not negligible, if they are few. Return whether they are."""
    starts, columns, values, expanded, expanded_rows = sparse
    count = 0
    for sample in range(_ROWS_SAMPLED):
        row = sample * size // _ROWS_SAMPLED
        least = np.float32(_NEGLIGIBLE) * gram[row, row]
        for k in range(size):
            count += abs(gram[row, k]) > least
    if count > _MAX_DENSITY * _ROWS_SAMPLED * size:
        return False

    end = np.uint64(0)
    starts[0] = 0
    for row in range(size):
        if end + size >= len(values):
            return False
        least = np.float32(_NEGLIGIBLE) * gram[row, row]
        for left in range(0, size, LANES):
            found = lanes_beyond(least, gram, row, left)
            while found:
                column = np.uint64(left + lowest_bit(found))
                columns[end] = column
                values[end] = gram[row, column]
                end += np.uint64(column < np.uint64(size))
                found &= found - 1
        starts[row + 1] = end
    for slot in range(2):
        expanded_rows[slot] = 0
        for k in range(expanded.shape[1]):
            expanded[slot, k] = 0
    return True
