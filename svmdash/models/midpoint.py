"""This module settles an intercept that the objective leaves open. Exported scripts carry its source."""

from copy import copy
from itertools import combinations
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.svm import SVC

from svmdash.svm.intercepts import leaves_intercept_open, middle_intercept


class MidpointSVC(SVC):
    """This is an `SVC` that takes the middle of the range when a whole range of intercepts is optimal.

    That happens when every α is at a bound. LIBSVM means to take the middle too, but under class weights
    rounding leaves one α just off its bound, and the intercept then lands at one end of the range.
    """

    def fit(self, X: Any, y: Any, sample_weight: np.ndarray | None = None) -> "MidpointSVC":
        super().fit(X, y, sample_weight)
        codes = np.searchsorted(self.classes_, y)
        bounds = self.C * self.class_weight_[codes] * (1 if sample_weight is None else sample_weight)
        dual = self.dual_coef_.toarray() if sparse.issparse(self.dual_coef_) else self.dual_coef_
        shares = np.zeros((len(dual), len(codes)))
        shares[:, self.support_] = np.abs(dual) / bounds[self.support_]

        flip = -1 if len(self.classes_) == 2 else 1  # scikit-learn reverses LIBSVM's sign for two classes.
        pairwise = copy(self).set_params(decision_function_shape="ovo")
        shifts = np.zeros(len(self.intercept_))
        for pair, (first, last) in enumerate(combinations(range(len(self.classes_)), 2)):
            rows = np.flatnonzero((codes == first) | (codes == last))
            is_first = codes[rows] == first
            share = np.where(is_first, shares[last - 1, rows], shares[first, rows])
            if leaves_intercept_open(share):
                scores = flip * pairwise.decision_function(X[rows]).reshape(len(rows), -1)[:, pair]
                shifts[pair] = middle_intercept(share, is_first, scores)
        self._intercept_: np.ndarray = self._intercept_ + shifts
        self.intercept_: np.ndarray = flip * self._intercept_
        self.intercept_shifts_ = shifts
        return self
