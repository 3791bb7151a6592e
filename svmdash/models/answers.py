"""Scores, probabilities and predictions for many rows, from one pass over them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmdash.models.calibrated import class_scores, pair_scores, probabilities_of
from svmdash.models.scorer import BLOCK_CELLS, Scorer, run_blocks, winners
from svmdash.runtime.progress import Progress

_MAX_BLOCK_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Answers:
    predicted: np.ndarray
    """These are positions in the model's classes. They follow its costs, as `model.predict` does."""
    scores: np.ndarray
    """These are as `class_scores` gives them."""
    probabilities: np.ndarray | None


def answer_rows(scorer: Scorer, features: pd.DataFrame, progress: Progress) -> Answers:
    """Return what the model itself says about each row."""

    def answer(start: int) -> tuple[np.ndarray, np.ndarray]:
        encoded = scorer.encode(features.iloc[start : start + step])
        predicted = []
        scores = []
        for block in scorer.blocks(encoded.shape[0]):
            progress.check()
            pairs = pair_scores(scorer.svm, scorer.points(encoded[block]))
            predicted.append(winners(pairs))
            scores.append(class_scores(pairs))
        return np.concatenate(predicted), np.concatenate(scores)

    step = int(np.clip(BLOCK_CELLS // len(scorer.owners), 1, _MAX_BLOCK_ROWS))
    held = 48 * len(features) * len(scorer.classes)
    found = run_blocks(answer, range(0, len(features), step), progress, held)
    predicted, scores = (np.concatenate(each) for each in zip(*found, strict=True))
    if scorer.calibrated is None:
        return Answers(predicted, scores, None)
    probabilities = probabilities_of(scores, scorer.calibrated.slopes, scorer.calibrated.intercepts)
    if scorer.calibrated.costs is not None:
        predicted = np.argmax(probabilities * scorer.calibrated.costs, axis=1)
    return Answers(predicted, scores, probabilities)
