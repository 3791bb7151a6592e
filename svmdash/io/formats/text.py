"""Delimited text to rows: which separator splits it, if any does."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.io import limits
from svmdash.io.parse.cells import lengths, matches, shortened, spread
from svmdash.io.parse.rows import Rows
from svmdash.io.parse.splitting import NO_SEPARATOR, WHITESPACE, lines_of, split_plain, split_rows

SEPARATORS = "\t;|,"
"""Where several fit equally well, the first is taken, as it is the least likely to occur inside a cell."""
_SEPARATOR_LINE = re.compile(rb'"?sep=([\t -&(-[\]-~])(?<!")"?[,;\t ]*(?=\n)', re.I)
_QUOTED_CELL = re.compile(rb'(?<![^\n,;\t| ])"[^"]*+(?:""[^"]*+)*+"')
_QUOTED_LINE = r'^"((?:[^"]|"")*)"(\n)$'
_QUOTATION = re.compile(r'"[^"]*"')
_NUMERAL = r"^[+\-−$€£]?(?:\d+(?:[.,]\d+)?|\.\d+|\d{1,3}(?:[.,]\d{3})+[.,]\d+)(?:[eE][+-]?\d+|%)?$"
_SAMPLE_LINES = 40
_FEWEST_SAMPLE_LINES = 8
_SAMPLE_BYTES = 400_000
_SAMPLE_CELLS = 50
_LONG_TEXT = 2000
"""A cell of so many bytes may well hold commas of its own."""


def split_text(text: bytes, separator: str | None) -> tuple[Rows, str, list[str]]:
    """Return the rows of UTF-8 text that ends in a blank line, the separator that split them, and notes."""
    if declared := _SEPARATOR_LINE.match(text):
        separator = separator or declared[1].decode()
        text = text[declared.end() :]
    lines = lines_of(text)
    if separator != NO_SEPARATOR and _is_one_quoted_column(_some_of(lines)):
        unquoted = pc.replace_substring(pc.replace_substring_regex(lines, _QUOTED_LINE, r"\1\2"), '""', '"')
        inner_text = "".join(unquoted.to_pylist()).encode()
        inner_lines = lines_of(inner_text)
        if separator or _guess_separator(inner_text, inner_lines) != NO_SEPARATOR:
            text = inner_text
            lines = inner_lines
    separator = separator or _guess_separator(text, lines)
    rows, notes = split_rows(text, lines, separator)
    empty_at_end = int(np.argmax(lengths(lines)[::-1] > 1))
    return replace(rows, last_line=rows.last_line - empty_at_end), separator, notes


def _some_of(lines: pa.Array) -> pa.Array:
    """Return lines from all over. Of long lines there are fewer, as their only separator may come last."""
    sizes = lengths(lines)
    written = np.flatnonzero(sizes > 1)
    affordable = _SAMPLE_BYTES * len(written) // max(int(sizes.sum()), 1)
    count = min(max(affordable, _FEWEST_SAMPLE_LINES), _SAMPLE_LINES)
    some = lines.take(written[spread(len(written), count)])
    return shortened(some, limits.MEGABYTE)


def _is_one_quoted_column(some: pa.Array) -> bool:
    """Recognise what Excel saves after it has opened a CSV file with the wrong separator."""
    if not len(some) or not pc.all(pc.starts_with(some, '"')).as_py():
        return False
    return bool((matches(some, _QUOTED_LINE) & matches(some, f"[{SEPARATORS}]")).all())


def _guess_separator(text: bytes, lines: pa.Array) -> str:
    some = _some_of(lines)
    if _has_unpaired_quote(some) or _has_unpaired_quote(lines[:_SAMPLE_LINES]):
        # Cells run on over lines, and only from the top can one tell which lines are inside them.
        top = text[: text.find(b"\n", min(limits.MEGABYTE // 4, len(text) - 1)) + 1]
        if len(top) < len(text):
            top += b'"'  # This closes the cell in which the top may end.
        some = _some_of(lines_of(_QUOTED_CELL.sub(b"q", top)))
    if not len(some):
        return ","
    # What is quoted says nothing about the separator.
    unquoted = [_QUOTATION.sub(_stand_in, line.rstrip("\n")) for line in some.to_pylist()]
    some = pa.array(unquoted, pa.string())
    together = "".join(unquoted)
    marks = [mark for mark in SEPARATORS if mark in together]
    if re.search(r"\s", together):
        if marks == [","] and _has_only_decimal_commas(some):
            return WHITESPACE
        marks.append(WHITESPACE)
    if len(marks) > 1:
        marks.sort(key=lambda mark: _fit(some, mark), reverse=True)
    return next((mark for mark in marks if not _is_punctuation(some, mark)), NO_SEPARATOR)


def _has_unpaired_quote(lines: pa.Array) -> bool:
    return bool((pc.count_substring(lines, '"').to_numpy() % 2).any())


def _stand_in(quotation: re.Match[str]) -> str:
    return "0" if re.fullmatch(r'"[+-]?[\d.,]+"', quotation[0]) else "q"


def _has_only_decimal_commas(lines: pa.Array) -> bool:
    """Tell whether spaces give even rows in which every comma is inside a number."""
    words = split_plain(lines, WHITESPACE).flatten()
    with_commas = words.filter(pc.match_substring(words, ","))
    return bool(matches(with_commas, r"^[+-]?\d+,\d+(?:[eE][+-]?\d+)?$").all()) and _fit(lines, WHITESPACE)[0]


def _split(lines: pa.Array, separator: str) -> tuple[np.ndarray, pa.Array]:
    """Return how many cells each line has, and the first cells of every line."""
    records = split_plain(pc.ascii_trim(lines, " "), separator)
    widths = pc.list_value_length(records).to_numpy()
    return widths, pc.ascii_trim_whitespace(pc.list_slice(records, 0, _SAMPLE_CELLS).flatten())


def _is_punctuation(lines: pa.Array, mark: str) -> bool:
    """Tell whether a mark occurs as it does in sentences, and not as it does between columns."""
    widths, cells = _split(lines, mark)
    if widths.max() < 2:
        return True
    below = widths[np.argmax(widths > 1) :]  # Titles lack the separator too.
    share_of_numbers = matches(cells, _NUMERAL).mean()
    if mark == WHITESPACE:
        is_even = np.mean(below == np.median(below)) > 0.8
        if not is_even:
            return bool(share_of_numbers < 0.6)
        has_other_marks = matches(lines, r"[,;|]").mean() > 0.5
        return bool(share_of_numbers < 0.3 and (widths[0] == 1 or has_other_marks))
    if share_of_numbers > 0.3:
        return False
    if np.mean(below == 1) > 0.25 or np.mean(widths > 1) < 0.25:
        return True
    # Under a single heading, a comma or two in each line, always before a space, is part of a sentence.
    is_spaced = not matches(lines, re.escape(mark) + r"[^ \d]").any()
    first = lines[len(widths) - len(below)].as_py()
    has_header = np.ptp(below) == 0 and all(len(cell.split()) == 1 for cell in first.split(mark))
    return bool(widths[0] == 1 and is_spaced and np.median(below) <= 3 and not has_header)


def _fit(lines: pa.Array, separator: str) -> tuple[bool, float]:
    """Return whether a separator gives even rows, then how clean the cells are that it gives."""
    widths, cells = _split(lines, separator)
    tally = Counter(widths[widths > 1].tolist())
    if not tally:
        return False, -1.0
    evenness = max(tally.values()) / len(lines)
    is_number = matches(cells, _NUMERAL)
    is_unsplit = ~is_number & (lengths(cells) < _LONG_TEXT) & matches(cells, f"[{SEPARATORS}]")
    merit = evenness + is_number.mean() / 2 - is_unsplit.mean() / 2
    if separator == WHITESPACE:
        merit -= 0.25
    return evenness > 0.5, round(merit, 1)
