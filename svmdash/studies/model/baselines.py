"""These are the other kinds of model that an SVM is compared with. Each yields once for each setting."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import issparse
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from svmdash.models.plan import landmarks
from svmdash.tuning.spec import ModelSpec

LANDMARKS = 300
_MAX_COUNTS_FOR_A_NETWORK = 2000
_MAX_COUNTS_FOR_TREES = 300
_BOOSTING_WORK = 20_000
"""This bounds rounds × trees in a round × features."""
_MAX_BOOSTED_TREES = 200
_BINS = 255
_BINS_FOR_WIDE_TABLES = 32
_WIDE = 100
_SMALLEST_BATCH = 200
_BATCHES = 8
"""A step of the network costs much the same for any batch, so an epoch has at most this many."""
_STEPS_ON_COUNTS = 100
"""A network with a weight for each word fits its training rows in few steps, each of them dear."""


class Problem(NamedTuple):
    """A problem is one fold's features, with the classes and weights of its training rows."""

    train: Any
    held: Any
    codes: np.ndarray
    weights: np.ndarray

    def commonest(self, count: int) -> "Problem":
        """Return the problem with only the commonest counts of a text. A table is left as it is."""
        if not issparse(self.train):
            return self
        columns = np.argsort(-self.train.getnnz(axis=0), kind="stable")[:count]
        return self._replace(train=self.train[:, columns], held=self.held[:, columns])

    def binned(self, bins: int) -> "Problem":
        """Return the problem with each value replaced by its bin among the weighted training rows."""
        train = np.empty(self.train.shape, np.uint8)
        held = np.empty(self.held.shape, np.uint8)
        for column, values in enumerate(self.train.T):
            distinct = np.unique(values)
            edges = (distinct[:-1] + distinct[1:]) / 2
            if len(distinct) > bins:
                shares = np.arange(1, bins) / bins
                edges = np.unique(np.quantile(values, shares, weights=self.weights, method="inverted_cdf"))
            train[:, column] = np.searchsorted(edges, values)
            held[:, column] = np.searchsorted(edges, self.held[:, column])
        return self._replace(train=train, held=held)

    def in_single_precision(self) -> "Problem":
        return self._replace(train=self.train.astype(np.float32), weights=self.weights.astype(np.float32))

    def solved_by(self, model: Any) -> np.ndarray:
        return model.fit(self.train, self.codes, sample_weight=self.weights).predict_proba(self.held)


Baseline = Callable[[Problem], Iterator[np.ndarray]]


def logistic(problem: Problem) -> Iterator[np.ndarray]:
    model = LogisticRegression(warm_start=True)
    for C in (0.01, 0.1, 1, 10, 100, 1000):
        yield problem.solved_by(model.set_params(C=C))


def on_landmarks(spec: ModelSpec, value: Any, problem: Problem) -> Iterator[np.ndarray]:
    features = landmarks(spec, value, min(LANDMARKS, len(problem.codes))).fit(problem.train)
    mapped = problem._replace(train=features.transform(problem.train), held=features.transform(problem.held))
    return logistic(mapped.in_single_precision())


def network(problem: Problem) -> Iterator[np.ndarray]:
    problem = problem.commonest(_MAX_COUNTS_FOR_A_NETWORK).in_single_precision()
    rows = len(problem.codes)
    epochs = int(np.clip(120_000 / rows, 15, 200))
    batch = min(rows, max(_SMALLEST_BATCH, math.ceil(rows / _BATCHES)))
    if issparse(problem.train):
        epochs = min(epochs, _STEPS_ON_COUNTS * batch // rows)
    for penalty in (1e-4, 0.1):
        yield problem.solved_by(
            MLPClassifier(
                (32,),
                alpha=penalty,
                batch_size=batch,
                learning_rate_init=0.01,
                max_iter=epochs,
                random_state=0,
            )
        )


def forest(problem: Problem) -> Iterator[np.ndarray]:
    # Fully grown trees have pure leaves, on which the weight of a rare class has no effect.
    leaf_rows = 5 if np.ptp(problem.weights) > 1 else 1
    model = RandomForestClassifier(min_samples_leaf=leaf_rows, random_state=0)
    yield problem.commonest(_MAX_COUNTS_FOR_A_NETWORK).solved_by(model)


def boosting(problem: Problem) -> Iterator[np.ndarray]:
    problem = problem.commonest(_MAX_COUNTS_FOR_TREES)
    if issparse(problem.train):
        problem = problem._replace(train=problem.train.toarray(), held=problem.held.toarray())
    rows, features = problem.train.shape
    classes = len(np.unique(problem.codes))
    trees = min(_BOOSTING_WORK / features, _MAX_BOOSTED_TREES)
    rounds = int(np.clip(trees / (1 if classes == 2 else classes), 20, 100))
    bins = _BINS if features < _WIDE else _BINS_FOR_WIDE_TABLES
    model = HistGradientBoostingClassifier(
        learning_rate=0.1 if rounds > 50 else 0.2,
        max_iter=rounds,
        min_samples_leaf=int(np.clip(rows // 20, 1, 20)),
        max_bins=bins,
        early_stopping=False,
        random_state=0,
    )
    with threadpool_limits(1, "openmp"):  # The folds already run side by side.
        # Given weights, the model's own binning sorts a column once for each bin.
        probabilities = problem.binned(bins).solved_by(model)
    yield probabilities
