"""Rows within a table that are not data: repeated headers, comments, ruled lines and totals."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.io.parse.cells import as_mask, equal_to, holds_any, matches
from svmdash.io.parse.rows import Rows
from svmdash.wording import quoted, tr, trn

_RULE = r"^[:+]?[-=]{3}[-=+: ]*$|^:?-+:$|^:-+$"
_COMMENT = "^(#( |$)|```)"
_SUMMARY = re.compile(
    r"(?:(?:grand |sub-?)?totals?|totale|totaal|sum|summe|gesamt|average|avg|mean|итого|合计|总计|合計):?",
    re.I,
)
_STATISTIC = re.compile(r"(?:min|max|minimum|maximum|median|count|sd|std|stdev|std\.? dev\.?):?", re.I)
_MAX_SUMMARY_ROWS = 8


def without_asides(body: Rows, headings: list[str], notes: list[str]) -> Rows:
    """Return the rows that are data, and add a note on each kind of row left out."""
    if headings:
        body = _without_repeats(body, headings, notes)
    return _without_totals(_without_remarks(body, notes), notes)


def _without_repeats(body: Rows, headings: list[str], notes: list[str]) -> Rows:
    repeats = np.arange(len(body))
    alike = body
    for place, heading in enumerate(headings):
        if heading and len(repeats):
            same = np.flatnonzero(equal_to(alike.column(place), heading))
            repeats = repeats[same]
            alike = alike.take(same)
    if not len(repeats):
        return body
    notes.append(
        trn(
            "Skipped {count:,} repeat of the header.",
            "Skipped {count:,} repeats of the header.",
            len(repeats),
        )
    )
    return body.take(np.delete(np.arange(len(body)), repeats))


def _without_remarks(body: Rows, notes: list[str]) -> Rows:
    """Leave out comments, code fences and the rule under a header, which are not rows cut short."""
    if len(body) and matches(pa.array([cell for cell in body.row(0) if cell]), _RULE).all():
        notes.append(tr("Skipped the ruled line under the header."))
        body = body.take(slice(1, None))
    if not len(body):
        return body
    uneven = np.flatnonzero(body.widths != body.usual_width())
    remarks = uneven[matches(body.take(uneven).column(0), _COMMENT)]
    if not len(remarks):
        return body
    notes.append(trn("Skipped {count:,} comment line.", "Skipped {count:,} comment lines.", len(remarks)))
    return body.take(np.delete(np.arange(len(body)), remarks))


def _without_totals(body: Rows, notes: list[str]) -> Rows:
    """Leave out sums and means at the foot of a table, and subtotals within it."""
    if len(body) < 2:
        return body
    firsts = body.column(0)
    is_total = np.zeros(len(body), bool)
    if holds_any(firsts, "l"):
        is_total = as_mask(pc.ends_with(firsts, "otal"))
        is_total[is_total] = matches(firsts.filter(is_total), "(?i)^(sub[- ]?|grand )total$")
    foot: dict[int, str] = {}
    for row in range(len(body) - 1, max(len(body) - 1 - _MAX_SUMMARY_ROWS, 0), -1):
        word = body.first_cell(row)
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
        trn(
            "Skipped {count:,} row of totals, from {text} on line {line:,}.",
            "Skipped {count:,} rows of totals, from {text} on line {line:,}.",
            is_total.sum(),
            text=quoted(body.first_cell(first)),
            line=int(body.lines[first]),
        )
    )
    return body.take(~is_total)
