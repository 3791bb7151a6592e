"""Numbers as people write them: decimal commas, thousands marks, currency and percent signs."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.io.parse.cells import as_text, is_text, keeping, last_bytes, matches, sample

PLAIN_NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
_CASTABLE = rf"^(?:{PLAIN_NUMBER}|[+-]?(?i:inf|infinity))$"
_CURRENCY = r"(?:(?:US|R|A|C)?\p{Sc}|USD|EUR|GBP|CHF)"
_DRESSING = rf"^([(+\-−–]?){_CURRENCY} ?| ?%$| ?{_CURRENCY}$"
_WITH_UNIT = (
    # A letter with no space before it is more often part of a code, such as 12A.
    r"^[+\-−]?\d[\d.,]*(?P<unit>[ \xa0][\pL°][\pL°/²³]{0,7}\.?|[kmµ]?g|[kcm]?m|m[ls]|lbs?|°[CF]?)$"
)
_EITHER_MARK = r"^\D*[1-9]\d{0,2}[.,]\d{3}\D*$"
_ONLY_DECIMAL = {
    ".": r"^[^\pL\d.,]*(?:\d[\d,]*)?\.\d+(?:[eE][+-]?\d+)?[^\pL\d.,]*$|^\d{1,3}(?:,\d{3}){2,}$",
    ",": r"^[^\pL\d.,]*(?:\d[\d. \xa0\x{202f}]*)?,\d+(?:[eE][+-]?\d+)?[^\pL\d.,]*$",
}


def reads_either_way(cells: pa.Array) -> np.ndarray:
    """Cells such as 1,234, whose mark may be a decimal one or a thousands one."""
    return matches(cells, _EITHER_MARK)


def evident_decimal(cells: pa.Array) -> str | None:
    """The decimal mark that these cells show, if any of them can be read only one way."""
    telling = ~reads_either_way(cells)
    points, commas = (np.count_nonzero(telling & matches(cells, _ONLY_DECIMAL[mark])) for mark in ".,")
    if points == commas:
        return None
    return "." if points > commas else ","


def read_numbers(cells: pa.Array, decimal: str = ".") -> np.ndarray:
    """Each cell's value, or NaN where it holds no number. `decimal` settles only cells such as 1,234."""
    if pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type):
        return _cast(cells)
    if not is_text(cells):
        cells = as_text(cells)
    plain = cells
    if decimal == ",":
        # A point is doubled so that it fails here, and is looked at with the dressed numbers below.
        plain = pc.replace_substring(pc.replace_substring(cells, ".", ".."), ",", ".")
    values = _cast_where_plain(plain)
    rest = np.flatnonzero(np.isnan(values))
    rest = rest[matches(cells.take(rest), r"^\P{No}*[\p{Nd}∞]\P{No}*$|(?i)^[+\-−]?inf(?:inity)?$")]
    if len(rest):
        values[rest] = _cast_matching(_undressed(cells.take(rest), decimal))
    return values


def shared_unit(cells: pa.Array) -> str:
    """The unit, with any space before it, that nearly all of these cells end in; blank if there is none."""
    if not matches(cells, r"^.?\d.*\D$").any():
        return ""  # The full pattern takes milliseconds to compile, for every column.
    units = pc.struct_field(pc.extract_regex(cells, _WITH_UNIT), "unit").drop_null()
    # With two units, such as kg and lb, the bare numbers could not be compared.
    return units[0].as_py() if len(units) > 0.8 * len(cells) and len(units.unique()) == 1 else ""


def without_unit(cells: pa.Array, unit: str) -> pa.Array:
    return pc.replace_substring_regex(as_text(cells), rf" ?\Q{unit.strip(' ')}\E$", "") if unit else cells


def is_whole(values: np.ndarray) -> bool:
    return bool(np.all((values == np.rint(values)) & (np.abs(values) < 2**63)))


def number_text(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def _cast(cells: pa.Array) -> np.ndarray:
    return cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)


def _cast_where_plain(cells: pa.Array) -> np.ndarray:
    # Passing over what does not end in a digit is far quicker than matching every cell, and usually enough.
    ends = last_bytes(cells)
    likely = keeping(cells, (ends >= ord("0")) & (ends <= ord("9")))
    with suppress(pa.ArrowInvalid):
        _cast(sample(likely, 100))  # Failing on every cell of a long column is slow, so try a few first.
        return np.require(_cast(likely), requirements="W")
    return _cast_matching(cells)


def _cast_matching(cells: pa.Array) -> np.ndarray:
    return np.require(_cast(keeping(cells, matches(cells, _CASTABLE))), requirements="W")


def _undressed(cells: pa.Array, decimal: str) -> pa.Array:
    cells = pc.utf8_normalize(cells, "NFKC")  # Full-width digits, and every kind of space.
    cells = pc.replace_substring_regex(cells, '^="(.*)"$', r"\1")  # How exports keep leading zeros in Excel.
    cells = pc.replace_substring_regex(cells, _DRESSING, r"\1")
    cells = pc.replace_substring_regex(cells, r"^\((.+)\)$|^[−–](.+)$|^([\d.,]+)-$", r"-\1\2\3")
    cells = pc.replace_substring(cells, "∞", "inf")
    plain = pc.replace_substring(cells, ",", ".")
    # The table's own mark comes last, so that it wins where both fit.
    for mark in (".", ",") if decimal == "," else (",", "."):
        thousands = "[ '’,]" if mark == "." else "[ '’.]"
        grouped = rf"^[+-]?[1-9]\d{{0,2}}(?:(?:{thousands}\d\d)*{thousands}\d{{3}})*(?:[{mark}]\d+)?$"
        digits = pc.replace_substring(pc.replace_substring_regex(cells, thousands, ""), ",", ".")
        plain = pc.if_else(pc.match_substring_regex(cells, grouped), digits, plain)
    return plain
