"""How a model's answer moves with one column, one feature or one word."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.models.calibrated import class_scores, probabilities_of
from svmdash.models.scorer import Scorer, run_blocks
from svmdash.runtime.progress import Progress
from svmdash.wording import listed, quoted, tr

_VALUES = 20
_ROWS = 300
_TEXTS = 5000
_TERMS = 5000


@dataclass(frozen=True, eq=False)
class PartialDependence:
    """Each table has a row for each value that was tried, and a column for each class."""

    column: str
    scores: pd.DataFrame
    """This is the mean of each class's worst score against another. With two classes, the second is z."""
    probabilities: pd.DataFrame | None
    """Only a model with probabilities has these."""
    rows: int
    is_sampled: bool


@dataclass(frozen=True, eq=False)
class WordWeights:
    table: pd.DataFrame
    """Each class has rows of `class`, `word`, `weight` and the number of `texts`, the strongest first."""
    is_sampled: bool
    """This is true when only some of the texts, or only their commoner words, were tried."""


def partial_dependence(
    model: Pipeline, data: Dataset, column: str, *, progress: Progress | None = None
) -> PartialDependence:
    """Set a column to each of its usual values in every row, and average the model's answers."""
    scorer = Scorer(model)
    if scorer.reads_text:
        raise InputError(tr("This model reads text. Look at its strongest words instead."))
    if column not in scorer.columns or column not in data.features:
        raise InputError(
            tr(
                "The model has no column {column}. Choose one of {columns}.",
                column=quoted(column),
                columns=listed(scorer.columns),
            )
        )
    values = _usual_values(data.features[column].dropna(), data.kinds[column])
    if not len(values):
        raise InputError(tr("{column} has no values in these rows.", column=quoted(column)))
    rows = data.features.sample(min(len(data), _ROWS), random_state=0)
    encoded = scorer.encode(rows)
    examples = rows.iloc[np.zeros(len(values), dtype=int)].copy()
    examples[column] = values.array
    is_changed = scorer.owners == scorer.columns.index(column)

    def answer(example: np.ndarray) -> np.ndarray:
        changed = (np.where(is_changed, example, encoded[block]) for block in scorer.blocks(len(rows)))
        return np.concatenate([class_scores(scorer.pairs(block)) for block in changed])

    scores = np.array(run_blocks(answer, scorer.encode(examples), progress or Progress()))
    probabilities = None
    if scorer.calibrated is not None:
        each = probabilities_of(scores, scorer.calibrated.slopes, scorer.calibrated.intercepts)
        probabilities = pd.DataFrame(each.mean(axis=1), index=values, columns=scorer.classes)
    return PartialDependence(
        column=column,
        scores=pd.DataFrame(scores[..., 0].mean(axis=1), index=values, columns=scorer.classes),
        probabilities=probabilities,
        rows=len(rows),
        is_sampled=len(rows) < len(data),
    )


def _usual_values(values: pd.Series, kind: Kind) -> pd.Index:
    if kind == Kind.CATEGORY:
        return values.value_counts().index[:_VALUES]
    if values.nunique() > _VALUES:
        values = values.quantile(np.linspace(0.02, 0.98, _VALUES), interpolation="nearest")
    return pd.Index(np.unique(values))


def linear_weights(model: Pipeline, *, progress: Progress | None = None) -> pd.DataFrame:
    """Return the weight of each scaled feature for each class, the largest first.

    The index has the `column`, and the `value` of a category. A class's weight is the mean over its scores
    against the other classes, so with two classes the second has the weights of z.
    """
    scorer = Scorer(model)
    if not scorer.is_linear or scorer.reads_text:
        raise InputError(tr("Only a model with the linear kernel has a weight for each column."))
    width = len(scorer.owners)

    def answer(block: slice) -> np.ndarray:
        return _mean_scores(scorer, (np.arange(width)[block, None] == np.arange(width)).astype(float))

    weights = np.concatenate(run_blocks(answer, scorer.blocks(width), progress or Progress()))
    weights -= _mean_scores(scorer, np.zeros((1, width)))
    table = pd.DataFrame(weights, pd.MultiIndex.from_frame(scorer.features.fillna("")), scorer.classes)
    return table.iloc[np.argsort(-np.abs(weights).max(axis=1), kind="stable")]


def strongest_words(
    model: Pipeline, data: Dataset, count: int = 15, *, progress: Progress | None = None
) -> WordWeights:
    """Return the words in these rows, or a string kernel's substrings, that speak most for each class."""
    scorer = Scorer(model)
    progress = progress or Progress()
    if not scorer.reads_text:
        raise InputError(tr("This model does not read text, so it has no strongest words."))
    texts = data.features[scorer.columns[0]].dropna()
    split = scorer.text_counter.build_analyzer()
    seen: Counter[str] = Counter()
    for text in texts.sample(min(len(texts), _TEXTS), random_state=0):
        progress.check()
        seen.update(term for term in dict.fromkeys(split(text)) if term.strip())
    if not seen:
        raise InputError(tr("{column} has no values in these rows.", column=quoted(scorer.columns[0])))
    terms = pd.DataFrame(seen.most_common(_TERMS), columns=["word", "texts"])
    # A text of one term is a vector of length 1, so its score is that term's weight plus the intercept.
    vectors = scorer.text_counter.transform(terms["word"])
    found = run_blocks(
        lambda block: _mean_scores(scorer, vectors[block]), scorer.blocks(len(terms)), progress
    )
    weights = np.concatenate(found) - _mean_scores(scorer, vectors[:1] * 0.0)
    tables = [
        terms.assign(weight=column, **{"class": label}).nlargest(count, "weight")
        for label, column in zip(scorer.classes.tolist(), weights.T, strict=True)
    ]
    table = pd.concat(tables, ignore_index=True)[["class", "word", "weight", "texts"]]
    return WordWeights(table[table["weight"] > 0], len(texts) > _TEXTS or len(seen) > _TERMS)


def _mean_scores(scorer: Scorer, encoded: Any) -> np.ndarray:
    return class_scores(scorer.pairs(encoded))[:, :, 1]
