"""Saving how a table was read, and reading a file in that way again."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.export.settings import READING_KEYWORDS, SavedSettings
from svmdash.io.loading import build_dataset
from svmdash.io.table import Source, Table, read_table
from svmdash.wording import listed, quoted, tr

Match = Literal["same", "other rows", "unknown"]


class DifferentTableError(InputError):
    """The table lacks columns of the one that the settings were made for."""

    def __init__(self, name: str, missing: list[str]) -> None:
        super().__init__(name, missing)
        self.name = name
        self.missing = missing

    def __str__(self) -> str:
        return tr(
            "These settings were made for another table, {name}. This one lacks {columns}. "
            "Upload that table to restore them.",
            name=quoted(self.name),
            columns=listed(self.missing),
        )


@dataclass(frozen=True, eq=False)
class Restored:
    table: Table
    data: Dataset
    match: Match
    """This compares the table with the one that the settings were made for. Version 1 cannot tell."""
    note: str


def with_table(settings: SavedSettings, data: Dataset) -> SavedSettings:
    """Return the settings with all of how `data` was read, and with what tells it from another table."""
    options = data.schema.options
    reading = {name: value for name, value in options.items() if name in READING_KEYWORDS}
    table = {name: value for name, value in options.items() if name not in READING_KEYWORDS}
    columns = [*data.features.columns.tolist(), str(data.labels.name)]
    source = {"name": data.name, "columns": columns, "rows": len(data), "digest": data.digest}
    return replace(settings, reading=reading, table=table, source=source)


def match_of(settings: SavedSettings, data: Dataset) -> Match:
    """Compare a table with that of the settings. Raise `DifferentTableError` if it lacks their columns."""
    _check_columns(settings, [*data.kinds, str(data.labels.name)])
    if "digest" not in settings.source:
        return "unknown"
    return "same" if settings.source["digest"] == data.digest else "other rows"


def restore(settings: SavedSettings, source: Source, name: str | None = None) -> Restored:
    """Read a file as the settings' table was read. Nothing depends on which of the two came first."""
    table = _read(settings, source, name)
    data = build_dataset(table, **settings.table)
    match = match_of(settings, data)
    return Restored(table, data, match, note_on(settings, match))


def note_on(settings: SavedSettings, match: Match) -> str:
    if match == "other rows":
        return tr(
            "Restored the settings, but they were tuned on other rows: the {rows:,} of {name}. "
            "Tune again to be sure that they suit these.",
            rows=settings.source.get("rows", 0),
            name=quoted(settings.source.get("name", "")),
        )
    return tr("Restored the settings.")


def _read(settings: SavedSettings, source: Source, name: str | None) -> Table:
    with suppress(InputError):
        table = read_table(source, name=name, **settings.reading)
        _check_columns(settings, table.columns)
        return table
    # A later export of the same table may be written in another way, or have another name for its sheet.
    table = read_table(source, name=name)
    _check_columns(settings, table.columns)
    return table


def _check_columns(settings: SavedSettings, columns: list[str]) -> None:
    present = set(columns)
    if missing := [str(name) for name in settings.source.get("columns", []) if str(name) not in present]:
        raise DifferentTableError(settings.source.get("name", ""), missing)
