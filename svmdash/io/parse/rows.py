"""The rows of a file as written, before anything is known about a header."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from svmdash.io import limits
from svmdash.io.parse.cells import lengths, tidied

_ROWS_AT_ONCE = 200
_BYTES_A_STRING = 50


@dataclass(frozen=True, eq=False)
class Rows:
    """These are tidied rows of any lengths, with blank ones left out.

    Rows of one width may be held by column, in `block`, which costs nothing to turn into a table. The
    others are loose: their cells lie one row after another in `cells`.
    """

    block: Sequence[pa.Array]
    cells: pa.Array
    is_loose: np.ndarray
    starts: np.ndarray
    """This is each row's place in `block`, or that of its first cell in `cells`."""
    widths: np.ndarray
    filled: np.ndarray
    """This is how many cells of each row are not blank."""
    lines: np.ndarray
    """This is each row's number in the file, from 1, with blank rows counted."""
    last_line: int
    """This is the number of the file's last row, which may be blank."""

    @classmethod
    def of(
        cls, loose: pa.ListArray, block: Sequence[pa.Array] = (), is_loose: np.ndarray | None = None
    ) -> "Rows":
        is_loose = np.ones(len(loose), dtype=bool) if is_loose is None else is_loose
        block = [tidied(column) for column in block]
        cells = tidied(loose.flatten())
        offsets = loose.offsets.to_numpy()
        starts = np.cumsum(~is_loose, dtype=np.int32) - 1
        starts[is_loose] = offsets[:-1]
        widths = np.full(len(is_loose), len(block), np.int32)
        widths[is_loose] = np.diff(offsets)
        blanks = np.zeros(len(is_loose), np.int32)
        blanks[is_loose] = np.diff(np.searchsorted(_blank_places(cells), offsets))
        blanks[~is_loose] = _count_blanks(block)
        rows = cls(
            block=block,
            cells=cells,
            is_loose=is_loose,
            starts=starts,
            widths=widths,
            filled=widths - blanks,
            lines=np.arange(1, len(starts) + 1, dtype=np.int32),
            last_line=len(starts),
        )
        return rows.take(rows.filled > 0)

    def __len__(self) -> int:
        return len(self.starts)

    def take(self, rows: np.ndarray | slice) -> "Rows":
        if isinstance(rows, np.ndarray) and rows.dtype == bool:
            count = np.count_nonzero(rows)
            if count == len(self):
                return self
            if rows[:count].all():
                rows = slice(count)  # Leaving out only the last rows needs no copy.
        return replace(
            self,
            is_loose=self.is_loose[rows],
            starts=self.starts[rows],
            widths=self.widths[rows],
            filled=self.filled[rows],
            lines=self.lines[rows],
        )

    def row(self, index: int) -> list[str]:
        if self.is_loose[index]:
            return self.cells.slice(self.starts[index], self.widths[index]).to_pylist()
        return [column[self.starts[index]].as_py() for column in self.block]

    def first_cell(self, index: int) -> str:
        """Return the first cell of a row that is not blank."""
        return next(filter(None, self.row(index)), "")

    def column(self, index: int) -> pa.Array:
        """Return a column, which is blank for rows that stop short of it."""
        if index < len(self.block) and self._is_one_run:
            return self.block[index].slice(self.starts[0], len(self))
        if index >= len(self.block):
            return self._cells_at(index, self.starts, self.widths)
        if not self.is_loose.any():
            return self.block[index].take(self.starts)
        loose = self._cells_at(index, self.starts[self.is_loose], self.widths[self.is_loose])
        after_block = len(self.block[index]) + np.cumsum(self.is_loose) - 1
        both = pa.concat_arrays([self.block[index], loose]) if len(loose) else self.block[index]
        return both.take(np.where(self.is_loose, after_block, self.starts))

    def _cells_at(self, index: int, starts: np.ndarray, widths: np.ndarray) -> pa.Array:
        is_absent = index >= widths
        if not is_absent.any():
            return self.cells.take(starts + index)
        return self.cells.take(pa.array(starts + index, mask=is_absent)).fill_null("")

    @cached_property
    def _is_one_run(self) -> bool:
        return bool(len(self) and not self.is_loose.any() and np.all(np.diff(self.starts) == 1))

    def usual_width(self) -> int:
        if len(self) and not self.is_loose.any():
            return len(self.block)
        return self._commonest_width

    @cached_property
    def _commonest_width(self) -> int:
        # Weighed by cells, so that many lines of title cannot outvote a short table.
        return int(np.bincount(self.widths, weights=self.filled).argmax())

    def without_blank_cells(self, rows: np.ndarray) -> "Rows":
        """Close the gaps in these rows, which must be loose."""
        sizes = self.widths[rows]
        kept = self.filled[rows]
        places = np.repeat(self.starts[rows] - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        moved = self.cells.take(places)
        starts = self.starts.copy()
        starts[rows] = len(self.cells) + np.cumsum(kept) - kept
        widths = self.widths.copy()
        widths[rows] = kept
        cells = pa.concat_arrays([self.cells, moved.filter(lengths(moved) > 0)])
        return replace(self, cells=cells, starts=starts, widths=widths)


def _blank_places(cells: pa.Array) -> np.ndarray:
    return np.flatnonzero(lengths(cells) == 0)


def _count_blanks(block: Sequence[pa.Array]) -> np.ndarray:
    blanks = np.zeros(len(block[0]) if block else 0, np.int32)
    for column in block:
        blanks[np.flatnonzero(lengths(column) == 0)] += 1
    return blanks


def gather(records: Iterable[Sequence[str]]) -> pa.ListArray:
    """Pack records a few at a time, as Python's strings take ten times the memory."""
    # These grow in place. Joining the batches at the end would hold everything twice.
    text = bytearray()
    cell_ends = bytearray(np.int32(0).tobytes())
    widths = [0]
    count = 0
    for batch in _batches(records):
        count += sum(map(any, batch))
        limits.check_shape(rows=count - limits.MAX_TITLE_LINES)
        cells = pa.array(batch, pa.list_(pa.string())).flatten()
        sizes = lengths(cells)
        cell_ends += (len(text) + np.cumsum(sizes)).astype(np.int32).tobytes()
        if sizes.any():
            text += memoryview(cells.buffers()[2])[: sizes.sum()]
        widths += map(len, batch)
    row_ends = np.cumsum(widths, dtype=np.int32)
    cells = pa.StringArray.from_buffers(int(row_ends[-1]), pa.py_buffer(cell_ends), pa.py_buffer(text))
    return pa.ListArray.from_arrays(row_ends, cells)


def _batches(records: Iterable[Sequence[str]]) -> Iterator[list[Sequence[str]]]:
    batch = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record) * _BYTES_A_STRING + max(map(len, record[:5]), default=0)
        if size > limits.MEGABYTE or len(batch) == _ROWS_AT_ONCE:
            yield batch
            batch = []
            size = 0
    yield batch
