"""This module prepares the columns of each fold as a pipeline would, but in a fraction of its time."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import QuantileTransformer, StandardScaler

from svmdash.data.column_weights import TreeWeights
from svmdash.data.preprocessing import MAX_CATEGORIES, Preprocessing
from svmdash.data.whitening import CombinedColumns


class Encoder:
    """An encoder runs a `Preprocessing` for each fold, without the milliseconds of a ColumnTransformer.

    Learned scaling needs the `codes` of the rows' classes. Encoders of the same table may share a dict of
    `tree_weights`, so that each fold's trees are grown only once.
    """

    def __init__(
        self,
        preprocessing: Preprocessing,
        features: pd.DataFrame,
        codes: np.ndarray | None = None,
        tree_weights: dict[bytes, np.ndarray] | None = None,
    ) -> None:
        self._tree_weights = {} if tree_weights is None else tree_weights
        self._preprocessing = preprocessing
        self._codes = codes
        self._numbers = preprocessing.numbers_of(features)
        self._categories = np.empty((len(features), 0))
        if preprocessing.categories:
            self._categories = preprocessing.categories_of(features)
        self._has_gaps = bool(np.isnan(self._numbers).any())
        self._indicators = _indicators(self._categories)

    def encode(self, rows: np.ndarray | None = None, training: int | None = None) -> np.ndarray:
        """Return the features of `rows`, as learned from the first `training` of them. The default is all."""
        if rows is None:
            rows = np.arange(len(self._numbers))
        blocks = []
        with config_context(skip_parameter_validation=True):
            if self._preprocessing.numbers:
                steps = self._preprocessing.number_steps(self._has_gaps)
                blocks.append(_through(steps, self._numbers[rows], training))
            if self._preprocessing.categories:
                blocks.append(self._encode_categories(rows, training))
            points = blocks[0] if len(blocks) == 1 else np.hstack(blocks)
            for _, step in self._preprocessing.supervised_steps():
                self._fit_supervised(step, points[:training], rows[:training])
                points = step.transform(points)
        return np.ascontiguousarray(points)

    def _fit_supervised(self, step: Any, points: np.ndarray, rows: np.ndarray) -> None:
        assert self._codes is not None
        if isinstance(step, CombinedColumns):
            step.fit(points, self._codes[rows], self._tree_weights.get(rows.tobytes()))
        else:
            step.fit(points, self._codes[rows])
        if isinstance(step, TreeWeights):
            self._tree_weights[rows.tobytes()] = step.weights_

    def _encode_categories(self, rows: np.ndarray, training: int | None) -> np.ndarray:
        if self._indicators is None:
            return _through(self._preprocessing.category_steps(), self._categories[rows], training)
        block = self._indicators[rows]
        return block[:, block[:training].any(axis=0)].astype(float)


def _indicators(categories: np.ndarray) -> np.ndarray | None:
    """Return every row's one-hot features, or None if a fold may have to choose which categories to merge."""
    blocks = []
    for column in categories.T:
        codes, levels = pd.factorize(column, sort=True, use_na_sentinel=False)
        if len(levels) >= MAX_CATEGORIES:
            return None
        blocks.append(codes[:, None] == np.arange(len(levels)))
    return np.hstack(blocks) if blocks else None


def _through(steps: list[Any], block: np.ndarray, training: int | None) -> np.ndarray:
    for step in steps:
        block = _fit_and_apply(step, block, training)
    return block


def _fit_and_apply(step: Any, block: np.ndarray, training: int | None) -> np.ndarray:
    """Return what a step makes of a block, having learned from its first `training` rows."""
    known = block[:training]
    if isinstance(step, QuantileTransformer):
        step.n_quantiles = min(step.n_quantiles, len(known))  # It would do the same, with a warning.
    # On a small table, the imputer's and the scaler's checks take as long as all the fits of a fold.
    if isinstance(step, SimpleImputer):
        return _filled_with_medians(block, training)
    if not isinstance(step, StandardScaler):
        return step.fit(known).transform(block)
    mean = known.mean(axis=0)
    centred = block - mean
    deviation = np.sqrt(np.einsum("ij,ij->j", centred[:training], centred[:training]) / len(known))
    is_constant = deviation <= len(known) * np.finfo(float).eps * np.abs(mean)
    centred /= np.where(is_constant, 1, deviation)
    return centred


def _filled_with_medians(block: np.ndarray, training: int | None) -> np.ndarray:
    filled = block.copy()
    gaps = np.isnan(block)
    for column in np.flatnonzero(gaps.any(axis=0)):
        known = block[:training, column][~gaps[:training, column]]
        filled[gaps[:, column], column] = np.median(known) if len(known) else 0
    return filled
