"""Would more rows help? One cell, trained on growing shares of each fold."""

from dataclasses import dataclass

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.runtime.progress import Progress
from svmdash.tuning.again import rows_behind, sweep_again
from svmdash.tuning.choice import known_mean
from svmdash.tuning.grid import TRAINING, VALIDATION, Cell, Grid

SHARES = (0.1, 0.2, 0.35, 0.5, 0.75, 1.0)
_HALF = SHARES.index(0.5)
_LEAST_GAIN = 0.01
_WIDE_GAP = 0.05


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
        """Return the scores by [TRAINING | VALIDATION, share, fold]."""
        return self._by_share(self.grid.with_metric(metric).fold_scores[..., 0, 0])

    def means_and_spreads(self, metric: str) -> tuple[np.ndarray, np.ndarray]:
        """Return both over the folds, each by [TRAINING | VALIDATION, share]."""
        scores = self.scores(metric)
        means = known_mean(scores, axis=-1)
        variances = known_mean((scores - means[..., None]) ** 2, axis=-1, less=1)
        return means, np.sqrt(np.nan_to_num(variances))

    @property
    def finished(self) -> bool:
        return bool(self.grid.finished.iloc[0, 0])

    def outlook(self, metric: str) -> "Outlook":
        means, spreads = self.means_and_spreads(metric)
        return Outlook(
            half=float(means[VALIDATION, _HALF]),
            validation=float(means[VALIDATION, -1]),
            training=float(means[TRAINING, -1]),
            standard_error=float(spreads[VALIDATION, -1] / np.sqrt(len(self.grid.folds) / len(SHARES))),
        )


@dataclass(frozen=True)
class Outlook:
    half: float
    """This is the validation score with half the rows. The other numbers are with all of them."""
    validation: float
    training: float
    standard_error: float

    @property
    def is_rising(self) -> bool:
        return self.validation - self.half > max(_LEAST_GAIN, self.standard_error)

    @property
    def has_a_wide_gap(self) -> bool:
        return self.training - self.validation > _WIDE_GAP


def learning_curve(data: Dataset, grid: Grid, cell: Cell, progress: Progress) -> LearningCurve:
    codes = rows_behind(grid, data).codes
    rng = np.random.default_rng(0)
    shuffled = []
    for fold in grid.folds:
        rows = fold.training_rows
        shuffled.append([rng.permutation(rows[codes[rows] == code]) for code in np.unique(codes[rows])])
    splits = []
    for share in SHARES:
        for fold, by_class in zip(grid.folds, shuffled, strict=True):
            kept = [rows[: max(1, round(share * len(rows)))] for rows in by_class]
            splits.append((np.concatenate(kept), fold.validation_rows))
    return LearningCurve(
        sweep_again(data, grid, grid.Cs[[cell[0]]], grid.values[[cell[1]]], progress, splits)
    )
