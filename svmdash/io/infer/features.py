"""The rule and the values of one feature, with a note on each reading that was not plain."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data.schema import Kind, Rule, SpecialReading, Topic
from svmdash.io.grammar.dates import date_parts, shown_dayfirst
from svmdash.io.grammar.quantities import is_ambiguous, read_number
from svmdash.io.grammar.words import SHORTEST_CASELESS_WORD
from svmdash.io.infer.columns import Column, commonest_first, merged_spellings, spellings_of
from svmdash.io.parse.cells import as_text, is_text, keeping, mapped, text_values, texts_of, without
from svmdash.io.parse.numbers import number_text
from svmdash.io.values import Values, finished_numbers, read_values
from svmdash.wording import listed, quoted, tr, trn

_USUAL_CODES = (
    99,
    999,
    9999,
    99_999,
    999_999,
    9_999_999,
    999.9,
    9999.9,
    998,
    9998,
    888,
    8888,
    88_888,
    777,
    7777,
)
MISSING_CODES = frozenset(
    {sign * code for sign in (1, -1) for code in _USUAL_CODES} | {-99.9, -99.99, -999.99, -999.25, -32_768}
)
MAX_LISTED_CATEGORIES = 500
"""A rule lists this many. A model gives all but the commonest 50 one feature, so the rest need no match."""
_YEARS_AHEAD = 10


@dataclass(frozen=True)
class Choices:
    """What the user or the file's format has settled about one column. None leaves it to a guess."""

    missing: list[Any] | None = None
    dayfirst: bool | None = None
    last_year: int | None = None
    merge_spellings: bool = True
    is_declared: bool = False


@dataclass
class Feature:
    name: str
    rule: Rule
    values: Values | None = None
    """None for dates that read either way round."""
    notes: list[str] = field(default_factory=list)
    special: list[SpecialReading] = field(default_factory=list)

    def mention(self, topic: Topic, note: str, alternative: str, **overrule: Any) -> None:
        self.special.append(SpecialReading(self.name, topic, note, alternative, overrule))


def read_feature(column: Column, kind: Kind, choices: Choices) -> Feature:
    if kind == Kind.NUMBER:
        return _read_number(column, choices)
    if kind == Kind.CATEGORY:
        return _read_category(column, choices)
    feature = Feature(column.name, {"kind": kind.value})
    if choices.missing:
        feature.rule["missing"] = choices.missing
    if kind == Kind.TEXT or not is_text(column.cells) or _settle_dates(feature, column, choices):
        feature.values, feature.notes = read_values(column.name, column.cells, feature.rule)
    return feature


def _read_number(column: Column, choices: Choices) -> Feature:
    feature = Feature(column.name, column.number_rule.copy())
    rule = feature.rule
    if choices.missing is not None:
        rule["missing"] = [read_number(str(code), rule) for code in choices.missing]
        rule["missing"] = [code for code in rule["missing"] if np.isfinite(code)]
    elif not choices.is_declared and (codes := far_off_codes(column.numbers)):
        rule["missing"] = codes
        note = trn(
            "In {column}, read {codes} as missing in {count:,} row, as it lies far from the other values.",
            "In {column}, read {codes} as missing in {count:,} rows, as it lies far from the other values.",
            np.isin(column.numbers, codes).sum(),
            column=quoted(column.name),
            codes=listed([number_text(code) for code in codes]),
        )
        feature.mention("missing", note, tr("Keep it as a value"), missing={column.name: []})
    values, feature.notes = finished_numbers(column.name, column.numbers, column.strays, rule)
    feature.values = values
    if "undetected" in rule:
        note = tr(
            "In {column}, read the results below the limit of detection as {value}, half the smallest "
            "number.",
            column=quoted(column.name),
            value=number_text(rule["undetected"]),
        )
        feature.mention("limit", note, tr("Read as categories"), kinds={column.name: "category"})
    rule["largest"] = float(max(np.fmax.reduce(values, initial=0), -np.fmin.reduce(values, initial=0)))
    if not column.is_plain:
        rule["marks"] = "".join(mark for mark in ".," if any(mark in text for text in column.some))
        _mention_forms(feature, column)
    return feature


def far_off_codes(values: np.ndarray) -> list[float]:
    """Return the codes such as −999 that lie at an end of the values, far from all the ordinary ones."""
    lowest = float(np.fmin.reduce(values))
    ends = {lowest, float(np.fmax.reduce(values))}
    # Any large negative number is a code if it recurs, and the other values keep well away from it.
    recurs = lowest <= -99 and lowest.is_integer() and np.count_nonzero(values == lowest) >= 3
    if not recurs and MISSING_CODES.isdisjoint(ends):
        return []
    codes = sorted({*values[np.isin(values, list(MISSING_CODES))].tolist(), *([lowest] if recurs else [])})
    present = values[np.isfinite(values)]
    ordinary = present[~np.isin(present, codes)]
    if len(ordinary) < max(5, len(present) / 2) or ordinary.min() == ordinary.max():
        return []
    low, high = ordinary.min(), ordinary.max()
    # A negative code among values that are never negative needs no great distance.
    return [
        code for code in codes if max(low - code, code - high) > 5 * (high - low) or code < -99 < 0 <= low
    ]


def _mention_forms(feature: Feature, column: Column) -> None:
    """Give one example of each way of writing a number that the column uses."""
    examples: dict[Topic, str] = {}
    for text, quantity in column.quantities(column.decimal).items():
        if quantity.limit:
            examples.setdefault("limit", text)
        elif quantity.form == "clock":
            examples.setdefault("clock", text)
        elif quantity.unit or quantity.form == "multiplied":
            examples.setdefault("unit", text)
        if column.evident_decimal is None and is_ambiguous(text) and ("," in text or column.decimal == ","):
            examples.setdefault("decimal", text)
    for topic, text in examples.items():
        value = read_number(text, feature.rule)
        if np.isnan(value):
            continue
        shown = {"column": quoted(column.name), "cell": quoted(text), "value": f"{value:.12g}"}
        if topic == "decimal":
            note = tr("In {column}, read {cell} as {value}; if that is wrong, set the decimal mark.", **shown)
            other = "." if column.decimal == "," else ","
            feature.mention(
                topic, note, tr("Use {mark} as the decimal mark", mark=quoted(other)), decimal=other
            )
            continue
        if topic == "clock":
            note = tr("In {column}, read times as seconds: {cell} is {value}.", **shown)
        elif topic == "limit":
            note = tr("In {column}, read limits as numbers: {cell} is {value}.", **shown)
        else:
            note = tr("In {column}, read the cells as numbers: {cell} is {value}.", **shown)
        feature.mention(topic, note, tr("Read as categories"), kinds={column.name: "category"})


def _read_category(column: Column, choices: Choices) -> Feature:
    feature = Feature(column.name, {"kind": "category"})
    name = quoted(column.name)
    words = without(as_text(column.cells), ("", "?")) if choices.is_declared else column.words
    if choices.missing:
        feature.rule["missing"] = [str(code) for code in choices.missing]
        is_code = pc.is_in(words, pa.array(feature.rule["missing"]))
        words = keeping(words, ~is_code.to_numpy(zero_copy_only=False))
    spellings = commonest_first(column.tally) if words is column.words else spellings_of(words)
    if "NA" in spellings and not choices.is_declared:
        note = tr("In {column}, read “NA” as a category, like the other short codes.", column=name)
        feature.mention("missing", note, tr("Read “NA” as missing"), missing={column.name: ["NA"]})
    merged = {}
    if choices.merge_spellings and not choices.is_declared:
        merged = merged_spellings(spellings, SHORTEST_CASELESS_WORD)
    if merged:
        words = mapped(words, lambda word: merged.get(word, word), pa.string())
        spellings = spellings_of(words)
        note = tr(
            "In {column}, merged {spellings} with another spelling of the same value.",
            column=name,
            spellings=listed(list(merged)),
        )
        feature.mention("spellings", note, tr("Keep spellings apart"), merge_spellings=False)
    feature.rule["categories"] = spellings[:MAX_LISTED_CATEGORIES]
    feature.values = text_values(words)
    return feature


def _settle_dates(feature: Feature, column: Column, choices: Choices) -> bool:
    """Complete the rule of written dates. Return False if nothing shows whether the day comes first."""
    parts = [found[:3] for text in column.some if (found := date_parts(text))]
    if any(first.isdigit() and int(first) <= 31 and second.isdigit() for first, second, _ in parts):
        dayfirst = choices.dayfirst
        if dayfirst is None:
            dayfirst = shown_dayfirst(
                texts_of(pc.utf8_slice_codeunits(column.words, 0, 7).drop_null().unique())
            )
        if dayfirst is None:
            note = tr(
                "Left out {column}: its dates read either way round. Say whether the day comes first.",
                column=quoted(column.name),
            )
            feature.mention("day_order", note, tr("The day comes first"), dayfirst=True)
            feature.mention("day_order", note, tr("The month comes first"), dayfirst=False)
            return False
        feature.rule["dayfirst"] = dayfirst
    short = [
        (first, third)
        for first, _, third in parts
        if len(third) < 4 and not (len(first) == 4 and first.isdigit())
    ]
    if choices.last_year is not None:
        feature.rule["last_year"] = choices.last_year
    elif short:
        years = {int(first) if first.isdigit() and int(first) > 31 else int(third) for first, third in short}
        latest = feature.rule["last_year"] = _latest_short_year(years)
        full_years = [latest - (latest - year) % 100 for year in years]
        first_year = min(full_years)
        last_year = max(full_years)
        note = tr(
            "In {column}, read the two-digit years as {first} to {last}.",
            column=quoted(column.name),
            first=first_year,
            last=last_year,
        )
        other = 2099 if first_year < 2000 else 1999
        alternative = tr("Read them all as {first} to {last}", first=other - 99, last=other)
        feature.mention("short_year", note, alternative, last_year=other)
    return True


def _latest_short_year(years: set[int]) -> int:
    """Return where to cut the century: now or a little later, as far as can be from the years that occur."""
    cuts = range(date.today().year, date.today().year + _YEARS_AHEAD + 1)

    def room(cut: int) -> tuple[int, int]:
        before = min((cut - year) % 100 for year in years)
        after = min((year - cut - 1) % 100 for year in years)
        return before + after, min(before, after)

    return max(cuts, key=room)
