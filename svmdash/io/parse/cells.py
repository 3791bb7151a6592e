"""The text of cells: padding, the spellings of "missing", and spellings that mean the same.

Cells are Arrow arrays, whose string functions run without the interpreter.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

PADDING = " \t\r\n\v\f\0\x1a\xa0\u2007\u2009\u200b\u202f\u3000\ufeff"

FORMULA_START = r"'*\s*[=+\-@＝＋－＠]"
"""Text that a spreadsheet would run. Written files guard it with an apostrophe, which reading removes."""

UNKNOWN = (
    *("", "?", "??", "n/a", "n.a.", "nan", "nat", "null", "(null)", "<na>", "\\n", "(blank)", "no_data"),
    *("#n/a", "#na", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
)
"""Missing in any column, the label included."""
MISSING = (*UNKNOWN, "na", "missing", "no data", ".", "..", "...", "-", "--", "---", "–", "—")
"""Missing in a feature, though a class may be called so."""
NO_NUMBER = (*MISSING, "none", "nil", "unknown", "undefined")
"""Missing among numbers or dates, though a category may be called so."""


def is_text(cells: pa.Array) -> bool:
    return pa.types.is_string(cells.type)


def as_text(cells: pa.Array) -> pa.Array:
    if pa.types.is_boolean(cells.type):
        return pc.if_else(cells, "True", "False")
    return cells.cast(pa.string())


def as_mask(flags: pa.Array) -> np.ndarray:
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    return as_mask(pc.match_substring_regex(cells, pattern))


def trimmed(cells: pa.Array) -> pa.Array:
    return pc.utf8_trim(cells, PADDING)


def lengths(cells: pa.Array) -> np.ndarray:
    """Each cell's size in bytes."""
    return np.diff(_offsets(cells))


def last_bytes(cells: pa.Array) -> np.ndarray:
    """Each cell's last byte, or 0 for a blank one."""
    offsets = _offsets(cells)
    if offsets[0] == offsets[-1]:
        return np.zeros(len(cells), np.uint8)
    return np.frombuffer(cells.buffers()[2], np.uint8).take(offsets[1:] - 1) * (offsets[1:] > offsets[:-1])


def may_be_padded(cells: pa.Array) -> bool:
    """A quick look. Padding and the apostrophe sort low, as does all but ASCII once bytes are signed."""
    first, last = _offsets(cells)[[0, -1]]
    return bool(first < last and np.frombuffer(cells.buffers()[2], np.int8)[first:last].min() <= ord("'"))


def keeping(cells: pa.Array, kept: np.ndarray) -> pa.Array:
    """The same cells, null where not kept; their text is not copied."""
    if cells.null_count:
        kept = kept & as_mask(cells.is_valid())
    bitmap, offsets = pa.py_buffer(np.packbits(kept, bitorder="little")), pa.py_buffer(_offsets(cells))
    return pa.Array.from_buffers(pa.string(), len(cells), [bitmap, offsets, cells.buffers()[2]])


def tidied(cells: pa.Array) -> pa.Array:
    """Trimmed, and without the apostrophe that guards a formula."""
    if not may_be_padded(cells):
        return cells
    cells = trimmed(cells)
    if not pc.any(pc.starts_with(cells, "'")).as_py():
        return cells
    return pc.replace_substring_regex(cells, f"^'({FORMULA_START})", r"\1")


def _offsets(cells: pa.Array) -> np.ndarray:
    if not len(cells):
        return np.zeros(1, np.int32)
    return np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)


def without(cells: pa.Array, spellings: tuple[str, ...]) -> pa.Array:
    """The same cells, null where one has any of these spellings in any case."""
    is_listed = pc.is_in(pc.ascii_lower(cells), pa.array(spellings))
    return keeping(cells, ~as_mask(is_listed)) if is_listed.true_count else cells


def spread(length: int, count: int) -> np.ndarray:
    """Up to `count` positions from all over, as the top of a sorted table is not typical of it."""
    if length <= count:
        return np.arange(length)
    return np.arange(count) * length // count


def sample(cells: pa.Array, count: int = 300) -> pa.Array:
    return cells if len(cells) <= count else cells.take(spread(len(cells), count))


def spelling_keys(cells: pa.Array) -> pa.Array:
    """Equal for spellings that differ only in case, spacing, Unicode form, a final dot or a final .0."""
    keys = trimmed(pc.utf8_lower(pc.utf8_normalize(cells, "NFKC")))
    keys = pc.replace_substring_regex(keys, r"\s+", " ")
    return pc.replace_substring_regex(keys, r"^(-?\d+)[.,]0+$|([^.])\.$", r"\1\2")


def unify_spellings(cells: pa.Array, shortest: int = 0) -> tuple[pa.Array, list[str]]:
    """Give each value its commonest spelling; also returns the spellings replaced.

    Values under `shortest` characters are left alone, for codes in which case matters.
    """
    tally = pc.value_counts(cells.drop_null())
    spellings = tally.field("values").take(pc.array_sort_indices(tally.field("counts"), "descending"))
    keys = pc.if_else(pc.less(pc.utf8_length(spellings), shortest), spellings, spelling_keys(spellings))
    commonest = spellings.take(pc.index_in(keys, keys))
    replaced = spellings.filter(pc.not_equal(spellings, commonest)).to_pylist()
    return (commonest.take(pc.index_in(cells, spellings)) if replaced else cells), replaced
