"""This module shortens the long tails of columns. Exported scripts carry its source as it stands."""

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin


class SoftRanks(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Replace each number by the sum of itself and its quantile, both scaled to a variance of 1.

    Quantiles spread out the crowded part of a column, but alone they would hide its gaps.
    """

    def __init__(self, n_quantiles: int = 40) -> None:
        self.n_quantiles = n_quantiles

    def fit(self, X: np.ndarray, y: None = None) -> "SoftRanks":
        values = np.asarray(X, dtype=float)
        self.n_features_in_ = values.shape[1]
        self.references_ = np.linspace(0, 1, self.n_quantiles)
        ordered = np.sort(values, axis=0)
        self.quantiles_ = ordered[np.rint(self.references_ * (len(values) - 1)).astype(int)]
        varies = ordered[0] < ordered[-1]
        spreads = np.array([values.std(axis=0), self._ranks(ordered).std(axis=0)])
        self.factors_ = np.divide(1, spreads, out=np.zeros_like(spreads), where=varies & (spreads > 0))
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        values = np.asarray(X, dtype=float)
        return values * self.factors_[0] + self._ranks(values) * self.factors_[1]

    def _ranks(self, values: np.ndarray) -> np.ndarray:
        """Interpolate from both ends, so that tied values get the middle of their quantiles."""
        ranks = np.empty(values.shape)
        for column, quantiles in enumerate(self.quantiles_.T):
            upwards = np.interp(values[:, column], quantiles, self.references_)
            downwards = np.interp(-values[:, column], -quantiles[::-1], self.references_[::-1])
            ranks[:, column] = (upwards + downwards) / 2
        return ranks
