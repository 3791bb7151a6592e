"""A second table's rows, read as the training rows were."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.io.infer.columns import SHORTEST_CASELESS_CATEGORY, Column, Values
from svmdash.io.infer.label import natural, read_labels
from svmdash.io.parse.cells import spelling_keys
from svmdash.io.parse.dates import evident_dayfirst
from svmdash.io.parse.names import name_key
from svmdash.io.parse.numbers import number_text, read_numbers
from svmdash.io.table import Table
from svmdash.wording import counted, listed, quoted


class UnmatchedLabelsError(InputError):
    """Some labels are none of the training classes. A `mapping` from each to a class settles it."""

    def __init__(self, unmatched: Sequence[str], classes: Sequence[object]) -> None:
        super().__init__(unmatched, classes)
        self.unmatched, self.classes = tuple(unmatched), tuple(classes)

    def __str__(self) -> str:
        return (
            f"The new rows have labels that the training rows do not: {listed(self.unmatched)}. "
            f"Map each one to one of {listed(self.classes)}, or correct them in the file."
        )


@dataclass(frozen=True, eq=False)
class NewRows:
    features: pd.DataFrame
    """One row for each of the table's, with the training columns in their order."""
    notes: tuple[str, ...]
    labels: pd.Series | None = None
    """Training classes, indexed by the positions of the rows that have a label."""


def read_new_rows(train: Dataset, table: Table) -> NewRows:
    if table.ragged_lines:
        raise InputError(
            f"Line {table.ragged_lines[0]:,} has the wrong number of cells, so its row cannot be predicted. "
            "Put quotes around cells that hold the separator, or remove the line."
        )
    names = train.features.columns.tolist()
    sources = _match_columns(train, table, names)
    features, notes = {}, list(table.notes)
    for name in names:
        features[name], on_cells = _read_feature(train, table, name, sources[name])
        notes += on_cells
    return NewRows(pd.DataFrame(features, index=pd.RangeIndex(len(table))), tuple(notes))


def read_labelled_rows(train: Dataset, table: Table, mapping: Mapping[str, object] | None = None) -> NewRows:
    """As `read_new_rows`, with labels. `mapping` gives an unmatched label a class, or None to skip it."""
    rows = read_new_rows(train, table)
    name = str(train.labels.name)
    column = Column(name, table.cells[_match_columns(train, table, [name])[name]], table.decimal)
    threshold = train.schema.threshold if np.isfinite(column.numbers).any() else None
    classes = train.classes.tolist()
    known = dict(zip(_label_keys(classes), classes, strict=True))
    written = read_labels(column, threshold, as_words=train.labels.dtype == "str")[0]
    spellings = written.drop_duplicates()
    texts = natural(spellings).astype("str").tolist()
    known |= _mapped(mapping or {}, known)
    keys = _label_keys(texts)
    if unmatched := [text for text, key in zip(texts, keys, strict=True) if key not in known]:
        raise UnmatchedLabelsError(unmatched, classes)
    meanings = pd.Series([known[key] for key in keys], index=spellings.to_numpy(), dtype=object)
    labels = written.map(meanings).dropna().astype(train.labels.dtype)
    if labels.empty:
        raise InputError(f"No new row has a label in {quoted(name)}. Fill it in, or only predict.")
    blank = len(table) - len(labels)
    notes = [f"Left {counted(blank, 'row')} with no label out of the score."] if blank else []
    return replace(rows, labels=labels, notes=(*rows.notes, *notes))


def _mapped(mapping: Mapping[str, object], known: Mapping[str, object]) -> dict[str, object]:
    mapped = {}
    for label, meant in mapping.items():
        key, meant_key = _label_keys([label, meant])
        if meant is not None and meant_key not in known:
            raise InputError(
                f"{quoted(meant)} is not a class. Map the label to one of {listed([*known.values()])}."
            )
        mapped[key] = None if meant is None else known[meant_key]
    return mapped


def _match_columns(train: Dataset, table: Table, wanted: list[str]) -> dict[str, str]:
    """The table's column for each training column."""
    if not table.header:
        every = list(train.schema.columns) or [*train.kinds, str(train.labels.name)]
        unlabelled = [name for name in every if name != train.labels.name]
        layouts = (every, unlabelled, train.features.columns.tolist())
        order = next((layout for layout in layouts if len(layout) == len(table.columns)), None)
        if order is None:
            raise InputError(
                f"The new rows have no header and {counted(len(table.columns), 'column')}, where the "
                f"training table has {len(every):,}. Add the same header, or say that the first row is one."
            )
        found = dict(zip(order, table.columns, strict=True))
    else:
        alike: dict[str, list[str]] = {}
        exact = set(train.schema.columns or train.kinds)
        for name in table.columns:
            if name not in exact:
                alike.setdefault(name_key(name), []).append(name)
        found = {name: near[0] for name in wanted if len(near := alike.get(name_key(name), [])) == 1}
        found |= {name: name for name in wanted if name in table.cells}
    if missing := [name for name in wanted if name not in found]:
        raise InputError(
            f"The new rows lack {counted(len(missing), 'column')} of the training table: {listed(missing)}. "
            f"Add or rename to match; they have {listed(table.columns)}."
        )
    return found


def _read_feature(train: Dataset, table: Table, name: str, source: str) -> tuple[Values, list[str]]:
    kind, cells = train.kinds[name], table.cells[source]
    # What the new cells show for themselves comes first; training settles what they leave open.
    has_commas = name in train.schema.decimal_comma and not table.decimal_given and table.separator == ";"
    column = Column(source, cells, "," if has_commas else table.decimal, table.decimal_given)
    dayfirst = evident_dayfirst(cells) if kind == Kind.DATE else None
    values, notes = column.read_as(kind, name in train.schema.day_first if dayfirst is None else dayfirst)
    if kind == Kind.CATEGORY:
        return _as_in_training(pd.Series(column.read_as(Kind.TEXT)[0]), train.features[name]).array, []
    if notes and len(table) > 2 and pd.isna(values).all():
        raise InputError(
            f"{quoted(source)} held {kind}s in training, but holds none in the new rows. "
            "Check that the columns line up."
        )
    return values, notes


def _as_in_training(values: pd.Series, training: pd.Series) -> pd.Series:
    seen = training.dropna().unique().tolist()
    unseen = values[~values.isin(seen)].dropna().unique().tolist()
    long_enough = [each for each in seen if len(each) >= SHORTEST_CASELESS_CATEGORY or each.isdigit()]
    spelling = dict(zip(_keys(long_enough), long_enough, strict=True))
    respelled = {
        each: spelling[key] for each, key in zip(unseen, _keys(unseen), strict=True) if key in spelling
    }
    return values.map(respelled).fillna(values).astype("str") if respelled else values


def _keys(texts: list[str]) -> list[str]:
    return spelling_keys(pa.array(texts, pa.string())).to_pylist()


def _label_keys(labels: Sequence[object]) -> list[str]:
    keys = _keys([str(label) for label in labels])
    numbers = read_numbers(pa.array(keys, pa.string()))
    return [
        number_text(value) if abs(value) < 2**53 else key for key, value in zip(keys, numbers, strict=True)
    ]
