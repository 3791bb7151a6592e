"""Whole columns as numbers. Arrow reads the plain cells, and the grammar reads the rest."""

import re
from collections import Counter
from contextlib import suppress
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data.schema import Rule
from svmdash.io.grammar.quantities import EITHER_MARK, UNDETECTED, read_number, shown_decimal
from svmdash.io.parse.cells import (
    all_bytes,
    as_mask,
    as_text,
    is_text,
    keeping,
    last_bytes,
    lengths,
    mapped,
    matches,
    sample,
)

PLAIN_NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
_MAY_BE_A_QUANTITY = r"^.{0,9}[\p{Nd}∞]|^.?[Ii][Nn][Ff]"
_DIGITS = {
    ".": r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?",
    ",": r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?",
}
_FEW_CELLS = 100
_MANY_CELLS = 5000
_EXACT_DIGITS = 15
_TO_FLOATS = pc.CastOptions.unsafe(pa.float64())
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
    plain = with_decimal_points(cells) if rule.get("decimal") == "," else cells
    values = np.require(_floats_where_plain(plain), requirements="W")
    is_unread = np.isnan(values)
    if is_unread.sum() > _MANY_CELLS:
        values[is_unread] = _floats_in_the_usual_form(cells.filter(is_unread), rule)
        is_unread = np.isnan(values)
    if is_unread.sum() > _FEW_CELLS:
        pattern = f"{_MAY_BE_A_QUANTITY}|{UNDETECTED}" if "undetected" in rule else _MAY_BE_A_QUANTITY
        is_unread &= matches(keeping(cells, is_unread), pattern)
    if is_unread.any():
        rest = mapped(cells.filter(is_unread), partial(read_number, rule=rule), pa.float64())
        values[is_unread] = as_floats(rest)
    return values


def with_decimal_points(cells: pa.Array) -> pa.Array:
    """Return the cells with points for their commas. Their own points become commas, which Arrow refuses."""
    _, offsets, text = cells.buffers()
    if not len(cells) or text is None:
        return cells
    ends = np.frombuffer(offsets, np.int32, len(cells) + 1, 4 * cells.offset)
    swapped = text[int(ends[0]) : int(ends[-1])].to_pybytes().translate(bytes.maketrans(b".,", b",."))
    buffers = [None, pa.py_buffer(ends - ends[0]), pa.py_buffer(swapped)]
    changed = pa.Array.from_buffers(pa.string(), len(cells), buffers)
    return keeping(changed, as_mask(cells.is_valid())) if cells.null_count else changed


def is_whole(values: np.ndarray) -> bool:
    return bool((values == np.rint(values)).all() and (np.abs(values) < 2**63).all())


def number_text(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def as_floats(cells: pa.Array) -> np.ndarray:
    if len(cells) > _MANY_CELLS and _holds_only_digits(cells):
        cells = cells.cast(pa.int64())  # Arrow reads integers twice as fast.
    return pc.call_function("cast", [cells], _TO_FLOATS).to_numpy(zero_copy_only=False)


def _holds_only_digits(cells: pa.Array) -> bool:
    if not is_text(cells):
        return False
    text = all_bytes(cells)
    if not len(text) or text.min() < ord("0") or text.max() > ord("9"):
        return False
    return bool(lengths(cells).max() <= _EXACT_DIGITS)


def _floats_in_the_usual_form(cells: pa.Array, rule: Rule) -> np.ndarray:
    """Read the cells of the commonest form, such as $1,200, if that leaves their digits' value alone."""
    texts = sample(cells, 50).drop_null().to_pylist()
    forms = Counter(found.groups() for text in texts if (found := re.fullmatch(r"(\D*)\d[\d.,]*(\D*)", text)))
    before, after = forms.most_common(1)[0][0] if forms else ("", "")
    if not forms or read_number(f"{before}7{after}", rule) != 7 or "\\" in before + after:
        return np.full(len(cells), np.nan)
    decimal = rule.get("decimal", ".")
    usual = keeping(cells, matches(cells, rf"^\Q{before}\E{_DIGITS[decimal]}\Q{after}\E$"))
    digits = pc.utf8_slice_codeunits(usual, len(before), -len(after) if after else None)
    digits = pc.replace_substring(digits, "," if decimal == "." else ".", "")
    return as_floats(pc.replace_substring(digits, ",", "."))


def _floats_where_plain(cells: pa.Array) -> np.ndarray:
    # Passing over what does not end in a digit is far quicker than matching every cell, and usually enough.
    ends = last_bytes(cells)
    likely = keeping(cells, (ends >= ord("0")) & (ends <= ord("9")))
    with suppress(pa.ArrowInvalid):
        if len(cells) > 2 * _FEW_CELLS:
            as_floats(sample(likely, _FEW_CELLS))  # Failing on every cell of a long column is slow.
        return as_floats(likely)
    return as_floats(keeping(cells, matches(cells, f"^{PLAIN_NUMBER}$")))
