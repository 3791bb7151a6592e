"""How a table should be split: at random, by group or by time."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from svmdash.data.dataset import MIN_ROWS_FOR_A_TEST, TEST_PARTS, Dataset
from svmdash.data.dependence import label_agreement
from svmdash.data.leakage import leak_warnings
from svmdash.data.schema import Kind
from svmdash.data.series import last_rows
from svmdash.errors import InputError
from svmdash.io.infer.groups import find_group, find_serial_numbers
from svmdash.io.infer.time_order import TimeOrder, clocks_among_features, find_time_order, order_by, times_in
from svmdash.wording import joined, listed, quoted, tr

_LABEL_FOLLOWS_GROUP = 0.3


def choose_split(
    data: Dataset,
    *,
    group: str | bool | None = None,
    time: str | bool | None = None,
    keep: Collection[str] = (),
) -> Dataset:
    """Return the rows with their group and time order, and with notes on these and on leaking columns.

    `group` and `time` name a column, or are None to guess, or False for none. `time=True` means the order
    of the file. A guess never takes a column in `keep` out of the features.
    """
    if group is True:
        raise InputError(tr("The group must be a column. Give its name."))
    order = _given_order(data, time)
    name = group if isinstance(group, str) else None
    is_guessed = name is None and order is None
    if is_guessed:
        name = find_group(data, keep) if group is None else None
        if name is not None and list(data.features) == [name]:
            name = None
        # One patient's rows often follow each other, which does not make the table a time series.
        if time is None and not _label_follows(data, name):
            order = find_time_order(data, keep)
        if order is not None:
            name = None
    if name is not None:
        data = _grouped(data, name, is_guessed)
    if order is not None:
        data = _ordered(data, order, keep, is_guessed)
    data = _without_serial_numbers(data, keep)
    return replace(data, notes=(*data.notes, *leak_warnings(data)))


def _given_order(data: Dataset, time: str | bool | None) -> TimeOrder | None:
    if not isinstance(time, str):
        return TimeOrder(np.arange(len(data))) if time else None
    if time not in data.kinds or np.isnan(times_in(data, time)).mean() > 0.5:
        raise InputError(
            tr(
                "{column} cannot give the time order, as it was not read as dates or numbers. Choose another "
                "column, or say whether the day comes first in its dates.",
                column=quoted(time),
            )
        )
    if list(data.features) == [time]:
        raise InputError(
            tr("{column} is the only feature, so it cannot also give the time order.", column=quoted(time))
        )
    return order_by(data, time)


def _label_follows(data: Dataset, name: str | None) -> bool:
    groups = None if name is None else replace(_set_aside(data, [name]), group=name).groups
    return groups is not None and label_agreement(data.codes, groups) >= _LABEL_FOLLOWS_GROUP


def _set_aside(data: Dataset, names: list[str]) -> Dataset:
    """Move those of these columns that are features to the extras."""
    moved = [name for name in names if name in data.features]
    if not moved:
        return data
    extras = data.extras.reindex(data.features.index).join(data.features[moved])
    return replace(data, features=data.features.drop(columns=moved), extras=extras)


def _as_identifiers(data: Dataset, names: list[str]) -> Dataset:
    kinds = {**data.kinds, **dict.fromkeys(names, Kind.IDENTIFIER)}
    data = _set_aside(data, names)
    extras = data.extras.copy()
    for name in extras[names].select_dtypes("number"):
        extras[name] = extras[name].map("{:.15g}".format, na_action="ignore").astype("str")
    return replace(data, kinds=kinds, extras=extras)


def _grouped(data: Dataset, name: str, is_guessed: bool) -> Dataset:
    data = _as_identifiers(data, [name]) if is_guessed else _set_aside(data, [name])
    data = replace(data, group=name, split_guessed=is_guessed)
    data.check_groups()
    if not is_guessed:
        return data
    note = tr(
        "{column} looks like an identifier that repeats, with {count:,} different values. It is not a "
        "feature, and rows with the same value stay on the same side of every split. If that is wrong, "
        "set the group to none.",
        column=quoted(name),
        count=data.extras[name].nunique(),
    )
    return replace(data, notes=(*data.notes, note))


def _ordered(data: Dataset, order: TimeOrder, keep: Collection[str], is_guessed: bool) -> Dataset:
    clocks = [name for name in clocks_among_features(data, order.ranks) if name not in keep]
    if order.column is not None and order.column in data.features and order.column not in clocks:
        clocks.insert(0, order.column)
    if len(clocks) == data.features.shape[1]:
        if is_guessed:
            return data  # The time is all that there is to learn from.
        clocks = [name for name in clocks if name == order.column]
    sentences: list[str] = []
    if is_guessed:
        sentences.append(
            tr("The rows look like a time series: rows close in time often have the same label.")
        )
    sentences.append(tr("The rows are split into blocks of time, and the test part is the last block."))
    data = replace(_set_aside(data, clocks), order=order.ranks, time=order.column, split_guessed=is_guessed)
    sentences.append(_on_a_last_fifth_of_one_class(data, order.ranks))
    if clocks:
        sentences.append(
            tr("Columns that only give the time are not features: {names}.", names=listed(clocks))
        )
    if is_guessed:
        sentences.append(tr("If that is wrong, set the time order to none."))
    return replace(data, notes=(*data.notes, joined(sentences)))


def _on_a_last_fifth_of_one_class(data: Dataset, ranks: np.ndarray) -> str:
    classes = data.labels[last_rows(ranks, data.groups, 1 / TEST_PARTS, TEST_PARTS)].unique()
    if len(classes) > 1 or len(data) < MIN_ROWS_FOR_A_TEST:
        return ""
    if data.default_test_size > 1 / TEST_PARTS:
        return tr(
            "The last fifth of the rows has only the class {label}, so by default the last {share:.0%} are "
            "held back.",
            label=quoted(classes[0]),
            share=data.default_test_size,
        )
    return tr(
        "The last fifth of the rows has only the class {label}, so a test on it says little.",
        label=quoted(classes[0]),
    )


def _without_serial_numbers(data: Dataset, keep: Collection[str]) -> Dataset:
    names = find_serial_numbers(data, keep)
    if not names or len(names) == data.features.shape[1]:
        return data
    note = tr(
        "Columns that only number the rows are not features: {names}. "
        "If one is a measurement, set its kind to number.",
        names=listed(names),
    )
    return replace(_as_identifiers(data, names), notes=(*data.notes, note))
