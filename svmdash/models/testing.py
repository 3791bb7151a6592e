"""How good a fitted model is, on rows that took no part in making it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix, precision_recall_curve, roc_auc_score, roc_curve
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.models.answers import answer_rows
from svmdash.models.out_of_fold import positive_code
from svmdash.models.scorer import Scorer
from svmdash.runtime.progress import Progress
from svmdash.tuning.metrics import score_outcomes

_WORST_ROWS = 20
_DRAWS = 2000


@dataclass(frozen=True)
class Estimate:
    """An estimate is a score with its 95% interval."""

    score: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class HeldOutScores:
    classes: np.ndarray
    scores: dict[str, Estimate]
    confusion: np.ndarray
    """The rows are the actual classes and the columns are the predicted ones."""
    roc: tuple[np.ndarray, np.ndarray] | None
    """These are the false and the true positive rates."""
    precision_recall: tuple[np.ndarray, np.ndarray] | None
    worst: pd.DataFrame
    """The wrong rows that the model was surest of have their `actual` and `predicted` class, and `lead`."""
    positive: int
    """The curves describe the class at this position in `classes`."""
    independent_rows: float
    """The test rows are worth this many, as copies, groups and neighbours in time count for less."""
    total_cost: float | None = None
    """Only a model with costs has this."""
    log_loss: float | None = None
    """Only a model with probabilities has this."""

    @property
    def by_class(self) -> pd.DataFrame:
        hits, predicted, actual = _outcomes(self.confusion)
        with np.errstate(invalid="ignore"):
            columns = {"rows": actual, "precision": hits / predicted, "recall": hits / actual}
        return pd.DataFrame({"class": self.classes.astype(str), **columns})

    @property
    def never_predicted(self) -> list[Any]:
        """These classes occur in the test rows, but the model gave them to none."""
        _, predicted, actual = _outcomes(self.confusion)
        return self.classes[(actual > 0) & (predicted == 0)].tolist()

    @property
    def guessing(self) -> dict[str, float]:
        """These are the scores of always answering with the commonest class."""
        sizes = self.confusion.sum(axis=1)
        outcomes = _outcomes(np.outer(sizes, np.arange(len(sizes)) == sizes.argmax()))
        return {
            name: 0.5 if name == "roc_auc" else float(score_outcomes(name, outcomes)) for name in self.scores
        }


def score_on_test(model: Pipeline, test: Dataset, progress: Progress, positive: Any = None) -> HeldOutScores:
    """Score a model on labelled rows. The positive class is the rarest, unless another is named."""
    classes = model.classes_
    actual = pd.Index(classes).get_indexer(pd.Index(test.labels))
    answers = answer_rows(Scorer(model), test.features, progress)
    confusion = confusion_matrix(actual, answers.predicted, labels=np.arange(len(classes)))
    sizes = confusion.sum(axis=1)
    code = positive_code(classes, sizes, positive)
    scores = _count_estimates(confusion, test.independence)
    roc = None
    precision_recall = None
    if len(classes) == 2 and sizes.all():
        curve = (actual == code, answers.scores[:, code, 0])
        scores["roc_auc"] = _auc_estimate(roc_auc_score(*curve), *(test.independence * sizes))
        roc = roc_curve(*curve)[:2]
        precision_recall = precision_recall_curve(*curve)[:2]
    rows = np.arange(len(test))
    outcomes = pd.DataFrame(
        {
            "actual": test.labels,
            "predicted": classes[answers.predicted],
            "lead": answers.scores[rows, actual, 0],
        },
        index=test.labels.index,
    )
    total_cost = None
    log_loss = None
    if answers.probabilities is not None:
        log_loss = float(-np.log(np.maximum(answers.probabilities[rows, actual], 1e-15)).mean())
        if model[-1].costs is not None:
            total_cost = float((sizes - confusion.diagonal()) @ model[-1].costs)
    return HeldOutScores(
        classes=classes,
        scores=scores,
        confusion=confusion,
        roc=roc,
        precision_recall=precision_recall,
        worst=outcomes[answers.predicted != actual].nsmallest(_WORST_ROWS, "lead"),
        positive=code,
        independent_rows=test.independence * len(test),
        total_cost=total_cost,
        log_loss=log_loss,
    )


def _outcomes(confusion: np.ndarray) -> np.ndarray:
    hits = np.diagonal(confusion, axis1=-2, axis2=-1)
    return np.stack([hits, confusion.sum(axis=-2), confusion.sum(axis=-1)], axis=-2)


def _count_estimates(confusion: np.ndarray, worth: float) -> dict[str, Estimate]:
    """Draw confusion matrices from a Dirichlet distribution, whose prior is one right and one wrong row."""
    present = confusion.sum(axis=1) > 0
    right = np.eye(len(confusion))
    prior = (right + (1 - right) / (len(confusion) - 1)) * present[:, None] / present.sum()
    rng = np.random.default_rng(0)
    draws = np.array([_outcomes(rng.gamma(worth * confusion + prior)) for _ in range(_DRAWS)])
    estimates = {}
    for metric in ("accuracy", "balanced_accuracy", "f1_macro"):
        score = float(score_outcomes(metric, _outcomes(confusion)))
        low, high = np.quantile(score_outcomes(metric, draws), [0.025, 0.975])
        estimates[metric] = Estimate(score, min(low, score), max(high, score))
    return estimates


def _auc_estimate(auc: float, negatives: float, positives: float) -> Estimate:
    """The interval holds every value within 1.96 of Hanley and McNeil's standard errors of the score."""
    true = np.linspace(0, 1, 2001)
    others = (negatives + positives) / 2 - 1
    variance = true * (1 - true) * (1 + max(others, 0) * ((1 - true) / (2 - true) + true / (1 + true)))
    plausible = np.append(true[np.abs(true - auc) <= 1.96 * np.sqrt(variance / (negatives * positives))], auc)
    return Estimate(auc, plausible.min(), plausible.max())
