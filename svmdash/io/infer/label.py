"""A column's cells to classes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.infer.columns import Column, text_values
from svmdash.io.infer.kinds import holds_numbers
from svmdash.io.parse.cells import MISSING, UNKNOWN, as_text, unify_spellings, without
from svmdash.io.parse.numbers import is_whole, number_text
from svmdash.wording import counted, listed, quoted

MIN_ROWS_IN_A_CLASS = 3
MAX_FRACTIONAL_CLASSES = 20


class ContinuousLabelError(InputError):
    """The label is a measurement. Loading again with `threshold` splits it into two classes."""

    def __init__(self, column: str, threshold: float, distinct: int) -> None:
        super().__init__(column, threshold, distinct)
        self.column, self.threshold, self.distinct = column, threshold, distinct

    def __str__(self) -> str:
        limit = f" (the limit is {limits.MAX_CLASSES} classes)" * (self.distinct > limits.MAX_CLASSES)
        return (
            f"The label {quoted(self.column)} looks continuous: it has {self.distinct:,} different "
            f"numbers{limit}. Split it in two at a threshold, such as "
            f"{number_text(self.threshold)}, or choose another column as the label."
        )


@dataclass(frozen=True, eq=False)
class Classes:
    labels: pd.Series
    """For the rows that are kept, indexed by their positions."""
    notes: list[str]


def read_classes(column: Column, threshold: float | None) -> Classes:
    labels, notes = read_labels(column, threshold)
    name = quoted(column.name)
    if blank := len(column.cells) - len(labels):
        notes.append(f"Set aside {counted(blank, 'row')} with no label.")
    if labels.empty:
        raise InputError(f"The label {name} is blank in every row. Choose another column as the label.")
    sizes = labels.value_counts()
    small = sizes[sizes < MIN_ROWS_IN_A_CLASS]
    usable = len(sizes) - len(small)
    mostly_small = small.sum() > len(labels) / 2
    if labels.dtype.kind == "f":
        most = limits.MAX_CLASSES if is_whole(labels.to_numpy()) else MAX_FRACTIONAL_CLASSES
        if len(sizes) > most or (mostly_small and len(sizes) > 5):
            raise ContinuousLabelError(column.name, _middle(labels.to_numpy()), len(sizes))
    if usable > limits.MAX_CLASSES or (len(sizes) > limits.MAX_CLASSES and small.sum() > len(labels) / 10):
        raise InputError(
            f"The label {name} has {len(sizes):,} different values, over the limit of "
            f"{limits.MAX_CLASSES} classes. Choose another column as the label, or merge classes."
        )
    if len(sizes) == 1:
        remedy = "Add rows of another class" if threshold is None else "Move the threshold"
        raise InputError(
            f"The label {name} has only one class, {quoted(natural(labels[:1]).iloc[0])}, and an SVM needs "
            f"two. {remedy}, or choose another column as the label."
        )
    if usable < 2:
        raise InputError(
            f"The label {name} needs two classes of at least {MIN_ROWS_IN_A_CLASS} rows each, and has "
            f"{'only one' if usable else 'none'}. Add rows, or choose another column as the label."
        )
    if len(small):
        notes.append(
            f"Set aside {counted(small.sum(), 'row')} in {counted(len(small), 'class')} of fewer than "
            f"{MIN_ROWS_IN_A_CLASS} rows, too small to validate: "
            f"{listed(natural(small.index.to_series()).tolist())}."
        )
        labels = labels[~labels.isin(small.index)]
    return Classes(natural(labels), notes)


def read_labels(
    column: Column, threshold: float | None, as_words: bool = False
) -> tuple[pd.Series, list[str]]:
    """The label of each row that has one, as floats, bools or text, and notes."""
    name = quoted(column.name)
    if threshold is not None:
        return _split(column, threshold), [f"Split {name} into two classes at {number_text(threshold)}."]
    if pa.types.is_boolean(column.cells.type):
        return column.cells.to_pandas().dropna().astype(bool).rename(column.name), []
    if not as_words and _is_numeric(column):
        strays = column.strays(column.numbers).unique().to_pylist()
        return _finite(column), [f"Among the numeric labels, read {listed(strays)} as blank."] * bool(strays)
    words, replaced = unify_spellings(without(as_text(column.cells), UNKNOWN))
    labels = pd.Series(text_values(words), name=column.name).dropna()
    notes = [f"In the label, merged {listed(replaced)} with the commoner spelling."] if replaced else []
    if labels.eq("NA").any():
        notes.append("Read the label “NA” as a class. If it means unknown, leave those cells blank.")
    return labels, notes


def natural(labels: pd.Series) -> pd.Series:
    """Whole numbers as integers, and other numbers as text, since scikit-learn refuses them as classes."""
    if labels.dtype.kind != "f":
        return labels
    if is_whole(labels.to_numpy()):
        return labels.astype(np.int64)
    return labels.map({value: number_text(value) for value in labels.unique()}).astype("str")


def _is_numeric(column: Column) -> bool:
    if pa.types.is_timestamp(column.cells.type) or not column.may_hold_numbers():
        return False
    values = np.unique(column.numbers[np.isfinite(column.numbers)])
    if len(values) > MAX_FRACTIONAL_CLASSES and holds_numbers(column):
        return True
    if not len(values) or column.unit or np.abs(values).max() > 2**53:
        return False
    # A word that recurs among a few numbers is a class of its own; so is "NA" beside a single number.
    unread = as_text(column.cells.filter(np.isnan(column.numbers)))
    words = without(unread, MISSING if len(values) > 1 else UNKNOWN).drop_null()
    return len(words) < MIN_ROWS_IN_A_CLASS


def _finite(column: Column) -> pd.Series:
    return pd.Series(column.numbers, name=column.name)[np.isfinite(column.numbers)]


def _split(column: Column, threshold: float) -> pd.Series:
    values = _finite(column)
    if values.empty:
        raise InputError(
            f"The label {quoted(column.name)} holds no numbers to split at a threshold. Clear the threshold."
        )
    sides = pa.array([f"≤ {number_text(threshold)}", f"> {number_text(threshold)}"])
    labels = text_values(sides.take((values > threshold).to_numpy(np.int8)))
    return pd.Series(labels, values.index, name=column.name)


def _middle(values: np.ndarray) -> float:
    """A round number near the median that leaves rows on both sides."""
    median = min(np.median(values), values[values < values.max()].max())
    below = np.mean(values <= median)
    for digits in range(2, 16):
        rounded = float(f"{median:.{digits}g}")
        if abs(np.mean(values <= rounded) - below) <= 0.02 and values.min() <= rounded < values.max():
            return rounded
    return float(median)
