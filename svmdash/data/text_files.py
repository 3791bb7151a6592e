"""Bytes of delimited text to rows: the encoding, the separator and quoting."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import chardet
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data import limits
from svmdash.data.cells import matches, spread
from svmdash.data.numbers import read_numbers
from svmdash.data.rows import Rows, gather
from svmdash.data.wording import counted, quoted
from svmdash.errors import InputError

WHITESPACE = " "
"""As a separator: any run of spaces and tabs."""
SEPARATORS = ",;\t|"
SAVE_AS_TABLE = "Save the table as CSV or as an Excel workbook."
_MOST_LINES = 4 * limits.MOST_ROWS
_SAMPLE_LINES, _SAMPLE_LINE_LENGTH = 40, 400

csv.field_size_limit(max(csv.field_size_limit(), limits.MOST_BYTES))


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    if encoding is None:
        found = chardet.detect(
            content,
            max_bytes=len(content),
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            prefer_superset=True,
            compat_names=False,
        )
        encoding = found["encoding"]
        if encoding is None:
            what = "a picture" if str(found["mime_type"]).startswith("image/") else "binary data"
            raise InputError(f"The file holds {what} ({found['mime_type']}), not a table. {SAVE_AS_TABLE}")
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"The file cannot be read in the encoding {quoted(encoding)}. "
            "Set encoding= to the one it was saved in, such as utf-8 or cp1252."
        ) from error


def split_text(text: str, separator: str | None) -> tuple[Rows, str, list[str]]:
    """The rows, the separator that split them, and notes."""
    if re.match(r'\s*(?:(?:\[\s*)?\{\s*"|<(?:\?xml|!doctype|html|table|svg)|%PDF|\{\\rtf)', text, re.I):
        raise InputError(f"The file holds a document (JSON, XML, HTML or PDF), not a table. {SAVE_AS_TABLE}")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=(.)"?[,;\t ]*(?=\n)', text, re.I):
        separator, text = separator or declared[1], text[declared.end() :]
    if text.count("\n") > _MOST_LINES:
        limits.check_shape(rows=_MOST_LINES)
    lines = pc.split_pattern(pa.array([text], pa.string()), "\n").flatten()
    written = lines.filter(pc.not_equal(pc.ascii_trim_whitespace(lines), ""))
    some = written.take(spread(len(written), _SAMPLE_LINES))
    separator = separator or _guess_separator(written)
    _check_width(lines, separator)

    if separator == WHITESPACE:
        lines = pc.ascii_trim_whitespace(pc.replace_substring(lines, "\t", " "))
    quote = '"' if '"' in text else "'" if _is_single_quoted(some, separator) else None
    if quote:
        records, notes = _split_quoted(lines, separator, quote, escaped="\\" + quote in text)
        return Rows.of(records), separator, notes
    if len(written) > limits.MOST_ROWS:
        with_cells = pc.not_equal(pc.utf8_trim(written, separator + " "), "")
        limits.check_shape(rows=pc.sum(with_cells).as_py() - limits.MOST_TITLE_LINES)
    return Rows.of(_split_plain(lines, separator)), separator, []


def _guess_separator(lines: pa.Array) -> str:
    some = lines.take(spread(len(lines), _SAMPLE_LINES))
    # What is quoted says nothing about the separator, and CleverCSV is slow on long lines.
    some = pc.replace_substring_regex(pc.utf8_slice_codeunits(some, 0, limits.MEGABYTE), r'"[^"]*"', "q")
    if not len(some):
        return ","
    marks = [mark for mark in SEPARATORS if pc.any(pc.match_substring(some, mark)).as_py()]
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


def _fit(lines: pa.Array, separator: str) -> tuple[bool, float]:
    """Whether a separator gives even rows, then how clean the cells are that it gives."""
    records = _split_plain(pc.ascii_trim(lines, " "), separator)
    widths = Counter(width for width in pc.list_value_length(records).to_pylist() if width > 1)
    if not widths:
        return False, -1.0
    evenness = max(widths.values()) / len(lines)
    cells = pc.ascii_trim_whitespace(pc.list_slice(records, 0, 50).flatten())
    is_number = ~np.isnan(read_numbers(cells))
    unsplit = ~is_number & matches(cells, r"[;\t|,]")
    merit = evenness + is_number.mean() / 2 - unsplit.mean() / 2 - (separator == WHITESPACE) / 4
    return evenness > 0.5, round(merit, 1)


def _check_width(lines: pa.Array, separator: str) -> None:
    """Refuse before splitting, as one endless line can fill the memory."""
    long = lines.filter(pc.greater(pc.binary_length(lines), 2 * limits.MOST_COLUMNS))
    if separator == WHITESPACE:
        long = pc.replace_substring_regex(pc.utf8_slice_codeunits(long, 0, limits.MEGABYTE), r"\s+", " ")
    crowded = long.filter(pc.greater(pc.count_substring(long, separator), 2 * limits.MOST_COLUMNS))
    for line in crowded:
        outside_quotes = line.as_py()[: 4 * limits.MEGABYTE].split('"')[::2]
        limits.check_shape(columns="".join(outside_quotes).count(separator))


def _is_single_quoted(lines: pa.Array, separator: str) -> bool:
    mark = f"\\x{{{ord(separator):x}}}"
    return bool(matches(lines, rf"(?:^|{mark}) *'[^'=+@][^']*[^'{mark}]?'(?:{mark}|$)").any())


def _split_plain(lines: pa.Array, separator: str) -> pa.ListArray:
    if separator == WHITESPACE:
        return pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
    return pc.split_pattern(lines, separator)


def _split_quoted(
    lines: pa.Array, separator: str, quote: str, escaped: bool
) -> tuple[pa.ListArray, list[str]]:
    def reader(**rules: Any) -> Any:
        return csv.reader(_each(lines), delimiter=separator, quotechar=quote, skipinitialspace=True, **rules)

    broken_at = 0
    for escape in (None, "\\") if escaped else (None,):
        strict = reader(strict=True, escapechar=escape)
        try:
            records = gather(strict)
        except csv.Error:
            broken_at = broken_at or strict.line_num
            continue
        if joined := len(lines) + 1 - len(records):
            return records, [f"Quoted cells run on over {counted(joined, 'line break')}."]
        return records, []

    # Sloppy quoting is harmless as long as no row swallows the next.
    records = gather(reader())
    if len(records) == len(lines) + 1:
        return records, []
    records = _split_plain(lines, separator)
    widths = Rows.of(records).widths
    opened = matches(lines, rf"(?:^|\x{{{ord(separator):x}}}) *{quote}")
    if np.all(widths == widths[0]) and opened.mean() < 0.25:
        return records, ["The quotation marks do not pair up, so they were read as ordinary characters."]
    unpaired = np.flatnonzero(pc.count_substring(lines[:broken_at], quote).to_numpy() % 2)
    raise InputError(
        f"A quotation mark ({quote}) on line {unpaired[0] + 1 if len(unpaired) else broken_at:,} or soon "
        "after is never closed, so the rows below it cannot be told apart. Close it or remove it."
    )


def _each(lines: pa.Array) -> Iterator[str]:
    for start in range(0, len(lines), 10_000):
        yield from pc.binary_join_element_wise(lines[start : start + 10_000], "", "\n").to_pylist()
    yield "\n"  # A quote left open on the last line swallows this one, and so shows.
