"""The rows of a file as written, before anything is known about a header."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data import limits
from svmdash.data.cells import trimmed, unguarded

_ROWS_AT_ONCE = 200


@dataclass(frozen=True, eq=False)
class Rows:
    """Rows of any lengths, blank ones left out."""

    cells: pa.Array
    """Every cell, trimmed, one row after another; the last is a spare blank."""
    starts: np.ndarray
    widths: np.ndarray
    filled: np.ndarray
    """How many cells of each row are not blank."""
    lines: np.ndarray
    """Each row's number in the file, from 1, blank rows counted."""

    @classmethod
    def of(cls, lists: pa.ListArray) -> "Rows":
        cells = pa.concat_arrays([unguarded(trimmed(lists.flatten())), pa.array([""])])
        offsets = lists.offsets.to_numpy()
        widths = np.diff(offsets)
        has_text = pc.not_equal(cells, "").to_numpy(zero_copy_only=False)
        blanks_before = np.searchsorted(np.flatnonzero(~has_text), offsets)
        filled = widths - np.diff(blanks_before)
        kept = np.flatnonzero(filled)
        return cls(cells, offsets[kept], widths[kept], filled[kept], kept + 1)

    def __len__(self) -> int:
        return len(self.starts)

    def take(self, rows: np.ndarray | slice) -> "Rows":
        return Rows(self.cells, self.starts[rows], self.widths[rows], self.filled[rows], self.lines[rows])

    def row(self, index: int) -> list[str]:
        return self.cells.slice(self.starts[index], self.widths[index]).to_pylist()

    def column(self, index: int) -> pa.Array:
        """Blank for rows that stop short of it."""
        return self.cells.take(np.where(index < self.widths, self.starts + index, len(self.cells) - 1))

    def usual_width(self) -> int:
        # Weighed by cells, so that many lines of title cannot outvote a short table.
        return int(np.bincount(self.widths, weights=self.filled).argmax())


def gather(records: Iterable[Sequence[str]]) -> pa.ListArray:
    """Pack records a few at a time, as Python's strings take ten times the memory."""
    records = iter(records)
    batches, count = [pa.array([], pa.list_(pa.string()))], 0
    while batch := list(islice(records, _ROWS_AT_ONCE)):
        count += sum(map(any, batch))
        limits.check_shape(rows=count - limits.MOST_TITLE_LINES)
        batches.append(pa.array(batch, pa.list_(pa.string())))
    return pa.concat_arrays(batches)
