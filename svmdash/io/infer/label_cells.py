"""A column's cells to labels, in a training table or a second one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data.schema import SpecialReading
from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.grammar.words import MISSING, UNKNOWN
from svmdash.io.infer.columns import Column, merged_spellings, spellings_of
from svmdash.io.infer.kinds import holds_numbers
from svmdash.io.parse.cells import (
    as_text,
    holds_any,
    is_text,
    mapped,
    matches,
    may_be_zero_padded,
    text_values,
    without,
)
from svmdash.io.parse.numbers import is_whole, number_text
from svmdash.wording import listed, quoted, tr

MIN_ROWS_IN_A_CLASS = 3
MAX_FRACTIONAL_CLASSES = 20


@dataclass(eq=False)
class Classes:
    labels: pd.Series
    """The labels of the rows that are kept, indexed by their positions."""
    notes: list[str] = field(default_factory=list)
    special: list[SpecialReading] = field(default_factory=list)
    threshold_offer: float | None = None
    is_measurement: bool = False


def read_labels(
    column: Column,
    threshold: float | None,
    *,
    as_words: bool = False,
    is_typed: bool = False,
    is_declared: bool = False,
    merge_spellings: bool = False,
) -> Classes:
    """Return the label of each row that has one, as floats, bools or text.

    Where the classes are declared, a word such as "null" is one of them.
    """
    if threshold is not None:
        note = tr(
            "Split {column} into two classes at {at}.", column=quoted(column.name), at=number_text(threshold)
        )
        return Classes(_split(column, threshold), [note])
    if pa.types.is_boolean(column.cells.type):
        return Classes(column.cells.to_pandas().dropna().astype(bool).rename(column.name))
    if not as_words and _is_numeric(column, is_typed):
        classes = Classes(finite_numbers(column))
        if strays := column.strays.unique().to_pylist():
            classes.notes.append(tr("Among the numeric labels, read {cells} as blank.", cells=listed(strays)))
        return classes
    if is_typed:
        words = without(as_text(column.cells), ("",))
    else:
        words = without(as_text(column.cells), ("", "?", "nan") if is_declared else UNKNOWN)
    merged = merged_spellings(spellings_of(words), 0) if merge_spellings and not is_typed else {}
    if merged:
        words = mapped(words, lambda word: merged.get(word, word), pa.string())
    labels = pd.Series(text_values(words), name=column.name, copy=False)
    classes = Classes(labels.dropna() if words.null_count else labels)
    if merged:
        note = tr(
            "In the label, merged {spellings} with another spelling of the same class.",
            spellings=listed(list(merged)),
        )
        apart = tr("Keep spellings apart")
        classes.special.append(
            SpecialReading(column.name, "spellings", note, apart, {"merge_spellings": False})
        )
    if pc.equal(words, "NA").true_count and not is_typed and not is_declared:
        note = tr("Read the label “NA” as a class.")
        overrule = {"missing": {column.name: ["NA"]}}
        classes.special.append(
            SpecialReading(column.name, "missing", note, tr("Read “NA” as missing"), overrule)
        )
    return classes


def without_codes(column: Column, codes: Sequence[str | float]) -> Column:
    """Return a label's column, blank wherever it has one of the user's codes for "missing"."""
    if not codes:
        return column
    words = pa.array([str(code) for code in codes])
    is_code = pc.is_in(as_text(column.cells), words).to_numpy(zero_copy_only=False)
    if numbers := [code for code in codes if not isinstance(code, str)]:
        is_code = is_code | np.isin(column.numbers, numbers)
    return replace(column, cells=pc.if_else(is_code, None, column.cells))


def natural(labels: pd.Series) -> pd.Series:
    """Return whole numbers as integers, and other numbers as text, as scikit-learn refuses such classes."""
    if labels.dtype.kind != "f":
        return labels
    if is_whole(labels.to_numpy()):
        return labels.astype(np.int64)
    return labels.map({value: number_text(value) for value in labels.unique()}).astype("str")


def _is_numeric(column: Column, is_typed: bool) -> bool:
    if pa.types.is_timestamp(column.cells.type) or not column.may_hold_numbers():
        return False
    is_read = np.isfinite(column.numbers)
    values = np.unique(column.numbers if is_read.all() else column.numbers[is_read])
    if is_text(column.cells) and len(values) <= limits.MAX_CLASSES:
        is_measured = len(values) > MAX_FRACTIONAL_CLASSES and not is_whole(values)
        if not is_measured and (is_typed or _spelling_matters(column.cells, is_read)):
            return False
    if len(values) > MAX_FRACTIONAL_CLASSES and holds_numbers(column):
        return True
    if not len(values) or np.abs(values).max() > 2**53:
        return False
    if not column.is_plain and matches(as_text(column.cells.filter(is_read)), r"[\pL<>≤≥:]").any():
        return False  # A few classes such as "5 kg" or "<1" keep their names.
    # A word that recurs among a few numbers is a class of its own; so is "NA" beside a single number.
    unread = as_text(column.cells.take(np.flatnonzero(np.isnan(column.numbers))))
    words = without(unread, MISSING if len(values) > 1 else UNKNOWN).drop_null()
    return len(words) < MIN_ROWS_IN_A_CLASS


def _spelling_matters(cells: pa.Array, is_read: np.ndarray) -> bool:
    """Return whether labels are codes, such as 1.10 beside 1.1, or 007."""
    if not may_be_zero_padded(cells) and not holds_any(cells, ".,"):
        return False
    spellings = cells.filter(is_read).unique()
    if matches(spellings, r"^0\d+$").any():
        return True
    fractions = spellings.filter(matches(spellings, r"^\d+[.,]\d*[1-9]0*$"))
    return len(pc.utf8_rtrim(fractions, "0").unique()) < len(fractions)


def finite_numbers(column: Column) -> pd.Series:
    numbers = pd.Series(column.numbers, name=column.name, copy=False)
    is_finite = np.isfinite(column.numbers)
    return numbers if is_finite.all() else numbers[is_finite]


def _split(column: Column, threshold: float) -> pd.Series:
    values = finite_numbers(column)
    if values.empty:
        raise InputError(
            tr(
                "The label {column} holds no numbers to split at a threshold. Clear the threshold.",
                column=quoted(column.name),
            )
        )
    sides = pa.array([f"≤ {number_text(threshold)}", f"> {number_text(threshold)}"])
    labels = text_values(sides.take((values > threshold).to_numpy(np.int8)))
    return pd.Series(labels, values.index, name=column.name)
