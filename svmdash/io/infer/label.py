"""A column's labels to classes that an SVM can be trained on, or the reason why there are none."""

import numpy as np
import pandas as pd

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.infer.columns import Column
from svmdash.io.infer.label_cells import (
    MAX_FRACTIONAL_CLASSES,
    MIN_ROWS_IN_A_CLASS,
    Classes,
    finite_numbers,
    natural,
    read_labels,
)
from svmdash.io.parse.numbers import is_whole, number_text
from svmdash.wording import listed, quoted, tr, trn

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


def read_classes(
    column: Column,
    threshold: float | None,
    *,
    is_typed: bool,
    is_category: bool,
    is_declared: bool,
    merge_spellings: bool,
) -> Classes:
    """Return labels that an SVM can be trained on.

    `is_typed` takes them as they are, as in a DataFrame. `is_category` says that numbers are classes.
    `is_declared` says that the file lists the classes, so that a very small one is no typing mistake.
    """
    classes = read_labels(
        column, threshold, is_typed=is_typed, is_declared=is_declared, merge_spellings=merge_spellings
    )
    labels = classes.labels
    if blank := len(column.cells) - len(labels):
        classes.notes.append(
            trn("Set aside {count:,} row with no label.", "Set aside {count:,} rows with no label.", blank)
        )
    tally = labels.value_counts(sort=False)
    sizes = tally.to_numpy()
    if threshold is not None or (labels.dtype.kind == "f" and len(sizes) > 2):
        classes.threshold_offer = middle(finite_numbers(column).to_numpy())
    is_small = sizes < MIN_ROWS_IN_A_CLASS
    may_be_measured = labels.dtype.kind == "f" and not is_category
    if may_be_measured and _is_continuous(tally.index.to_numpy(), sizes):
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
    if is_small.any():
        small = tally[is_small].sort_values(ascending=False, kind="stable")
        labels = _with_small_classes_settled(labels, small, is_declared, classes.notes)
    classes.labels = natural(labels)
    return classes


def _with_small_classes_settled(
    labels: pd.Series, small: pd.Series, is_declared: bool, notes: list[str]
) -> pd.Series:
    """Keep the classes of very few rows if the file declares them, and otherwise set them aside."""
    names = listed(natural(small.index.to_series()).tolist())
    if is_declared:
        notes.append(
            tr(
                "These classes have fewer than {least} rows, so a model can hardly learn them: {names}.",
                least=MIN_ROWS_IN_A_CLASS,
                names=names,
            )
        )
        return labels
    notes.append(
        trn(
            "Set aside {count:,} row, as a class needs at least {least} rows: {names}.",
            "Set aside {count:,} rows, as a class needs at least {least} rows: {names}.",
            small.sum(),
            least=MIN_ROWS_IN_A_CLASS,
            names=names,
        )
    )
    return labels[~labels.isin(small.index)]


def _is_continuous(values: np.ndarray, sizes: np.ndarray) -> bool:
    small = sizes[sizes < MIN_ROWS_IN_A_CLASS]
    most = limits.MAX_CLASSES if is_whole(values) else MAX_FRACTIONAL_CLASSES
    if len(sizes) > most or (len(sizes) > MAX_THIN_CLASSES and len(small) >= 3):
        return True
    return bool(small.sum() > sizes.sum() / 2 and len(sizes) > 5)


def _check_classes(column: str, labels: pd.Series, sizes: np.ndarray, threshold: float | None) -> None:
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
