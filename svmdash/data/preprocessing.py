"""This module turns a Dataset's columns into numbers, with steps that learn from training rows only."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn import config_context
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

from svmdash.data.column_weights import ColumnWeights
from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.data.whitening import ClassWhitening
from svmdash.wording import tr

SCALING_TITLES = {
    "standard": tr("standard scaling"),
    "minmax": tr("min-max scaling"),
    "none": tr("no scaling"),
    "learned": tr("learned column weights"),
    "ranks": tr("ranks with learned weights"),
    "whitened": tr("decorrelated columns with learned weights"),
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
        return self.scaling in ("learned", "ranks", "whitened")

    def number_steps(self, impute: bool = True) -> list[Any]:
        steps = []
        if impute:
            steps.append(SimpleImputer(strategy="median", keep_empty_features=True))
        if self.scaling == "ranks":
            steps.append(QuantileTransformer(n_quantiles=_QUANTILES, subsample=None))
        if self.scaling == "minmax":
            steps.append(MinMaxScaler(clip=self.non_negative))
        elif self.scaling != "none":
            steps.append(StandardScaler())
        return steps

    def supervised_steps(self) -> list[tuple[str, Any]]:
        """Return the named steps that follow `transformer`, and that learn from the labels."""
        steps: list[tuple[str, Any]] = []
        if self.scaling == "whitened":
            steps.append(("whitening", ClassWhitening()))
        if self.learns_weights:
            steps.append(("weights", ColumnWeights()))
        return steps

    def learning_size(self, rows: int, width: int) -> int:
        """Return the bytes that the supervised steps take while they learn."""
        if not self.learns_weights:
            return 0
        rows = min(rows, ColumnWeights().max_rows)
        covariances = 32 * width**2 if self.scaling == "whitened" else 0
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
            features = features[list(self.numbers)]
        return features.to_numpy(float)

    def width(self, data: Dataset) -> int:
        """Return the most features that the columns can become."""
        levels = (data.features[name].nunique(dropna=False) for name in self.categories)
        return len(self.numbers) + sum(min(count, MAX_CATEGORIES) for count in levels)


class Encoder:
    """An encoder runs a `Preprocessing` for each fold, without the milliseconds of a ColumnTransformer.

    Learned scaling needs the `codes` of the rows' classes.
    """

    def __init__(
        self, preprocessing: Preprocessing, features: pd.DataFrame, codes: np.ndarray | None = None
    ) -> None:
        self._preprocessing = preprocessing
        self._codes = codes
        self._numbers = preprocessing.numbers_of(features)
        self._categories = np.empty((len(features), 0))
        if preprocessing.categories:
            self._categories = features[list(preprocessing.categories)].to_numpy(object)
        self._has_gaps = bool(np.isnan(self._numbers).any())

    def encode(self, rows: np.ndarray | None = None, training: int | None = None) -> np.ndarray:
        """Return the features of `rows`, as learned from the first `training` of them. The default is all."""
        if rows is None:
            rows = np.arange(len(self._numbers))
        parts = [
            (self._numbers, self._preprocessing.number_steps(self._has_gaps)),
            (self._categories, self._preprocessing.category_steps()),
        ]
        blocks = []
        with config_context(skip_parameter_validation=True):
            for values, steps in parts:
                if values.shape[1]:
                    block = values[rows]
                    for step in steps:
                        block = _fit_and_apply(step, block, training)
                    blocks.append(block)
            points = blocks[0] if len(blocks) == 1 else np.hstack(blocks)
            for _, step in self._preprocessing.supervised_steps():
                assert self._codes is not None
                points = step.fit(points[:training], self._codes[rows[:training]]).transform(points)
        return np.ascontiguousarray(points)


def _fit_and_apply(step: Any, block: np.ndarray, training: int | None) -> np.ndarray:
    """Return what a step makes of a block, having learned from its first `training` rows."""
    known = block[:training]
    if isinstance(step, QuantileTransformer):
        step.n_quantiles = min(step.n_quantiles, len(known))  # It would do the same, with a warning.
    if not isinstance(step, StandardScaler):
        return step.fit(known).transform(block)
    # On a small table, the scaler's checks of its input take as long as all the fits of a fold.
    mean = known.mean(axis=0)
    centred = block - mean
    deviation = np.sqrt(np.einsum("ij,ij->j", centred[:training], centred[:training]) / len(known))
    is_constant = deviation <= len(known) * np.finfo(float).eps * np.abs(mean)
    centred /= np.where(is_constant, 1, deviation)
    return centred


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
