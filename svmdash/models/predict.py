"""A fitted model's answers for new rows."""

from copy import copy
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.io.new_rows import NewRows, find_columns, read_new_rows
from svmdash.io.parse.names import names_an_identifier, unique_names
from svmdash.io.second_table import read_second_table
from svmdash.io.table import Source, Table
from svmdash.models.raw_frames import schema_in, table_of, with_schema
from svmdash.runtime.pool import run_all
from svmdash.runtime.progress import Progress
from svmdash.wording import tr, trn

_CHUNK_ROWS = 1000


@dataclass(frozen=True, eq=False)
class ModelOutput:
    codes: np.ndarray
    """This is the position of each row's predicted class in the model's `classes_`."""
    decision_values: np.ndarray
    """For each row and class, this is its worst score against another. With two classes, column 1 is z."""


@dataclass(frozen=True, eq=False)
class Predictions:
    table: pd.DataFrame
    """This is the table as it was given, and then the columns that `added` names."""
    notes: tuple[str, ...]
    added: tuple[str, ...]
    identifier: str | None
    """This column of `table` names its rows."""


def predict(
    model: Pipeline,
    source: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
    sheet: str | int | None = None,
    transpose: bool | None = None,
) -> pd.DataFrame:
    """Predict every row of a table, which is read as the training table was.

    Parameters
    ----------
    model : Pipeline
        What `fit` returned.
    source : path, bytes, binary file or DataFrame
        Anything that `load` takes. It needs the columns that the model reads, in any order.
    encoding, separator, decimal, header, skip, sheet, transpose : optional
        How the file is written, as for `load`.

    Returns
    -------
    DataFrame
        One row for each row of the source, in order, blank rows included. The columns are "prediction",
        "score", a probability for each class if the model has them, and the source's identifier if it has
        one. The score is z for two classes, and otherwise the predicted class's lead over the next. A
        DataFrame keeps its index. ``attrs["notes"]`` says which cells could not be read.

    Examples
    --------
    >>> import svmdash
    >>> data = svmdash.load(b"weight,size\\n" + b"1 kg,small\\n3 kg,large\\n" * 3)
    >>> svmdash.predict(svmdash.fit(data), b"weight\\n2900 g\\n1.1 kg")["prediction"].tolist()
    ['large', 'small']
    """
    schema = schema_in(model)
    options: dict[str, Any] = {"encoding": encoding, "separator": separator, "decimal": decimal}
    options |= {"header": header, "skip": skip, "sheet": sheet, "transpose": transpose}
    is_frame = isinstance(source, pd.DataFrame) and not transpose and not schema.reading.get("transpose")
    table = table_of(schema, source) if is_frame else read_second_table(schema, source, **options)
    rows = read_new_rows(schema, table)
    answers = _answers(model, rows.features, Progress())
    if identifier := _identifier_in(model, table):
        answers[unique_names([*answers, identifier])[-1]] = table.cells[identifier].to_pandas()
    if isinstance(source, pd.DataFrame) and is_frame:
        answers.index = source.index
    answers.attrs["notes"] = _notes_on(rows)
    return answers


def predict_table(model: Pipeline, train: Dataset, table: Table, progress: Progress) -> Predictions:
    """Return the columns of `predict` beside all of the table's own. `read_second_table` gives the table."""
    model = with_schema(model, train)
    rows = read_new_rows(schema_in(model), table)
    answers = _answers(model, rows.features, progress)
    names = unique_names([*table.columns, *answers])[len(table.columns) :]
    beside = pd.concat([table.frame(), answers.set_axis(names, axis=1)], axis=1)
    return Predictions(beside, _notes_on(rows), tuple(names), _identifier_in(model, table))


def _answers(model: Pipeline, features: pd.DataFrame, progress: Progress) -> pd.DataFrame:
    found = model_output(model, features, progress)
    scored = 1 if len(model.classes_) == 2 else found.codes
    scores = found.decision_values[np.arange(len(features)), scored].astype(float).round(4)
    answers = {"prediction": model.classes_[found.codes], "score": scores}
    if hasattr(model, "predict_proba"):
        chunks = []
        for start in range(0, len(features), _CHUNK_ROWS):
            progress.check()
            chunks.append(model.predict_proba(features.iloc[start : start + _CHUNK_ROWS]))
        for name, probabilities in zip(model.classes_, np.concatenate(chunks).T, strict=True):
            answers[f"P({name})"] = probabilities
    return pd.DataFrame(answers)


def _identifier_in(model: Pipeline, table: Table) -> str | None:
    schema = schema_in(model)
    if schema.identifier is not None and (found := find_columns(schema, table, [schema.identifier])):
        return found[schema.identifier]
    used = set(find_columns(schema, table, list(schema.rules)).values())
    return next((name for name in table.columns if name not in used and names_an_identifier(name)), None)


def _notes_on(rows: NewRows) -> tuple[str, ...]:
    blank = rows.features.isna().all(axis=1).sum()
    if not blank:
        return rows.notes
    note = trn(
        "{count:,} row is blank in every feature. Its prediction is that of a typical row.",
        "{count:,} rows are blank in every feature. Their prediction is that of a typical row.",
        blank,
    )
    return (*rows.notes, note)


def model_output(model: Pipeline, features: pd.DataFrame, progress: Progress) -> ModelOutput:
    svm = copy(model[-1])
    svm.decision_function_shape = "ovo"
    count = len(model.classes_)
    starts = range(0, len(features), _CHUNK_ROWS)
    done = []

    def answer(start: int) -> tuple[np.ndarray, np.ndarray]:
        try:
            scores = svm.decision_function(model[:-1].transform(features.iloc[start : start + _CHUNK_ROWS]))
        except ValueError as error:
            cause = str(error).splitlines()[0]
            raise InputError(
                tr("The model cannot take these rows ({cause}) Check their values' range.", cause=cause)
            ) from error
        done.append(start)
        progress.report(len(done) / len(starts))
        if count == 2:
            return (scores > 0).astype(int), np.column_stack([-scores, scores])
        return _by_votes(scores, count) if hasattr(svm, "support_") else _by_largest(scores)

    codes, decision_values = zip(*run_all(answer, starts, progress), strict=True)
    return ModelOutput(np.concatenate(codes), np.concatenate(decision_values, dtype=np.float32))


def _by_votes(pair_scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    votes = np.zeros((len(pair_scores), count))
    decision_values = np.full((len(pair_scores), count), np.inf)
    for (first, last), scores in zip(combinations(range(count), 2), pair_scores.T, strict=True):
        votes[:, first] += scores > 0
        votes[:, last] += scores <= 0
        decision_values[:, first] = np.minimum(decision_values[:, first], scores)
        decision_values[:, last] = np.minimum(decision_values[:, last], -scores)
    return votes.argmax(axis=1), decision_values


def _by_largest(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    second, top = np.sort(scores)[:, -2:, None].swapaxes(0, 1)
    return scores.argmax(axis=1), scores - np.where(scores == top, second, top)
