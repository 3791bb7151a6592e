"""This module turns a Dataset's columns into numbers, with steps that learn from training rows only."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import (
    CountVectorizer,
    HashingVectorizer,
    TfidfTransformer,
    TfidfVectorizer,
)
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    OneHotEncoder,
    QuantileTransformer,
    StandardScaler,
)

from svmdash.data.column_weights import MAX_ROWS, SlopeWeights, TreeWeights
from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.data.soft_ranks import SoftRanks
from svmdash.data.whitening import ClassWhitening, CombinedColumns
from svmdash.wording import tr

SCALING_TITLES = {
    "standard": tr("standard scaling"),
    "minmax": tr("min-max scaling"),
    "none": tr("no scaling"),
    "learned": tr("learned column weights"),
    "ranks": tr("ranks with learned weights"),
    "whitened": tr("decorrelated columns with learned weights"),
    "trees": tr("weights from decision trees"),
    "combined": tr("ranks and decorrelated columns"),
}
SCALINGS = tuple(SCALING_TITLES)
MAX_CATEGORIES = 50
"""A column's rarest categories beyond this number share one feature."""
_SLOTS = 2**30
_QUANTILES = 40
_WORD = r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+|^\W*$"
"""Chinese and Japanese have no spaces, so each character is a word. A text with no word counts as one."""


@dataclass(frozen=True)
class Preprocessing:
    """This says which columns a model reads, and how."""

    numbers: tuple[str, ...]
    categories: tuple[str, ...]
    scaling: str
    non_negative: bool = False
    """Min-max scaling is then clipped, as a new row may lie below the training minimum."""

    @classmethod
    def of(cls, data: Dataset, scaling: str, non_negative: bool = False) -> "Preprocessing":
        numbers, categories = data.columns_of(Kind.NUMBER, Kind.DATE), data.columns_of(Kind.CATEGORY)
        return cls(tuple(numbers), tuple(categories), scaling, non_negative)

    @property
    def learns_weights(self) -> bool:
        return bool(self.supervised_steps())

    def number_steps(self, impute: bool = True) -> list[Any]:
        steps = []
        if impute:
            steps.append(SimpleImputer(strategy="median", keep_empty_features=True))
        if self.scaling == "ranks":
            steps.append(QuantileTransformer(n_quantiles=_QUANTILES, subsample=None))
        if self.scaling in ("trees", "combined"):
            steps.append(SoftRanks())
        if self.scaling == "minmax":
            steps.append(MinMaxScaler(clip=self.non_negative))
        elif self.scaling != "none":
            steps.append(StandardScaler())
        return steps

    def supervised_steps(self) -> list[tuple[str, Any]]:
        """Return the named steps that follow `transformer`, and that learn from the labels."""
        steps: dict[str, list[tuple[str, Any]]] = {
            "learned": [("weights", SlopeWeights())],
            "ranks": [("weights", SlopeWeights())],
            "trees": [("weights", TreeWeights())],
            "whitened": [("whitening", ClassWhitening()), ("weights", SlopeWeights())],
            "combined": [("weights", CombinedColumns())],
        }
        return steps.get(self.scaling, [])

    def learning_size(self, rows: int, width: int) -> int:
        """Return the bytes that the supervised steps take while they learn."""
        if not self.learns_weights:
            return 0
        rows = min(rows, MAX_ROWS)
        covariances = 32 * width**2 if self.scaling in ("whitened", "combined") else 0
        return 8 * rows * (5 * rows + 4 * width) + covariances

    def category_steps(self) -> list[Any]:
        return [
            OneHotEncoder(
                handle_unknown="infrequent_if_exist", max_categories=MAX_CATEGORIES, sparse_output=False
            )
        ]

    def transformer(self) -> ColumnTransformer:
        parts = [
            ("numbers", make_pipeline(*self.number_steps()), list(self.numbers)),
            ("categories", make_pipeline(*self.category_steps()), list(self.categories)),
        ]
        return ColumnTransformer([part for part in parts if part[2]])

    def numbers_of(self, features: pd.DataFrame) -> np.ndarray:
        if len(self.numbers) < features.shape[1]:
            features = _selected(features, self.numbers)
        return features.to_numpy(float)

    def categories_of(self, features: pd.DataFrame) -> np.ndarray:
        return _selected(features, self.categories).to_numpy(object)

    def width(self, data: Dataset) -> int:
        """Return the most features that the columns can become."""
        levels = (data.features[name].nunique(dropna=False) for name in self.categories)
        width = len(self.numbers) + sum(min(count, MAX_CATEGORIES) for count in levels)
        return 2 * width if self.scaling == "combined" else width


def _selected(features: pd.DataFrame, names: tuple[str, ...]) -> pd.DataFrame:
    """Return these columns. Given their names, pandas would first build an index of them, which is slow."""
    places = {name: place for place, name in enumerate(features.columns.tolist())}
    return features.take([places[name] for name in names], axis=1)


class WordEncoder:
    """This gives each fold what `word_counter` would, but splits the texts into words only once."""

    def __init__(self, texts: pd.Series) -> None:
        self._counts = CountVectorizer(token_pattern=_WORD).fit_transform(texts.fillna(""))

    def encode(self, rows: np.ndarray | None = None, training: int | None = None) -> csr_matrix:
        counts = self._counts if rows is None else self._counts[rows]
        counts = counts[:, np.unique(counts[:training].indices)]
        return TfidfTransformer(sublinear_tf=True).fit(counts[:training]).transform(counts)


def word_counter(most: int | None = None) -> TfidfVectorizer:
    """Return a step that gives tf-idf vectors of length 1, over at most `most` words."""
    return TfidfVectorizer(token_pattern=_WORD, sublinear_tf=True, max_features=most)


def substring_counter(length: int, slots: int = _SLOTS) -> HashingVectorizer:
    """Return a step that gives counts of length 1, with a run of white space read as one space.

    They are hashed, so that substrings unseen in training still add to a row's length.
    """
    return HashingVectorizer(
        analyzer="char", ngram_range=(length, length), lowercase=False, alternate_sign=False, n_features=slots
    )


def text_transformer(column: str, length: int | None, slots: int = _SLOTS) -> ColumnTransformer:
    """Return a step that counts substrings of this `length`, or words if that is None."""
    counter = word_counter(slots) if length is None else substring_counter(length, slots)
    blanks = SimpleImputer(strategy="constant", fill_value="", keep_empty_features=True)
    steps = make_pipeline(blanks, FunctionTransformer(np.ravel), counter)
    return ColumnTransformer([("text", steps, [column])], sparse_threshold=1.0)


def substring_counts(texts: pd.Series, length: int) -> csr_matrix:
    """Return what `text_transformer` gives, less the columns that no row uses."""
    return without_unused_columns(substring_counter(length).transform(texts.fillna("")))


def without_unused_columns(counts: csr_matrix) -> csr_matrix:
    columns, used = pd.factorize(counts.indices)
    return csr_matrix((counts.data, columns, counts.indptr), shape=(counts.shape[0], max(len(used), 1)))
