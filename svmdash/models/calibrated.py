"""An SVM that gives probabilities and weighs costs. Exported scripts carry this source as it stands."""

from copy import copy
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, clone


def pair_scores(svm: Any, X: Any) -> np.ndarray:
    """Return [row, i, j], the score of class i against class j. With two classes, [row, 1, 0] is z."""
    count = len(svm.classes_)
    pairwise = copy(svm)
    pairwise.decision_function_shape = "ovo"
    scores = pairwise.decision_function(X).reshape(X.shape[0], -1)
    if count > 2 and not hasattr(svm, "support_"):
        return scores[:, :, None] - scores[:, None, :]  # A linear model has one score for each class.
    pairs = np.zeros((len(scores), count, count))
    first, last = np.triu_indices(count, 1)
    pairs[:, first, last] = -scores if count == 2 else scores
    return pairs - pairs.transpose(0, 2, 1)


def class_scores(pairs: np.ndarray) -> np.ndarray:
    """Return [row, class, 2]: each class's worst score against the others, and its mean score."""
    count = pairs.shape[1]
    worst = np.where(np.eye(count, dtype=bool), np.inf, pairs).min(axis=2)
    return np.stack([worst, pairs.sum(axis=2) / (count - 1)], axis=2)


def probabilities_of(scores: np.ndarray, slopes: Any, intercepts: Any) -> np.ndarray:
    """Return the probability of each class from its `class_scores`."""
    return softmax(scores @ slopes + intercepts, axis=-1)


class CalibratedSVM(ClassifierMixin, BaseEstimator):
    """This SVM turns its scores into probabilities, and can predict the class of least expected cost.

    The probabilities are softmax(class_scores @ slopes + intercepts), which for two classes is Platt's
    sigmoid. Those numbers were fitted on out-of-fold scores, and `fit` leaves them as they are. `costs` are
    those of missing each class. Without them, the predictions are the SVM's own.
    """

    def __init__(
        self, svm: Any, slopes: list[float], intercepts: list[float], costs: list[float] | None = None
    ) -> None:
        self.svm = svm
        self.slopes = slopes
        self.intercepts = intercepts
        self.costs = costs

    def fit(self, X: Any, y: Any, **options: Any) -> "CalibratedSVM":
        self.svm_ = clone(self.svm).fit(X, y, **options)
        return self

    def __getattr__(self, name: str) -> Any:
        """The fitted attributes, such as `classes_` and `support_`, are those of the SVM."""
        if name.endswith("_") and not name.startswith("_") and "svm_" in vars(self):
            return getattr(self.svm_, name)
        raise AttributeError(name)

    def decision_function(self, X: Any) -> np.ndarray:
        svm = copy(self.svm_)
        svm.decision_function_shape = vars(self).get("decision_function_shape", "ovr")
        return svm.decision_function(X)

    def predict_proba(self, X: Any) -> np.ndarray:
        # Taking the rows in blocks bounds the memory for the scores of all pairs of classes.
        step = max(1, min(1000, 1_000_000 // len(self.intercepts) ** 2))
        blocks = [X[start : start + step] for start in range(0, X.shape[0], step)]
        scores = np.concatenate([class_scores(pair_scores(self.svm_, block)) for block in blocks])
        return probabilities_of(scores, self.slopes, self.intercepts)

    def predict(self, X: Any) -> np.ndarray:
        if self.costs is None:
            return self.svm_.predict(X)
        return self.svm_.classes_[np.argmax(self.predict_proba(X) * self.costs, axis=1)]


def with_calibration(
    model: Any, slopes: list[float], intercepts: list[float], costs: list[float] | None = None
) -> Any:
    """Return a copy of a fitted pipeline whose SVM has this calibration and these costs."""
    name, svm = model.steps[-1]
    last = CalibratedSVM(clone(svm), slopes, intercepts, costs)
    last.svm_ = svm
    result = copy(model)
    result.steps = [*model.steps[:-1], (name, last)]
    return result
