"""Orange's three header rows: names, kinds and roles."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data.schema import Kind
from svmdash.io.formats.contents import kinds_by_name
from svmdash.io.formats.declared import Declared
from svmdash.io.parse.names import unique_names
from svmdash.io.parse.rows import Rows

HEADER_LINES = 3
_KINDS = {
    "continuous": Kind.NUMBER,
    "c": Kind.NUMBER,
    "numeric": Kind.NUMBER,
    "n": Kind.NUMBER,
    "discrete": Kind.CATEGORY,
    "d": Kind.CATEGORY,
    "categorical": Kind.CATEGORY,
    "string": Kind.TEXT,
    "s": Kind.TEXT,
    "text": Kind.TEXT,
    "time": Kind.DATE,
    "t": Kind.DATE,
}
_ROLES = {"class", "c", "meta", "m", "ignore", "i", "weight", "w"}


def is_orange(rows: Rows) -> bool:
    if len(rows) < HEADER_LINES or rows.lines[:2].tolist() != [1, 2]:
        return False
    kinds = _line(rows, 2)
    if not all(not cell or _kind(cell) for cell in kinds):
        return False
    flags = [_flags(cell) for cell in _line(rows, 3)]
    roles = set().union(*flags)
    if not roles <= _ROLES:
        return False
    if roles & {"class", "meta", "ignore"}:
        return True
    # Single letters and words with spaces could be data, but data would not leave most of a row blank.
    return any(cell in _KINDS for cell in kinds) and sum(map(bool, flags)) <= len(kinds) / 2


def declared_by(rows: Rows, headings: list[str]) -> Declared:
    blanks = [""] * len(headings)
    kinds = [_kind(cell) for cell in (_line(rows, 2) + blanks)[: len(headings)]]
    flags = dict(zip(unique_names(headings), map(_flags, _line(rows, 3)), strict=False))

    def having(*roles: str) -> tuple[str, ...]:
        return tuple(name for name in flags if flags[name].intersection(roles))

    labels = having("class", "c")
    return Declared(
        kinds=kinds_by_name(headings, kinds),
        label=labels[0] if labels else None,
        ignored=having("ignore", "i", "weight", "w") + labels[1:],
        meta=having("meta", "m"),
    )


def with_blanks(cells: pa.Array) -> pa.Array:
    """Return the cells, blank where Orange marks a value as unknown."""
    return pc.if_else(pc.is_in(cells, pa.array(["?", "~"])), "", cells)


def _line(rows: Rows, number: int) -> list[str]:
    found = np.flatnonzero(rows.lines[:HEADER_LINES] == number)
    return rows.row(found[0]) if len(found) else []


def _kind(cell: str) -> Kind | None:
    if " " in cell:
        return Kind.CATEGORY  # The cell lists the values.
    return _KINDS.get(cell)


def _flags(cell: str) -> set[str]:
    """Return the words of a role, without annotations such as unit=cm."""
    return {word for word in re.split(r"(?<!\\) ", cell) if word and "=" not in word}
