"""Whole columns of cells. They are Arrow arrays, whose string functions run without the interpreter."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.io.grammar.words import GUARDED_FORMULA, PADDING, spelling_key

_CHUNK_CELLS = 20_000
_LONGEST_SPELLING = 200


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
    """Return each cell's size in bytes."""
    return np.diff(_offsets(cells))


def last_bytes(cells: pa.Array) -> np.ndarray:
    """Return each cell's last byte, or 0 for a blank one."""
    offsets = _offsets(cells)
    if offsets[0] == offsets[-1]:
        return np.zeros(len(cells), np.uint8)
    return np.frombuffer(cells.buffers()[2], np.uint8).take(offsets[1:] - 1) * (offsets[1:] > offsets[:-1])


def may_be_padded(cells: pa.Array) -> bool:
    """Take a quick look. Padding, the apostrophe and all but ASCII sort low as signed bytes."""
    first, last = _offsets(cells)[[0, -1]]
    return bool(first < last and np.frombuffer(cells.buffers()[2], np.int8)[first:last].min() <= ord("'"))


def keeping(cells: pa.Array, kept: np.ndarray) -> pa.Array:
    """Return the same cells, null where not kept; their text is not copied."""
    if cells.null_count:
        kept = kept & as_mask(cells.is_valid())
    bitmap, offsets = pa.py_buffer(np.packbits(kept, bitorder="little")), pa.py_buffer(_offsets(cells))
    return pa.Array.from_buffers(pa.string(), len(cells), [bitmap, offsets, cells.buffers()[2]])


def tidied(cells: pa.Array) -> pa.Array:
    """Return the grammar's `tidy` of every cell."""
    if not may_be_padded(cells):
        return cells
    cells = trimmed(cells)
    if not pc.any(pc.match_substring(cells, "'")).as_py():
        return cells
    return pc.replace_substring_regex(cells, GUARDED_FORMULA, r"\1\2")


def _offsets(cells: pa.Array) -> np.ndarray:
    if not len(cells):
        return np.zeros(1, np.int32)
    return np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)


def without(cells: pa.Array, spellings: tuple[str, ...]) -> pa.Array:
    """Return the same cells, null where one has any of these spellings in any case."""
    is_short = lengths(cells) <= max(len(each.encode()) for each in spellings)
    if not is_short.any():
        return cells
    short = cells if is_short.all() else cells.filter(is_short)  # Lowering long texts would copy them.
    is_listed = np.zeros(len(cells), bool)
    is_listed[is_short] = as_mask(pc.is_in(pc.ascii_lower(short), pa.array(spellings)))
    return keeping(cells, ~is_listed) if is_listed.any() else cells


def spread(length: int, count: int) -> np.ndarray:
    """Return up to `count` positions from all over, as the top of a sorted table is not typical."""
    if length <= count:
        return np.arange(length)
    return np.arange(count) * length // count


def sample(cells: pa.Array, count: int = 300) -> pa.Array:
    return cells if len(cells) <= count else cells.take(spread(len(cells), count))


def texts_of(cells: pa.Array) -> Iterator[str]:
    """Yield the cells as Python strings, without holding all of those at once."""
    for start in range(0, len(cells), _CHUNK_CELLS):
        yield from cells[start : start + _CHUNK_CELLS].to_pylist()


def mapped(cells: pa.Array, read: Callable[[str], Any], result: pa.DataType) -> pa.Array:
    """Return what `read` gives for each cell, calling it once for each distinct one. Null stays null."""
    coded = cells.dictionary_encode()
    values = pa.array(map(read, texts_of(coded.dictionary)), result, size=len(coded.dictionary))
    return values.take(coded.indices)


def spelling_keys(cells: pa.Array) -> pa.Array:
    """Return each cell's `spelling_key`. Long texts are told apart by their beginnings."""
    return mapped(pc.utf8_slice_codeunits(cells, 0, _LONGEST_SPELLING), spelling_key, pa.string())


def text_values(cells: pa.Array) -> pd.api.extensions.ExtensionArray:
    return pd.array(cells.cast(pa.large_string()), dtype="str")
