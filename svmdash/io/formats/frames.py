"""A DataFrame, whose own types are kept."""

import pandas as pd
import pyarrow as pa

from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.formats.contents import Contents, kinds_by_name
from svmdash.io.formats.declared import Declared, Format
from svmdash.io.parse.cells import is_text, matches, sample, trimmed
from svmdash.wording import tr

_NUMERAL = r"^[+-]?\d+(?:\.\d+)?$"


def read_frame(frame: pd.DataFrame) -> Contents:
    limits.check_shape(*frame.shape)
    if frame.empty:
        raise InputError(tr("The table is empty. Give one with rows and columns."))
    headings = [_heading(name) for name in frame.columns]
    columns = []
    kinds = []
    for _, column in frame.items():
        columns.append(_cells_of(column))
        kinds.append(_kind_of(column, columns[-1]))
    return Contents(Format.FRAME, headings, columns, Declared(kinds_by_name(headings, kinds)))


def _heading(name: object) -> str:
    parts = name if isinstance(name, tuple) else (name,)
    return " ".join(map(str, parts)).strip()


def _cells_of(column: pd.Series) -> pa.Array:
    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    if column.dtype.kind == "m":
        column = column / pd.Timedelta(days=1)
    try:
        cells = _as_array(column)
    except (pa.ArrowException, OverflowError, TypeError, ValueError):
        return _as_text(column)  # The column mixes types.
    values = cells.type.value_type if pa.types.is_dictionary(cells.type) else cells.type
    if pa.types.is_integer(values) or pa.types.is_boolean(values) or pa.types.is_timestamp(values):
        return cells
    if pa.types.is_floating(values) or pa.types.is_decimal(values):
        return cells.cast(pa.float64())
    if pa.types.is_date(values):
        return cells.cast(pa.timestamp("ms"))
    return _as_text(column)


def _as_array(column: pd.Series) -> pa.Array:
    cells = pa.array(column, from_pandas=True)
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def _as_text(column: pd.Series) -> pa.Array:
    try:
        return trimmed(_as_array(column.astype("str")).cast(pa.string()))
    except UnicodeError as error:
        raise InputError(
            tr("A column holds bytes that are not text. Remove it, or convert it to text.")
        ) from error


def _kind_of(column: pd.Series, cells: pa.Array) -> Kind | None:
    if isinstance(column.dtype, pd.CategoricalDtype) or pa.types.is_boolean(cells.type):
        return Kind.CATEGORY
    if pa.types.is_timestamp(cells.type):
        return Kind.DATE
    if is_text(cells) and _holds_codes(cells) and pd.api.types.infer_dtype(column) == "string":
        return Kind.CATEGORY
    return None


def _holds_codes(cells: pa.Array) -> bool:
    """Numerals that recur were made strings on purpose. pandas leaves others so over one stray word."""
    written = cells.drop_null()
    if not len(written) or not matches(sample(written), _NUMERAL).all():
        return False
    values = written.unique()
    return len(values) <= len(written) / 2 and bool(matches(values, _NUMERAL).all())
