"""A column's cells to classes."""

from dataclasses import dataclass, field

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
from svmdash.io.parse.cells import as_text, is_text, mapped, matches, text_values, without
from svmdash.io.parse.numbers import is_whole, number_text
from svmdash.wording import listed, quoted, tr, trn

MIN_ROWS_IN_A_CLASS = 3
MAX_FRACTIONAL_CLASSES = 20
MAX_THIN_CLASSES = 30
"""Past this many whole numbers, several of which are rare, a label is a measurement such as a score."""
MAX_PLAIN_NUMERIC_CLASSES = 10
"""A label with more numbers than this is more likely a measurement than a set of classes."""


class ContinuousLabelError(InputError):
    """The label is a measurement. Loading again with `threshold` splits it into two classes."""

    def __init__(self, column: str, threshold: float, distinct: int) -> None:
        super().__init__(column, threshold, distinct)
        self.column = column
        self.threshold = threshold
        self.distinct = distinct

    def __str__(self) -> str:
        shown = {"column": quoted(self.column), "count": self.distinct, "at": number_text(self.threshold)}
        if self.distinct > limits.MAX_CLASSES:
            return tr(
                "The label {column} looks continuous: it has {count:,} different numbers (the limit is "
                "{limit} classes). Split it in two at a threshold, such as {at}, or choose another column "
                "as the label.",
                limit=limits.MAX_CLASSES,
                **shown,
            )
        return tr(
            "The label {column} looks continuous: it has {count:,} different numbers. Split it in two at a "
            "threshold, such as {at}, or choose another column as the label.",
            **shown,
        )


@dataclass(eq=False)
class Classes:
    labels: pd.Series
    """The labels of the rows that are kept, indexed by their positions."""
    notes: list[str] = field(default_factory=list)
    special: list[SpecialReading] = field(default_factory=list)
    threshold_offer: float | None = None
    is_measurement: bool = False


def read_classes(
    column: Column, threshold: float | None, *, is_typed: bool, is_category: bool, merge_spellings: bool
) -> Classes:
    """Return labels that an SVM can be trained on.

    `is_typed` takes them as they are, as in a DataFrame. `is_category` says that numbers are classes.
    """
    classes = read_labels(column, threshold, is_typed=is_typed, merge_spellings=merge_spellings)
    labels = classes.labels
    if blank := len(column.cells) - len(labels):
        classes.notes.append(
            trn("Set aside {count:,} row with no label.", "Set aside {count:,} rows with no label.", blank)
        )
    sizes = labels.value_counts()
    if threshold is not None or (labels.dtype.kind == "f" and len(sizes) > 2):
        classes.threshold_offer = middle(_finite(column).to_numpy())
    small = sizes[sizes < MIN_ROWS_IN_A_CLASS]
    may_be_measured = labels.dtype.kind == "f" and not is_category
    if may_be_measured and _is_continuous(labels, sizes):
        raise ContinuousLabelError(column.name, classes.threshold_offer or 0, len(sizes))
    _check_classes(column.name, labels, sizes, threshold)
    if may_be_measured and len(sizes) > MAX_PLAIN_NUMERIC_CLASSES and sizes.max() > 3 * sizes.min():
        classes.is_measurement = True
        classes.notes.append(
            tr(
                "Each of the {count:,} numbers in the label is a class. If they are measurements, split "
                "them in two at a threshold, such as {at}.",
                count=len(sizes),
                at=number_text(classes.threshold_offer or 0),
            )
        )
    if len(small):
        classes.notes.append(
            trn(
                "Set aside {count:,} row, as a class needs at least {least} rows: {names}.",
                "Set aside {count:,} rows, as a class needs at least {least} rows: {names}.",
                small.sum(),
                least=MIN_ROWS_IN_A_CLASS,
                names=listed(natural(small.index.to_series()).tolist()),
            )
        )
        labels = labels[~labels.isin(small.index)]
    classes.labels = natural(labels)
    return classes


def _is_continuous(labels: pd.Series, sizes: pd.Series) -> bool:
    small = sizes[sizes < MIN_ROWS_IN_A_CLASS]
    most = limits.MAX_CLASSES if is_whole(labels.to_numpy()) else MAX_FRACTIONAL_CLASSES
    if len(sizes) > most or (len(sizes) > MAX_THIN_CLASSES and len(small) >= 3):
        return True
    return bool(small.sum() > len(labels) / 2 and len(sizes) > 5)


def _check_classes(column: str, labels: pd.Series, sizes: pd.Series, threshold: float | None) -> None:
    name = quoted(column)
    if labels.empty:
        raise InputError(
            tr("The label {column} is blank in every row. Choose another column as the label.", column=name)
        )
    small = sizes[sizes < MIN_ROWS_IN_A_CLASS]
    usable = len(sizes) - len(small)
    if usable > limits.MAX_CLASSES or (len(sizes) > limits.MAX_CLASSES and small.sum() > len(labels) / 10):
        raise InputError(
            tr(
                "The label {column} has {count:,} different values, over the limit of {limit} classes. "
                "Choose another column as the label, or merge classes.",
                column=name,
                count=len(sizes),
                limit=limits.MAX_CLASSES,
            )
        )
    if len(sizes) == 1:
        if threshold is None:
            remedy = tr("Add rows of another class, or choose another column as the label.")
        else:
            remedy = tr("Move the threshold, or choose another column as the label.")
        raise InputError(
            tr(
                "The label {column} has only one class, {only}, and an SVM needs two. {remedy}",
                column=name,
                only=quoted(natural(labels[:1]).iloc[0]),
                remedy=remedy,
            )
        )
    if usable < 2:
        raise InputError(
            tr(
                "The label {column} needs two classes of at least {least} rows each, and has {count}. "
                "Add rows, or choose another column as the label.",
                column=name,
                least=MIN_ROWS_IN_A_CLASS,
                count=usable,
            )
        )


def read_labels(
    column: Column,
    threshold: float | None,
    *,
    as_words: bool = False,
    is_typed: bool = False,
    merge_spellings: bool = False,
) -> Classes:
    """Return the label of each row that has one, as floats, bools or text."""
    if threshold is not None:
        note = tr(
            "Split {column} into two classes at {at}.", column=quoted(column.name), at=number_text(threshold)
        )
        return Classes(_split(column, threshold), [note])
    if pa.types.is_boolean(column.cells.type):
        return Classes(column.cells.to_pandas().dropna().astype(bool).rename(column.name))
    if not as_words and _is_numeric(column, is_typed):
        classes = Classes(_finite(column))
        if strays := column.strays.unique().to_pylist():
            classes.notes.append(tr("Among the numeric labels, read {cells} as blank.", cells=listed(strays)))
        return classes
    words = without(as_text(column.cells), ("",) if is_typed else UNKNOWN)
    merged = merged_spellings(spellings_of(words), 0) if merge_spellings and not is_typed else {}
    if merged:
        words = mapped(words, lambda word: merged.get(word, word), pa.string())
    classes = Classes(pd.Series(text_values(words), name=column.name).dropna())
    if merged:
        note = tr(
            "In the label, merged {spellings} with another spelling of the same class.",
            spellings=listed(list(merged)),
        )
        apart = tr("Keep spellings apart")
        classes.special.append(
            SpecialReading(column.name, "spellings", note, apart, {"merge_spellings": False})
        )
    if classes.labels.eq("NA").any() and not is_typed:
        classes.notes.append(
            tr("Read the label “NA” as a class. If it means unknown, leave those cells blank.")
        )
    return classes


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
    values = np.unique(column.numbers[is_read])
    if is_text(column.cells) and len(values) <= limits.MAX_CLASSES:
        is_measured = len(values) > MAX_FRACTIONAL_CLASSES and not is_whole(values)
        if not is_measured and (is_typed or _spelling_matters(column.cells.filter(is_read).unique())):
            return False
    if len(values) > MAX_FRACTIONAL_CLASSES and holds_numbers(column):
        return True
    if not len(values) or np.abs(values).max() > 2**53:
        return False
    if not column.is_plain and matches(as_text(column.cells.filter(is_read)), r"[\pL<>≤≥:]").any():
        return False  # A few classes such as "5 kg" or "<1" keep their names.
    # A word that recurs among a few numbers is a class of its own; so is "NA" beside a single number.
    unread = as_text(column.cells.filter(np.isnan(column.numbers)))
    words = without(unread, MISSING if len(values) > 1 else UNKNOWN).drop_null()
    return len(words) < MIN_ROWS_IN_A_CLASS


def _spelling_matters(spellings: pa.Array) -> bool:
    """Return whether labels are codes, such as 1.10 beside 1.1, or 007."""
    if matches(spellings, r"^0\d+$").any():
        return True
    fractions = spellings.filter(matches(spellings, r"^\d+[.,]\d*[1-9]0*$"))
    return len(pc.utf8_rtrim(fractions, "0").unique()) < len(fractions)


def _finite(column: Column) -> pd.Series:
    return pd.Series(column.numbers, name=column.name)[np.isfinite(column.numbers)]


def _split(column: Column, threshold: float) -> pd.Series:
    values = _finite(column)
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


def middle(values: np.ndarray) -> float | None:
    """Return a round number near the median that leaves rows on both sides, or None if there is none."""
    if values.min() == values.max():
        return None
    median = min(np.median(values), values[values < values.max()].max())
    # Among whole numbers, the median itself may belong better with the upper half.
    lower = values[values < median]
    if len(lower) and abs(len(lower) / len(values) - 0.5) < abs(np.mean(values <= median) - 0.5):
        median = lower.max()
    below = np.mean(values <= median)
    for digits in range(2, 16):
        rounded = float(f"{median:.{digits}g}")
        if abs(np.mean(values <= rounded) - below) <= 0.02 and values.min() <= rounded < values.max():
            return rounded
    return float(median)
