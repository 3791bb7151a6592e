"""Bytes of delimited text to rows: the encoding and the separator."""

import re
from collections import Counter

import chardet
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.parse.cells import lengths, matches, spread
from svmdash.io.parse.numbers import read_numbers
from svmdash.io.parse.rows import Rows
from svmdash.io.parse.splitting import WHITESPACE, lines_of, split_plain, split_rows
from svmdash.wording import quoted

SEPARATORS = ",;\t|"
SAVE_AS_TABLE = "Save the table as CSV or as an Excel workbook."
_DOCUMENT = re.compile(rb'\s*(?:(?:\[\s*)?\{\s*"|<(?:\?xml|!doctype|html|table|svg)|%PDF|\{\\rtf)', re.I)
_SPARSE_ROW = re.compile(rb"[+-]?[\d.]+(?: +\d+:[+-]?[\d.]+(?:[eE][+-]?\d+)?){2,} *$", re.M)
_QUOTED_CELL = re.compile(rb'(?<![^\n,;\t| ])"[^"]*(?:""[^"]*)*"')
_QUOTED_LINE = r'^"((?:[^"]|"")*)"(\n)$'
_SAMPLE_LINES, _SAMPLE_LINE_LENGTH = 40, 400


def decode(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text in UTF-8, and the encoding that it was read in."""
    if encoding is None:
        found = chardet.detect(
            content,
            max_bytes=len(content),
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            compat_names=False,
        )
        encoding = found["encoding"]
        if encoding is None:
            what = "a picture" if str(found["mime_type"]).startswith("image/") else "binary data"
            raise InputError(f"The file holds {what} ({found['mime_type']}), not a table. {SAVE_AS_TABLE}")
    try:
        return content.decode(encoding).removeprefix("\ufeff").encode(), encoding
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"The file cannot be read in the encoding {quoted(encoding)}. "
            "Set the encoding to the one that it was saved in, such as utf-8 or cp1252."
        ) from error


def split_text(text: bytes, separator: str | None) -> tuple[Rows, str, list[str]]:
    """The rows, the separator that split them, and notes."""
    if _DOCUMENT.match(text):
        raise InputError(f"The file holds a document (JSON, XML, HTML or PDF), not a table. {SAVE_AS_TABLE}")
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if _SPARSE_ROW.match(text, endpos=limits.MEGABYTE):
        raise InputError(
            f"The file is in LIBSVM's sparse format (index:value), which is not read. {SAVE_AS_TABLE}"
        )
    if declared := re.match(rb'"?sep=([\t -&(-[\]-~])(?<!")"?[,;\t ]*(?=\n)', text, re.I):
        separator, text = separator or declared[1].decode(), text[declared.end() :]
    text += b"\n\n"
    lines = lines_of(text)
    if _is_one_quoted_column(_some_of(lines)):
        unquoted = pc.replace_substring(pc.replace_substring_regex(lines, _QUOTED_LINE, r"\1\2"), '""', '"')
        text = "".join(unquoted.to_pylist()).encode()
        lines = lines_of(text)
    separator = separator or _guess_separator(text, lines)
    rows, notes = split_rows(text, lines, separator)
    return rows, separator, notes


def _some_of(lines: pa.Array) -> pa.Array:
    written = np.flatnonzero(lengths(lines) > 1)
    return pc.utf8_slice_codeunits(lines.take(written[spread(len(written), _SAMPLE_LINES)]), 0, 20_000)


def _is_one_quoted_column(some: pa.Array) -> bool:
    """What Excel saves after it has opened a CSV with the wrong separator."""
    return bool(len(some) and (matches(some, _QUOTED_LINE) & matches(some, f"[{SEPARATORS}]")).all())


def _guess_separator(text: bytes, lines: pa.Array) -> str:
    some = _some_of(lines)
    if (pc.count_substring(some, '"').to_numpy() % 2).any():
        # Cells run on over lines, and only from the top can one tell which lines are inside them.
        top = text[: text.find(b"\n", min(limits.MEGABYTE // 4, len(text) - 1)) + 1]
        some = _some_of(lines_of(_QUOTED_CELL.sub(b"q", top)))
    if not len(some):
        return ","
    # What is quoted says nothing about the separator.
    some = pc.replace_substring_regex(pc.ascii_rtrim(some, "\n"), r'"[^"]*"', "q")
    marks = [mark for mark in SEPARATORS if pc.any(pc.match_substring(some, mark)).as_py()]
    if marks == [","] and _has_only_decimal_commas(some):
        return WHITESPACE
    fits = {mark: _fit(some, mark) for mark in (*marks, WHITESPACE)}
    best = [mark for mark, fit in fits.items() if fit == max(fits.values())]
    if len(best) == 1 or not marks:
        return best[0]
    best = [mark for mark in best if mark != WHITESPACE]
    short = "\n".join(line[:_SAMPLE_LINE_LENGTH] for line in some.to_pylist()).replace("\0", "")
    try:
        dialect = clevercsv.Detector().detect(short, delimiters=best) if len(best) > 1 else None
    except clevercsv.Error:
        dialect = None
    return dialect.delimiter if dialect and dialect.delimiter in best else best[0]


def _has_only_decimal_commas(lines: pa.Array) -> bool:
    """Whether spaces give even rows in which every comma is inside a number."""
    words = split_plain(lines, WHITESPACE).flatten()
    with_commas = words.filter(pc.match_substring(words, ","))
    return bool(matches(with_commas, r"^[+-]?\d+,\d+(?:[eE][+-]?\d+)?$").all()) and _fit(lines, WHITESPACE)[0]


def _fit(lines: pa.Array, separator: str) -> tuple[bool, float]:
    """Whether a separator gives even rows, then how clean the cells are that it gives."""
    records = split_plain(pc.ascii_trim(lines, " "), separator)
    widths = Counter(width for width in pc.list_value_length(records).to_pylist() if width > 1)
    if not widths:
        return False, -1.0
    evenness = max(widths.values()) / len(lines)
    cells = pc.ascii_trim_whitespace(pc.list_slice(records, 0, 50).flatten())
    is_number = ~np.isnan(read_numbers(cells))
    unsplit = ~is_number & matches(cells, r"[;\t|,]")
    merit = evenness + is_number.mean() / 2 - unsplit.mean() / 2 - (separator == WHITESPACE) / 4
    return evenness > 0.5, round(merit, 1)
