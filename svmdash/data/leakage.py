"""Signs that a score will flatter: repeated rows, and a column that gives the label away."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind

ALMOST_PERFECT = 0.95
_MIN_ROWS = 12
_MAX_ROWS, _CELL_BUDGET = 20_000, 4_000_000


@dataclass(frozen=True)
class LeakingColumn:
    column: str
    score: float
    """Balanced accuracy of predicting each row from the other row that is nearest in this column."""


def count_duplicate_rows(data: Dataset) -> int:
    """Rows whose features and label repeat those of an earlier row."""
    return int(pd.DataFrame({"row": data.row_hashes, "label": data.codes}).duplicated().sum())


def find_leaking_columns(data: Dataset) -> list[LeakingColumn]:
    """Columns that alone predict the label almost perfectly, the best first."""
    rows = _sample_rows(data)
    if len(rows) < _MIN_ROWS:
        return []
    codes = data.codes[rows]
    weights = 1 / np.bincount(codes)[codes]
    features = data.features.iloc[rows]
    measured, named = data.columns_of(Kind.NUMBER, Kind.DATE), data.columns_of(Kind.CATEGORY, Kind.TEXT)
    # A blank is a value like any other: being blank can itself give the label away.
    numbers = np.nan_to_num(features[measured].to_numpy(np.float64).T, nan=np.inf)
    hits = {name: _nearest_agrees(values, codes) for name, values in zip(measured, numbers, strict=True)}
    for name in named:
        hits[name] = _nearest_agrees(pd.factorize(features[name])[0], codes, only_equal=True)
    found = [LeakingColumn(name, float(np.average(hit, weights=weights))) for name, hit in hits.items()]
    return sorted((each for each in found if each.score >= ALMOST_PERFECT), key=lambda each: -each.score)


def _sample_rows(data: Dataset) -> np.ndarray:
    """Shuffled, so that a file sorted by class does not put like beside like among equal values."""
    rows = np.random.default_rng(0).permutation(len(data))
    distinct = rows[~pd.Series(data.row_hashes[rows]).duplicated().to_numpy()]
    if len(distinct) > max(len(rows) / 10, 20):
        rows = distinct  # Or each copy of a row would predict its twin from any column.
    room = min(_MAX_ROWS, _CELL_BUDGET // data.features.shape[1]) // len(data.classes)
    place_in_class = pd.Series(rows).groupby(data.codes[rows]).cumcount().to_numpy()
    return rows[place_in_class < max(room, 10)]


def _nearest_agrees(values: np.ndarray, codes: np.ndarray, only_equal: bool = False) -> np.ndarray:
    """For each row, whether the other row nearest in value has the same class."""
    order = np.argsort(values, kind="stable")
    values, codes = values[order], codes[order]
    with np.errstate(invalid="ignore", over="ignore"):
        gaps = np.nan_to_num(np.diff(values).astype(np.float64))
    agrees = codes[1:] == codes[:-1]
    if only_equal:
        gaps = np.sign(gaps)
        agrees &= gaps == 0
    gaps, agrees = np.concatenate(([np.inf], gaps, [np.inf])), np.concatenate(([False], agrees, [False]))
    hits = np.empty(len(order), dtype=bool)
    hits[order] = np.where(gaps[:-1] <= gaps[1:], agrees[:-1], agrees[1:])
    return hits
