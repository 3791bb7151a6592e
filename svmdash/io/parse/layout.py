"""Rows to named columns: what lies above the table, and rows of the wrong length."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.grammar.quantities import read_number
from svmdash.io.parse.asides import without_asides
from svmdash.io.parse.cells import lengths, matches
from svmdash.io.parse.header import Start, find_start
from svmdash.io.parse.rows import Rows
from svmdash.io.parse.splitting import WHITESPACE
from svmdash.wording import quoted, tr, trn

_MAX_RAGGED_SHARE = 0.1


@dataclass(frozen=True)
class Layout:
    headings: list[str]
    """A heading is blank where a column has no name."""
    columns: list[pa.Array]
    header: bool
    skip: int
    ragged_lines: tuple[int, ...]
    notes: list[str]


def lay_out(
    rows: Rows,
    separator: str | None,
    *,
    header: bool | None,
    skip: int | None,
    keep_blank_rows: bool = False,
    header_lines: int | None = None,
) -> Layout:
    """Find the table among the rows. `header_lines` is for a format that fixes where its data start."""
    rows = below(rows, skip)
    notes: list[str] = []
    if header_lines is None:
        start = _start(rows, header, skip)
        notes += _notes_on_start(rows, start, guessed=header is None)
    else:
        start = Start(0, int(np.searchsorted(rows.lines, header_lines + 1)))
    headings = [] if start.header is None else rows.row(start.header)
    body = rows.take(slice(start.first_row, None))
    if rows.usual_width() > 1:  # In a list of messages, any line may be one.
        body = without_asides(body, headings, notes)
    if not len(body):
        raise InputError(
            tr("The file has a header but no rows under it. Add rows, or turn the header off if it is data.")
        )
    headings, columns, is_ragged = _columns(body, headings, separator, notes)
    if keep_blank_rows:
        if start.header is None:
            first_line = rows.lines[start.first_row]
        else:
            first_line = (header_lines or rows.lines[start.first_row - 1]) + 1
        columns = _with_blank_rows(columns, body.lines[~is_ragged], range(first_line, rows.last_line + 1))
    return Layout(
        headings=headings,
        columns=columns,
        header=start.header is not None,
        skip=int(rows.lines[start.top]) - 1,
        ragged_lines=tuple(body.lines[is_ragged].tolist()),
        notes=notes,
    )


def below(rows: Rows, skip: int | None) -> Rows:
    """Return the rows under the lines to skip, of which there must be some."""
    rows = rows.take(rows.lines > (skip or 0))
    if len(rows):
        return rows
    if skip:
        raise InputError(tr("The table is empty under the lines to skip. Skip fewer lines."))
    raise InputError(tr("The file or sheet is empty. Choose one that holds a table."))


def _start(rows: Rows, header: bool | None, skip: int | None) -> Start:
    start = find_start(rows, header)
    if skip is None or start.top == 0:
        return start
    return Start(None, 0) if start.header is None else Start(0, 1)


def _notes_on_start(rows: Rows, start: Start, guessed: bool) -> list[str]:
    notes: list[str] = []
    if start.top:
        notes.append(
            trn(
                "Skipped {count:,} line above the table, from {text} on.",
                "Skipped {count:,} lines above the table, from {text} on.",
                start.top,
                text=quoted(rows.first_cell(0)),
            )
        )
    if start.header is None:
        if guessed:
            notes.append(tr("The first row looks like data, not a header, so the columns are numbered."))
        return notes
    if guessed and any(np.isfinite(read_number(cell, {})) for cell in rows.row(start.header)[:2]):
        notes.append(
            tr("Read the first row as a header, though it holds numbers; if it is data, turn the header off.")
        )
    if extra := start.first_row - start.header - 1:
        notes.append(
            trn(
                "Skipped {count:,} line of words, such as units, under the header.",
                "Skipped {count:,} lines of words, such as units, under the header.",
                extra,
            )
        )
    return notes


def _columns(
    body: Rows, headings: list[str], separator: str | None, notes: list[str]
) -> tuple[list[str], list[pa.Array], np.ndarray]:
    """Return a heading and the cells for each column, and which rows were set aside for their length."""
    width = body.usual_width()
    headings = _aligned(headings, body, separator, notes)
    width = max(width, len(headings))
    may_end_in_separator = len(headings) < width or not headings[-1]
    limits.check_shape(len(body), width - 1 if may_end_in_separator else width)
    limits.check_area(len(body) * width, 2 * limits.MAX_CELLS)
    if separator == "\t":
        body = _without_doubled_tabs(body, width, notes)
    columns = [body.column(place) for place in range(width)]
    headings = headings + [""] * (width - len(headings))
    is_ragged = _ragged(body, columns, separator)
    if is_ragged.any():
        notes.append(_on_ragged(body, is_ragged, width))
        columns = [column.filter(~is_ragged) for column in columns]
    while len(columns) > 1 and not headings[-1] and _is_blank(columns[-1]):
        del columns[-1], headings[-1]
    is_short = ~is_ragged & (body.widths < len(columns))
    if is_short.any():
        notes.append(
            trn(
                "Read the absent last cells of {count:,} short row as missing (it is on line {line:,}).",
                "Read the absent last cells of {count:,} short rows as missing "
                "(the first is on line {line:,}).",
                is_short.sum(),
                line=int(body.lines[is_short][0]),
            )
        )
    return headings, columns, is_ragged


def _is_blank(column: pa.Array) -> bool:
    return not lengths(column).any()


def _aligned(headings: list[str], body: Rows, separator: str | None, notes: list[str]) -> list[str]:
    width = body.usual_width()
    if headings and headings[0].startswith("#"):
        if separator == WHITESPACE and headings[0] == "#" and len(headings) > width:
            return headings[1:]
        headings = [headings[0].removeprefix("# "), *headings[1:]]
    if separator == "\t" and len(headings) > width == sum(map(bool, headings)):
        return [heading for heading in headings if heading]
    if not headings or len(headings) >= width:
        return headings
    if all(_is_blank(body.column(place)) for place in range(len(headings), min(width, limits.MAX_COLUMNS))):
        return headings
    if len(headings) == width - 1 and _holds_row_names(body.column(0)):
        notes.append(tr("The header is one name short, so the first column was read as row names."))
        return ["", *headings]
    if np.mean(body.widths == len(headings)) > 0.5:
        return headings
    raise InputError(
        trn(
            "The header has {count:,} name but the rows have {width:,} cells. Name every column and quote "
            "cells that hold the separator, or set the separator or the lines to skip.",
            "The header has {count:,} names but the rows have {width:,} cells. Name every column and quote "
            "cells that hold the separator, or set the separator or the lines to skip.",
            len(headings),
            width=width,
        )
    )


def _holds_row_names(column: pa.Array) -> bool:
    """R leaves the column of row names out of the header."""
    return len(column.unique()) == len(column) and not matches(column, r"^-?\d*[.,]\d+$").any()


def _without_doubled_tabs(body: Rows, width: int, notes: list[str]) -> Rows:
    padded = np.flatnonzero(body.is_loose & (body.widths > width) & (body.filled == width))
    if not len(padded):
        return body
    notes.append(
        trn(
            "Read doubled tabs as one in {count:,} row.",
            "Read doubled tabs as one in {count:,} rows.",
            len(padded),
        )
    )
    return body.without_blank_cells(padded)


def _ragged(body: Rows, columns: list[pa.Array], separator: str | None) -> np.ndarray:
    """Return which rows have cells that cannot be matched to the columns."""
    if separator == WHITESPACE:
        return body.widths != body.usual_width()
    is_ragged = body.widths > len(columns)
    if is_ragged.any():
        is_ragged &= body.filled > sum(lengths(column) > 0 for column in columns)
    return is_ragged


def _on_ragged(body: Rows, is_ragged: np.ndarray, width: int) -> str:
    count = int(is_ragged.sum())
    first = trn(
        "line {line:,} has {count:,} cell, not {width:,}",
        "line {line:,} has {count:,} cells, not {width:,}",
        body.widths[is_ragged][0],
        line=int(body.lines[is_ragged][0]),
        width=width,
    )
    if count > max(1, _MAX_RAGGED_SHARE * len(body)):
        raise InputError(
            tr(
                "The rows differ in length: {example}, and {count:,} rows in all are like it. "
                "Put quotes around cells that hold the separator, or set the separator.",
                example=first,
                count=count,
            )
        )
    return trn(
        "Set aside {count:,} row of the wrong length ({example}).",
        "Set aside {count:,} rows of the wrong length ({example}).",
        count,
        example=first,
    )


def _with_blank_rows(columns: list[pa.Array], lines: np.ndarray, every_line: range) -> list[pa.Array]:
    """Return the columns with a row for every line, blank where the line is none of `lines`."""
    if len(lines) == len(every_line):
        return columns
    limits.check_dense(len(every_line), len(columns))
    places = np.full(len(every_line), -1)
    places[lines - every_line.start] = np.arange(len(lines))
    sources = pa.array(places, mask=places < 0)
    return [column.take(sources).fill_null("") for column in columns]
