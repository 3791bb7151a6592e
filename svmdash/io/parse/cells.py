"""Whole columns of cells. They are Arrow arrays, whose string functions run without the interpreter."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.io.grammar.words import GUARDED_FORMULA, PADDING, spelling_key

_CHUNK_CELLS = 20_000
_CHUNK_BYTES = 2**18
_LONGEST_SPELLING = 200
_MAY_DIFFER_FROM_ITS_KEY = r"[^a-z\d.+-]|\.0*$"


def is_text(cells: pa.Array) -> bool:
    return pa.types.is_string(cells.type)


def as_text(cells: pa.Array) -> pa.Array:
    if pa.types.is_boolean(cells.type):
        return pc.if_else(cells, "True", "False")
    return cells.cast(pa.string())


def as_mask(flags: pa.Array) -> np.ndarray:
    if flags.null_count:
        flags = flags.fill_null(False)
    return flags.to_numpy(zero_copy_only=False)


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    if not len(cells):
        return np.zeros(0, bool)  # Arrow compiles the pattern on every call, which is slower than matching.
    return as_mask(pc.match_substring_regex(cells, pattern))


def trimmed(cells: pa.Array) -> pa.Array:
    return pc.utf8_trim(cells, PADDING)


def lengths(cells: pa.Array) -> np.ndarray:
    """Return each cell's size in bytes."""
    offsets = _offsets(cells)
    return offsets[1:] - offsets[:-1]


def shortened(cells: pa.Array, characters: int) -> pa.Array:
    """Return the beginning of each cell."""
    if lengths(cells).max(initial=0) <= characters:
        return cells
    return pc.utf8_slice_codeunits(cells, 0, characters)


def all_bytes(cells: pa.Array) -> np.ndarray:
    """Return the bytes of the cells, one after another. Nothing is copied."""
    offsets = _offsets(cells)
    if offsets[0] == offsets[-1]:
        return np.zeros(0, np.uint8)
    return np.frombuffer(cells.buffers()[2], np.uint8)[offsets[0] : offsets[-1]]


def holds_any(cells: pa.Array, marks: str) -> bool:
    """Return whether one of these ASCII characters occurs in any cell."""
    text = all_bytes(cells)
    blocks = (text[start : start + _CHUNK_BYTES] for start in range(0, len(text), _CHUNK_BYTES))
    return any(ord(mark) in block for block in blocks for mark in marks)


def equal_to(cells: pa.Array, text: str) -> np.ndarray:
    """Return which cells are this text. A look at the bytes rules out a column of numbers sooner."""
    if text and text[0].isascii() and not holds_any(cells, text[0]):
        return np.zeros(len(cells), bool)
    return as_mask(pc.equal(cells, text))


def may_be_zero_padded(cells: pa.Array) -> bool:
    """Take a quick look for a cell that starts as 007 does."""
    text = all_bytes(cells)
    offsets = _offsets(cells)
    places = np.flatnonzero(_first_bytes(cells) == ord("0"))
    starts = offsets[places]
    seconds = starts[offsets[places + 1] - starts > 1] + 1
    return bool((text[seconds - offsets[0]] >= ord("0")).any())


def _first_bytes(cells: pa.Array) -> np.ndarray:
    """Return each cell's first byte. That of a blank cell is arbitrary."""
    offsets = _offsets(cells)
    if offsets[0] == offsets[-1]:
        return np.zeros(len(cells), np.uint8)
    return np.frombuffer(cells.buffers()[2], np.uint8).take(offsets[:-1], mode="clip")


def last_bytes(cells: pa.Array) -> np.ndarray:
    """Return each cell's last byte, or 0 for a blank one."""
    offsets = _offsets(cells)
    if offsets[0] == offsets[-1]:
        return np.zeros(len(cells), np.uint8)
    return np.frombuffer(cells.buffers()[2], np.uint8).take(offsets[1:] - 1) * (offsets[1:] > offsets[:-1])


def may_be_padded(cells: pa.Array) -> bool:
    """Take a quick look. Padding, the apostrophe and all but ASCII sort low as signed bytes."""
    return bool(all_bytes(cells).view(np.int8).min(initial=127) <= ord("'"))


def keeping(cells: pa.Array, kept: np.ndarray) -> pa.Array:
    """Return the same cells, null where not kept; their text is not copied."""
    if kept.all():
        return cells
    if cells.null_count:
        kept = kept & as_mask(cells.is_valid())
    bitmap, offsets = pa.py_buffer(np.packbits(kept, bitorder="little")), pa.py_buffer(_offsets(cells))
    return pa.Array.from_buffers(pa.string(), len(cells), [bitmap, offsets, cells.buffers()[2]])


def tidied(cells: pa.Array) -> pa.Array:
    """Return the grammar's `tidy` of every cell."""
    if not may_be_padded(cells):
        return cells
    ends = np.minimum(_first_bytes(cells).view(np.int8), last_bytes(cells).view(np.int8))
    if ((ends <= ord(" ")) & (lengths(cells) > 0)).any():
        cells = trimmed(cells)
    if not holds_any(cells, "'"):
        return cells
    return pc.replace_substring_regex(cells, GUARDED_FORMULA, r"\1\2")


def _offsets(cells: pa.Array) -> np.ndarray:
    if not len(cells):
        return np.zeros(1, np.int32)
    return np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)


def without(cells: pa.Array, spellings: tuple[str, ...]) -> pa.Array:
    """Return the same cells, null where one has any of these spellings in any case."""
    longest, is_ending = _outline_of(spellings)
    # Lowering every cell would be slow, and would copy long texts.
    is_listed = is_ending.take(last_bytes(cells)) & (lengths(cells) <= longest)
    if not is_listed.any():
        return cells
    lowered = pc.ascii_lower(cells.filter(is_listed))
    is_listed[is_listed] = as_mask(pc.is_in(lowered, pa.array(spellings, pa.string())))
    return keeping(cells, ~is_listed)


@lru_cache
def _outline_of(spellings: tuple[str, ...]) -> tuple[int, np.ndarray]:
    """Return the size of the longest spelling, and for each byte whether one ends in it, in any case."""
    encoded = [each.encode() or b"\0" for each in spellings]
    is_ending = np.zeros(256, bool)
    is_ending[[form[-1] for each in encoded for form in (each, each.upper())]] = True
    return max(map(len, encoded)), is_ending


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
    cells = shortened(cells, _LONGEST_SPELLING)
    may_differ = matches(cells, _MAY_DIFFER_FROM_ITS_KEY)
    keys = mapped(cells.filter(may_differ), spelling_key, pa.string())
    return pc.replace_with_mask(cells, pa.array(may_differ), keys)


def text_values(cells: pa.Array) -> pd.api.extensions.ExtensionArray:
    return pd.array(cells.cast(pa.large_string()), dtype="str")
