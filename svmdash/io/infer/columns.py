"""One training column, and what its cells show about how they were written."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data.schema import Rule
from svmdash.io.grammar.quantities import (
    LONGEST_QUANTITY,
    UNDETECTED,
    Quantity,
    conversion,
    is_ambiguous,
    parse_quantity,
    shown_decimal,
)
from svmdash.io.grammar.words import MISSING, NO_NUMBER, key_among
from svmdash.io.parse.cells import (
    as_text,
    equal_to,
    is_text,
    keeping,
    lengths,
    matches,
    may_be_zero_padded,
    sample,
    shortened,
    without,
)
from svmdash.io.parse.numbers import as_floats, holds_typed_numbers, read_measurements, with_decimal_points
from svmdash.io.values import strays_of

_SAMPLE_CELLS = 300


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pa.Array
    table_decimal: str = "."
    decimal_given: bool = False

    @cached_property
    def _plain_numbers(self) -> np.ndarray | None:
        """The values, if Arrow can read them all. This short way matters with thousands of columns."""
        if holds_typed_numbers(self.cells):
            return as_floats(self.cells)
        if not is_text(self.cells) or self.cells.nbytes > (LONGEST_QUANTITY + 4) * len(self.cells):
            return None
        cells = with_decimal_points(self.cells) if self.table_decimal == "," else self.cells
        for blanked in (_with_blanks_as_null, _with_missing_as_null):
            with suppress(pa.ArrowInvalid):
                if len(cells) > _SAMPLE_CELLS:
                    as_floats(blanked(cells[:_SAMPLE_CELLS]))  # Failing on a long column is slow.
                values = as_floats(blanked(cells))
                return None if self._has_dotted_thousands(values) else values
        return None

    def _has_dotted_thousands(self, values: np.ndarray) -> bool:
        """Return whether cells such as 7.896 stand beside ones such as 889, and none shows a fraction."""
        if self.decimal_given or self.table_decimal == "," or not 100 <= np.fmax.reduce(values) < 1000:
            return False
        if lengths(self.cells).max() < len("1.000"):
            return False
        large = values[values >= 100]
        if np.mean(large == np.rint(large)) < 0.05:
            return False  # This spares most columns a look at their text.
        is_dotted = matches(self.cells, r"\d\.\d")
        dotted = np.abs(values[is_dotted])
        bare = np.unique(np.abs(values[~is_dotted & (values != 0) & ~np.isnan(values)]))
        if not len(dotted) or not len(bare) or np.median(bare) < max(100, 3 * np.median(dotted)):
            return False
        if len(bare) == 1 and bare[0] == 999:
            return False  # This is a code for "missing".
        return bool(matches(self.cells.filter(is_dotted), r"^\D*[1-9]\d{0,2}\.\d{3}(?:$|[^\deE])").all())

    @property
    def is_plain(self) -> bool:
        return self._plain_numbers is not None

    @cached_property
    def some(self) -> list[str]:
        """A sample of the cells that are not missing. Those too long to be a number or a date are cut."""
        cells = shortened(as_text(self.cells), LONGEST_QUANTITY + 1)
        some = without(sample(cells), NO_NUMBER).drop_null()
        if len(some) < 30 < len(cells) / 10:
            some = sample(without(cells, NO_NUMBER).drop_null())
        return some.to_pylist()

    @cached_property
    def evident_decimal(self) -> str | None:
        return self.table_decimal if self.decimal_given else shown_decimal(set(self.some))

    @cached_property
    def decimal(self) -> str:
        if self.is_plain:
            return self.table_decimal
        if self.evident_decimal is not None:
            return self.evident_decimal
        is_dotted = is_text(self.cells) and any("." in text and is_ambiguous(text) for text in self.some)
        if is_dotted and self._has_dotted_thousands(read_measurements(self.cells, {"unit": self.unit})):
            return ","
        return self.table_decimal

    def quantities(self, decimal: str) -> dict[str, Quantity]:
        """Return what the distinct sampled cells measure, leaving out those that measure nothing."""
        parsed = {text: parse_quantity(text, decimal) for text in dict.fromkeys(self.some)}
        return {text: quantity for text, quantity in parsed.items() if quantity is not None}

    @cached_property
    def _measured(self) -> list[Quantity]:
        quantities = self.quantities(self.table_decimal)
        return [quantities[text] for text in self.some if text in quantities]

    @cached_property
    def unit(self) -> str:
        """The unit that most cells have and nearly all can be converted to, or blank."""
        if self.is_plain:
            return ""
        if any(quantity.form == "clock" for quantity in self._measured):
            return "s"
        units = Counter(quantity.unit for quantity in self._measured if quantity.unit)
        if not units:
            return ""
        unit = units.most_common(1)[0][0]
        convertible = sum(count for each, count in units.items() if conversion(each, unit) is not None)
        # Many unlike endings, as in 12A and 7C or 1st and 4th, make codes and not measurements.
        if units.total() - convertible > 0.05 * len(self._measured):
            return ""
        is_sign = conversion(unit, "") is not None
        return unit if is_sign or len(unit) > 1 or convertible > len(self._measured) / 2 else ""

    @cached_property
    def number_rule(self) -> Rule:
        rule: Rule = {"kind": "number", "decimal": self.decimal}
        if self.unit:
            rule["unit"] = self.unit
        if self.unit == "s" and self._counts_minutes():
            rule["clock"] = 60
        if self._count_undetected:
            values = read_measurements(self.cells, rule)
            if (values > 0).any():
                rule["undetected"] = float(values[values > 0].min() / 2)
        return rule

    @cached_property
    def _count_undetected(self) -> int:
        """The number of sampled cells that say, as <LOD does, that a laboratory found too little."""
        return 0 if self.is_plain else sum(bool(re.fullmatch(UNDETECTED, text)) for text in self.some)

    def _counts_minutes(self) -> bool:
        """Return whether 12:30 is minutes and seconds: it stands beside 1:08:57, or beside 45:10."""
        return bool(matches(as_text(self.cells), r"^\d+:\d\d:\d\d$|^(?:2[5-9]|[3-9]\d|\d{3,}):\d\d$").any())

    @cached_property
    def numbers(self) -> np.ndarray:
        if self._plain_numbers is not None:
            return self._plain_numbers
        return read_measurements(self.cells, self.number_rule)

    def may_hold_numbers(self) -> bool:
        """Take a quick look, which spares reading every word of a long column as a number."""
        if self.is_plain:
            return True
        readable = [each for each in self._measured if conversion(each.unit, self.unit) is not None]
        exact = {each.value for each in readable if not each.limit}
        if len(exact) < 3 and any(each.limit for each in readable):
            return False  # These are levels, such as <=50K and >50K.
        return bool(readable) and len(readable) + self._count_undetected >= 0.4 * len(self.some)

    @cached_property
    def strays(self) -> pa.Array:
        """The cells that hold no number, though they are not a spelling of "missing"."""
        return self.cells[:0] if self.is_plain else strays_of(self.cells, self.numbers)

    @cached_property
    def has_leading_zeros(self) -> bool:
        """Whether the cells are codes such as 02139, whose zeros a number would lose."""
        if not is_text(self.cells):
            return False
        numbers = self.numbers[:20]
        if (numbers != np.rint(numbers))[~np.isnan(numbers)].any():
            return False
        if self.is_plain and not may_be_zero_padded(self.cells):
            return False
        is_code = matches(self.cells, r'^(?:=")?0\d+"?$')
        return bool(is_code.any()) and not matches(self.cells, r"\d[.,:]\d|^-\d").any()

    @cached_property
    def real_words(self) -> tuple[str, ...]:
        """The spellings of "missing" that are values here: "-" beside "+", and "NA" beside "EU" and "AS"."""
        text = as_text(self.cells)
        real: list[str] = []
        if equal_to(text, "+").any():
            real += ["-", "--"]
        if equal_to(text, "NA").any():
            others = without(text, MISSING).drop_null().unique()
            is_code = matches(others, "^[A-Z]{2,5}$") & ~matches(
                others, "^(?:YES|NO|TRUE|FALSE|LOW|HIGH|MALE)$"
            )
            if len(others) >= 2 and is_code.mean() >= 0.8:
                real.append("na")
        return tuple(real)

    @cached_property
    def words(self) -> pa.Array:
        """The cells as text, null where missing."""
        return without(as_text(self.cells), tuple(word for word in MISSING if word not in self.real_words))

    @cached_property
    def tally(self) -> pa.StructArray:
        """The distinct words and their counts, in the order in which they first occur."""
        return pc.value_counts(self.words.drop_null())


def spellings_of(words: pa.Array) -> list[str]:
    """Return the distinct words, commonest first."""
    return commonest_first(pc.value_counts(words.drop_null()))


def commonest_first(tally: pa.StructArray) -> list[str]:
    return tally.field("values").take(pc.array_sort_indices(tally.field("counts"), "descending")).to_pylist()


def merged_spellings(spellings: list[str], shortest: int) -> dict[str, str]:
    """Return the first of these spellings that means the same, for each one that is not itself the first."""
    key = key_among(spellings, shortest)
    first: dict[str, str] = {}
    spellings = sorted(spellings, key=lambda spelling: len(spelling) == 1)  # "Yes" is a better name than "Y".
    kept = {spelling: first.setdefault(key(spelling), spelling) for spelling in spellings}
    return {spelling: other for spelling, other in kept.items() if other != spelling}


def _with_blanks_as_null(cells: pa.Array) -> pa.Array:
    return keeping(cells, lengths(cells) > 0)


def _with_missing_as_null(cells: pa.Array) -> pa.Array:
    return without(cells, NO_NUMBER)
