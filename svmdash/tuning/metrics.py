"""Scores come from per-class counts, so that a sweep can answer for any metric without refitting."""

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.svm.counting import count_outcomes
from svmdash.tuning.spec import is_imbalanced
from svmdash.wording import comma_separated, tr

METRICS = {
    "accuracy": tr("accuracy"),
    "balanced_accuracy": tr("balanced accuracy"),
    "f1_macro": tr("macro F1"),
    "roc_auc": tr("ROC AUC"),
}


def default_metric(data: Dataset) -> str:
    return "balanced_accuracy" if is_imbalanced(data) else "accuracy"


def resolved_metric(data: Dataset, metric: str) -> str:
    return checked_metric(default_metric(data) if str(metric) == "auto" else metric, len(data.classes))


def checked_metric(metric: str, classes: int) -> str:
    if not isinstance(metric, str) or metric not in METRICS:
        raise InputError(
            tr(
                "There is no metric called {name}. Choose auto or one of: {choices}.",
                name=repr(metric),
                choices=comma_separated(list(METRICS)),
            )
        )
    if metric == "roc_auc" and classes != 2:
        raise InputError(
            tr("ROC AUC needs two classes, and there are {classes}. Choose another metric.", classes=classes)
        )
    return metric


def outcomes_of(predictions: np.ndarray, actual: np.ndarray, sample_weight: np.ndarray) -> np.ndarray:
    """Return `count_outcomes` for one model."""
    out = np.zeros((1, 3, len(sample_weight)))
    count_outcomes(
        predictions.astype(np.uint8)[None],
        np.array(actual, np.int64),
        0,
        len(actual),
        sample_weight.astype(float),
        out,
    )
    return out[0]


def score_outcomes(metric: str, outcomes: np.ndarray) -> np.ndarray:
    """Score the last two axes of `count_outcomes`' result. The score is NaN where nothing was counted."""
    hits, predicted, actual = np.moveaxis(outcomes, -2, 0)
    with np.errstate(invalid="ignore", divide="ignore"):
        if metric == "accuracy":
            return hits.sum(axis=-1) / actual.sum(axis=-1)
        rows = actual if metric == "balanced_accuracy" else (actual + predicted) / 2
        return np.nansum(hits / rows, axis=-1) / np.count_nonzero(rows, axis=-1)
