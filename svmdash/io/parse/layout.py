"""Rows to named columns: titles, repeated headers, totals, and rows of the wrong length."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.parse.cells import as_mask, lengths, matches
from svmdash.io.parse.header import Start, find_start
from svmdash.io.parse.numbers import read_numbers
from svmdash.io.parse.rows import Rows
from svmdash.io.parse.splitting import WHITESPACE
from svmdash.wording import counted, quoted

_MAX_RAGGED_SHARE = 0.1
_RULE = r"^[:+]?[-=]{3}[-=+: ]*$|^:?-+:$|^:-+$"
_SUMMARY = re.compile(
    r"(?:(?:grand |sub-?)?totals?|totale|totaal|sum|summe|gesamt|average|avg|mean|итого|合计|总计|合計):?",
    re.I,
)
_STATISTIC = re.compile(r"(?:min|max|minimum|maximum|median|count|sd|std|stdev|std\.? dev\.?):?", re.I)
_MAX_SUMMARY_ROWS = 8


@dataclass(frozen=True)
class Layout:
    headings: list[str]
    """Blank where a column has no name."""
    columns: list[pa.Array]
    header: bool
    skip: int
    ragged_lines: tuple[int, ...]
    notes: list[str]


def lay_out(rows: Rows, separator: str | None, header: bool | None, skip: int | None) -> Layout:
    rows = rows.take(rows.lines > (skip or 0))
    if not len(rows):
        remedy = "Lower the lines to skip." if skip else "Choose one that holds a table."
        raise InputError(f"The {'file' if separator else 'sheet'} is empty: it has no rows to read. {remedy}")
    start = find_start(rows, header)
    if skip is not None and (start.first_row if start.header is None else start.header) > 0:
        start = Start(None, 0) if start.header is None else Start(0, 1)
    top = start.first_row if start.header is None else start.header
    notes = _notes_on_start(rows, start, top, guessed=header is None)
    headings = [] if start.header is None else rows.row(start.header)
    body = rows.take(slice(start.first_row, None))
    if headings:
        body = _without_repeats(body, headings, notes)
    body = _without_totals(_without_remarks(body, notes), notes)
    if not len(body):
        raise InputError(
            "The file has a header but no rows under it. Add rows, "
            "or turn the header off if that line is data."
        )

    width = body.usual_width()
    headings = _aligned(headings, body, width, separator, notes)
    width = max(width, len(headings))
    limits.check_shape(len(body), width - (len(headings) < width or not headings[-1]))
    limits.check_area(len(body) * width, 2 * limits.MAX_CELLS)
    if separator == "\t":
        body = _without_doubled_tabs(body, width, notes)
    columns = [body.column(at) for at in range(width)]
    headings += [""] * (width - len(headings))

    ragged = _ragged(body, columns, headings, separator)
    ragged_lines = tuple(body.lines[ragged].tolist())
    if ragged_lines:
        notes.append(_on_ragged(body, ragged, width))
        columns = [column.filter(~ragged) for column in columns]
    while len(columns) > 1 and not headings[-1] and _is_blank(columns[-1]):
        del columns[-1], headings[-1]
    if (short := ~ragged & (body.widths < len(columns))).any():
        notes.append(
            f"Read the absent last cells of {counted(short.sum(), 'short row')} as missing "
            f"(the first is on line {body.lines[short][0]:,})."
        )
    return Layout(headings, columns, start.header is not None, int(rows.lines[top]) - 1, ragged_lines, notes)


def _is_blank(column: pa.Array) -> bool:
    return not lengths(column).any()


def _opening(rows: Rows, row: int) -> str:
    return quoted(_first_cell(rows, row))


def _first_cell(rows: Rows, row: int) -> str:
    return next(filter(None, rows.row(row)), "")


def _notes_on_start(rows: Rows, start: Start, top: int, guessed: bool) -> list[str]:
    notes = []
    if top:
        notes.append(f"Skipped {counted(top, 'line')} above the table, from {_opening(rows, 0)} on.")
    if start.header is None and guessed:
        notes.append("The first row looks like data, not a header, so the columns are numbered.")
    if start.header is not None and guessed and np.isfinite(read_numbers(pa.array(rows.row(top)[:2]))).any():
        notes.append(
            "Read the first row as a header, though it holds numbers; if it is data, turn the header off."
        )
    if start.header is not None and (extra := start.first_row - start.header - 1):
        notes.append(f"Skipped {counted(extra, 'line')} of words, such as units, under the header.")
    return notes


def _without_repeats(body: Rows, headings: list[str], notes: list[str]) -> Rows:
    repeats, alike = np.arange(len(body)), body
    for at, heading in enumerate(headings):
        if heading and len(repeats):
            same = as_mask(pc.equal(alike.column(at), heading))
            repeats, alike = repeats[same], alike.take(np.flatnonzero(same))
    if not len(repeats):
        return body
    notes.append(f"Skipped {counted(len(repeats), 'repeat')} of the header.")
    return body.take(np.delete(np.arange(len(body)), repeats))


def _without_remarks(body: Rows, notes: list[str]) -> Rows:
    """Comments, code fences and the rule under a header, which are not rows cut short."""
    if len(body) and matches(pa.array([cell for cell in body.row(0) if cell]), _RULE).all():
        notes.append("Skipped the ruled line under the header.")
        body = body.take(slice(1, None))
    if not len(body):
        return body
    uneven = np.flatnonzero(body.widths != body.usual_width())
    remarks = uneven[as_mask(pc.match_substring_regex(body.take(uneven).column(0), "^(#( |$)|```)"))]
    if not len(remarks):
        return body
    notes.append(f"Skipped {counted(len(remarks), 'comment line')}.")
    return body.take(np.delete(np.arange(len(body)), remarks))


def _without_totals(body: Rows, notes: list[str]) -> Rows:
    """Sums and means at the foot of a table, and subtotals within it."""
    if len(body) < 2:
        return body
    firsts = body.column(0)
    is_total = as_mask(pc.ends_with(firsts, "otal"))
    is_total[is_total] = matches(firsts.filter(is_total), "(?i)^(sub[- ]?|grand )total$")
    foot: dict[int, str] = {}
    for row in range(len(body) - 1, max(len(body) - 1 - _MAX_SUMMARY_ROWS, 0), -1):
        word = _first_cell(body, row)
        is_summary = _SUMMARY.fullmatch(word) or _STATISTIC.fullmatch(word)
        # A word that its column uses elsewhere, such as the grade Average, is a value.
        if is_summary and pc.equal(body.column(body.row(row).index(word)), word).true_count == 1:
            foot[row] = word
        elif body.filled[row] > 1:
            break
    if any(map(_SUMMARY.fullmatch, foot.values())):  # On its own, Max is a name.
        is_total[list(foot)] = True
    if not is_total.any():
        return body
    first = int(is_total.argmax())
    notes.append(
        f"Skipped {counted(is_total.sum(), 'row')} of totals, from {_opening(body, first)} "
        f"on line {body.lines[first]:,}."
    )
    return body.take(~is_total)


def _aligned(
    headings: list[str], body: Rows, width: int, separator: str | None, notes: list[str]
) -> list[str]:
    if headings and headings[0].startswith("#"):
        if separator == WHITESPACE and headings[0] == "#" and len(headings) > width:
            return headings[1:]
        headings = [headings[0].removeprefix("# "), *headings[1:]]
    if separator == "\t" and len(headings) > width == sum(map(bool, headings)):
        return [heading for heading in headings if heading]
    if not headings or len(headings) >= width:
        return headings
    if all(_is_blank(body.column(at)) for at in range(len(headings), min(width, limits.MAX_COLUMNS))):
        return headings
    # R leaves the column of row names out of the header.
    if len(headings) == width - 1 and len(body.column(0).unique()) == len(body):
        first = body.column(0)
        if not pc.any(pc.match_substring_regex(first, r"^-?\d*[.,]\d+$")).as_py():
            notes.append("The header is one name short, so the first column was read as row names.")
            return ["", *headings]
    if np.mean(body.widths == len(headings)) > 0.5:
        return headings
    raise InputError(
        f"The header has {counted(len(headings), 'name')} but the rows have {width:,} cells. Name every "
        "column and quote cells that hold the separator, or set the separator or the lines to skip."
    )


def _without_doubled_tabs(body: Rows, width: int, notes: list[str]) -> Rows:
    padded = np.flatnonzero(body.is_loose & (body.widths > width) & (body.filled == width))
    if not len(padded):
        return body
    notes.append(f"Read doubled tabs as one in {counted(len(padded), 'row')}.")
    return body.without_blank_cells(padded)


def _ragged(body: Rows, columns: list[pa.Array], headings: list[str], separator: str | None) -> np.ndarray:
    """Rows whose cells cannot be matched to the columns."""
    if separator == WHITESPACE:
        return body.widths != body.usual_width()
    ragged = body.widths > len(headings)
    if ragged.any():
        inside = sum(lengths(column) > 0 for column in columns)
        ragged &= body.filled > inside
    return ragged


def _on_ragged(body: Rows, ragged: np.ndarray, width: int) -> str:
    first = f"line {body.lines[ragged][0]:,} has {counted(body.widths[ragged][0], 'cell')}, not {width:,}"
    if ragged.sum() > max(1, _MAX_RAGGED_SHARE * len(body)):
        raise InputError(
            f"The rows differ in length: {first}, and {counted(ragged.sum(), 'row')} in all are like it. "
            "Put quotes around cells that hold the separator, or set the separator."
        )
    return f"Set aside {counted(ragged.sum(), 'row')} of the wrong length ({first})."
