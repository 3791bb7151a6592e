"""How a table was read, and how each of its columns was typed."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """What a column holds. The first four are features; the rest are left out."""

    NUMBER = "number"
    CATEGORY = "category"
    TEXT = "text"
    DATE = "date"
    IDENTIFIER = "identifier"
    CONSTANT = "constant"
    EMPTY = "empty"


@dataclass(frozen=True)
class Schema:
    """What was settled while reading a table, so that new rows can be read alike."""

    columns: tuple[str, ...] = ()
    """Every column in order, the label included."""
    threshold: float | None = None
    day_first: frozenset[str] = frozenset()
    decimal_comma: frozenset[str] = frozenset()
