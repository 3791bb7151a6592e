"""Why a model answers one row as it does, and what it would answer if the row were changed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.data.preprocessing import MAX_CATEGORIES
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.io.new_rows import find_columns, read_new_rows, schema_of
from svmdash.io.table import Table
from svmdash.models.answers import answer_rows
from svmdash.models.explain import shapley_values
from svmdash.models.pulls import Pulls, strongest_pulls
from svmdash.models.scorer import Scorer
from svmdash.runtime.progress import Progress
from svmdash.wording import quoted, tr

_RANKED_ROWS = 500
_SLIDER_STEPS = 100


@dataclass(frozen=True, eq=False)
class Cases:
    """These are the rows that can be explained."""

    features: pd.DataFrame
    identifiers: pd.Series | None

    def name_of(self, position: int) -> str:
        if self.identifiers is not None and pd.notna(self.identifiers.iloc[position]):
            return str(self.identifiers.iloc[position])
        return str(self.features.index[position] + 1)

    def position_of(self, name: str) -> int:
        """Find a row by its identifier, or else by its number, which counts from 1."""
        name = name.strip()
        matches = np.array([], dtype=int)
        if self.identifiers is not None:
            matches = np.flatnonzero(self.identifiers.astype(str).str.casefold() == name.casefold())
        if not len(matches):
            matches = np.flatnonzero((self.features.index + 1).astype(str) == name)
        if not len(matches):
            raise InputError(
                tr(
                    "There is no row {name}. Type one such as {example}.",
                    name=quoted(name),
                    example=quoted(self.name_of(0)),
                )
            )
        return int(matches[0])


def cases_in(data: Dataset) -> Cases:
    name = data.schema.identifier
    return Cases(data.features, data.extras[name] if name is not None and name in data.extras else None)


def new_cases(data: Dataset, table: Table) -> Cases:
    schema = schema_of(data)
    identifiers = None
    if schema.identifier is not None and (found := find_columns(schema, table, [schema.identifier])):
        identifiers = table.cells[found[schema.identifier]].to_pandas()
    return Cases(read_new_rows(schema, table).features, identifiers)


def likeliest_case(model: Pipeline, cases: Cases, seen: Dataset | None, code: int, progress: Progress) -> int:
    """Return an early row that scores highly for a class. Rows that are not among `seen` come first."""
    positions = np.arange(len(cases.features))
    if seen is not None and len(seen) < len(positions):
        positions = positions[~cases.features.index.isin(seen.features.index)]
    positions = positions[:_RANKED_ROWS]
    scores = answer_rows(Scorer(model), cases.features.iloc[positions], progress).scores
    return int(positions[scores[:, code, 0].argmax()])


@dataclass(frozen=True, eq=False)
class RowReasons:
    values: pd.Series
    predicted: int
    probabilities: np.ndarray
    contributions: pd.Series
    """These are the Shapley values of the model's columns, the largest in size first."""
    base: float
    for_class: int
    """`base` and `contributions` add up to the score of this class against `against_class`."""
    against_class: int
    is_exact: bool
    pulls: Pulls

    @property
    def score(self) -> float:
        return self.base + float(self.contributions.sum())


def row_reasons(
    model: Pipeline,
    train: Dataset,
    cases: Cases,
    position: int,
    changes: Mapping[str, Any],
    progress: Progress,
) -> RowReasons:
    """Explain one row, with some of its values changed, by a model with probabilities."""
    row = cases.features.iloc[[position]].copy()
    for name, value in changes.items():
        row[name] = pd.Series([value], index=row.index, dtype=row[name].dtype)
    scorer = Scorer(model)
    answers = answer_rows(scorer, row, progress.step(0, 3))
    assert answers.probabilities is not None
    found = shapley_values(model, row, progress=progress.step(1, 3))
    classes = scorer.classes.tolist()
    return RowReasons(
        values=row.iloc[0],
        predicted=int(answers.predicted[0]),
        probabilities=answers.probabilities[0],
        contributions=found.contributions.iloc[0][scorer.columns].sort_values(key=abs, ascending=False),
        base=float(found.base.iloc[0]),
        for_class=classes.index(found.for_class[0]),
        against_class=classes.index(found.against_class[0]),
        is_exact=found.is_exact,
        pulls=strongest_pulls(model, train, row, progress=progress.step(2, 3)),
    )


def categories_of(data: Dataset, column: str) -> list[str]:
    return data.features[column].value_counts().index[:MAX_CATEGORIES].tolist()


def slider_range(data: Dataset, column: str) -> tuple[float, float, float]:
    """Return round ends that span a number column, and a round step."""
    values = data.features[column].dropna()
    if values.nunique() < 2:
        return 0, 1, 0.01
    step = 10.0 ** np.floor(np.log10((values.max() - values.min()) / _SLIDER_STEPS))
    if (values % 1 == 0).all():
        step = max(step, 1.0)
    return (
        float(np.floor(values.min() / step) * step),
        float(np.ceil(values.max() / step) * step),
        float(step),
    )


def changed_values(data: Dataset, numbers: tuple[tuple[int, float], ...]) -> dict[str, Any]:
    """Return values by column name. Each pair has a column's position, and a number or category's code."""
    changes: dict[str, Any] = {}
    names = data.features.columns.tolist()
    for position, number in numbers:
        kind = data.kinds[names[position]] if position < len(names) else None
        if kind in (Kind.NUMBER, Kind.DATE):
            changes[names[position]] = number
        elif kind == Kind.CATEGORY:
            categories = categories_of(data, names[position])
            if 0 <= number < len(categories):
                changes[names[position]] = categories[int(number)]
    return changes
