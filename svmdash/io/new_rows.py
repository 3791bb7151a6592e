"""A second table's rows, read by the schema of the training table."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind, Rule, Schema
from svmdash.errors import InputError
from svmdash.io.grammar.columns import match_by_name, match_by_position
from svmdash.io.grammar.quantities import read_number
from svmdash.io.grammar.rules import CELLS_AS_EVIDENCE, adapted
from svmdash.io.grammar.words import UNKNOWN, key_among
from svmdash.io.infer.columns import Column
from svmdash.io.infer.label_cells import natural, read_labels, without_codes
from svmdash.io.parse.cells import is_text
from svmdash.io.parse.numbers import number_text
from svmdash.io.table import Table
from svmdash.io.values import Values, read_values
from svmdash.wording import listed, quoted, tr, trn

PREPARED = "svmdash features"
"""This key in a frame's `attrs` says that its blanks are blanks, and not an "NA" that pandas has lost."""
LOST_BY_PANDAS = frozenset({"NA", "N/A", "n/a", "None", "null", "NULL", "nan", "NaN"})


class UnmatchedLabelsError(InputError):
    """Some labels are none of the training classes. A `mapping` from each to a class settles it."""

    def __init__(self, unmatched: Sequence[str], classes: Sequence[object]) -> None:
        super().__init__(unmatched, classes)
        self.unmatched = tuple(unmatched)
        self.classes = tuple(classes)

    def __str__(self) -> str:
        return tr(
            "The new rows have labels that the training rows do not: {labels}. Map each one to one of "
            "{classes}, or correct them in the file.",
            labels=listed(self.unmatched),
            classes=listed(self.classes),
        )


@dataclass(frozen=True, eq=False)
class NewRows:
    features: pd.DataFrame
    """There is one row for each of the table's, with the training columns in their order."""
    notes: tuple[str, ...]
    labels: pd.Series | None = None
    """These are training classes, indexed by the positions of the rows that have a label."""


def schema_of(data: Dataset) -> Schema:
    """Return the schema of these very features, even where they were generated or selected and not read."""
    known = data.schema.rules
    rules = {
        name: known.get(name) or Rule(kind=data.kinds[name].value) for name in data.features.columns.tolist()
    }
    label = str(data.labels.name)
    return replace(data.schema, columns=data.schema.columns or (*data.kinds, label), label=label, rules=rules)


def feature_frame(features: Mapping[str, Values], index: pd.Index, schema: Schema) -> pd.DataFrame:
    if all(isinstance(values, np.ndarray) for values in features.values()):
        # One block is many times quicker to build than thousands of columns are.
        block = np.stack(list(features.values()))
        frame = pd.DataFrame(block.T, index=index, columns=list(features), copy=False)
    else:
        frame = pd.DataFrame(features, index=index)
    if any(LOST_BY_PANDAS.intersection(rule.get("categories", ())) for rule in schema.rules.values()):
        frame.attrs[PREPARED] = True
    return frame


def read_new_rows(schema: Schema, table: Table) -> NewRows:
    if table.ragged_lines:
        raise InputError(
            tr(
                "Line {line:,} has the wrong number of cells, so its row cannot be predicted. Put quotes "
                "around cells that hold the separator, or remove the line.",
                line=table.ragged_lines[0],
            )
        )
    table = table.lined_up(schema.columns)
    sources = match_columns(schema, table, list(schema.rules))
    features = {}
    notes = list(table.notes)
    for name, rule in schema.rules.items():
        features[name], on_cells = read_column(sources[name], table, rule)
        notes += on_cells
    return NewRows(feature_frame(features, pd.RangeIndex(len(table)), schema), tuple(notes))


def read_column(name: str, table: Table, rule: Rule) -> tuple[Values, list[str]]:
    cells = table.cells[name]
    if is_text(cells) and rule["kind"] in (Kind.NUMBER, Kind.DATE):
        rule = adapted(rule, cells.drop_null().unique()[:CELLS_AS_EVIDENCE].to_pylist())
        if table.decimal_given:
            rule = {**rule, "decimal": table.decimal}
    values, notes = read_values(name, cells, rule)
    if notes and len(table) > 2 and pd.isna(values).all():
        if rule["kind"] == Kind.DATE:
            problem = tr(
                "{column} held dates in training, but holds none in the new rows.", column=quoted(name)
            )
        else:
            problem = tr(
                "{column} held numbers in training, but holds none in the new rows.", column=quoted(name)
            )
        raise InputError(tr("{problem} Check that the columns line up.", problem=problem))
    return values, notes


def match_columns(schema: Schema, table: Table, wanted: list[str]) -> dict[str, str]:
    """Return the table's column for each of these training columns."""
    names = table.columns
    found = find_columns(schema, table, wanted)
    if not found and not table.header and wanted != [schema.label]:
        raise InputError(
            trn(
                "The new rows have no header and {count:,} column, where the training table has {width:,}. "
                "Add the same header, or say that the first row is one.",
                "The new rows have no header and {count:,} columns, where the training table has {width:,}. "
                "Add the same header, or say that the first row is one.",
                len(names),
                width=len(schema.columns),
            )
        )
    if missing := [name for name in wanted if name not in found]:
        raise InputError(
            trn(
                "The new rows lack {count:,} column of the training table: {missing}. Add or rename to "
                "match; they have {names}.",
                "The new rows lack {count:,} columns of the training table: {missing}. Add or rename to "
                "match; they have {names}.",
                len(missing),
                missing=listed(missing),
                names=listed(names),
            )
        )
    return found


def find_columns(schema: Schema, table: Table, wanted: list[str]) -> dict[str, str]:
    """Return the table's column for those of these training columns that it has."""
    names = table.columns
    if table.header:
        positions = match_by_name(wanted, schema.columns, names)
    else:
        positions = match_by_position(list(schema.rules), schema.columns, schema.label, len(names))
    return {name: names[positions[name]] for name in wanted if name in positions}


def read_labelled_rows(train: Dataset, table: Table, mapping: Mapping[str, object] | None = None) -> NewRows:
    """Read new rows with their labels. `mapping` gives an unmatched label a class, or None to skip it."""
    schema = schema_of(train)
    rows = read_new_rows(schema, table)
    name = str(train.labels.name)
    decimal = table.decimal if table.decimal_given else schema.reading.get("decimal", table.decimal)
    column = Column(name, table.cells[match_columns(schema, table, [name])[name]], decimal)
    column = without_codes(column, schema.options.get("missing", {}).get(name, ()))
    threshold = schema.threshold if np.isfinite(column.numbers).any() else None
    is_declared = any(str(each).lower() in UNKNOWN for each in train.classes)
    written = read_labels(
        column, threshold, as_words=train.labels.dtype == "str", is_declared=is_declared
    ).labels
    spellings = written.drop_duplicates()
    texts = natural(spellings).astype("str").tolist()
    meanings = _meanings(texts, train.classes.tolist(), mapping or {})
    labels = written.map(pd.Series(meanings, index=spellings.to_numpy(), dtype=object))
    labels = labels.dropna().astype(train.labels.dtype)
    if labels.empty:
        raise InputError(
            tr("No new row has a label in {column}. Fill it in, or only predict.", column=quoted(name))
        )
    notes = list(rows.notes)
    if blank := len(table) - len(labels):
        notes.append(
            trn(
                "Left {count:,} row with no label out of the score.",
                "Left {count:,} rows with no label out of the score.",
                blank,
            )
        )
    return replace(rows, labels=labels, notes=tuple(notes))


def labelled_dataset(train: Dataset, table: Table, mapping: Mapping[str, object] | None = None) -> Dataset:
    """Return those of a second table's rows that have a label, as a Dataset with the training columns."""
    rows = read_labelled_rows(train, table, mapping)
    assert rows.labels is not None
    return Dataset(
        features=rows.features.loc[rows.labels.index],
        labels=rows.labels,
        kinds=train.kinds,
        name=table.name,
        notes=rows.notes,
        schema=train.schema,
    )


def _meanings(texts: list[str], classes: list[Any], mapping: Mapping[str, object]) -> list[Any]:
    """Return the class that each written label means: the one spelled so, or else one spelled alike."""
    names = [str(each) for each in classes]
    spelling = key_among(names, 0)

    def key(label: object) -> str:
        text = spelling(str(label))
        value = math.nan if re.search(r"[^\d.,+\-−e]", text) else read_number(text, {})
        return number_text(value) if abs(value) < 2**53 else text

    exact = dict(zip(names, classes, strict=True))
    alike = {key(each): each for each in classes}
    for label, meant in mapping.items():
        if meant is not None and key(meant) not in alike:
            raise InputError(
                tr(
                    "{meant} is not a class. Map the label to one of {classes}.",
                    meant=quoted(meant),
                    classes=listed(classes),
                )
            )
        alike[key(label)] = None if meant is None else exact.get(str(meant), alike[key(meant)])
    if unmatched := [text for text in texts if text not in exact and key(text) not in alike]:
        raise UnmatchedLabelsError(unmatched, classes)
    return [exact[text] if text in exact else alike[key(text)] for text in texts]
