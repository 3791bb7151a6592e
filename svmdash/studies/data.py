"""How a table's columns are spread, class by class."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind

_BINS, _MAX_CATEGORIES = 30, 15


@dataclass(frozen=True, eq=False)
class Spread:
    title: str
    bins: list[str] | np.ndarray
    """The names of categories, or the middles of ranges."""
    counts: np.ndarray
    """[class, bin]"""


def spread_of(data: Dataset, column: str) -> Spread:
    values, kind, title = data.features[column], data.kinds[column], column
    bins: list[str] | np.ndarray
    if kind == Kind.CATEGORY:
        commonest = values.value_counts().index[:_MAX_CATEGORIES]
        places = np.where(values.isna(), -1, commonest.get_indexer(values) % (len(commonest) + 1))
        bins = [*commonest, *["(others)"] * bool(places.max() == len(commonest))]
    else:
        if kind == Kind.TEXT:
            values, title = values.str.len(), f"{column}: characters"
        numbers = values.to_numpy(float)
        distinct = np.unique(numbers[~np.isnan(numbers)])
        if len(distinct) <= _BINS:
            bins, places = distinct, np.searchsorted(distinct, numbers)
        else:
            edges = np.linspace(distinct[0], distinct[-1], _BINS + 1)
            bins, places = edges[:-1] / 2 + edges[1:] / 2, np.searchsorted(edges[1:-1], numbers, "right")
        places[np.isnan(numbers)] = -1
        if kind == Kind.DATE:
            bins = np.datetime_as_string(np.asarray(bins * 86400).astype("datetime64[s]"))
    counts = np.bincount(
        (data.codes * len(bins) + places)[places >= 0], minlength=len(data.classes) * len(bins)
    )
    return Spread(title, bins, counts.reshape(len(data.classes), -1))


def column_summary(data: Dataset) -> pd.DataFrame:
    """A row for each column but the label."""
    blanks = pd.concat([data.features.isna().sum(), data.extras.isna().sum()])
    names, used = list(data.kinds), set(data.features.columns)
    columns = {"kind": [str(kind) for kind in data.kinds.values()], "used": [name in used for name in names]}
    return pd.DataFrame({"column": names, **columns, "blanks": blanks[names].to_numpy(int)})


def count_blank_cells(data: Dataset) -> int:
    return int(data.features.isna().to_numpy().sum())
