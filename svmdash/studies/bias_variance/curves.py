"""Would more rows help? One cell, trained on growing shares of each fold."""

from dataclasses import dataclass

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.runtime.progress import Progress
from svmdash.tuning.grid import TRAINING, VALIDATION, Cell, Grid
from svmdash.tuning.sweep import sweep

SHARES = (0.1, 0.2, 0.35, 0.5, 0.75, 1.0)
_HALF = SHARES.index(0.5)


@dataclass(frozen=True, eq=False)
class LearningCurve:
    grid: Grid
    """Its folds are the original ones at each share in turn."""

    def _by_share(self, values: np.ndarray) -> np.ndarray:
        return values.reshape(*values.shape[:-1], len(SHARES), -1)

    @property
    def rows(self) -> np.ndarray:
        return self._by_share(np.array([fold.training for fold in self.grid.folds])).mean(axis=-1)

    def scores(self, metric: str) -> np.ndarray:
        """[TRAINING | VALIDATION, share, fold]"""
        return self._by_share(self.grid.with_metric(metric).fold_scores[..., 0, 0])

    def outlook(self, metric: str) -> "Outlook":
        means = np.nanmean(self.scores(metric), axis=-1)
        gain = means[VALIDATION, -1] - means[VALIDATION, _HALF]
        return Outlook(float(gain), float(means[TRAINING, -1] - means[VALIDATION, -1]))


@dataclass(frozen=True)
class Outlook:
    gain: float
    """How much the validation score rose from half the rows to all of them."""
    gap: float
    """How far it still stands below the training score."""

    @property
    def more_rows_would_help(self) -> bool:
        return self.gain > 0.01 or self.gap > 0.05


def learning_curve(data: Dataset, grid: Grid, cell: Cell, progress: Progress) -> LearningCurve:
    rng = np.random.default_rng(0)
    shuffled = [
        [rng.permutation(rows[data.codes[rows] == code]) for code in np.unique(data.codes[rows])]
        for rows in (fold.training_rows for fold in grid.folds)
    ]
    splits = [
        (
            np.concatenate([rows[: max(1, round(share * len(rows)))] for rows in by_class]),
            fold.validation_rows,
        )
        for share in SHARES
        for fold, by_class in zip(grid.folds, shuffled, strict=True)
    ]
    return LearningCurve(sweep(data, cv=splits, progress=progress, **grid.settings_at(cell)))
