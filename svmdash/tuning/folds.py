"""This module chooses the rows that a sweep trains and validates on."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.wording import tr

ROWS_KEPT_OF_EACH_CLASS = 30

Splits = list[tuple[np.ndarray, np.ndarray]] | int
"""Splits are a number of folds, or each fold's (training, validation) positions."""


@dataclass(frozen=True, eq=False)
class Fold:
    rows: np.ndarray
    """These positions in the data are the training rows, then the validation rows, each sorted by class."""
    training: int

    @property
    def training_rows(self) -> np.ndarray:
        return self.rows[: self.training]

    @property
    def validation_rows(self) -> np.ndarray:
        return self.rows[self.training :]


@dataclass(frozen=True, eq=False)
class Sample:
    """A sample is some of a table's rows, weighted so that they stand for all of it."""

    rows: np.ndarray
    """These are positions in the whole table."""
    data: Dataset
    weights: np.ndarray
    """Each sampled row of a class stands for this many rows of the table."""

    @classmethod
    def of(cls, whole: Dataset, rows: np.ndarray) -> "Sample":
        data = whole if np.array_equal(rows, np.arange(len(whole))) else whole.take(rows)
        return cls(rows, data, whole.class_sizes / data.class_sizes)

    def positions(self, fold: Fold) -> np.ndarray:
        """Return where a fold's rows are in `data`, given that `rows` ascend."""
        return np.searchsorted(self.rows, fold.rows)


def stratified_sample(data: Dataset, size: int, seed: int = 0) -> np.ndarray:
    """Return the positions of at most `size` rows, in proportion by class but with up to 30 of each."""
    if size >= len(data):
        return np.arange(len(data))
    floor = np.minimum(data.class_sizes, min(ROWS_KEPT_OF_EACH_CLASS, max(1, size // len(data.classes))))
    spare = data.class_sizes - floor
    quotas = floor + np.diff(np.cumsum(spare) * max(size - floor.sum(), 0) // spare.sum(), prepend=0)
    shuffled = np.random.default_rng(seed).permutation(len(data))
    codes = data.codes.astype(np.min_scalar_type(len(data.classes)))  # Small integers sort in linear time.
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    starts = np.cumsum(data.class_sizes) - data.class_sizes
    return np.sort(
        np.concatenate([by_class[start : start + n] for start, n in zip(starts, quotas, strict=True)])
    )


def given_splits(data: Dataset, cv: Any) -> Splits:
    """Check `cv`, and return the splits that it stands for."""
    if isinstance(cv, Integral):
        if not 2 <= int(cv) <= len(data):
            raise InputError(
                tr("cv is {cv}. Choose from 2 to {rows:,} folds, the number of rows.", cv=cv, rows=len(data))
            )
        return int(cv)
    try:
        pairs = cv.split(data.features, data.labels, data.groups) if hasattr(cv, "get_n_splits") else cv
        splits = [(_positions(train, len(data)), _positions(held, len(data))) for train, held in pairs]
    except (TypeError, ValueError, IndexError) as error:
        raise InputError(
            tr(
                "cv could not be used ({error}). Give a number of folds, a scikit-learn splitter, or a "
                "list of (training, validation) row positions.",
                error=str(error),
            )
        ) from error
    if not splits:
        raise InputError(tr("cv gives no splits. Give a number of folds, such as 5."))
    return splits


def make_folds(data: Dataset, splits: Splits, sample: np.ndarray, seed: int) -> list[Fold]:
    """Return the folds over the rows in `sample`."""
    whole = len(sample) == len(data)
    if isinstance(splits, int):
        parts = (data if whole else data.take(sample)).parts(splits, seed)
        splits = [(sample[parts != part], sample[parts == part]) for part in np.unique(parts)]
    elif not whole:
        splits = [(train[np.isin(train, sample)], held[np.isin(held, sample)]) for train, held in splits]

    folds = []
    for train, held in splits:
        if not len(held) or not len(train) or np.ptp(data.codes[train]) == 0:
            raise InputError(
                tr(
                    "A fold has no rows to validate on, or only one class to train on. "
                    "Use fewer folds, or add rows of the smaller classes."
                )
            )
        ordered = [rows[np.argsort(data.codes[rows], kind="stable")] for rows in (train, held)]
        folds.append(Fold(np.concatenate(ordered), len(train)))
    return folds


def _positions(rows: Any, count: int) -> np.ndarray:
    return np.arange(count)[np.asarray(rows)]
