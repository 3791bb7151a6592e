"""Any table to a Dataset, in two stages that can be cached apart: `read_table`, then `build_dataset`."""

import math
from collections.abc import Iterable, Mapping
from numbers import Integral, Real

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind, Schema
from svmdash.errors import InputError
from svmdash.io.infer.columns import Column, Values
from svmdash.io.infer.kinds import Heading, decide_kind
from svmdash.io.infer.label import ContinuousLabelError, read_classes
from svmdash.io.infer.label_guess import guess_label
from svmdash.io.parse.dates import evident_dayfirst, needs_order
from svmdash.io.parse.names import name_key
from svmdash.io.table import Source, Table, read_table
from svmdash.wording import listed, quoted

__all__ = ["ContinuousLabelError", "Table", "build_dataset", "guess_label", "load", "read_table"]

_MAX_COLUMN_NOTES = 12
_WHY_LEFT_OUT = {
    Kind.IDENTIFIER: "as identifiers of rows",
    Kind.CONSTANT: "as constant",
    Kind.EMPTY: "as empty, or unnamed and nearly so",
}
_UNKNOWN_ORDER = "as dates that read either way round (say whether the day comes first to use them)"


def load(
    source: Source,
    label: str | int | None = None,
    *,
    name: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
    sheet: str | int | None = None,
    kinds: Mapping[str, Kind | str] | None = None,
    drop: Iterable[str] = (),
    threshold: float | None = None,
    group: str | None = None,
    dayfirst: bool | None = None,
) -> Dataset:
    """Read labelled rows from a path, bytes, a binary file or a DataFrame.

    `label` is a column's name or position. It, and every option left as None, is guessed; `notes` on the
    result says what was guessed, skipped or left out. docs/tables.md describes each keyword.
    """
    table = read_table(
        source,
        name=name,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        header=header,
        skip=skip,
        sheet=sheet,
    )
    return build_dataset(
        table, label, kinds=kinds, drop=drop, threshold=threshold, group=group, dayfirst=dayfirst
    )


def build_dataset(
    table: Table,
    label: str | int | None = None,
    *,
    kinds: Mapping[str, Kind | str] | None = None,
    drop: Iterable[str] = (),
    threshold: float | None = None,
    group: str | None = None,
    dayfirst: bool | None = None,
) -> Dataset:
    """Choose the label, decide each column's kind and read its values."""
    if len(table.cells) < 2:
        raise InputError(
            "The table has only one column, and needs a label and at least one feature. "
            "If its cells should have been split, set the separator."
        )
    if threshold is not None and not (isinstance(threshold, Real) and math.isfinite(threshold)):
        raise InputError("The threshold must be a finite number.")
    given = {_find(table, name, "to give a kind"): _as_kind(kind) for name, kind in (kinds or {}).items()}
    dropped = {_find(table, name, "to drop") for name in ([drop] if isinstance(drop, str) else drop)}
    group = None if group is None else _find(table, group, "to group by")
    withheld = frozenset(dropped if group is None else dropped | {group})
    target = guess_label(table, withheld) if label is None else _find(table, label, "to use as the label")
    if target in withheld:
        raise InputError(
            f"{quoted(target)} is the label, so it cannot also be dropped or be the group. "
            "Choose another column."
        )

    classes = read_classes(Column(target, table.cells[target], table.decimal, table.decimal_given), threshold)
    index = pd.Index(classes.labels.index, dtype=np.int64) if len(classes.labels) < len(table) else None
    columns = _Columns(table, index, dayfirst)
    for name in table.columns:
        if name != target:
            columns.add(name, given.get(name), withheld=name in withheld)
    if not columns.features:
        reasons = " ".join(columns.notes()) or "Every other column is dropped."
        raise InputError(
            f"There is no usable column besides the label {quoted(target)}. {reasons} "
            "Add a column of measurements or categories, or correct a column's kind."
        )
    index = pd.RangeIndex(len(table)) if index is None else index
    guessed = [f"Guessed that the label is {quoted(target)}."] if label is None else []
    return Dataset(
        features=pd.DataFrame(columns.features, index=index),
        labels=classes.labels.set_axis(index),
        kinds=columns.kinds,
        name=table.name,
        notes=(*table.notes, *guessed, *classes.notes, *columns.notes()),
        extras=pd.DataFrame(columns.extras, index=index),
        group=group,
        schema=Schema(
            columns=tuple(table.columns),
            label=target,
            threshold=threshold,
            label_guessed=label is None,
            day_first=frozenset(columns.day_first),
            decimal_comma=frozenset(columns.decimal_comma),
        ),
    )


def _find(table: Table, column: object, purpose: str) -> str:
    """A column by name, by position, or by a name that differs only in case or punctuation."""
    if isinstance(column, str) and column in table.cells:
        return column
    names = table.columns
    if isinstance(column, Integral) and -len(names) <= int(column) < len(names):
        return names[int(column)]
    alike = [name for name in names if name_key(name) == name_key(str(column))]
    if len(alike) != 1:
        raise InputError(
            f"The table has no column {quoted(column)} {purpose}. Choose one of {listed(names)}, "
            f"or a position from 0 to {len(names) - 1}."
        )
    return alike[0]


def _as_kind(kind: Kind | str) -> Kind:
    if kind not in list(Kind):
        raise InputError(f"{quoted(kind)} is not a kind of column. Use one of: {', '.join(Kind)}.")
    return Kind(kind)


class _Columns:
    """Sorts a table's columns into features and extras, over the rows that have a label."""

    def __init__(self, table: Table, rows: pd.Index | None, dayfirst: bool | None) -> None:
        self.table, self.dayfirst = table, dayfirst
        self.rows = None if rows is None else rows.to_numpy()
        self.kinds: dict[str, Kind] = {}
        self.features: dict[str, Values] = {}
        self.extras: dict[str, Values] = {}
        self.day_first: set[str] = set()
        self.decimal_comma: set[str] = set()
        self._left_out: dict[str, list[str]] = {}
        self._cell_notes: list[str] = []

    def add(self, name: str, kind: Kind | None, withheld: bool) -> None:
        table = self.table
        cells = table.cells[name] if self.rows is None else table.cells[name].take(self.rows)
        column = Column(name, cells, table.decimal, table.decimal_given)
        is_first = name == next(iter(table.cells))
        kind = kind or decide_kind(column, Heading(name, is_first, name in table.unnamed, table.header))
        self.kinds[name] = kind
        why = _WHY_LEFT_OUT.get(kind)
        if kind == Kind.DATE and needs_order(cells):
            dayfirst = evident_dayfirst(cells) if self.dayfirst is None else self.dayfirst
            if dayfirst is None:
                why = _UNKNOWN_ORDER
            elif dayfirst:
                self.day_first.add(name)
        if withheld or why:
            self.extras[name] = column.read_as(Kind.TEXT)[0]
            if why and not withheld:
                self._left_out.setdefault(why, []).append(name)
            return
        self.features[name], notes = column.read_as(kind, name in self.day_first)
        self._cell_notes += notes
        if kind == Kind.NUMBER and column.decimal == ",":
            self.decimal_comma.add(name)
        if notes and pd.isna(self.features[name]).all():
            raise InputError(f"No cell of {quoted(name)} can be read as a {kind}. Give it another kind.")

    def notes(self) -> list[str]:
        notes = [f"Left out {why}: {listed(names)}." for why, names in self._left_out.items()]
        texts = [name for name in self.features if self.kinds[name] == Kind.TEXT]
        if 0 < len(texts) < len(self.features):
            notes.append(f"Only the string kernel reads free text; the others pass over {listed(texts)}.")
        notes += self._cell_notes[:_MAX_COLUMN_NOTES]
        if (more := len(self._cell_notes) - _MAX_COLUMN_NOTES) > 0:
            notes.append(f"Further columns needed the same kind of care ({more:,} more notes).")
        return notes
