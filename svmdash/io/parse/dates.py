"""Dates, with or without a time, as days since 1970."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.io.parse.cells import as_text, matches, sample
from svmdash.io.parse.numbers import read_numbers

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*"
_DATE = (
    r"(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?P<first>\d{{4}}|\d\d?|{_MONTH})(?:st|nd|rd|th)?(?:[-/. 年]|\. )"
    rf"(?P<second>\d\d?|{_MONTH})(?:st|nd|rd|th)?(?:[-/. 月]|[.,] )(?P<third>\d{{4}}|\d\d?)日?"
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<seconds>\d\d(?:[.,]\d+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:Z|UTC|GMT)?(?:(?P<sign>[+-])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)?)?$"
)
_MICROSECONDS_A_DAY = 86_400e6
_FIRST_SHORT_YEAR = 1969


def looks_like_date(cells: pa.Array) -> np.ndarray:
    # Three short numbers with dots or spaces between are more often a version or a code.
    return matches(cells, _DATE) & ~matches(cells, r"^\d\d?[-/.]\d\d?[-/.]\d$|^\d\.\d\d?\.\d\d$|^[\d ]+$")


def read_dates(cells: pa.Array, dayfirst: bool) -> np.ndarray:
    """Each cell's day, or NaN where it holds no date. `dayfirst` settles only dates such as 01/02/2024."""
    with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
        if not pa.types.is_integer(cells.type):
            _iso_days(sample(cells))
            return _iso_days(cells)
    coded = as_text(cells).fill_null("").dictionary_encode()
    return _written_days(coded.dictionary, dayfirst)[coded.indices.to_numpy()]


def evident_dayfirst(cells: pa.Array) -> bool | None:
    """Whether the day comes first; None where the cells fit both orders, or some fit only each."""
    if pa.types.is_timestamp(cells.type):
        return None
    distinct = as_text(cells).unique()
    day_first = matches(distinct, r"^(?:1[3-9]|2\d|3[01])\D+\d\d?\D").any()
    month_first = matches(distinct, r"^\d\d?\D+(?:1[3-9]|2\d|3[01])[-/. ]").any()
    return None if day_first == month_first else bool(day_first)


def needs_order(cells: pa.Array) -> bool:
    return bool(matches(as_text(sample(cells.drop_null())), r"^\d\d?[-/. ]+\d\d?[-/. ]").any())


def _iso_days(cells: pa.Array) -> np.ndarray:
    microseconds = cells.cast(pa.timestamp("us"), safe=False).cast(pa.int64())
    return read_numbers(microseconds) / _MICROSECONDS_A_DAY


def _written_days(cells: pa.Array, dayfirst: bool) -> np.ndarray:
    parts = pc.extract_regex(pc.ascii_lower(cells), _DATE)

    def text(name: str) -> pa.Array:
        return pc.struct_field(parts, name)

    def number(name: str) -> np.ndarray:
        written = text(name)
        return np.nan_to_num(read_numbers(pc.if_else(pc.equal(written, ""), "0", written)))

    def month_named(name: str) -> np.ndarray:
        return read_numbers(pc.index_in(pc.utf8_slice_codeunits(text(name), 0, 3), pa.array(_MONTHS))) + 1

    first, second, third = number("first"), number("second"), number("third")
    named_first, named_second = month_named("first"), month_named("second")
    year_first = first > 31
    month_second = year_first | (named_second > 0) | (dayfirst & np.isnan(named_first))
    year = np.where(year_first, first, third)
    dates = {
        "year": np.where(year < 100, _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100, year),
        "month": np.where(month_second, np.fmax(named_second, second), np.fmax(named_first, first)),
        "day": np.where(year_first, third, np.where(month_second, first, second)),
    }
    days = _iso_days(pa.array(pd.to_datetime(pd.DataFrame(dates).astype(int), errors="coerce")))

    hour = np.where(matches(text("half"), "m"), number("hour") % 12, number("hour"))
    hour += 12 * matches(text("half"), "pm")
    zone = (60 * number("zone_hours") + number("zone_minutes")) * np.where(matches(text("sign"), "-"), -1, 1)
    seconds = 60 * (60 * hour + number("minute") - zone) + number("seconds")
    return (days * _MICROSECONDS_A_DAY + seconds * 1e6) / _MICROSECONDS_A_DAY
