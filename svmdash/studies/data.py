"""How a table's columns are spread, class by class."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind

_BINS = 30
_MAX_CATEGORIES = 15
_SECONDS_A_DAY = 86_400


@dataclass(frozen=True, eq=False)
class Spread:
    column: str
    bins: list[str] | np.ndarray
    """These are the names of categories, or the middles of ranges."""
    counts: np.ndarray
    """These are indexed by [class, bin]."""
    has_others: bool = False
    """This says that `counts` ends in one more bin, for all the rarer categories."""
    is_length: bool = False
    """This says that the bins are lengths of text, in characters."""


def spread_of(data: Dataset, column: str) -> Spread:
    values = data.features[column]
    kind = data.kinds[column]
    if kind == Kind.CATEGORY:
        commonest = values.value_counts().index[:_MAX_CATEGORIES]
        places = np.where(values.isna(), -1, commonest.get_indexer(values) % (len(commonest) + 1))
        has_others = bool(places.max() == len(commonest))
        counts = _counts(data, places, len(commonest) + has_others)
        return Spread(column, commonest.tolist(), counts, has_others=has_others)
    numbers = (values.str.len() if kind == Kind.TEXT else values).to_numpy(float)
    bins = np.unique(numbers[~np.isnan(numbers)])
    if len(bins) <= _BINS:
        places = np.searchsorted(bins, numbers)
    else:
        edges = np.linspace(bins[0], bins[-1], _BINS + 1)
        bins = edges[:-1] / 2 + edges[1:] / 2
        places = np.searchsorted(edges[1:-1], numbers, "right")
    places[np.isnan(numbers)] = -1
    if kind == Kind.DATE:
        bins = np.datetime_as_string(_as_dates(bins))
    return Spread(column, bins, _counts(data, places, len(bins)), is_length=kind == Kind.TEXT)


def _as_dates(days: np.ndarray) -> np.ndarray:
    return (days * _SECONDS_A_DAY).round().astype("datetime64[s]")


def with_dates(rows: pd.DataFrame, data: Dataset) -> pd.DataFrame:
    """Return some of a table's features with each date as text, where models see a number of days."""
    rows = rows.copy()
    for name in rows.columns.intersection(data.columns_of(Kind.DATE)):
        dates = pd.Series(_as_dates(rows[name].to_numpy(float)), rows.index)
        rows[name] = dates.astype(str).where(dates.notna())
    return rows


def _counts(data: Dataset, places: np.ndarray, bins: int) -> np.ndarray:
    """Count the rows by class and bin. A blank cell has the place −1, and is not counted."""
    cells = (data.codes * bins + places)[places >= 0]
    return np.bincount(cells, minlength=len(data.classes) * bins).reshape(len(data.classes), bins)


def column_summary(data: Dataset) -> pd.DataFrame:
    """Return a row for each column but the label."""
    blanks = pd.concat([data.features.isna().sum(), data.extras.isna().sum()])
    names = list(data.kinds)
    used = set(data.features.columns)
    columns = {"kind": [str(kind) for kind in data.kinds.values()], "used": [name in used for name in names]}
    return pd.DataFrame({"column": names, **columns, "blanks": blanks[names].to_numpy(int)})


def count_blank_cells(data: Dataset) -> Counter[Kind]:
    """Return the number of blank cells in the features of each kind."""
    counts: Counter[Kind] = Counter()
    for name, blanks in zip(data.features, data.features.isna().to_numpy().sum(axis=0).tolist(), strict=True):
        counts[data.kinds[name]] += blanks
    return counts
