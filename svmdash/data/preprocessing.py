"""From a Dataset's columns to numbers, with stock scikit-learn steps that learn from training rows only."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn import config_context
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, OneHotEncoder, StandardScaler

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind

SCALINGS = ("standard", "minmax", "none")
MAX_CATEGORIES = 50
"""For each column; the rarest beyond this share one feature."""
_SLOTS = 2**30


@dataclass(frozen=True)
class Preprocessing:
    """Which columns a model reads, and how."""

    numbers: tuple[str, ...]
    categories: tuple[str, ...]
    scaling: str
    non_negative: bool = False
    """Clip min-max scaling, as a new row may lie below the training minimum."""

    @classmethod
    def of(cls, data: Dataset, scaling: str, non_negative: bool = False) -> "Preprocessing":
        numbers, categories = data.columns_of(Kind.NUMBER, Kind.DATE), data.columns_of(Kind.CATEGORY)
        return cls(tuple(numbers), tuple(categories), scaling, non_negative)

    def number_steps(self, impute: bool = True) -> list[Any]:
        scalers = {
            "standard": [StandardScaler()],
            "minmax": [MinMaxScaler(clip=self.non_negative)],
            "none": [],
        }
        imputers = [SimpleImputer(strategy="median", keep_empty_features=True)] if impute else []
        return imputers + scalers[self.scaling]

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
        return (
            features if len(self.numbers) == features.shape[1] else features[list(self.numbers)]
        ).to_numpy(float)

    def width(self, data: Dataset) -> int:
        """The most features that the columns can become."""
        levels = (data.features[name].nunique(dropna=False) for name in self.categories)
        return len(self.numbers) + sum(min(count, MAX_CATEGORIES) for count in levels)


class Encoder:
    """The steps of `Preprocessing.transformer`, without a ColumnTransformer's milliseconds for every fold."""

    def __init__(self, preprocessing: Preprocessing, features: pd.DataFrame) -> None:
        self._preparation = preprocessing
        self._numbers = preprocessing.numbers_of(features)
        self._categories = (
            features[list(preprocessing.categories)].to_numpy(object) if preprocessing.categories else None
        )
        self._has_gaps = bool(np.isnan(self._numbers).any())

    def encode(self, rows: np.ndarray | None = None, training: int | None = None) -> np.ndarray:
        """The features of `rows`, as learned from the first `training` of them. Both default to all."""
        parts = [(self._numbers, self._preparation.number_steps(self._has_gaps))]
        if self._categories is not None:
            parts.append((self._categories, self._preparation.category_steps()))
        blocks = []
        with config_context(skip_parameter_validation=True):
            for values, steps in parts:
                if values.shape[1]:
                    block = values.copy() if rows is None else values[rows]
                    for step in steps:
                        block = step.fit(block[:training]).transform(block)
                    blocks.append(block)
        return np.ascontiguousarray(blocks[0] if len(blocks) == 1 else np.hstack(blocks))


def substring_counter(length: int, slots: int = _SLOTS) -> HashingVectorizer:
    """Unit-length counts, with a run of white space read as one space.

    Hashed, so that substrings unseen in training still add to a row's length.
    """
    return HashingVectorizer(
        analyzer="char", ngram_range=(length, length), lowercase=False, alternate_sign=False, n_features=slots
    )


def text_transformer(column: str, length: int, slots: int = _SLOTS) -> ColumnTransformer:
    blanks = SimpleImputer(strategy="constant", fill_value="", keep_empty_features=True)
    steps = make_pipeline(blanks, FunctionTransformer(np.ravel), substring_counter(length, slots))
    return ColumnTransformer([("text", steps, [column])], sparse_threshold=1.0)


def substring_counts(texts: pd.Series, length: int) -> csr_matrix:
    """What `text_transformer` gives, less the columns that no row uses."""
    counts = substring_counter(length).transform(texts.fillna(""))
    columns, used = pd.factorize(counts.indices)
    return csr_matrix((counts.data, columns, counts.indptr), shape=(len(texts), max(len(used), 1)))
