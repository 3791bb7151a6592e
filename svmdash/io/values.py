"""A column's cells to a feature's values, by its rule. Training rows and new rows both come through here."""

from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from svmdash.data.schema import Kind, Rule
from svmdash.io.grammar.words import MISSING, NO_NUMBER, word_reader
from svmdash.io.parse.cells import as_text, is_text, mapped, text_values, without
from svmdash.io.parse.dates import read_dates
from svmdash.io.parse.numbers import holds_typed_numbers, read_measurements
from svmdash.wording import listed, quoted, trn

Values: TypeAlias = np.ndarray | pd.api.extensions.ExtensionArray


def read_values(name: str, cells: pa.Array, rule: Rule) -> tuple[Values, list[str]]:
    """Return the grammar's `cell_reader` of every cell, and notes on the cells that gave no value."""
    if rule["kind"] == Kind.TEXT:
        codes = [str(code).lower() for code in rule.get("missing", [])]
        return text_values(without(as_text(cells), (*MISSING, *codes))), []
    if rule["kind"] == Kind.CATEGORY:
        return text_values(mapped(as_text(cells), word_reader(rule), pa.string())), []
    if rule["kind"] == Kind.DATE:
        values = read_dates(without(cells, NO_NUMBER) if is_text(cells) else cells, rule)
    else:
        values = read_measurements(cells, rule)
    return finished_numbers(name, values, strays_of(cells, values), rule)


def strays_of(cells: pa.Array, values: np.ndarray) -> pa.Array:
    """Return the cells that gave no value, though they are not a spelling of "missing"."""
    is_unread = np.isnan(values)
    if holds_typed_numbers(cells) or not is_unread.any():
        return cells[:0]
    return without(as_text(cells.filter(is_unread)), NO_NUMBER).drop_null()


def finished_numbers(
    name: str, values: np.ndarray, strays: pa.Array, rule: Rule
) -> tuple[np.ndarray, list[str]]:
    """Return the values with infinities and the rule's codes made missing, and notes."""
    notes: list[str] = []
    if len(strays):
        notes.append(_note_on_strays(name, strays, rule))
    is_infinite = np.isinf(values)
    if is_infinite.any():
        notes.append(
            trn(
                "In {column}, read {count:,} infinite cell as missing.",
                "In {column}, read {count:,} infinite cells as missing.",
                is_infinite.sum(),
                column=quoted(name),
            )
        )
        values = np.where(is_infinite, np.nan, values)
    if codes := [code for code in rule.get("missing", []) if not isinstance(code, str)]:
        values = np.where(np.isin(values, codes), np.nan, values)
    return values, notes


def _note_on_strays(name: str, strays: pa.Array, rule: Rule) -> str:
    cells = listed(strays.unique().to_pylist())
    if rule["kind"] == Kind.DATE:
        return trn(
            "In {column}, read {count:,} cell with no date as missing: {cells}.",
            "In {column}, read {count:,} cells with no date as missing: {cells}.",
            len(strays),
            column=quoted(name),
            cells=cells,
        )
    return trn(
        "In {column}, read {count:,} cell with no number as missing: {cells}.",
        "In {column}, read {count:,} cells with no number as missing: {cells}.",
        len(strays),
        column=quoted(name),
        cells=cells,
    )
