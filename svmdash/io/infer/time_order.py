"""Finding out whether the rows are a time series, and which column gives their order."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmdash.data import dependence
from svmdash.data.dataset import MIN_ROWS_FOR_A_TEST, TEST_PARTS, Dataset
from svmdash.data.schema import Kind
from svmdash.data.series import every_fold_can_learn
from svmdash.io.parse.names import names_a_counter, names_an_identifier, words_of

_TIME_WORDS = frozenset(
    {"time", "timestamp", "ts", "t", "date", "datetime", "year", "quarter", "month", "week", "day", "hour"}
    | {"minute", "second", "step", "tick", "epoch", "frame", "period", "时间", "日期"}
)
_MIN_MOMENTS = 10
_MIN_AUTOCORRELATION = 0.3
_STRONG_AUTOCORRELATION = 0.8
_MIN_RUNS_OF_A_CLASS_IN_A_PLANE = 8
_MAX_COLUMNS = 50


@dataclass(frozen=True, eq=False)
class TimeOrder:
    """The ranks say when each row happened. Without a column they are the order of the file."""

    ranks: np.ndarray
    column: str | None = None


def names_a_time(name: str) -> bool:
    return not _TIME_WORDS.isdisjoint(words_of(name))


def times_in(data: Dataset, name: str) -> np.ndarray:
    """Return a column as numbers, with NaN where a cell is neither a date nor a number."""
    column = data.features[name] if name in data.features else data.extras[name]
    return pd.to_numeric(column, errors="coerce").to_numpy(float)


def order_by(data: Dataset, name: str) -> TimeOrder:
    """Rank the rows by a column. A row without a time is placed with the row before it."""
    times = pd.Series(times_in(data, name)).ffill().bfill()
    return TimeOrder(pd.factorize(times, sort=True)[0], name)


def find_time_order(data: Dataset, keep: Collection[str]) -> TimeOrder | None:
    """Return an order in which neighbours share their label, unless it is a mere sorting of the table."""
    if len(data) < MIN_ROWS_FOR_A_TEST:
        return None
    for name in data.columns_of(Kind.DATE)[:_MAX_COLUMNS]:
        order = order_by(data, name)
        # A date of birth can predict the label too, but then the file is seldom in its order.
        if name not in keep and _is_series(data, order, must_return=not _is_sorted(order.ranks)):
            return order

    in_file = TimeOrder(np.arange(len(data)))
    if not _is_series(data, in_file, must_return=False):
        return None
    if any(kind == Kind.DATE and name in data.extras for name, kind in data.kinds.items()):
        return in_file if _is_series(data, in_file) else None  # The dates were dropped, or are unreadable.
    autocorrelation = dependence.autocorrelation(dependence.residuals(data))
    drifts = autocorrelation >= _MIN_AUTOCORRELATION
    sorted_columns = _sorted_columns(data)
    for name in sorted_columns:
        ticks = _ticks_like_a_clock(name, times_in(data, name))
        if name in keep or not (names_a_time(name) or (ticks and drifts)):
            continue
        # A time that does not tick may be a duration, by which the table was merely sorted.
        order = order_by(data, name)
        if _is_series(data, order, must_return=not (ticks and drifts)):
            return order
    if not drifts or any(name in data.features and not names_a_time(name) for name in sorted_columns):
        return None
    # Points in a plane are often drawn by hand, one stroke after another.
    may_be_drawn = data.features.shape[1] <= 2 and dependence.jumps_between_classes(data)
    runs_needed = len(data.classes) * (_MIN_RUNS_OF_A_CLASS_IN_A_PLANE if may_be_drawn else 2.5)
    if dependence.count_runs(data.codes) < runs_needed:
        return None
    return in_file if autocorrelation >= _STRONG_AUTOCORRELATION or _is_series(data, in_file) else None


def clocks_among_features(data: Dataset, ranks: np.ndarray) -> list[str]:
    """Return the dates, and the columns named as times, that only say where in the series a row is."""
    found = []
    for name in data.columns_of(Kind.DATE, Kind.NUMBER):
        if data.kinds[name] == Kind.DATE or names_a_time(name):
            times = data.features[name].reset_index(drop=True).rank()
            if times.nunique() > 1 and abs(times.corr(pd.Series(ranks))) >= 0.95:
                found.append(name)
    return found


def _is_series(data: Dataset, order: TimeOrder, must_return: bool = True) -> bool:
    if order.ranks.max() + 1 < _MIN_MOMENTS:
        return False
    # The rows of one moment are shuffled, as they may be sorted by class.
    codes = data.codes
    if not np.all(np.diff(order.ranks) == 1):
        codes = codes[np.argsort(order.ranks + np.random.default_rng(0).random(len(data)))]
    runs_needed = len(data.classes) + 2
    if not dependence.labels_persist(codes) or dependence.count_runs(codes) < runs_needed:
        return False
    if must_return:
        dominant = dependence.dominant_classes(codes)
        if dependence.count_runs(dominant) < len(np.unique(dominant)) + 2:
            return False
    training = codes[: len(codes) - len(codes) // TEST_PARTS]
    return every_fold_can_learn(np.array_split(training, TEST_PARTS))


def _is_sorted(values: np.ndarray) -> bool:
    steps = np.diff(values)
    return bool(values[0] != values[-1] and (np.all(steps >= 0) or np.all(steps <= 0)))


def _sorted_columns(data: Dataset) -> list[str]:
    names = [name for name, kind in data.kinds.items() if kind in (Kind.NUMBER, Kind.IDENTIFIER)]
    return [name for name in names[:_MAX_COLUMNS] if _is_sorted(times_in(data, name))]


def _ticks_like_a_clock(name: str, values: np.ndarray) -> bool:
    """Return whether sorted values advance in equal steps, or look like seconds since 1970."""
    if names_an_identifier(name) or names_a_counter(name):
        return False
    steps = np.diff(values)
    usual = np.median(steps)
    return bool(values.min() >= 1e9 or (usual != 0 and np.mean(np.isclose(steps, usual)) >= 0.9))
