"""Lines of text to rows of cells, with or without quoting."""

import csv
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.allocator import is_capped
from svmdash.io.parse.cells import holds_any, lengths, matches, sample
from svmdash.io.parse.rows import Rows, gather
from svmdash.wording import tr, trn

WHITESPACE = " "
"""As a separator, this stands for any run of spaces and tabs."""
NO_SEPARATOR = "\n"
"""As a separator, this reads each line as one cell."""
_UNUSED_MARK = "\x1f"
_MAX_BLOCK_WIDTH = 4000
_MAX_BLOCK_CELL_BYTES = 1000
_MAX_LOOSE_ROWS = 5000
_MAX_LINES_A_ROW = 4


def lines_of(text: bytes) -> pa.Array:
    """Return the lines of UTF-8 text that ends in a line feed, each with its own; nothing is copied."""
    content = np.frombuffer(text, np.uint8)
    ends = [np.zeros(1, np.int32)]
    count = 0
    for start in range(0, len(content), limits.MEGABYTE):
        feeds = np.flatnonzero(content[start : start + limits.MEGABYTE] == ord("\n"))
        ends.append(feeds.astype(np.int32) + (start + 1))
        count += len(ends[-1])
        limits.check_shape(rows=count // _MAX_LINES_A_ROW)
    offsets = np.concatenate(ends)
    return pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(text))


def split_plain(lines: pa.Array, separator: str) -> pa.ListArray:
    if separator == WHITESPACE:
        return pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
    return pc.split_pattern(lines, separator)


def split_rows(text: bytes, lines: pa.Array, separator: str) -> tuple[Rows, list[str]]:
    """Return the rows, and notes. The last line must be blank, so that a quote left open shows."""
    if separator == NO_SEPARATOR:
        separator = _UNUSED_MARK
    width = _longest_width(lines, separator)
    limits.check_shape(columns=width - 1)  # Splitting one endless line could fill the memory.
    quote = _quote_of(text, lines, separator)
    is_escaped = bool(quote) and b"\\" in text and f"\\{quote}".encode() in text
    # Arrow's reader takes kilobytes for each column and copies long cells often, for little gain in speed.
    has_long_cells = len(text) > _MAX_BLOCK_CELL_BYTES * width * len(lines)
    is_wide = (width > _MAX_BLOCK_WIDTH or has_long_cells) and separator != WHITESPACE
    if separator != WHITESPACE and separator.isascii() and not is_escaped and not is_wide:
        rows = _split_by_column(text, lines, separator, quote)
        if rows is not None:
            return rows, []
    if not quote and not is_wide:
        return Rows.of(split_plain(lines, separator)), []
    if separator == WHITESPACE:
        lines = pc.replace_substring_regex(pc.replace_substring(lines, "\t", " "), " +\n", "\n")
    records, notes = _split_quoted(lines, separator, quote, is_escaped)
    return Rows.of(records), notes


def _longest_width(lines: pa.Array, separator: str) -> int:
    """Return how many cells the longest line has."""
    longest = lines[lengths(lines).argmax()].as_py()
    outside_quotes = "q".join(longest[: 4 * limits.MEGABYTE].split('"')[::2])
    return len(outside_quotes.split(separator.strip(" ") or None))


def _cell_start(separator: str) -> str:
    return rf"(?:^|\x{{{ord(separator):x}}}) *"


def _quote_of(text: bytes, lines: pa.Array, separator: str) -> str:
    """Return the character that quotes cells, or "" if none does."""
    if b'"' in text:
        return '"'
    if b"'" in text and _is_single_quoted(pc.utf8_slice_codeunits(sample(lines, 1000), 0, 1000), separator):
        return "'"
    return ""


def _is_single_quoted(lines: pa.Array, separator: str) -> bool:
    whole_cell = rf"{_cell_start(separator)}'[^'=+@\-][^']*'(?:\x{{{ord(separator):x}}}|\n)"
    return bool(matches(lines, whole_cell).mean() > 0.2 or matches(lines[:1], whole_cell).any())


def _reader(lines: Any, separator: str, quote: str, **rules: Any) -> Any:
    # This limit belongs to the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_BYTES))
    return csv.reader(lines, delimiter=separator, quotechar=quote or None, skipinitialspace=True, **rules)


def _split_by_column(text: bytes, lines: pa.Array, separator: str, quote: str) -> Rows | None:
    """Split a file with one row to a line, nearly all of one width, quickly. Return None for any other."""
    some = sample(lines, 30).to_pylist()
    widths = Counter(len(record) for record in _reader(some, separator, quote) if record)
    if not widths:
        return None
    width = widths.most_common(1)[0][0]
    limits.check_shape(columns=width - 1)
    # Arrow's threads cannot say on which line an odd row is.
    read = _read_block(text, separator, quote, width, threads=not is_capped())
    block, odd_lines = read or _read_block(text, separator, quote, width, threads=False) or ([], [])
    if not block or len(block[0]) + len(odd_lines) != len(lines):
        return None
    # Arrow does not see a quote that follows a space.
    if quote and any(
        holds_any(each, quote) and pc.starts_with(each, " " + quote).true_count for each in block
    ):
        return None
    is_loose = np.zeros(len(lines), dtype=bool)
    is_loose[odd_lines] = True
    loose = gather(_reader(lines.filter(is_loose).to_pylist(), separator, quote))
    return Rows.of(loose, block, is_loose) if len(loose) == len(odd_lines) else None


def _read_block(
    text: bytes, separator: str, quote: str, width: int, threads: bool
) -> tuple[list[pa.Array], list[int]] | None:
    """Return the columns of the rows of this width, and the positions of the other lines."""
    names = [str(at) for at in range(width)]
    odd_lines: list[int] = []

    def set_apart(row: Any) -> str:
        odd_lines.append(row.number - 1)
        return "skip" if len(odd_lines) <= _MAX_LOOSE_ROWS else "error"

    reading = pyarrow.csv.ReadOptions(
        column_names=names, use_threads=threads, block_size=max(limits.MEGABYTE, 1024 * width)
    )
    parsing = pyarrow.csv.ParseOptions(
        delimiter=separator,
        quote_char=quote or False,
        newlines_in_values=bool(quote),
        ignore_empty_lines=False,
        invalid_row_handler=None if threads else set_apart,
    )
    converting = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False)
    try:
        # Arrow's own allocator would keep tens of megabytes for each of the reader's threads.
        pool = pa.system_memory_pool()
        columns = pyarrow.csv.read_csv(pa.py_buffer(text), reading, parsing, converting, pool).columns
    except pa.ArrowInvalid:
        return None
    for at in range(width):  # In place, so that only one column is held twice.
        columns[at] = columns[at].combine_chunks()
    return columns, odd_lines


def _split_quoted(
    lines: pa.Array, separator: str, quote: str, is_escaped: bool
) -> tuple[pa.ListArray, list[str]]:
    broken_at = 0
    for escape in (None, "\\") if is_escaped else (None,):
        strict = _reader(_each(lines), separator, quote, strict=True, escapechar=escape)
        try:
            records = gather(strict)
        except csv.Error:
            broken_at = broken_at or strict.line_num
            continue
        joined = len(lines) - len(records)
        if not joined:
            return records, []
        return records, [
            trn(
                "Quoted cells run on over {count:,} line break.",
                "Quoted cells run on over {count:,} line breaks.",
                joined,
            )
        ]

    # Sloppy quoting is harmless as long as no row swallows the next.
    records = gather(_reader(_each(lines), separator, quote))
    if len(records) == len(lines) and not any(records[-1].as_py()):
        return records, []
    records = split_plain(lines, separator)
    widths = Rows.of(records).widths
    if np.all(widths == widths[:1]) and matches(lines, _cell_start(separator) + quote).mean() < 0.25:
        return records, [tr("The quotation marks do not pair up, so they were read as ordinary characters.")]
    unpaired = np.flatnonzero(pc.count_substring(lines[:broken_at], quote).to_numpy() % 2)
    raise InputError(
        tr(
            "A quotation mark ({quote}) on line {line:,} or soon after is never closed, "
            "so the rows below it cannot be told apart. Close it or remove it.",
            quote=quote,
            line=int(unpaired[0]) + 1 if len(unpaired) else broken_at,
        )
    )


def _each(lines: pa.Array) -> Iterator[str]:
    step = max(1, len(lines) * limits.MEGABYTE // (4 * lines.nbytes))
    for start in range(0, len(lines), step):
        yield from lines[start : start + step].to_pylist()
