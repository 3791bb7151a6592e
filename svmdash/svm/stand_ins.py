"""These functions answer for the solver while it is being compiled, with scikit-learn and NumPy.

Each takes the arguments of the loop that it stands in for. They are slower, and cannot be stopped.
"""

from typing import Any

import numpy as np

from svmdash.svm.intercepts import leaves_intercept_open, middle_intercept
from svmdash.svm.workspace import Dual

_MAX_WORK = 2e8
"""Work is LIBSVM's steps × rows. This much takes about a second."""


def advance(
    gram: np.ndarray, signed_weights: np.ndarray, _: float, target: float, __: bool, dual: Dual, *unused: Any
) -> tuple[bool, float, float]:
    size = len(signed_weights)
    kernel = gram[:, :size][:size].astype(float)
    beta, intercept, finished = _solve(kernel, signed_weights, target)
    dual.beta[:size] = beta
    dual.residual[:size] = np.where(signed_weights > 0, 1, -1) - kernel @ beta
    return finished, intercept, 1.0


def fit_pairs(
    gram: np.ndarray,
    starts: np.ndarray,
    weights: np.ndarray,
    Cs: np.ndarray,
    pairs: np.ndarray,
    tally: np.ndarray,
    fits: Any,
    *unused: Any,
) -> None:
    codes = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    for first, last in pairs:
        rows = np.flatnonzero(np.isin(codes, (first, last)) & (weights > 0))
        if len(np.unique(codes[rows])) < 2:
            continue
        signed_weights = np.where(codes[rows] == last, weights[rows], -weights[rows])
        kernel = gram[np.ix_(rows, rows)].astype(float)
        for c, C in enumerate(Cs):
            beta, intercept, finished = _solve(kernel, signed_weights, C)
            support = np.flatnonzero(beta)
            scores = beta[support] @ gram[rows[support], : tally.shape[2]] + intercept
            cast_votes(scores, first, last, tally[c], fits.decision_values[c])
            fits.alpha[c, rows] = np.maximum(fits.alpha[c, rows], np.abs(beta))
            fits.finished[c] &= finished


def cast_votes(scores: np.ndarray, first: int, last: int, tally: np.ndarray, worst: np.ndarray) -> None:
    tally[last] += scores >= 0
    tally[first] += scores < 0
    if worst.shape[1]:
        worst[last] = np.minimum(worst[last], scores)
        worst[first] = np.minimum(worst[first], -scores)


def pick_winners(tally: np.ndarray, winners: np.ndarray) -> None:
    winners[:] = tally.argmax(axis=1)


def _solve(kernel: np.ndarray, signed_weights: np.ndarray, C: float) -> tuple[np.ndarray, float, bool]:
    from sklearn.svm import SVC  # The process that compiles the loops imports this module, and needs no SVC.

    rows = np.flatnonzero(signed_weights)
    if len(rows) < len(kernel):
        kernel = kernel[np.ix_(rows, rows)]
    svm = SVC(C=C, kernel="precomputed", max_iter=int(_MAX_WORK / (len(rows) + 50)), cache_size=20)
    svm.fit(kernel, signed_weights[rows] > 0, sample_weight=np.abs(signed_weights[rows]))
    beta = np.zeros(len(signed_weights))
    beta[rows[svm.support_]] = svm.dual_coef_[0]
    intercept = float(svm.intercept_[0])
    shares = beta[rows] / (C * signed_weights[rows])
    if leaves_intercept_open(shares):
        intercept = middle_intercept(shares, signed_weights[rows] > 0, kernel @ beta[rows])
    return beta, intercept, not svm.fit_status_
