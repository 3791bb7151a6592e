"""Signs that a score will flatter: repeated rows, and a column that gives the label away."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.wording import quoted, tr

ALMOST_PERFECT = 0.95
_WORTH_A_SECOND_LOOK = 0.8
_MIN_ROWS = 12
_FIRST_LOOK_ROWS = 400
_MAX_ROWS = 20_000
_MAX_SUSPECTS = 50
_MAX_WARNINGS = 3


@dataclass(frozen=True)
class LeakingColumn:
    column: str
    score: float
    """This is the balanced accuracy of predicting each row from the row that is nearest in this column."""


def count_duplicate_rows(data: Dataset) -> int:
    """Return the number of rows whose features and label repeat those of an earlier row."""
    return int(pd.DataFrame({"row": data.row_hashes, "label": data.codes}).duplicated().sum())


def leak_warnings(data: Dataset) -> list[str]:
    """Return a note on each of the few columns that best predict the label alone."""
    if data.features.shape[1] < 2:
        return []
    return [
        tr(
            "{column} alone predicts the label {score:.0%} of the time. If it would not be known when you "
            "need a prediction, it leaks the answer, and you should drop it.",
            column=quoted(each.column),
            score=each.score,
        )
        for each in find_leaking_columns(data)[:_MAX_WARNINGS]
    ]


def find_leaking_columns(data: Dataset) -> list[LeakingColumn]:
    """Return the columns that alone predict the label almost perfectly, the best first."""
    if len(data) < _MIN_ROWS or len(data.classes) < 2:
        return []
    # Shuffling keeps a file sorted by class from putting like beside like among equal values.
    shuffled = np.random.default_rng(0).permutation(len(data))
    few = data.take(_some_of_each_class(data, shuffled, _FIRST_LOOK_ROWS))
    first_look = _scores(few, list(data.features), unmatched_is_right=True)
    suspects = first_look[first_look >= _WORTH_A_SECOND_LOOK].nlargest(_MAX_SUSPECTS).index.tolist()
    if not suspects:
        return []
    many = data.take(_some_of_each_class(data, shuffled, _MAX_ROWS))
    distinct = np.flatnonzero(~pd.Series(many.row_hashes).duplicated())
    if len(distinct) > max(len(many) / 10, 20):
        many = many.take(distinct)  # Otherwise each copy of a row would predict its twin from any column.
    if len(many.classes) < 2:
        return []
    scores = _scores(many, suspects, unmatched_is_right=False).sort_values(ascending=False, kind="stable")
    return [LeakingColumn(str(name), score) for name, score in scores[scores >= ALMOST_PERFECT].items()]


def _some_of_each_class(data: Dataset, rows: np.ndarray, count: int) -> np.ndarray:
    place_in_class = pd.Series(rows).groupby(data.codes[rows]).cumcount().to_numpy()
    return rows[place_in_class < max(count // len(data.classes), 10)]


def _scores(data: Dataset, names: list[str], unmatched_is_right: bool) -> pd.Series:
    """Score each column. A word that no other row has predicts nothing, though in more rows it might."""
    weights = 1 / (data.class_sizes[data.codes] * len(data.classes))
    measured = [name for name in names if data.kinds[name] in (Kind.NUMBER, Kind.DATE)]
    # A blank is a value like any other: being blank can itself give the label away.
    numbers = np.nan_to_num(data.features[measured].to_numpy(np.float64).T, nan=np.inf)
    scores = dict(zip(measured, _nearest_agrees(numbers, data.codes) @ weights, strict=True))
    for name in names:
        if name not in scores:
            levels = pd.factorize(data.features[name], use_na_sentinel=False)[0]
            hits = _nearest_agrees(levels[None].astype(float), data.codes)[0]
            is_unmatched = np.bincount(levels)[levels] == 1
            scores[name] = np.where(is_unmatched, unmatched_is_right, hits) @ weights
    return pd.Series(scores, dtype=float)


def _nearest_agrees(columns: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Return, for each column and row, whether the other row that is nearest in value has the same class."""
    order = np.argsort(columns, axis=1, kind="stable")
    with np.errstate(invalid="ignore", over="ignore"):
        gaps = np.nan_to_num(np.diff(np.take_along_axis(columns, order, axis=1)))
    ends = ((0, 0), (1, 1))
    gaps = np.pad(gaps, ends, constant_values=np.inf)
    agrees = np.pad(np.diff(codes[order]) == 0, ends)
    hits = np.empty(columns.shape, dtype=bool)
    np.put_along_axis(
        hits, order, np.where(gaps[:, :-1] <= gaps[:, 1:], agrees[:, :-1], agrees[:, 1:]), axis=1
    )
    return hits
