"""Which column is the label, from names, position and values."""

import numpy as np
import pyarrow.compute as pc

from svmdash.io import limits
from svmdash.io.infer.label import MAX_FRACTIONAL_CLASSES, MIN_ROWS_IN_A_CLASS
from svmdash.io.parse.cells import UNKNOWN, as_text, sample, without
from svmdash.io.parse.names import (
    BACKGROUND_NAMES,
    LABEL_NAMES,
    LIKELY_LABEL_WORDS,
    MEASURED_TARGET_WORDS,
    names_a_counter,
    names_an_identifier,
    words_of,
)
from svmdash.io.parse.numbers import is_whole, read_numbers
from svmdash.io.table import Table

_COLUMNS_AT_EACH_END = 30


def guess_label(table: Table, excluded: frozenset[str] = frozenset()) -> str:
    """The likeliest column. It may still be unusable, which reading its classes then explains."""
    names = [name for name in table.columns if name not in excluded] or table.columns
    ends = {*names[:_COLUMNS_AT_EACH_END], *names[-_COLUMNS_AT_EACH_END:]}
    words = {name: words_of(name) for name in names}
    profiles = {
        name: _Profile(table, name)
        for name in names
        if name in ends or LIKELY_LABEL_WORDS.intersection(words[name])
    }
    filled = [
        name for name, profile in profiles.items() if profile.is_filled or name.lower() in LABEL_NAMES
    ] or list(profiles)
    first = next((name for name in filled if not _is_index(table, name)), filled[0])
    varied = [name for name in filled if profiles[name].distinct > 1] or filled
    # Remarks in the margin, filled in here and there, do not take the last place from the label.
    last = next((name for name in reversed(varied) if not profiles[name].is_patchy), varied[-1])
    of_words = [name for name in filled if profiles[name].has_classes and not profiles[name].is_numeric]

    def merit(name: str) -> float:
        profile, is_last = profiles[name], name == last
        is_named = "".join(words[name]) in LABEL_NAMES
        is_hinted = bool(LIKELY_LABEL_WORDS.intersection(words[name]))
        if profile.has_classes and (is_last or is_hinted or not profile.is_measured):
            by_name = 7 if is_named else 2 * is_hinted - 1.5 * ("".join(words[name]) in BACKGROUND_NAMES)
            by_place = 3 if is_last else 2 if name == first else 0
            by_count = 0.9 if profile.distinct == 2 else 0.7 if profile.distinct <= 10 else 0
            return 1 + by_name + by_place + by_count + 1.4 * (of_words == [name])
        # A column that is plainly meant as the label gets its own message, not a stand-in.
        if profile.distinct <= 1:
            if name != filled[-1]:
                return 0
            return 7 if is_named else 5.5 if not table.header and not profile.is_numeric else 0.5
        if is_named:
            return 5 + is_last
        is_target = profile.is_numeric and MEASURED_TARGET_WORDS.intersection(words[name])
        return 0 if not is_last else 3.5 if is_target else 0.5

    return max(reversed(filled), key=merit)


def _is_index(table: Table, name: str) -> bool:
    return names_an_identifier(name) or names_a_counter(name) or (table.header and name in table.unnamed)


class _Profile:
    def __init__(self, table: Table, name: str) -> None:
        cells = sample(table.cells[name], 2000)
        present = without(as_text(cells), UNKNOWN).drop_null()
        tally = pc.value_counts(pc.utf8_lower(present))
        sizes = tally.field("counts").to_numpy()
        values = read_numbers(tally.field("values")[:200], table.decimal)
        self.distinct = len(sizes)
        self.is_filled = len(present) > len(cells) / 10
        self.is_patchy = len(present) <= 0.6 * len(cells)
        self.is_numeric = bool(len(values) and np.isfinite(values).mean() > 0.6)
        is_fractional = self.is_numeric and not is_whole(values[np.isfinite(values)])
        most = MAX_FRACTIONAL_CLASSES if is_fractional else limits.MAX_CLASSES
        self.is_measured = is_fractional and self.distinct > 3
        in_classes = sizes[sizes >= MIN_ROWS_IN_A_CLASS].sum()
        self.has_classes = 2 <= self.distinct <= most and in_classes >= 0.7 * len(present)
