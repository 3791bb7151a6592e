"""Whole columns as dates. Arrow reads ISO dates, and the grammar reads the rest."""

from contextlib import suppress
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data.schema import Rule
from svmdash.io.grammar.dates import DATE_PATTERN, MICROSECONDS_A_DAY, read_date
from svmdash.io.grammar.rules import cell_reader
from svmdash.io.parse.cells import as_text, keeping, mapped, matches, sample
from svmdash.io.parse.numbers import as_floats, holds_typed_numbers


def looks_like_date(cells: pa.Array) -> np.ndarray:
    may_be_date = matches(cells, r"[-/. 月]\d")  # This is far quicker to compile than the whole pattern.
    if not may_be_date.any():
        return may_be_date
    # Three short numbers with dots or spaces between are more often a version or a code.
    is_code = matches(cells, r"^\d\d?[-/.]\d\d?[-/.]\d$|^\d\.\d\d?\.\d\d$|^[\d ]+$")
    return matches(cells, DATE_PATTERN) & ~is_code


def read_dates(cells: pa.Array, rule: Rule) -> np.ndarray:
    """Return each cell's day since 1970, or NaN. A number is taken to be such a day already."""
    if holds_typed_numbers(cells):
        return as_floats(cells)
    with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
        _iso_days(sample(cells))
        return _iso_days(cells)
    cells = as_text(cells)
    read = cell_reader(rule)
    # Moments seldom repeat, but their days and their times do, so the two are read apart.
    halves = pc.extract_regex(cells, r"^(?P<day>.*?\d) (?P<time>\d\d?:\d\d.*)$")
    days = as_floats(mapped(pc.struct_field(halves, "day"), partial(read_date, rule=rule), pa.float64()))
    times = mapped(pc.struct_field(halves, "time"), lambda time: read(f"1970-01-01 {time}"), pa.float64())
    microseconds = days * MICROSECONDS_A_DAY + np.rint(as_floats(times) * MICROSECONDS_A_DAY)
    whole = as_floats(mapped(keeping(cells, np.isnan(microseconds)), read, pa.float64()))
    return np.where(np.isnan(microseconds), whole, microseconds / MICROSECONDS_A_DAY)


def _iso_days(cells: pa.Array) -> np.ndarray:
    microseconds = cells.cast(pa.timestamp("us"), safe=False).cast(pa.int64())
    return as_floats(microseconds) / MICROSECONDS_A_DAY
