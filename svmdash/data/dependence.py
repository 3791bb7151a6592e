"""Measures of how much rows depend on each other: within a group, or from one row to the next."""

import numpy as np
import pandas as pd

from svmdash.data.agreement import above_chance
from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind

_MAX_COLUMNS = 20
_MAX_ROWS = 20_000
_TREND_BLOCKS = 20
_MIN_NEIGHBOUR_AGREEMENT = 0.3
_MIN_STANDARD_ERRORS = 4
_MIN_MINORITY_ROWS = 10
_MAX_USUAL_STEPS = 1.75


def count_runs(values: np.ndarray) -> int:
    """Return the number of stretches of equal values."""
    return int(np.count_nonzero(values[1:] != values[:-1])) + 1


def labels_persist(codes: np.ndarray) -> bool:
    """Return whether neighbours share their label far more often than chance."""
    class_sizes = np.bincount(codes)
    if len(codes) - class_sizes.max() < _MIN_MINORITY_ROWS:
        return False
    agreement = above_chance(float(np.mean(codes[1:] == codes[:-1])), class_sizes)
    return bool(agreement >= max(_MIN_NEIGHBOUR_AGREEMENT, _MIN_STANDARD_ERRORS / np.sqrt(len(codes))))


def dominant_classes(codes: np.ndarray) -> np.ndarray:
    """Cut the rows into blocks, and return the class that stands out in each block where one does.

    In a table sorted by a measurement each class dominates once. In a time series, classes come back.
    """
    shares = np.bincount(codes) / len(codes)
    found = []
    for block in np.array_split(codes, _TREND_BLOCKS):
        expected = len(block) * shares
        excess = np.bincount(block, minlength=len(shares)) - expected
        standard_errors = excess / np.sqrt(expected * (1 - shares) + 1e-9)
        if standard_errors.max() >= 1.5:
            found.append(standard_errors.argmax())
    return np.array(found, dtype=int)


def label_agreement(codes: np.ndarray, groups: np.ndarray) -> float:
    """Return 1 if the rows of a group always share their label, and about 0 if they do so by chance."""
    classes = codes.max() + 1
    cells = groups * classes
    cells += codes
    if cells.max() < len(codes):
        counts = np.bincount(cells)
        cells = np.arange(len(counts))
    else:  # A count for every group and class could fill the memory.
        cells, counts = np.unique(cells, return_counts=True)
    sizes = np.bincount(cells // classes, counts)
    rows_with_others = sizes[sizes > 1].sum()
    if not rows_with_others:
        return 0.0
    alike = counts * (counts - 1) / np.maximum(sizes[cells // classes] - 1, 1)
    return above_chance(float(alike.sum() / rows_with_others), np.bincount(cells % classes, counts))


def residuals(data: Dataset, without: str | None = None) -> np.ndarray:
    """Return the ranks of some number columns in the first rows, standardised within each class."""
    names = [name for name in data.columns_of(Kind.NUMBER) if name != without]
    names = names[:: len(names) // _MAX_COLUMNS + 1]
    ranks = data.features.iloc[:_MAX_ROWS][names].rank()
    centred = (ranks - ranks.groupby(data.codes[:_MAX_ROWS]).transform("mean")).fillna(0).to_numpy(float)
    spread = centred.std(axis=0)
    return centred[:, spread > 0] / spread[spread > 0]


def autocorrelation(values: np.ndarray) -> float:
    """Return the mean correlation of neighbouring rows, over standardised columns."""
    return float(np.mean(values[1:] * values[:-1])) if values.size else 0.0


def jumps_between_classes(data: Dataset) -> bool:
    """Return whether the numbers take far longer steps where the label changes than from other rows.

    That is so where a pen is lifted or a new cluster starts, and not in a series that drifts.
    """
    numbers = data.features.iloc[:_MAX_ROWS][data.columns_of(Kind.NUMBER)]
    steps = (numbers / numbers.std()).diff().abs().sum(axis=1).to_numpy()[1:]
    changes = np.diff(data.codes[:_MAX_ROWS]) != 0
    return not changes.any() or bool(np.median(steps[changes]) > _MAX_USUAL_STEPS * np.median(steps))


def intraclass_correlation(values: np.ndarray, groups: np.ndarray) -> float:
    """Return the mean share of the variance of standardised columns that lies between groups."""
    groups = groups[: len(values)]
    degrees_of_freedom = len(values) - len(np.unique(groups))
    if not values.size or not degrees_of_freedom:
        return 0.0
    within = values - pd.DataFrame(values).groupby(groups).transform("mean").to_numpy()
    return float(1 - np.mean(np.sum(within**2, axis=0)) / degrees_of_freedom)


def jumps_between_groups(values: np.ndarray, groups: np.ndarray) -> bool:
    """Return whether groups with neighbouring numbers are hardly more alike than any two groups.

    That is so for the numbers of patients, and not for the values of a measurement.
    """
    means = pd.DataFrame(values).groupby(groups[: len(values)]).mean().to_numpy(float)
    variance = means.var(axis=0).sum()
    return bool(variance > 0 and np.mean(np.diff(means, axis=0) ** 2, axis=0).sum() > variance)
