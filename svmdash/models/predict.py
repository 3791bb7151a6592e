"""A fitted model's answers for new rows."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.io.new_rows import NewRows, find_columns, read_new_rows
from svmdash.io.parse.names import names_an_identifier, unique_names
from svmdash.io.second_table import read_second_table
from svmdash.io.table import Source, Table
from svmdash.models.answers import answer_rows
from svmdash.models.raw_frames import schema_in, table_of, with_schema
from svmdash.models.scorer import Scorer
from svmdash.runtime.progress import Progress
from svmdash.wording import trn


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

    def ranked_by(self, code: int) -> "Predictions":
        """Return the rows in falling order of their probability for the class at this position."""
        column = self.added[2 + code]  # The prediction and the score come first.
        return replace(self, table=self.table.sort_values(column, ascending=False, kind="stable"))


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
    found = answer_rows(Scorer(model), features, progress)
    scored = 1 if len(model.classes_) == 2 else found.predicted
    scores = found.scores[np.arange(len(features)), scored, 0].astype(float).round(4) + 0.0  # Not -0.0.
    answers = {"prediction": model.classes_[found.predicted], "score": scores}
    if found.probabilities is not None:
        for name, probabilities in zip(model.classes_, found.probabilities.T, strict=True):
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
    found = answer_rows(Scorer(model), features, progress)
    return ModelOutput(found.predicted, found.scores[:, :, 0].astype(np.float32))
