"""These loops count what the scores of many models are made from."""

import numpy as np

from svmdash.svm.compiled import compiled

HITS, PREDICTED, ACTUAL = range(3)


@compiled
def count_outcomes(
    predictions: np.ndarray,
    actual: np.ndarray,
    start: int,
    stop: int,
    sample_weight: np.ndarray,
    out: np.ndarray,
) -> None:
    """Add the rows from `start` to `stop` to `out[model, HITS | PREDICTED | ACTUAL, class]`.

    A row counts as `sample_weight[its class]` rows. It is quickest when the rows are sorted by class.
    """
    while start < stop:
        label = actual[start]
        end = start
        while end < stop and actual[end] == label:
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


def roc_auc(decision_values: np.ndarray, start: int, middle: int, stop: int, out: np.ndarray) -> None:
    """Write each model's area to `out`, and sort its scores, which are `decision_values[model, 1]`.

    The rows from `start` to `middle` belong to class 0, and the rest up to `stop` to class 1.
    """
    if start < middle < stop:
        decision_values[:, 1, start:middle].sort()
        decision_values[:, 1, middle:stop].sort()
        _share_in_order(decision_values, start, middle, stop, out)


@compiled
def _share_in_order(decision_values: np.ndarray, start: int, middle: int, stop: int, out: np.ndarray) -> None:
    for model in range(len(out)):
        negatives = decision_values[model, 1][start:middle]
        count = len(negatives)
        below = 0
        not_above = 0
        total = 0
        for score in decision_values[model, 1][middle:stop]:
            while below < count and negatives[below] < score:
                below += 1
            not_above = max(not_above, below)
            while not_above < count and negatives[not_above] <= score:
                not_above += 1
            total += below + not_above
        out[model] = total / (2 * count * (stop - middle))
