"""Any table to a Dataset, in two stages that can be cached apart: `read_table`, then `build_dataset`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind, Schema
from svmdash.errors import InputError
from svmdash.io.choices import TableChoices, checked_choices
from svmdash.io.formats.declared import Format
from svmdash.io.infer.columns import Column
from svmdash.io.infer.label import ContinuousLabelError, read_classes
from svmdash.io.infer.label_cells import without_codes
from svmdash.io.infer.label_guess import guess_label, rank_labels
from svmdash.io.infer.sorting import SortedColumns
from svmdash.io.infer.splitting import choose_split
from svmdash.io.new_rows import feature_frame, labelled_dataset
from svmdash.io.table import Source, Table, read_table
from svmdash.wording import joined, quoted, tr

__all__ = ["ContinuousLabelError", "Table", "build_dataset", "guess_label", "load", "read_table"]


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
    transpose: bool = False,
    kinds: Mapping[str, Kind | str] | None = None,
    drop: Iterable[str] = (),
    threshold: float | None = None,
    group: str | int | bool | None = None,
    time: str | int | bool | None = None,
    dayfirst: bool | None = None,
    last_year: int | None = None,
    missing: Mapping[str, Sequence[str | float]] | None = None,
    merge_spellings: bool = True,
) -> Dataset:
    """Read labelled rows from a file or a DataFrame. Every option that is left as None is guessed.

    Parameters
    ----------
    source : path, bytes, binary file or DataFrame
    label : str or int, optional
        The name or position of the column to predict.
    name : str, optional
        What to call the table.
    encoding, separator, decimal, header, skip, sheet, transpose : optional
        How the file is written.
    kinds : dict, optional
        The kind of a column, such as ``{"zip": "category"}``.
    drop : list of str
        Columns to leave out.
    threshold : float, optional
        Splits a numeric label into two classes.
    group, time : str, int or bool, optional
        A column whose groups stay together in every split, or one that gives the time order. False
        means none.
    dayfirst : bool, optional
        Whether 01/02/2024 is in February.
    last_year : int, optional
        The latest year that two digits can mean.
    missing : dict, optional
        A column's own codes for "missing", such as ``{"level": [-1]}``. They replace the guessed ones.
    merge_spellings : bool
        Whether "Yes", "yes" and "Y" are one value.

    Returns
    -------
    Dataset
        Its `notes` say what was guessed, skipped or left out.

    Raises
    ------
    InputError
        If the table cannot be used, or an argument is wrong. The message names a remedy.

    Examples
    --------
    >>> data = load(b"weight,size\\n" + b"1.5 kg,small\\n2500 g,large\\n3 kg,large\\n" * 3)
    >>> data.features["weight"].tolist()[:3], data.classes.tolist()
    ([1.5, 2.5, 3.0], ['large', 'small'])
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
        transpose=transpose,
    )
    return build_dataset(
        table,
        label,
        kinds=kinds,
        drop=drop,
        threshold=threshold,
        group=group,
        time=time,
        dayfirst=dayfirst,
        last_year=last_year,
        missing=missing,
        merge_spellings=merge_spellings,
    )


def build_dataset(
    table: Table,
    label: str | int | None = None,
    *,
    kinds: Mapping[str, Kind | str] | None = None,
    drop: Iterable[str] = (),
    threshold: float | None = None,
    group: str | int | bool | None = None,
    time: str | int | bool | None = None,
    dayfirst: bool | None = None,
    last_year: int | None = None,
    missing: Mapping[str, Sequence[str | float]] | None = None,
    merge_spellings: bool = True,
) -> Dataset:
    """Choose the label, decide each column's kind and read its values. The keywords are those of `load`."""
    if len(table.cells) < 2:
        raise InputError(
            tr(
                "The table has only one column, and needs a label and at least one feature. "
                "If its cells should have been split, set the separator."
            )
        )
    choices = checked_choices(
        table,
        label=label,
        kinds=kinds,
        drop=drop,
        threshold=threshold,
        group=group,
        time=time,
        dayfirst=dayfirst,
        last_year=last_year,
        missing=missing,
        merge_spellings=merge_spellings,
    )
    validation = table.declared.validation_rows
    data = _labelled(_part_of(table, range(validation.start)) if validation else table, choices)
    data = choose_split(data, group=choices.group, time=choices.time, keep=choices.kinds.keys())
    data = replace(data, schema=_for_features(data))
    if validation:
        data = data.with_validation(labelled_dataset(data, _part_of(table, validation)))
    return data


def _labelled(table: Table, choices: TableChoices) -> Dataset:
    withheld = {name for name in (*choices.drop, choices.group, choices.time) if isinstance(name, str)}
    ranked = rank_labels(table, withheld)
    declared = None if table.declared.label in withheld else table.declared.label
    label = choices.label or declared or ranked[0]
    is_guessed = choices.label is None and declared is None
    if label in withheld:
        raise InputError(
            tr(
                "{column} is the label, so it cannot also be dropped, be the group or give the time order. "
                "Choose another column.",
                column=quoted(label),
            )
        )
    column = Column(label, table.cells[label], table.decimal, table.decimal_given)
    classes = read_classes(
        without_codes(column, choices.missing.get(label, ())),
        choices.threshold,
        is_typed=table.format in (Format.FRAME, Format.PARQUET),
        is_category=choices.kinds.get(label, table.declared.kinds.get(label)) == Kind.CATEGORY,
        is_declared=table.declared.kinds.get(label) == Kind.CATEGORY,
        merge_spellings=choices.merge_spellings and label not in table.declared.kinds,
    )
    is_complete = len(classes.labels) == len(table)
    index = pd.RangeIndex(len(table)) if is_complete else pd.Index(classes.labels.index, dtype=np.int64)
    columns = SortedColumns(table, None if is_complete else index.to_numpy(), choices)
    for name in table.columns:
        if name != label:
            columns.add(name)
    if not columns.features:
        raise InputError(
            tr(
                "There is no usable column besides the label {column}. {reasons} Add a column of "
                "measurements or categories, or correct a column's kind.",
                column=quoted(label),
                reasons=joined(columns.notes()) or tr("Every other column is dropped."),
            )
        )
    reading = _reading_of(table)
    schema = Schema(
        columns=tuple(table.columns),
        label=label,
        rules=columns.rules,
        reading=reading,
        options=reading | choices.keywords() | {"label": label},
        threshold=choices.threshold,
        label_guessed=is_guessed,
        other_labels=tuple(name for name in ranked if name != label),
        threshold_offer=classes.threshold_offer,
        label_is_measurement=classes.is_measurement,
        special=(*classes.special, *columns.special),
    )
    notes = [*table.notes, *classes.notes, *(each.note for each in classes.special), *columns.notes()]
    if is_guessed:
        notes.insert(len(table.notes), tr("Guessed that the label is {column}.", column=quoted(label)))
    return Dataset(
        features=feature_frame(columns.features, index, schema),
        labels=classes.labels.set_axis(index),
        kinds=columns.kinds,
        name=table.name,
        notes=tuple(notes),
        extras=pd.DataFrame(columns.extras, index=index),
        schema=schema,
    )


def _reading_of(table: Table) -> dict[str, Any]:
    if table.format == Format.FRAME:
        options = {"transpose": True} if table.transposed else {}
        return options | ({"decimal": table.decimal} if table.decimal_given else {})
    options = {name: value for name, value in table.options.items() if value is not None}
    if not table.decimal_given:
        options.pop("decimal", None)  # Given, it would overrule the columns that show a mark of their own.
    return options


def _for_features(data: Dataset) -> Schema:
    """Return the schema once it is settled which columns are features, and which are identifiers."""
    identifiers = [name for name, kind in data.kinds.items() if kind == Kind.IDENTIFIER]
    rules = {name: data.schema.rules[name] for name in data.features.columns.tolist()}
    return replace(data.schema, rules=rules, identifier=next(iter(identifiers), None))


def _part_of(table: Table, rows: range) -> Table:
    cells = {name: each[rows.start : rows.stop] for name, each in table.cells.items()}
    return replace(table, cells=cells, declared=replace(table.declared, validation_rows=range(0)))
