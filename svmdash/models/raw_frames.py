"""A fitted pipeline that reads a user's own DataFrame as the training table was read."""

import operator
import pydoc
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.utils.metaestimators import available_if

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind, Rule, Schema
from svmdash.errors import InputError
from svmdash.io.new_rows import LOST_BY_PANDAS, PREPARED, read_new_rows, schema_of
from svmdash.io.parse.numbers import PLAIN_NUMBER
from svmdash.io.table import Table, read_table
from svmdash.wording import quoted, tr


def _last_step_has(method: str) -> Callable[[Pipeline], bool]:
    return lambda model: hasattr(model[-1], method)


class TablePipeline(Pipeline):
    """A pipeline that gives the same answer for raw cells, such as " farmer" or "12%", as for features."""

    def predict(self, X: Any, **params: Any) -> np.ndarray:
        return super().predict(self._features(X), **params)

    def decision_function(self, X: Any, **params: Any) -> np.ndarray:
        return super().decision_function(self._features(X), **params)

    @available_if(_last_step_has("predict_proba"))
    def predict_proba(self, X: Any, **params: Any) -> np.ndarray:
        return super().predict_proba(self._features(X), **params)

    @available_if(_last_step_has("predict_log_proba"))
    def predict_log_proba(self, X: Any, **params: Any) -> np.ndarray:
        return super().predict_log_proba(self._features(X), **params)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None, **params: Any) -> float:
        return super().score(self._features(X), y, sample_weight, **params)

    def _features(self, X: Any) -> Any:
        if not hasattr(self, "schema_") or not isinstance(X, pd.DataFrame) or X.empty:
            return X  # A clone or a slice has no schema, and scikit-learn refuses the rest itself.
        return features_of(schema_in(self), X)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        """Pickle so that the model opens as this class, or as a stock one where svmdash is absent."""
        kind = _Call(getattr, _Call(pydoc.locate, __name__), type(self).__name__, Pipeline)
        return operator.call, (kind, []), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return stock_pipeline(self).__getstate__()

    def __copy__(self) -> "TablePipeline":
        return _as(TablePipeline, self)


class _Call:
    """This unpickles as what a function returns."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._call = (function, arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


def _as(kind: type[Pipeline], model: Pipeline) -> Any:
    converted = kind(model.steps)
    vars(converted).update(vars(model))
    return converted


def stock_pipeline(model: Pipeline) -> Pipeline:
    """Return the same fitted steps in scikit-learn's own class, which takes features and not raw cells."""
    return _as(Pipeline, model)


def with_schema(model: Pipeline, data: Dataset) -> Pipeline:
    """Return the fitted model with the schema of the table that it was fitted on, as plain data."""
    schema = schema_of(data)
    read = columns_read_by(model)
    guarded = _as(TablePipeline, model)
    guarded.schema_ = {
        "columns": list(schema.columns),
        "label": schema.label,
        "identifier": schema.identifier,
        "reading": dict(schema.reading),
        "rules": {name: rule for name, rule in schema.rules.items() if name in read},
    }
    return guarded


def columns_read_by(model: Pipeline) -> set[str]:
    step = model
    while isinstance(step, Pipeline):
        step = step[0]
    return {name for _, _, names in step.transformers for name in names}


def schema_in(model: Any) -> Schema:
    if not isinstance(getattr(model, "schema_", None), dict):
        raise InputError(
            tr("The model does not know how its table was read. Give one that svmdash.fit made.")
        )
    return Schema(**model.schema_)


def features_of(schema: Schema, frame: pd.DataFrame) -> pd.DataFrame:
    """Return the features of a DataFrame's rows. Features themselves come back with the same values."""
    if frame.columns.has_duplicates or not set(schema.rules) <= set(frame.columns):
        return read_new_rows(schema, table_of(schema, frame)).features.set_axis(frame.index)
    dtypes = dict(zip(frame.columns, frame.dtypes, strict=True))
    # Floats need no reading, which matters with thousands of columns.
    rules = {name: rule for name, rule in schema.rules.items() if not _is_ready(rule, dtypes[name])}
    if not rules:
        return frame
    part = replace(schema, rules=rules)
    features = frame.copy(deep=False)
    for name, values in read_new_rows(part, table_of(part, frame[list(rules)])).features.items():
        features[name] = values.array
    return features


def _is_ready(rule: Rule, dtype: Any) -> bool:
    is_numeric = rule["kind"] in (Kind.NUMBER, Kind.DATE)
    return is_numeric and dtype == np.float64 and not rule.get("missing") and not _has_dotted_thousands(rule)


def table_of(schema: Schema, frame: pd.DataFrame) -> Table:
    """Return a DataFrame's cells, unless pandas has lost something of the file that it read them from."""
    table = read_table(frame)
    if isinstance(frame.columns, pd.RangeIndex) or frame.columns.dtype.kind == "i":
        table = replace(table, header=set(schema.rules) <= set(table.columns))
    if "header" in schema.reading:  # The model was fitted on a file, and not on a DataFrame.
        for name, column in zip(table.columns, (column for _, column in frame.items()), strict=True):
            if name in schema.rules and _may_be_misread(schema.rules[name], column, PREPARED in frame.attrs):
                raise InputError(
                    tr(
                        "pandas may have changed cells of {column}, such as “NA” or “1.100”. "
                        "Give the file to svmdash.predict, or read it with dtype=str and "
                        "keep_default_na=False.",
                        column=quoted(name),
                    )
                )
    return table


def _has_dotted_thousands(rule: Rule) -> bool:
    return rule.get("decimal") == "," and "." in rule.get("marks", "")


def _may_be_misread(rule: Rule, column: pd.Series, is_prepared: bool) -> bool:
    if _has_dotted_thousands(rule) and column.dtype.kind == "f" and rule.get("marks") == ".":
        values = column.dropna()
        return bool(
            (values % 1 != 0).any() and (values.abs() < 1000).all() and values.equals(values.round(3))
        )
    categories = pd.Series(rule.get("categories", []), dtype="str")
    if (
        column.dtype.kind in "if"
        and categories[categories.str.fullmatch(PLAIN_NUMBER)].map(float).duplicated().any()
    ):
        return True  # 1.1 and 1.10, or 7 and 007, have become one number.
    lost = LOST_BY_PANDAS.intersection(categories)
    return bool(lost and not is_prepared and column.isna().any() and not column.isin(lost).any())
