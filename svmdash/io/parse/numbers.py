"""Whole columns as numbers. Arrow reads the plain cells, and the grammar reads the rest."""

from contextlib import suppress
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data.schema import Rule
from svmdash.io.grammar.quantities import EITHER_MARK, read_number, shown_decimal
from svmdash.io.parse.cells import as_text, keeping, last_bytes, mapped, matches, sample

PLAIN_NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
_MAY_BE_A_QUANTITY = r"^\PL{0,3}\pL{0,3}\PL{0,4}\p{Nd}|^[+\-−]?(?:∞|(?i:inf))"
_CELLS_AS_EVIDENCE = 3000


def reads_either_way(cells: pa.Array) -> np.ndarray:
    """Return which cells are like 1,234, whose mark may be a decimal one or a thousands one."""
    return matches(cells, f"^{EITHER_MARK}$")


def evident_decimal(cells: pa.Array) -> str | None:
    """Return the decimal mark that these cells show, if any of them can be read only one way."""
    telling = cells.filter(matches(cells, r"^.{0,20}[.,]\d") & ~reads_either_way(cells))
    return shown_decimal(sample(telling, _CELLS_AS_EVIDENCE).to_pylist())


def holds_typed_numbers(cells: pa.Array) -> bool:
    return pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type)


def read_numbers(cells: pa.Array, decimal: str = ".") -> np.ndarray:
    """Return each cell's value, or NaN. Of units, only currency and percent signs are passed over."""
    return read_measurements(cells, {"decimal": decimal})


def read_measurements(cells: pa.Array, rule: Rule) -> np.ndarray:
    """Return the grammar's `read_number` of every cell."""
    if holds_typed_numbers(cells):
        return as_floats(cells)
    cells = as_text(cells)
    plain = cells
    if rule.get("decimal") == ",":
        # A point is doubled so that it fails here, and is left to the grammar.
        plain = pc.replace_substring(pc.replace_substring(cells, ".", ".."), ",", ".")
    values = np.require(_floats_where_plain(plain), requirements="W")
    is_unread = np.isnan(values)
    if is_unread.any():
        rest = matches(keeping(cells, is_unread), _MAY_BE_A_QUANTITY) & is_unread
        if rest.any():
            values[rest] = as_floats(
                mapped(cells.filter(rest), partial(read_number, rule=rule), pa.float64())
            )
    return values


def is_whole(values: np.ndarray) -> bool:
    return bool(np.all((values == np.rint(values)) & (np.abs(values) < 2**63)))


def number_text(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def as_floats(cells: pa.Array) -> np.ndarray:
    return cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)


def _floats_where_plain(cells: pa.Array) -> np.ndarray:
    # Passing over what does not end in a digit is far quicker than matching every cell, and usually enough.
    ends = last_bytes(cells)
    likely = keeping(cells, (ends >= ord("0")) & (ends <= ord("9")))
    with suppress(pa.ArrowInvalid):
        as_floats(sample(likely, 100))  # Failing on every cell of a long column is slow, so try a few first.
        return as_floats(likely)
    return as_floats(keeping(cells, matches(cells, f"^{PLAIN_NUMBER}$")))
