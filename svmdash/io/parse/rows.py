"""The rows of a file as written, before anything is known about a header."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa

from svmdash.io import limits
from svmdash.io.parse.cells import lengths, tidied

_ROWS_AT_ONCE = 200


@dataclass(frozen=True, eq=False)
class Rows:
    """Tidied rows of any lengths, blank ones left out.

    Rows of one width may be held by column, in `block`, which costs nothing to turn into a table. The
    others are loose: their cells lie one row after another in `cells`, which ends with a spare blank.
    """

    block: Sequence[pa.Array]
    cells: pa.Array
    is_loose: np.ndarray
    starts: np.ndarray
    """Each row's place in `block`, or that of its first cell in `cells`."""
    widths: np.ndarray
    filled: np.ndarray
    """How many cells of each row are not blank."""
    lines: np.ndarray
    """Each row's number in the file, from 1, blank rows counted."""

    @classmethod
    def of(
        cls, loose: pa.ListArray, block: Sequence[pa.Array] = (), is_loose: np.ndarray | None = None
    ) -> "Rows":
        is_loose = np.ones(len(loose), dtype=bool) if is_loose is None else is_loose
        block = [tidied(column) for column in block]
        cells = pa.concat_arrays([tidied(loose.flatten()), pa.array([""])])
        offsets = loose.offsets.to_numpy()
        starts, widths, blanks = np.cumsum(~is_loose) - 1, np.full(len(is_loose), len(block)), 0 * is_loose
        starts[is_loose], widths[is_loose] = offsets[:-1], np.diff(offsets)
        blanks[is_loose] = np.diff(np.searchsorted(np.flatnonzero(lengths(cells) == 0), offsets))
        blanks[~is_loose] = _count_blanks(block)
        rows = cls(block, cells, is_loose, starts, widths, widths - blanks, np.arange(len(starts)) + 1)
        return rows.take(rows.filled > 0)

    def __len__(self) -> int:
        return len(self.starts)

    def take(self, rows: np.ndarray | slice) -> "Rows":
        if isinstance(rows, np.ndarray) and rows.dtype == bool and rows.all():
            return self
        per_row = (self.is_loose, self.starts, self.widths, self.filled, self.lines)
        return Rows(self.block, self.cells, *(values[rows] for values in per_row))

    def row(self, index: int) -> list[str]:
        if self.is_loose[index]:
            return self.cells.slice(self.starts[index], self.widths[index]).to_pylist()
        return [column[self.starts[index]].as_py() for column in self.block]

    def column(self, index: int) -> pa.Array:
        """Blank for rows that stop short of it."""
        if index < len(self.block) and self._is_one_run:
            return self.block[index].slice(self.starts[0], len(self))
        places = np.where(index < self.widths, self.starts + index, len(self.cells) - 1)
        if index >= len(self.block):
            return self.cells.take(places)
        loose = self.cells.take(places[self.is_loose])
        after_block = len(self.block[index]) + np.cumsum(self.is_loose) - 1
        both = pa.concat_arrays([self.block[index], loose]) if len(loose) else self.block[index]
        return both.take(np.where(self.is_loose, after_block, self.starts))

    @cached_property
    def _is_one_run(self) -> bool:
        return bool(len(self) and not self.is_loose.any() and np.all(np.diff(self.starts) == 1))

    def usual_width(self) -> int:
        # Weighed by cells, so that many lines of title cannot outvote a short table.
        return int(np.bincount(self.widths, weights=self.filled).argmax())

    def without_blank_cells(self, rows: np.ndarray) -> "Rows":
        """Close the gaps in these rows, which must be loose."""
        sizes, kept = self.widths[rows], self.filled[rows]
        places = np.repeat(self.starts[rows] - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        moved = self.cells.take(places)
        starts, widths = self.starts.copy(), self.widths.copy()
        starts[rows], widths[rows] = len(self.cells) + np.cumsum(kept) - kept, kept
        cells = pa.concat_arrays([self.cells, moved.filter(lengths(moved) > 0), pa.array([""])])
        return replace(self, cells=cells, starts=starts, widths=widths)


def _count_blanks(block: Sequence[pa.Array]) -> np.ndarray:
    blanks = np.zeros(len(block[0]) if block else 0, np.int32)
    for column in block:
        blanks += lengths(column) == 0
    return blanks


def gather(records: Iterable[Sequence[str]]) -> pa.ListArray:
    """Pack records a few at a time, as Python's strings take ten times the memory."""
    records = iter(records)
    batches, count = [pa.array([], pa.list_(pa.string()))], 0
    while batch := list(islice(records, _ROWS_AT_ONCE)):
        count += sum(map(any, batch))
        limits.check_shape(rows=count - limits.MAX_TITLE_LINES)
        batches.append(pa.array(batch, pa.list_(pa.string())))
    return pa.concat_arrays(batches)
