"""An uploaded file, the choices that it is read with, and the table that they give."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.io.formats.declared import Format
from svmdash.io.loading import build_dataset, guess_label
from svmdash.io.table import Table, file_content, read_table
from svmdash.runtime import memory
from svmdash.ui.state.cache import size_of
from svmdash.ui.state.files import HeldFile, registry

VALIDATION_FILE = "validation-file"
TEST_FILE = "test-file"
NEW_ROWS = "new-rows"
"""These are the slots that a second file can fill."""
_PEAK_WHILE_BUILDING = 3
"""This is a multiple of the size of the cells."""
_NAME_ONE_COLUMN = ("label", "group", "time")
_FIRST_ROWS = 100
_READ_APART = (Format.WORKBOOK, Format.MATLAB)
"""Their readers get only the memory that is free, so on a tight host a second reading can be refused."""


@dataclass(frozen=True, eq=False)
class Upload:
    """An upload has either `data` or a `problem`."""

    file: HeldFile
    reading: Mapping[str, Any] = field(default_factory=dict)
    """The keywords of `read_table` that the visitor has set."""
    building: Mapping[str, Any] = field(default_factory=dict)
    """The keywords of `build_dataset` that the visitor has set."""
    table: Table | None = None
    data: Dataset | None = None
    problem: InputError | None = None
    columns: tuple[str, ...] = ()
    """The columns that `building` speaks of. They outlast a reading that fails."""
    is_trimmed: bool = False
    """Whether `table` has only its first rows. A correction then reads the file again."""

    @cached_property
    def nbytes(self) -> int:
        """The Dataset counts twice, as its training part and its test part are a copy of it."""
        cells = 0 if self.table is None else self.table.nbytes
        return len(self.file.content) + cells + 2 * size_of(self.data)

    @property
    def label(self) -> str | None:
        if self.data is not None:
            return str(self.data.labels.name)
        if self.building.get("label") or self.table is None:
            return self.building.get("label")
        try:
            return guess_label(self.table)
        except InputError:
            return None

    def reread(self, **reading: Any) -> "Upload":
        """Return the file read another way. Choices about columns follow their columns."""
        reading_now = {**self.reading, **reading}
        upload = replace(self, reading=reading_now, table=None, data=None, problem=None, is_trimmed=False)
        try:
            table = read_held(self.file, **upload.reading)
        except InputError as error:
            return upload._refused(error)
        upload = replace(upload, table=table)
        if len(table.columns) < 2:
            return upload.rebuilt()  # It will fail, and the choices wait for a reading that works.
        by_position = len(table.columns) == len(self.columns) and not reading.keys() & {"sheet", "transpose"}
        if by_position:
            names = dict(zip(self.columns, table.columns, strict=True))
        else:
            names = {name: name for name in table.columns}
        building = _renamed(self.building, self.columns, names)
        return replace(upload, building=building, columns=tuple(table.columns)).rebuilt()

    def rebuilt(self, **building: Any) -> "Upload":
        """Return the same cells with other choices about the label and the columns."""
        upload = replace(self, building={**self.building, **building}, data=None, problem=None)
        if self.table is None or self.is_trimmed:
            return upload.reread()
        try:
            with memory.reserved(_PEAK_WHILE_BUILDING * self.table.nbytes):
                return replace(upload, data=build_dataset(self.table, **upload.building))
        except InputError as error:
            return upload._refused(error)

    def trimmed(self) -> "Upload":
        """Return the upload with only as many of its cells as a page shows."""
        if self.table is None or len(self.table) <= _FIRST_ROWS or self.table.format in _READ_APART:
            return self
        # A slice would keep the whole column alive.
        cells = {name: pa.concat_arrays([column[:_FIRST_ROWS]]) for name, column in self.table.cells.items()}
        return replace(self, table=replace(self.table, cells=cells), is_trimmed=True)

    def _refused(self, error: InputError) -> "Upload":
        # A traceback would keep the reader's arrays alive.
        error.__cause__ = None
        error.__context__ = None
        return replace(self, problem=error.with_traceback(None))


def _renamed(building: Mapping[str, Any], old: tuple[str, ...], names: Mapping[str, str]) -> dict[str, Any]:
    """Return the choices under their columns' new names, less those whose column has gone."""
    renamed: dict[str, Any] = {}
    for keyword, choice in building.items():
        if isinstance(choice, Mapping):
            renamed[keyword] = {names[name]: value for name, value in choice.items() if name in names}
        elif isinstance(choice, list):
            renamed[keyword] = [names[name] for name in choice if name in names]
        elif keyword in _NAME_ONE_COLUMN and choice in old:
            if choice in names:
                renamed[keyword] = names[choice]
        else:
            renamed[keyword] = choice
    if "label" in building and "label" not in renamed:
        renamed.pop("threshold", None)
    return renamed


@dataclass(frozen=True, eq=False)
class SecondFile:
    """A second file holds rows to validate on, to test on or to predict."""

    file: HeldFile
    reading: Mapping[str, Any] = field(default_factory=dict)
    """The keywords of `read_table` that the visitor has set."""
    mapping: Mapping[str, object] = field(default_factory=dict)
    """For each of its labels that is no class, this is the class that it means."""

    @property
    def nbytes(self) -> int:
        """Its cells and its results take about three times as much again as the file."""
        return len(self.file.content) + 3 * self.file.unpacked_size


def read_held(file: HeldFile, **reading: Any) -> Table:
    return file.read(lambda: read_table(file.content, name=file.name, **reading))


at_start: Upload | None = None
"""The file named on the command line, which every visitor sees."""


def open_at_start(path: Path) -> None:
    global at_start
    at_start = Upload(registry.admit(path.name, file_content(path))).reread()
    if at_start.table is None and at_start.problem is not None:
        raise at_start.problem
