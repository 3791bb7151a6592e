"""How good a fitted model is, on rows that took no part in making it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix, precision_recall_curve, roc_auc_score, roc_curve
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.models.predict import model_output
from svmdash.runtime.progress import Progress
from svmdash.tuning.metrics import score_outcomes

_WORST_ROWS = 20
_DRAWS = 2000


@dataclass(frozen=True)
class Estimate:
    """A score and its 95% interval."""

    score: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class HeldOutScores:
    classes: np.ndarray
    scores: dict[str, Estimate]
    confusion: np.ndarray
    """[actual, predicted]"""
    roc: tuple[np.ndarray, np.ndarray] | None
    """False and true positive rates."""
    precision_recall: tuple[np.ndarray, np.ndarray] | None
    worst: pd.DataFrame
    """The wrong rows that the model was surest of, indexed as in the test part: actual, predicted, lead."""

    @property
    def by_class(self) -> pd.DataFrame:
        hits, predicted, actual = _outcomes(self.confusion)
        with np.errstate(invalid="ignore"):
            columns = {"rows": actual, "precision": hits / predicted, "recall": hits / actual}
        return pd.DataFrame({"class": self.classes.astype(str), **columns})


def score_on_test(model: Pipeline, test: Dataset, progress: Progress) -> HeldOutScores:
    classes = model.classes_
    found, actual = model_output(model, test.features, progress), pd.Index(classes).get_indexer(test.labels)
    confusion = confusion_matrix(actual, found.codes, labels=np.arange(len(classes)))
    # Copies of a row, or rows of one group, are right or wrong together, so they count for fewer.
    sizes = np.bincount(test.units)
    worth = sizes.sum() / (sizes**2).sum()
    scores = _count_estimates(confusion, worth)
    roc = precision_recall = None
    if len(classes) == 2 and len(test.classes) == 2:
        z = found.decision_values[:, 1]
        scores["roc_auc"] = _auc_estimate(roc_auc_score(actual, z), *(worth * confusion.sum(axis=1)))
        roc, precision_recall = roc_curve(actual, z)[:2], precision_recall_curve(actual, z)[:2]
    decision_values = found.decision_values[np.arange(len(test)), actual]
    outcomes = pd.DataFrame(
        {"actual": test.labels, "predicted": classes[found.codes], "lead": decision_values},
        index=test.labels.index,
    )
    worst = outcomes[found.codes != actual].nsmallest(_WORST_ROWS, "lead")
    return HeldOutScores(classes, scores, confusion, roc, precision_recall, worst)


def _outcomes(confusion: np.ndarray) -> np.ndarray:
    hits = np.diagonal(confusion, axis1=-2, axis2=-1)
    return np.stack([hits, confusion.sum(axis=-2), confusion.sum(axis=-1)], axis=-2)


def _count_estimates(confusion: np.ndarray, worth: float) -> dict[str, Estimate]:
    """From Dirichlet draws of the confusion matrix, with a prior worth one right row and one wrong one."""
    present, right = confusion.sum(axis=1) > 0, np.eye(len(confusion))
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
    """Every value that the score is within 1.96 of Hanley and McNeil's standard errors of."""
    true = np.linspace(0, 1, 2001)
    others = (negatives + positives) / 2 - 1
    variance = true * (1 - true) * (1 + max(others, 0) * ((1 - true) / (2 - true) + true / (1 + true)))
    plausible = np.append(true[np.abs(true - auc) <= 1.96 * np.sqrt(variance / (negatives * positives))], auc)
    return Estimate(auc, plausible.min(), plausible.max())
