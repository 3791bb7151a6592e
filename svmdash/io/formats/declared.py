"""The formats that are read, and what a file can state about its own columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from svmdash.data.schema import Kind


class Format(StrEnum):
    """The kind of source that a table came from, once any .gz or .zip is unpacked."""

    TEXT = "text"
    WORKBOOK = "workbook"
    LIBSVM = "libsvm"
    ARFF = "arff"
    MATLAB = "matlab"
    ORANGE = "orange"
    PARQUET = "parquet"
    FRAME = "frame"


@dataclass(frozen=True)
class Declared:
    """What a source states about itself. It is believed, and not guessed again."""

    kinds: Mapping[str, Kind] = field(default_factory=dict)
    """A column that is not named here has no declared kind."""
    label: str | None = None
    ignored: tuple[str, ...] = ()
    """These columns are not to be used."""
    meta: tuple[str, ...] = ()
    """These columns describe a row, as a name does, and are not features."""
    validation_rows: range = range(0)
    """These last rows of the table are to validate on, and not to train on."""
