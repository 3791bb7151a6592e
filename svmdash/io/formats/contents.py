"""What every reader of a format returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from svmdash.data.schema import Kind
from svmdash.io.formats.declared import Declared, Format
from svmdash.io.parse.names import unique_names


@dataclass(frozen=True, eq=False)
class Contents:
    """The columns of a source, and what was settled in reading them. `Table` describes the fields."""

    format: Format
    headings: Sequence[str]
    """A heading is blank where a column has no name, and may be repeated."""
    columns: Sequence[pa.Array]
    declared: Declared = field(default_factory=Declared)
    notes: Sequence[str] = ()
    encoding: str | None = None
    separator: str | None = None
    header: bool = True
    skip: int = 0
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    ragged_lines: tuple[int, ...] = ()
    looks_transposed: bool = False


def kinds_by_name(headings: Sequence[str], kinds: Sequence[Kind | None]) -> dict[str, Kind]:
    """Return the kinds that are known, under the names that the columns will have."""
    return {name: kind for name, kind in zip(unique_names(headings), kinds, strict=True) if kind}
