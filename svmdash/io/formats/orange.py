"""Orange's headers: three rows of names, kinds and roles, or one row of names such as cD#species."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svmdash.data.schema import Kind
from svmdash.io.formats.contents import kinds_by_name
from svmdash.io.formats.declared import Declared
from svmdash.io.parse.names import unique_names
from svmdash.io.parse.rows import Rows

HEADER_LINES = 3
ORANGE_KINDS = {
    **dict.fromkeys(("continuous", "c", "numeric", "n"), "number"),
    **dict.fromkeys(("discrete", "d", "categorical"), "category"),
    **dict.fromkeys(("string", "s", "text"), "text"),
    **dict.fromkeys(("time", "t"), "date"),
}
_FLAGGED_HEADING = re.compile(r"([cmi][CDST]?|[CDST][cmi]?)#(\S.*)")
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
    return any(cell in ORANGE_KINDS for cell in kinds) and sum(map(bool, flags)) <= len(kinds) / 2


def declared_by(rows: Rows, headings: list[str]) -> Declared:
    blanks = [""] * len(headings)
    kinds = [_kind(cell) for cell in (_line(rows, 2) + blanks)[: len(headings)]]
    return _declared(headings, kinds, [_flags(cell) for cell in _line(rows, 3)])


def _declared(headings: list[str], kinds: list[Kind | None], roles_by_place: list[set[str]]) -> Declared:
    flags = dict(zip(unique_names(headings), roles_by_place, strict=False))

    def having(*roles: str) -> tuple[str, ...]:
        return tuple(name for name in flags if flags[name].intersection(roles))

    labels = having("class", "c")
    return Declared(
        kinds=kinds_by_name(headings, kinds),
        label=labels[0] if labels else None,
        ignored=having("ignore", "i", "weight", "w") + labels[1:],
        meta=having("meta", "m"),
    )


def flagged_heading(heading: str) -> tuple[str, str]:
    """Return the name in a heading such as cD#species, and the flags before it, which may be blank."""
    found = _FLAGGED_HEADING.fullmatch(heading)
    return (found[2], found[1]) if found else (heading, "")


def has_flags(headings: Sequence[str]) -> bool:
    """Tell Orange's flags from a name such as C#version: they give a role, or stand before most names."""
    flags = [flagged_heading(heading)[1] for heading in headings]
    return any(not each.isupper() for each in flags if each) or sum(map(bool, flags)) > len(flags) / 2


def declared_by_flags(headings: Sequence[str]) -> tuple[list[str], Declared]:
    """Return the names without their flags, and what the flags declare."""
    names = []
    kinds = []
    roles = []
    for name, flags in map(flagged_heading, headings):
        names.append(name)
        kinds.append(_kind(flags.strip("cmi").lower()))
        roles.append({flags.strip("CDST")})
    return names, _declared(names, kinds, roles)


def with_blanks(cells: pa.Array) -> pa.Array:
    """Return the cells, blank where Orange marks a value as unknown."""
    return pc.if_else(pc.is_in(cells, pa.array(["?", "~"])), "", cells)


def _line(rows: Rows, number: int) -> list[str]:
    found = np.flatnonzero(rows.lines[:HEADER_LINES] == number)
    return rows.row(found[0]) if len(found) else []


def _kind(cell: str) -> Kind | None:
    if " " in cell:
        return Kind.CATEGORY  # The cell lists the values.
    return Kind(ORANGE_KINDS[cell]) if cell in ORANGE_KINDS else None


def _flags(cell: str) -> set[str]:
    """Return the words of a role, without annotations such as unit=cm."""
    return {word for word in re.split(r"(?<!\\) ", cell) if word and "=" not in word}
