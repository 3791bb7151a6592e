"""A fitted model's answers for new rows."""

from copy import copy
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.io.new_rows import read_new_rows
from svmdash.io.parse.names import unique_names
from svmdash.io.table import Table
from svmdash.runtime.pool import run_all
from svmdash.runtime.progress import Progress

_CHUNK_ROWS = 1000


@dataclass(frozen=True, eq=False)
class ModelOutput:
    codes: np.ndarray
    """The position of each row's predicted class in the model's `classes_`."""
    decision_values: np.ndarray
    """For each row and class, its worst score against another class. With two classes, column 1 is z."""


@dataclass(frozen=True, eq=False)
class Predictions:
    table: pd.DataFrame
    """The table as it was given, then a prediction and a score."""
    notes: tuple[str, ...]


def model_output(model: Pipeline, features: pd.DataFrame, progress: Progress) -> ModelOutput:
    svm, count = copy(model[-1]), len(model.classes_)
    svm.decision_function_shape = "ovo"
    starts, done = range(0, len(features), _CHUNK_ROWS), []

    def answer(start: int) -> tuple[np.ndarray, np.ndarray]:
        try:
            scores = svm.decision_function(model[:-1].transform(features.iloc[start : start + _CHUNK_ROWS]))
        except ValueError as error:
            raise InputError(
                f"The model cannot take these rows ({str(error).splitlines()[0]}) Check their values' range."
            ) from error
        done.append(start)
        progress.report(len(done) / len(starts))
        if count == 2:
            return (scores > 0).astype(int), np.column_stack([-scores, scores])
        return _by_votes(scores, count) if hasattr(svm, "support_") else _by_largest(scores)

    codes, decision_values = zip(*run_all(answer, starts, progress), strict=True)
    return ModelOutput(np.concatenate(codes), np.concatenate(decision_values, dtype=np.float32))


def _by_votes(pair_scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    votes, decision_values = np.zeros((len(pair_scores), count)), np.full((len(pair_scores), count), np.inf)
    for (first, last), scores in zip(combinations(range(count), 2), pair_scores.T, strict=True):
        votes[:, first] += scores > 0
        votes[:, last] += scores <= 0
        decision_values[:, first], decision_values[:, last] = (
            np.minimum(decision_values[:, first], scores),
            np.minimum(decision_values[:, last], -scores),
        )
    return votes.argmax(axis=1), decision_values


def _by_largest(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    second, top = np.sort(scores)[:, -2:, None].swapaxes(0, 1)
    return scores.argmax(axis=1), scores - np.where(scores == top, second, top)


def predict_table(model: Pipeline, train: Dataset, table: Table, progress: Progress) -> Predictions:
    """The score is z for two classes, and otherwise the predicted class's lead over its nearest rival."""
    rows = read_new_rows(train, table)
    found = model_output(model, rows.features, progress)
    scored = 1 if len(model.classes_) == 2 else found.codes
    scores = found.decision_values[np.arange(len(table)), scored].astype(float).round(4)
    names = unique_names([*table.columns, "prediction", "score"])[-2:]
    added = pd.DataFrame(dict(zip(names, (model.classes_[found.codes], scores), strict=True)))
    return Predictions(pd.concat([table.frame(), added], axis=1), rows.notes)
