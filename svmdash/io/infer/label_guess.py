"""Which column is the label, from names, position and values."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np
import pyarrow.compute as pc

from svmdash.io import limits
from svmdash.io.grammar.words import UNKNOWN
from svmdash.io.infer.label_cells import MAX_FRACTIONAL_CLASSES, MIN_ROWS_IN_A_CLASS
from svmdash.io.parse.cells import as_text, sample, shortened, without
from svmdash.io.parse.names import (
    BACKGROUND_NAMES,
    LABEL_NAMES,
    LIKELY_LABEL_WORDS,
    MEASURED_TARGET_WORDS,
    OUTCOME_WORDS,
    QUESTION_WORDS,
    names_a_counter,
    names_an_identifier,
    words_of,
)
from svmdash.io.parse.numbers import is_whole, read_numbers
from svmdash.io.table import Table

MAX_RUNNERS_UP = 3
_COLUMNS_AT_EACH_END = 30
_LONGEST_CLASS_NAME = 100
_ANSWERS = frozenset({"yes", "no", "y", "n", "true", "false", "0", "1"})


def guess_label(table: Table, excluded: Collection[str] = ()) -> str:
    """Return the likeliest column. It may still be unusable, which reading its classes then explains."""
    if table.declared.label is not None and table.declared.label not in excluded:
        return table.declared.label
    return rank_labels(table, excluded)[0]


def rank_labels(table: Table, excluded: Collection[str] = ()) -> list[str]:
    """Return the likeliest column to be the label, and then a few others that could be, best first."""
    unwanted = {*excluded, *table.declared.ignored, *table.declared.meta}
    names = [name for name in table.columns if name not in unwanted] or table.columns
    ends = {*names[:_COLUMNS_AT_EACH_END], *names[-_COLUMNS_AT_EACH_END:]}
    hints = LIKELY_LABEL_WORDS | OUTCOME_WORDS
    profiles = [_Profile(table, name) for name in names if name in ends or hints.intersection(words_of(name))]
    filled = [each for each in profiles if each.is_filled or each.key in LABEL_NAMES] or profiles
    merits = _merits(table, filled)
    best, *others = sorted(filled, key=lambda each: (merits[each], filled.index(each)), reverse=True)
    usable = [each for each in others if merits[each] > 0 and each.distinct > 1 and not each.is_index]
    return [each.name for each in (best, *usable[:MAX_RUNNERS_UP])]


class _Profile:
    def __init__(self, table: Table, name: str) -> None:
        self.name = name
        self.words = words_of(name)
        self.key = "".join(self.words)
        self.is_index = (
            names_an_identifier(name) or names_a_counter(name) or (table.header and name in table.unnamed)
        )
        cells = shortened(as_text(sample(table.cells[name], 2000)), _LONGEST_CLASS_NAME)
        present = without(cells, UNKNOWN).drop_null()
        tally = pc.value_counts(pc.utf8_lower(present))
        sizes = tally.field("counts").to_numpy()
        values = read_numbers(tally.field("values")[:200], table.decimal)
        self.distinct = len(sizes)
        self.spellings = frozenset(tally.field("values")[:20].to_pylist())
        self.is_filled = len(present) > len(cells) / 10
        self.is_patchy = len(present) <= 0.6 * len(cells)
        self.is_numeric = bool(len(values) and np.isfinite(values).mean() > 0.6)
        is_fractional = self.is_numeric and not is_whole(values[np.isfinite(values)])
        most = MAX_FRACTIONAL_CLASSES if is_fractional else limits.MAX_CLASSES
        self.is_measured = is_fractional and self.distinct > 3
        in_classes = sizes[sizes >= MIN_ROWS_IN_A_CLASS].sum()
        self.has_classes = 2 <= self.distinct <= most and in_classes >= 0.7 * len(present)
        self.is_hinted = bool(LIKELY_LABEL_WORDS.intersection(self.words))
        self.is_background = not self.is_hinted and bool(BACKGROUND_NAMES.intersection(self.words[-1:]))
        self.is_question = self.distinct == 2 and bool(QUESTION_WORDS.intersection(self.words[:1]))
        self.names_an_outcome = self.key == "left" or bool((OUTCOME_WORDS - {"left"}) & set(self.words))


def _merits(table: Table, filled: list[_Profile]) -> dict[_Profile, float]:
    first = next((each for each in filled if not each.is_index), filled[0])
    varied = [each for each in filled if each.distinct > 1] or filled
    # Remarks in the margin, filled in here and there, do not take the last place from the label.
    last = next((each for each in reversed(varied) if not each.is_patchy), varied[-1])
    of_words = [each for each in filled if each.has_classes and not each.is_numeric]
    questions = [each for each in filled if each.is_question]
    in_a_series = _in_a_series(table, filled, first)

    def merit(profile: _Profile) -> float:
        is_last = profile is last
        is_named = profile.key in LABEL_NAMES or (is_last and profile.key == "y" and profile.has_classes)
        if profile.has_classes and (is_last or profile.is_hinted or not profile.is_measured):
            total = 1 + (7 if is_named else _merit_of_name(profile))
            total += 3 if is_last else 2 if profile is first else 0
            total += 0.9 if profile.distinct == 2 else 0.7 if profile.distinct <= 10 else 0
            if of_words == [profile] and not profile.is_background:
                total += 1.4
            if questions == [profile]:
                total += 0.7
            return max(total - 2.5, 0.6) if profile in in_a_series else total
        # A column that is plainly meant as the label gets its own message, not a stand-in.
        if profile.distinct <= 1:
            if profile is not filled[-1]:
                return 0
            if is_named or profile.names_an_outcome:
                return 7
            if profile.spellings and profile.spellings <= _ANSWERS and table.header:
                return 2 if profile.is_numeric else 4
            if profile.is_numeric or profile.is_background:
                return 0.5
            return 3.2 if table.header else 5.5
        if is_named:
            return 6 if is_last else 5
        if profile.is_numeric and MEASURED_TARGET_WORDS.intersection(profile.words):
            return 3.5 if is_last else 0.4
        return 0.5 if is_last and profile.is_numeric else 0

    return {profile: merit(profile) for profile in filled}


def _merit_of_name(profile: _Profile) -> float:
    if profile.names_an_outcome and profile.distinct == 2:
        return 4.8
    if profile.is_hinted or profile.names_an_outcome:
        return 2
    if profile.is_question:
        return 1
    return -1.5 if profile.is_background else 0


def _in_a_series(table: Table, filled: list[_Profile], first: _Profile) -> set[_Profile]:
    """Return the columns that are one of many alike, as q1 to q5 are, where some other column stands out."""
    stems = {each: re.sub(r"\d+$", "#", each.key) for each in filled if each.name not in table.unnamed}
    counts = Counter(stems.values())
    series = {each for each, stem in stems.items() if counts[stem] >= 3}
    last = filled[-1]
    # Answers on one scale end many tables whose label comes first.
    is_on_a_scale = len(filled) > 4 and all(each.spellings == last.spellings for each in filled[-4:])
    is_one_answer = (last.distinct > 2 or not table.header) and not (last.is_hinted or last.names_an_outcome)
    if is_on_a_scale and is_one_answer and first.spellings != last.spellings:
        series.add(last)
    stands_out = any(each.has_classes and each.distinct <= 10 for each in filled if each not in series)
    return series if stands_out else set()
