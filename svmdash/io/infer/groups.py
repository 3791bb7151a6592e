"""Finding the column that says whose row it is: a patient, a subject, a customer."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from svmdash.data import dependence
from svmdash.data.counting import tally_whole_numbers
from svmdash.data.dataset import TEST_PARTS, Dataset
from svmdash.data.schema import Kind
from svmdash.io.infer.time_order import names_a_time
from svmdash.io.parse.names import name_key, names_an_identifier

_INDIVIDUALS = re.compile(
    r"(?:patient|subject|subj|participant|customer|client|user|person|respondent|individual|volunteer|speaker"
    r"|donor|student|employee|animal|mouse|rat|household|proband|paciente|sujeto|cliente|teilnehmer|kunde"
    r"|患者|病人|受试者|被试|客户|用户)(?:id|no|nr|num|number|code|key|ref|name)?"
)
_MIN_UNNAMED_GROUPS = 10
_MIN_GROUPS_OF_WORDS = 20
_SMALL_GROUP = 10
_LONGEST_NAME = 200
_MIN_SERIAL_ROWS = 30
_SHARED_LABEL = 0.8
_SHARED_FEATURES = 0.5
_COLUMNS_AT_EACH_END = 15
_FIRST_ROWS = 1000


def find_group(data: Dataset, keep: Collection[str]) -> str | None:
    """Return the identifier that repeats. Of several, it is the one whose rows are most alike."""
    found = {}
    for name, numbers in _candidates(data, keep).items():
        categories = data.schema.rules.get(name, {}).get("categories")
        if categories and len(categories) < _MIN_UNNAMED_GROUPS and not _names_an_individual(name):
            continue
        groups, sizes, values = _grouped_by(data, name, numbers)
        if not TEST_PARTS <= len(values) <= 0.98 * sizes[: len(values)].sum():
            continue
        if sizes.max() <= len(data) / 2 and _identifies(data, name, groups, sizes, values):
            found[name] = groups
    if len(found) < 2:
        return next(iter(found), None)
    residuals = dependence.residuals(data)

    def likeness(name: str) -> float:
        labels = dependence.label_agreement(data.codes, found[name])
        features = dependence.intraclass_correlation(residuals, found[name])
        is_named = data.kinds[name] == Kind.IDENTIFIER or _names_an_individual(name)
        return labels + features + is_named

    return max(found, key=likeness)


def _grouped_by(
    data: Dataset, name: str, numbers: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray, pd.Index]:
    """Return each row's group, each group's size and the distinct values. Each blank is a last group."""
    if numbers is not None and (tally := tally_whole_numbers(numbers)):
        return tally.codes, tally.sizes, pd.Index(tally.values)
    column = data.features[name] if name in data.features else data.extras[name]
    groups, values = pd.factorize(column, sort=numbers is not None)
    blanks = np.flatnonzero(groups < 0)
    groups[blanks] = len(values) + np.arange(len(blanks))
    return groups, np.bincount(groups), values


def find_serial_numbers(data: Dataset, keep: Collection[str]) -> list[str]:
    """Return the features that only number the rows, where the name or the labels show it."""
    found = []
    for name, values in _candidates(data, keep).items():
        if values is None or names_a_time(name):
            continue
        first_values = values[:_FIRST_ROWS]
        if len(np.unique(first_values)) < len(first_values) or len(data) < _SMALL_GROUP:
            continue
        order = np.argsort(values)
        is_consecutive = np.mean(np.diff(values[order]) == 1) >= 0.9
        is_placed_like_one = name == next(iter(data.kinds)) or np.mean(np.diff(values) == 1) >= 0.9
        is_serial = is_consecutive and is_placed_like_one and len(values) >= _MIN_SERIAL_ROWS
        if _names_an_individual(name) or (is_serial and dependence.labels_persist(data.codes[order])):
            found.append(name)
    return found


def _names_an_individual(name: str) -> bool:
    return bool(_INDIVIDUALS.fullmatch(name_key(name)))


def _candidates(data: Dataset, keep: Collection[str]) -> dict[str, np.ndarray | None]:
    """Return the columns that could be identifiers, with the values of those that are numbers.

    In a wide table they are at its ends, or named so.
    """
    names = list(data.kinds)
    ends = {*names[:_COLUMNS_AT_EACH_END], *names[-_COLUMNS_AT_EACH_END:]}
    likely = {name for name in data.features.columns.tolist() if name in ends or _names_an_individual(name)}
    likely.difference_update(keep)
    numeric = [name for name in likely if data.kinds[name] == Kind.NUMBER]
    numbers = dict(zip(numeric, data.numbers_of(numeric), strict=True))
    found = {}
    for name, kind in data.kinds.items():
        if kind == Kind.IDENTIFIER and name in data.extras:
            found[name] = numbers.get(name)
        elif name in likely:
            is_whole = kind == Kind.NUMBER and not _has_fractions(numbers[name][:_FIRST_ROWS])
            is_short = kind == Kind.TEXT and data.features[name].nbytes <= _LONGEST_NAME * len(data)
            if is_whole or is_short or kind == Kind.CATEGORY:
                found[name] = numbers.get(name)
    return found


def _has_fractions(values: np.ndarray) -> bool:
    return bool((values > np.floor(values)).any())


def _identifies(data: Dataset, name: str, groups: np.ndarray, sizes: np.ndarray, values: pd.Index) -> bool:
    """Judge a column that repeats. The less its name says, the more the rows must show."""
    kind = data.kinds[name]
    if kind == Kind.IDENTIFIER:
        return True
    is_number = kind == Kind.NUMBER
    if not _names_an_individual(name):
        is_first = name == next(iter(data.kinds))
        if len(values) < _MIN_UNNAMED_GROUPS or (
            is_number and not _could_be_serial(values.to_numpy(), is_first)
        ):
            return False
    is_code = is_number or values[:200].str.fullmatch(r"\S*\d\S*|\w+ \d+").mean() >= 0.9
    if _names_an_individual(name) and is_code and not is_number:
        return True
    is_together = dependence.count_runs(groups) <= 1.1 * len(sizes)
    is_regular = is_together or np.mean(sizes == np.median(sizes)) >= 0.9
    shares_label = dependence.label_agreement(data.codes, groups) >= _SHARED_LABEL
    if _names_an_individual(name):
        # A bare "subject" may be a school subject, and a bare "user" a count.
        is_plain = is_number and (is_regular or names_an_identifier(name) or len(values) >= _SMALL_GROUP)
        return is_plain or shares_label or _shares_features(data, name, groups)
    if sizes[sizes > 1].sum() < 0.8 * len(groups):
        return False
    if not is_regular and not shares_label:
        return False
    if is_number:
        one_hot = data.codes[:, None] == np.argsort(-data.class_sizes)[:_SMALL_GROUP]
        if is_regular and shares_label and dependence.jumps_between_groups(one_hot, groups):
            return True
        residuals = dependence.residuals(data, name)
        shares_features = dependence.intraclass_correlation(residuals, groups) >= _SHARED_FEATURES
        return shares_features and dependence.jumps_between_groups(residuals, groups)
    are_many_and_small = len(values) >= _MIN_GROUPS_OF_WORDS and np.median(sizes) <= _SMALL_GROUP
    if is_code:
        if shares_label and (is_regular or are_many_and_small):
            return True
        return _shares_features(data, name, groups)
    is_crowd = are_many_and_small or (is_regular and len(values) >= _MIN_GROUPS_OF_WORDS)
    return bool(is_crowd and shares_label and _shares_features(data, name, groups))


def _shares_features(data: Dataset, name: str, groups: np.ndarray) -> bool:
    return dependence.intraclass_correlation(dependence.residuals(data, name), groups) >= _SHARED_FEATURES


def _could_be_serial(values: np.ndarray, is_first: bool) -> bool:
    """Return whether sorted numbers are consecutive, or are long codes at the start of the table."""
    is_long_code = is_first and values[0] >= 1000 and np.mean(values % 10 == 0) < 0.3
    return bool(is_long_code or np.mean(np.diff(values) == 1) >= 0.9)
