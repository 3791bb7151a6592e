"""What each column holds. Kinds are decided here and nowhere else."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data.schema import Kind
from svmdash.io.grammar.words import NO_NUMBER
from svmdash.io.infer.columns import Column
from svmdash.io.parse.cells import as_text, is_text, lengths, matches, sample, without
from svmdash.io.parse.dates import looks_like_date
from svmdash.io.parse.names import names_a_counter, names_an_identifier
from svmdash.io.parse.numbers import holds_typed_numbers, is_whole

_FEW_VALUES = 10
LONG_TEXT = 500
"""Cells of this many bytes on average are text. Looking closer would copy them."""


@dataclass(frozen=True)
class Heading:
    """What is known of a column besides its cells."""

    name: str
    is_first: bool
    is_unnamed: bool
    has_header: bool


def decide_kind(column: Column, heading: Heading) -> Kind:
    cells = column.cells
    if pa.types.is_timestamp(cells.type):
        return _unless_trivial(Kind.DATE, cells)
    if pa.types.is_dictionary(cells.type) or pa.types.is_boolean(cells.type):
        return _unless_trivial(Kind.CATEGORY, as_text(cells))
    if heading.is_unnamed and heading.has_header and column.words.null_count >= 0.95 * len(cells):
        return Kind.EMPTY  # Text that spilled over from the column before.
    if holds_numbers(column):
        values = _finite(column.numbers)
        kind = _kind_of_numbers(values)
        if kind == Kind.NUMBER and _numbers_identify(values, heading):
            return Kind.IDENTIFIER
        if kind != Kind.NUMBER or not column.has_leading_zeros:
            return kind
    if holds_long_text(cells):
        return _unless_trivial(Kind.TEXT, column.words)
    words = column.words.drop_null()
    if len(words) and looks_like_date(sample(words)).mean() >= 0.8:
        return _unless_trivial(Kind.DATE, words)
    return _kind_of_words(words, column.tally.field("values"), len(cells), heading)


def declared_kind(column: Column, kind: Kind) -> Kind:
    """Return the kind that the file declares, unless the column has nothing to tell rows apart by."""
    if kind == Kind.NUMBER:
        return _kind_of_numbers(_finite(column.numbers))
    words = without(as_text(column.cells), ("", "?"))
    found = _unless_trivial(kind, words)
    is_tick = found == Kind.CONSTANT and kind == Kind.CATEGORY and words.null_count
    return kind if is_tick else found


def holds_long_text(cells: pa.Array) -> bool:
    return is_text(cells) and bool(lengths(cells).mean() > LONG_TEXT)


def _finite(values: np.ndarray) -> np.ndarray:
    is_finite = np.isfinite(values)
    return values if is_finite.all() else values[is_finite]


def _kind_of_numbers(values: np.ndarray) -> Kind:
    if not len(values):
        return Kind.EMPTY
    return Kind.CONSTANT if values.min() == values.max() else Kind.NUMBER


def holds_numbers(column: Column) -> bool:
    """Return True for numbers with a few stray words, but not for levels such as 0, 1, 2, 3+."""
    if not is_text(column.cells):
        return holds_typed_numbers(column.cells)
    if not column.may_hold_numbers():
        return False
    strays = column.strays
    if not len(strays):
        return not np.isnan(column.numbers).all()
    values = column.numbers[~np.isnan(column.numbers)]
    share = len(strays) / (len(strays) + len(values))
    if share <= 0.02 or (len(strays) <= 2 and share <= 0.25):
        return True
    is_measured = not is_whole(values) or len(np.unique(values)) > _FEW_VALUES
    return is_measured and share <= (0.5 if len(strays.unique()) <= 3 else 0.15)


def _unless_trivial(kind: Kind, cells: pa.Array) -> Kind:
    if cells.null_count == len(cells):
        return Kind.EMPTY
    ends = pc.min_max(cells)
    return Kind.CONSTANT if ends["min"] == ends["max"] else kind


def _numbers_identify(values: np.ndarray, heading: Heading) -> bool:
    """Return whether these name rows. Distinct or sorted is not enough: measurements are often both."""
    if not is_whole(values[:20]):
        return False
    count = len(values)
    lowest = values.min()
    is_dense = 0.9 * count <= values.max() - lowest + 1 <= 1.1 * count
    is_named = names_an_identifier(heading.name)
    is_index = names_a_counter(heading.name) or (
        heading.is_first and heading.is_unnamed and heading.has_header
    )
    may_be_serial = heading.is_first and not heading.has_header and count >= 50 and lowest >= 10_000
    if not (is_dense or is_named or is_index or may_be_serial) or not is_whole(values):
        return False
    distinct = len(np.unique(values))
    if is_named:
        return distinct > min(count / 2, 2 * _FEW_VALUES)
    if is_index and (distinct == count or np.mean(np.diff(values) == 1) > 0.8):
        return True
    if may_be_serial and distinct > 0.9 * count and np.median(values) > 500_000:
        return bool(np.mean(values % 10 == 0) < 0.3)  # Prices are round; serial numbers are not.
    if not is_dense or distinct < count:
        return False
    counts_up = np.all(np.diff(values) > 0)
    if lowest in (0, 1):
        return count >= (100 if not counts_up else 10 if heading.is_first and heading.is_unnamed else 30)
    return bool(counts_up and heading.is_first and count >= 100)


def _kind_of_words(words: pa.Array, spellings: pa.Array, rows: int, heading: Heading) -> Kind:
    distinct = len(spellings)
    if distinct <= 1:
        if not len(without(spellings, NO_NUMBER).drop_null()):
            return Kind.EMPTY if len(words) < rows or not distinct else Kind.CONSTANT
        # One word among blanks is a tick in a box.
        return Kind.CONSTANT if len(words) == rows else Kind.CATEGORY
    share = distinct / len(words)
    if names_an_identifier(heading.name) and (share > 0.5 or distinct > 2 * _FEW_VALUES):
        return Kind.IDENTIFIER
    is_row_name = names_a_counter(heading.name) or (heading.is_unnamed and heading.has_header)
    if is_row_name and heading.is_first and share == 1:
        return Kind.IDENTIFIER
    some = sample(spellings)
    length = pc.mean(pc.utf8_length(some)).as_py()
    is_code = matches(some, r"^[!-~]*\d[!-~]*$").mean() > 0.3
    if not is_code and ((share > 0.5 and length >= 15) or (distinct > 100 and length >= 30)):
        return Kind.TEXT
    if share >= 0.95 and distinct >= _FEW_VALUES:
        return Kind.IDENTIFIER if is_code else Kind.TEXT
    return Kind.CATEGORY
