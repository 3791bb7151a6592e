"""Tables with a sample in each column, as tables of gene counts have."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from svmdash.io import limits
from svmdash.io.parse.cells import as_text, sample, spread
from svmdash.io.parse.names import LIKELY_LABEL_WORDS
from svmdash.io.parse.numbers import read_numbers
from svmdash.io.parse.rows import Rows

_MIN_SAMPLES = 6
_ROWS_AT_EACH_END = 4
_SAMPLE_ROWS = 20
_NAMES_OF_CLASSES = LIKELY_LABEL_WORDS | {"group", "condition", "phenotype", "treatment"}


def transposed(headings: Sequence[str], columns: Sequence[pa.Array]) -> Rows:
    """Return a row for each column, starting with its heading if there are headings."""
    width = len(columns[0]) + bool(headings)
    limits.check_shape(len(columns) - 1, width - 1)
    pieces = []
    for place, column in enumerate(columns):
        if headings:
            pieces.append(pa.array([headings[place]]))
        pieces.append(as_text(column).fill_null(""))
    offsets = np.arange(len(columns) + 1, dtype=np.int32) * width
    return Rows.of(pa.ListArray.from_arrays(offsets, pa.concat_arrays(pieces)))


def looks_transposed(rows: Rows) -> bool:
    """Tell whether every row has a name, and one row holds classes among rows that hold only numbers."""
    width = rows.usual_width()
    if width <= _MIN_SAMPLES or len(rows) < 3:
        return False
    rows = rows.take(rows.widths == width)
    places = np.arange(len(rows))
    ends = np.union1d(places[:_ROWS_AT_EACH_END], places[-_ROWS_AT_EACH_END:])
    if not any(_holds_classes(rows.row(place)) for place in ends):
        return False
    names = sample(rows.column(0))
    if len(names.unique()) < len(names) or _share_of_numbers(names.to_pylist()) > 0.5:
        return False
    others = np.setdiff1d(spread(len(rows), _SAMPLE_ROWS), ends)
    if _share_of_numbers([cell for place in others for cell in rows.row(place)[1:]]) < 1:
        return False
    return any(_share_of_numbers(rows.row(place)[1:]) == 1 for place in ends)


def _share_of_numbers(cells: list[str]) -> float:
    written = pa.array([cell for cell in cells if cell not in ("", "NA")] or ["0"], pa.string())
    return float(np.mean(~np.isnan(read_numbers(written))))


def _holds_classes(row: list[str]) -> bool:
    name, *cells = row
    if "" in cells or not 2 <= len(set(cells)) <= len(cells) / 3:
        return False
    return name.casefold() in _NAMES_OF_CLASSES or _share_of_numbers(cells) == 0
