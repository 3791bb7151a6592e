"""Sorting a table's columns into features and extras."""

import numpy as np
import pandas as pd

from svmdash.data.schema import Kind, Rule, SpecialReading
from svmdash.errors import InputError
from svmdash.io.choices import TableChoices
from svmdash.io.infer.columns import Column
from svmdash.io.infer.features import Choices, read_feature
from svmdash.io.infer.kinds import Heading, decide_kind, declared_kind
from svmdash.io.parse.cells import text_values
from svmdash.io.table import Table
from svmdash.io.values import Values
from svmdash.wording import listed, quoted, tr, trn

_MAX_COLUMN_NOTES = 12
_LEFT_OUT = (Kind.IDENTIFIER, Kind.CONSTANT, Kind.EMPTY)


class SortedColumns:
    """This reads columns one at a time, over the rows that have a label."""

    def __init__(self, table: Table, rows: np.ndarray | None, choices: TableChoices) -> None:
        self._table = table
        self._rows = rows
        self._choices = choices
        self._withheld = {*choices.drop, choices.group}
        self._unused = {*table.declared.ignored, *table.declared.meta} - {*choices.kinds, choices.time}
        self._first = next(iter(table.cells))
        self._cell_notes: list[str] = []
        self.kinds: dict[str, Kind] = {}
        self.features: dict[str, Values] = {}
        self.extras: dict[str, Values] = {}
        self.rules: dict[str, Rule] = {}
        self.special: list[SpecialReading] = []

    def add(self, name: str) -> None:
        table = self._table
        cells = table.cells[name] if self._rows is None else table.cells[name].take(self._rows)
        column = Column(name, cells, table.decimal, table.decimal_given)
        kind = self.kinds[name] = self._kind_of(column)
        is_used = kind not in _LEFT_OUT and name not in self._withheld and name not in self._unused
        values = self._read(column, kind) if is_used else None
        if values is None:
            self.extras[name] = text_values(column.words)
        else:
            self.features[name] = values

    def _kind_of(self, column: Column) -> Kind:
        table = self._table
        name = column.name
        if name in self._choices.kinds:
            return self._choices.kinds[name]
        if name in table.declared.meta:
            return Kind.IDENTIFIER
        if name in table.declared.kinds:
            return declared_kind(column, table.declared.kinds[name])
        kind = decide_kind(column, Heading(name, name == self._first, name in table.unnamed, table.header))
        is_code = kind == Kind.CATEGORY and column.is_plain and column.has_leading_zeros
        if is_code and name not in self._withheld:
            note = tr("Read {column} as categories, as its codes have leading zeros.", column=quoted(name))
            self._mention(
                SpecialReading(
                    name, "leading_zeros", note, tr("Read as numbers"), {"kinds": {name: "number"}}
                )
            )
        return kind

    def _read(self, column: Column, kind: Kind) -> Values | None:
        name = column.name
        choices = Choices(
            missing=self._choices.missing.get(name),
            dayfirst=self._choices.dayfirst,
            last_year=self._choices.last_year,
            merge_spellings=self._choices.merge_spellings,
            is_declared=name in self._table.declared.kinds,
        )
        feature = read_feature(column, kind, choices)
        self._cell_notes += feature.notes
        for special in feature.special:
            self._mention(special)
        if feature.values is None:
            return None
        if feature.notes and pd.isna(feature.values).all():
            if kind == Kind.DATE:
                problem = tr("No cell of {column} can be read as a date.", column=quoted(name))
            else:
                problem = tr("No cell of {column} can be read as a number.", column=quoted(name))
            raise InputError(tr("{problem} Give it another kind.", problem=problem))
        self.rules[name] = feature.rule
        return feature.values

    def _mention(self, special: SpecialReading) -> None:
        self.special.append(special)
        if special.note not in self._cell_notes[-1:]:
            self._cell_notes.append(special.note)

    def notes(self) -> list[str]:
        unasked = [name for name in self.extras if name not in self._withheld]
        guessed = [name for name in unasked if name not in self._unused]
        notes: list[str] = []
        if names := [name for name in unasked if name in self._unused]:
            notes.append(
                tr("Left out, as the file says that they are not features: {names}.", names=listed(names))
            )
        if names := [name for name in guessed if self.kinds[name] == Kind.IDENTIFIER]:
            notes.append(tr("Left out as identifiers of rows: {names}.", names=listed(names)))
        if names := [name for name in guessed if self.kinds[name] == Kind.CONSTANT]:
            notes.append(tr("Left out as constant: {names}.", names=listed(names)))
        if names := [name for name in guessed if self.kinds[name] == Kind.EMPTY]:
            notes.append(tr("Left out as empty, or unnamed and nearly so: {names}.", names=listed(names)))
        texts = [name for name in self.features if self.kinds[name] == Kind.TEXT]
        if 0 < len(texts) < len(self.features):
            notes.append(
                tr(
                    "Only the kernels for text read free text; the others do not use {names}.",
                    names=listed(texts),
                )
            )
        notes += self._cell_notes[:_MAX_COLUMN_NOTES]
        if (more := len(self._cell_notes) - _MAX_COLUMN_NOTES) > 0:
            notes.append(
                trn(
                    "There is {count:,} more note like these, on another column.",
                    "There are {count:,} more notes like these, on other columns.",
                    more,
                )
            )
        return notes
