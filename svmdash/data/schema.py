"""How a table was read, and how each of its columns was typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, TypedDict


class Kind(StrEnum):
    """What a column holds. The first four are features; the rest are left out."""

    NUMBER = "number"
    CATEGORY = "category"
    TEXT = "text"
    DATE = "date"
    IDENTIFIER = "identifier"
    CONSTANT = "constant"
    EMPTY = "empty"


class Rule(TypedDict, total=False):
    """A rule says how one column's cells become values. It is plain data, so that a script can hold it."""

    kind: str
    decimal: str  # The decimal mark, which settles cells such as 1,234.
    marks: str  # The commas and points that the training cells showed.
    largest: float  # The size of the largest value, which settles a mark that they did not show.
    unit: str
    undetected: float  # The value of a result such as <LOD.
    clock: int  # The seconds in one of the first part of 12:30: 3600 or 60.
    missing: list[Any]  # Codes that mean "missing", besides the usual spellings.
    dayfirst: bool
    last_year: int  # The latest year that two digits can mean.
    categories: list[str]  # The commonest come first.


Topic = Literal[
    "unit", "limit", "clock", "decimal", "missing", "short_year", "day_order", "leading_zeros", "spellings"
]


@dataclass(frozen=True)
class SpecialReading:
    """A column was not taken exactly as written. The user can see this and choose otherwise."""

    column: str
    topic: Topic
    note: str
    alternative: str
    """The label of a button that applies `overrule`."""
    overrule: Mapping[str, Any]
    """Keywords of `load` that give the other reading. `overruled` adds them to those in use."""


@dataclass(frozen=True)
class Schema:
    """What was settled while reading a table, so that new rows can be read alike."""

    columns: tuple[str, ...] = ()
    """Every column in order, the label included."""
    label: str | None = None
    identifier: str | None = None
    """The column that names each row, which predictions are given beside."""
    rules: Mapping[str, Rule] = field(default_factory=dict)
    """The rule of each feature."""
    reading: Mapping[str, Any] = field(default_factory=dict)
    """The keywords of `read_table`, given or guessed, that the file was read with."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The keywords of `load` that give this Dataset again from the same file."""
    threshold: float | None = None
    label_guessed: bool = False
    other_labels: tuple[str, ...] = ()
    """The next likeliest columns to be the label, best first."""
    threshold_offer: float | None = None
    """A round number that splits a numeric label into halves. It is None for any other label."""
    label_is_measurement: bool = False
    """The label's classes are so many numbers that the threshold should be offered without being asked."""
    special: tuple[SpecialReading, ...] = ()
