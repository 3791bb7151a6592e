"""Signs that a score will flatter: repeated rows, and a column that gives the label away."""

from collections.abc import Iterator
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
_CELLS_AT_ONCE = 50_000
_CHARACTERS_COMPARED = 500
_MEASURED = (Kind.NUMBER, Kind.DATE)


@dataclass(frozen=True)
class LeakingColumn:
    column: str
    score: float
    """This is the balanced accuracy of predicting each row from the row that is nearest in this column."""


def count_duplicate_rows(data: Dataset) -> int:
    """Return the number of rows whose features and label repeat those of an earlier row."""
    return int(pd.DataFrame({"row": data.row_hashes, "label": data.codes}).duplicated().sum())


def leak_warnings(data: Dataset) -> list[str]:
    return [leak_warning(leak) for leak in leaks_to_report(data)]


def leak_warning(leak: LeakingColumn) -> str:
    return tr(
        "{column} alone predicts the label {score:.0%} of the time. If it would not be known when you "
        "need a prediction, it leaks the answer, and you should drop it.",
        column=quoted(leak.column),
        score=leak.score,
    )


def leaks_to_report(data: Dataset) -> list[LeakingColumn]:
    """Return the few columns that best predict the label alone, if there are others to learn from."""
    return find_leaking_columns(data)[:_MAX_WARNINGS] if data.features.shape[1] > 1 else []


def find_leaking_columns(data: Dataset) -> list[LeakingColumn]:
    """Return the columns that alone predict the label almost perfectly, the best first."""
    if len(data) < _MIN_ROWS or len(data.classes) < 2:
        return []
    rows = _some_of_each_class(data, _FIRST_LOOK_ROWS)
    first_look = _scores(data, rows, data.features.columns.tolist(), unmatched_is_right=True)
    suspects = _best(first_look, _WORTH_A_SECOND_LOOK)[:_MAX_SUSPECTS]
    if not suspects:
        return []
    rows = _some_of_each_class(data, _MAX_ROWS)
    distinct = rows[~pd.Index(_fingerprints(data, rows)).duplicated()]
    if len(distinct) > max(len(rows) / 10, 20):
        rows = distinct  # Otherwise each copy of a row would predict its twin from any column.
    if np.ptp(data.codes[rows]) == 0:
        return []
    scores = _scores(data, rows, suspects, unmatched_is_right=False)
    return [LeakingColumn(name, scores[name]) for name in _best(scores, ALMOST_PERFECT)]


def _best(scores: dict[str, float], least: float) -> list[str]:
    return sorted((name for name in scores if scores[name] >= least), key=lambda name: -scores[name])


def _some_of_each_class(data: Dataset, count: int) -> np.ndarray:
    """Return rows in random order. In any other, equal values would put like beside like."""
    rng = np.random.default_rng(0)
    each = max(count // len(data.classes), 10)
    by_class = np.argsort(data.codes.astype(np.int16), kind="stable")
    members = np.split(by_class, np.cumsum(data.class_sizes)[:-1])
    chosen = [rng.choice(rows, min(each, len(rows)), replace=False) for rows in members]
    return rng.permutation(np.concatenate(chosen))


def _fingerprints(data: Dataset, rows: np.ndarray) -> np.ndarray:
    """Return numbers that are equal for copies of a row. Unlike `row_hashes`, this copies no long text."""
    rng = np.random.default_rng(0)
    total = np.zeros(len(rows), np.uint64)
    for _, values in _blocks(data, rows, data.features.columns.tolist()):
        hashes = pd.util.hash_array(values.ravel()).reshape(values.shape)
        total += rng.integers(2**64, size=len(values), dtype=np.uint64) @ hashes
    return total


def _blocks(data: Dataset, rows: np.ndarray, names: list[str]) -> Iterator[tuple[list[str], np.ndarray]]:
    """Yield a few columns at a time, as numbers by [column, row]. Words are numbered, in a block of one."""
    measured = [name for name in names if data.kinds[name] in _MEASURED]
    columns = data.numbers_of(measured)
    step = _CELLS_AT_ONCE // len(rows) + 1
    for start in range(0, len(measured), step):
        some = measured[start : start + step]
        # A blank is a value like any other: being blank can itself give the label away.
        values = np.array([column.take(rows) for column in columns[start : start + step]])
        values[np.isnan(values)] = np.finfo(np.float64).max
        yield some, values
    for name in names:
        if data.kinds[name] not in _MEASURED:
            words = data.features[name]
            if words.nbytes > _CHARACTERS_COMPARED * len(words):
                words = words.str.slice(0, _CHARACTERS_COMPARED)
            levels = words.array.take(rows).factorize(use_na_sentinel=False)[0]
            yield [name], levels[None]


def _scores(data: Dataset, rows: np.ndarray, names: list[str], unmatched_is_right: bool) -> dict[str, float]:
    """Score each column. A word that no other row has predicts nothing, though in more rows it might."""
    codes = data.codes[rows]
    sizes = np.bincount(codes)
    weights = 1 / (sizes[codes] * np.count_nonzero(sizes))
    scores: dict[str, float] = {}
    for some, values in _blocks(data, rows, names):
        hits = _nearest_agrees(values, codes)
        if data.kinds[some[0]] not in _MEASURED:
            hits[np.bincount(values[0])[values] == 1] = unmatched_is_right
        scores.update(zip(some, (hits * weights).sum(axis=1).tolist(), strict=True))
    return scores


def _nearest_agrees(columns: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Return, for each column and row, whether the other row that is nearest in value has the same class."""
    order = np.argsort(columns, axis=1, kind="stable")
    with np.errstate(over="ignore"):
        gaps = np.diff(np.take_along_axis(columns, order, axis=1))
    # The first row and the last have only one neighbour.
    looks_back = np.ones(columns.shape, dtype=bool)
    looks_back[:, 0] = False
    looks_back[:, 1:-1] = gaps[:, :-1] <= gaps[:, 1:]
    in_order = codes[order]
    is_like_next = in_order[:, 1:] == in_order[:, :-1]
    agrees = np.zeros(columns.shape, dtype=bool)
    agrees[:, 1:] = is_like_next & looks_back[:, 1:]
    agrees[:, :-1] |= is_like_next & ~looks_back[:, :-1]
    hits = np.empty(columns.shape, dtype=bool)
    np.put_along_axis(hits, order, agrees, axis=1)
    return hits
