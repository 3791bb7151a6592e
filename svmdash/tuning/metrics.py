"""Scores come from per-class counts, so that a sweep can answer for any metric without refitting."""

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.svm.compiled import compiled
from svmdash.tuning.spec import is_imbalanced
from svmdash.wording import comma_separated, tr

METRICS = {
    "accuracy": tr("accuracy"),
    "balanced_accuracy": tr("balanced accuracy"),
    "f1_macro": tr("macro F1"),
    "roc_auc": tr("ROC AUC"),
}
HITS, PREDICTED, ACTUAL = range(3)


def default_metric(data: Dataset) -> str:
    return "balanced_accuracy" if is_imbalanced(data) else "accuracy"


def resolved_metric(data: Dataset, metric: str) -> str:
    return checked_metric(default_metric(data) if metric == "auto" else metric, len(data.classes))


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


@compiled
def count_outcomes(
    predictions: np.ndarray, actual: np.ndarray, sample_weight: np.ndarray, out: np.ndarray
) -> None:
    """Add to `out[model, HITS | PREDICTED | ACTUAL, class]`. A row counts as `sample_weight[its class]` rows.

    It is quickest when the rows are sorted by class.
    """
    start = 0
    while start < len(actual):
        label = actual[start]
        end = start
        while end < len(actual) and actual[end] == label:
            end += 1
        weight = sample_weight[label]
        for model in range(len(predictions)):
            run = predictions[model][start:end]
            hits = 0
            for k in range(len(run)):
                hits += run[k] == label
            if len(sample_weight) == 2:
                out[model, PREDICTED, 1 - label] += (len(run) - hits) * weight
            elif hits < len(run):
                for predicted in run:
                    out[model, PREDICTED, predicted] += weight * (predicted != label)
            out[model, HITS, label] += hits * weight
            out[model, PREDICTED, label] += hits * weight
            out[model, ACTUAL, label] += len(run) * weight
        start = end


def outcomes_of(predictions: np.ndarray, actual: np.ndarray, sample_weight: np.ndarray) -> np.ndarray:
    """Return `count_outcomes` for one model."""
    out = np.zeros((1, 3, len(sample_weight)))
    count_outcomes(
        predictions.astype(np.uint8)[None], np.array(actual, np.int64), sample_weight.astype(float), out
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


def roc_auc(scores: np.ndarray, negatives: int) -> np.ndarray:
    """Return the area for each row of `scores`, whose first `negatives` columns belong to class 0."""
    return _share_in_order(np.sort(scores[:, :negatives]), np.sort(scores[:, negatives:]))


@compiled
def _share_in_order(negatives: np.ndarray, positives: np.ndarray) -> np.ndarray:
    shares = np.full(len(negatives), np.nan)
    count = negatives.shape[1]
    for model in range(len(shares) if count and positives.shape[1] else 0):
        below = not_above = total = 0
        for score in positives[model]:
            while below < count and negatives[model, below] < score:
                below += 1
            not_above = max(not_above, below)
            while not_above < count and negatives[model, not_above] <= score:
                not_above += 1
            total += below + not_above
        shares[model] = total / (2 * count * positives.shape[1])
    return shares
