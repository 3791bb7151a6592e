"""One column's cells, read as numbers, dates or words. Training rows and new rows both come through here."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data.schema import Kind
from svmdash.io.parse.cells import (
    MISSING,
    NO_NUMBER,
    as_mask,
    as_text,
    is_text,
    matches,
    sample,
    unify_spellings,
    without,
)
from svmdash.io.parse.dates import read_dates
from svmdash.io.parse.numbers import (
    evident_decimal,
    read_numbers,
    reads_either_way,
    shared_unit,
    without_unit,
)
from svmdash.wording import counted, listed, quoted

SHORTEST_CASELESS_CATEGORY = 3
"""In shorter codes, such as the genotypes Aa and aa, case carries meaning."""

_NO_CELLS = pa.array([], pa.string())

Values: TypeAlias = np.ndarray | pd.api.extensions.ExtensionArray


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pa.Array
    table_decimal: str = "."
    decimal_given: bool = False

    @cached_property
    def _sample(self) -> pa.Array:
        """A sample of the cells that are not missing."""
        some = without(as_text(sample(self.cells)), NO_NUMBER).drop_null()
        if len(some) < 30 < len(self.cells) / 10:
            return sample(without(as_text(self.cells), NO_NUMBER).drop_null())
        return some

    @cached_property
    def unit(self) -> str:
        """What follows nearly every number, such as kg, or blank."""
        return "" if self._plain_numbers is not None else shared_unit(self._sample)

    @cached_property
    def _some(self) -> pa.Array:
        return without_unit(self._sample, self.unit)

    @cached_property
    def _plain_numbers(self) -> np.ndarray | None:
        """The short way for the commonest column, which matters when there are thousands."""
        if not is_text(self.cells):
            return read_numbers(self.cells)
        if self.table_decimal == ".":
            with suppress(pa.ArrowInvalid):
                _with_blanks_as_null(self.cells[:300]).cast(pa.float64())
                return _with_blanks_as_null(self.cells).cast(pa.float64()).to_numpy(zero_copy_only=False)
        return None

    @cached_property
    def _evident_decimal(self) -> str | None:
        return self.table_decimal if self.decimal_given else evident_decimal(self._some)

    @property
    def decimal(self) -> str:
        if self._plain_numbers is not None:
            return "."
        return self._evident_decimal or self.table_decimal

    @cached_property
    def numbers(self) -> np.ndarray:
        if self._plain_numbers is not None:
            return self._plain_numbers
        return read_numbers(without_unit(self.cells, self.unit), self.decimal)

    def may_hold_numbers(self) -> bool:
        """A quick look, which spares reading every word of a long column as a number."""
        if self._plain_numbers is not None:
            return True
        return bool(len(self._some) and np.isnan(read_numbers(self._some)).mean() <= 0.6)

    @cached_property
    def words(self) -> pa.Array:
        """The cells as text, null where missing."""
        text = as_text(self.cells)
        is_sign = as_mask(pc.equal(text, "+")).any()
        return without(text, tuple(word for word in MISSING if not (is_sign and word in ("-", "--"))))

    def strays(self, values: np.ndarray) -> pa.Array:
        """The cells that gave no value, though they are not a spelling of "missing"."""
        unread = np.flatnonzero(np.isnan(values))
        return without(as_text(self.cells.take(unread)), NO_NUMBER).drop_null() if len(unread) else _NO_CELLS

    def read_as(self, kind: Kind, dayfirst: bool = False) -> tuple[Values, list[str]]:
        """The values of a feature of this kind, and notes on the cells that were not taken as written."""
        if kind == Kind.NUMBER:
            values, notes = self._checked(self.numbers, "number")
            return values, notes + self._notes_on_marks()
        if kind == Kind.DATE:
            cells = without(self.cells, NO_NUMBER) if is_text(self.cells) else self.cells
            return self._checked(read_dates(cells, dayfirst), "date")
        if kind != Kind.CATEGORY:
            return text_values(self.words), []
        words, replaced = unify_spellings(self.words, SHORTEST_CASELESS_CATEGORY)
        note = f"In {quoted(self.name)}, merged {listed(replaced)} with the commoner spelling."
        return text_values(words), [note] if replaced else []

    def _checked(self, values: np.ndarray, noun: str) -> tuple[np.ndarray, list[str]]:
        notes = []
        if len(strays := self.strays(values)):
            notes.append(
                f"In {quoted(self.name)}, read {counted(len(strays), 'cell')} with no {noun} as missing: "
                f"{listed(strays.unique().to_pylist())}."
            )
        if count := int(np.isinf(values).sum()):
            notes.append(f"In {quoted(self.name)}, read {counted(count, 'infinite cell')} as missing.")
            values = np.where(np.isinf(values), np.nan, values)
        return values, notes

    def _notes_on_marks(self) -> list[str]:
        if self._plain_numbers is not None:
            return []
        notes = []
        if self.unit:
            notes.append(f"In {quoted(self.name)}, read the numbers without their unit, {quoted(self.unit)}.")
        if matches(self._some, r"%|\p{Sc}").any():
            notes.append(f"In {quoted(self.name)}, read the numbers without their currency or percent signs.")
        doubtful = reads_either_way(self._some) & matches(self._some, "," if self.decimal == "." else "[.,]")
        if self._evident_decimal is None and doubtful.any():
            example = self._some.filter(doubtful)[:1]
            notes.append(
                f"In {quoted(self.name)}, read {quoted(example[0].as_py())} as "
                f"{read_numbers(example, self.decimal)[0]:g}; if that is wrong, set the decimal mark."
            )
        return notes


def text_values(cells: pa.Array) -> pd.api.extensions.ExtensionArray:
    return pd.array(cells.cast(pa.large_string()), dtype="str")


def _with_blanks_as_null(cells: pa.Array) -> pa.Array:
    blank = pc.equal(pc.binary_length(cells), 0)
    return pc.if_else(blank, None, cells) if pc.any(blank).as_py() else cells
