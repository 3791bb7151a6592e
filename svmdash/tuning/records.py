"""This module holds what each fit of a sweep leaves behind."""

from dataclasses import dataclass

import numpy as np

from svmdash.tuning.folds import Fold


@dataclass(frozen=True, eq=False)
class Records:
    """The leading axes of each array are fold, axis value, then C in ascending order."""

    outcomes: np.ndarray
    """The axes are [fold, value, TRAINING | VALIDATION, C, HITS | PREDICTED | ACTUAL, class]."""
    auc: np.ndarray
    support_share: np.ndarray
    finished: np.ndarray
    predictions: list[np.ndarray]
    """For each fold, these are the classes predicted for its validation rows."""

    @classmethod
    def blank(cls, folds: list[Fold], values: int, Cs: int, classes: int) -> "Records":
        return cls(
            outcomes=np.zeros((len(folds), values, 2, Cs, 3, classes)),
            auc=np.full((len(folds), values, 2, Cs), np.nan),
            support_share=np.full((len(folds), values, Cs), np.nan),
            finished=np.ones((len(folds), values, Cs), dtype=bool),
            predictions=[np.zeros((values, Cs, len(fold.validation_rows)), np.uint8) for fold in folds],
        )

    @property
    def done(self) -> np.ndarray:
        """This is true for each [fold, value] that is recorded. The support share is written last."""
        return np.asarray(~np.isnan(self.support_share).any(axis=-1))

    def completed_by(self, rough: "Records") -> "Records":
        """Return a copy in which each axis value with no fold done has the scores of `rough`.

        `rough` may have fewer folds. Its rows are not these, so its predictions and support are left out.
        """
        done = self.done
        waiting = ~done.any(axis=0)
        folds = len(rough.finished)

        def merged(exact: np.ndarray, estimate: np.ndarray, blank: float) -> np.ndarray:
            result = exact.copy()
            result[~done] = blank
            result[:folds, waiting] = estimate[:, waiting]
            return result

        return Records(
            outcomes=merged(self.outcomes, rough.outcomes, 0),
            auc=merged(self.auc, rough.auc, np.nan),
            support_share=np.where(done[..., None], self.support_share, np.nan),
            finished=merged(self.finished, rough.finished, True),
            predictions=self.predictions,
        )

    def followed_by(self, other: "Records", along_C: bool) -> "Records":
        """Return both sets of records, with the other's larger Cs or further axis values last."""
        axis = 2 if along_C else 1
        axis_with_parts = 3 if along_C else 1
        return Records(
            outcomes=np.concatenate([self.outcomes, other.outcomes], axis_with_parts),
            auc=np.concatenate([self.auc, other.auc], axis_with_parts),
            support_share=np.concatenate([self.support_share, other.support_share], axis),
            finished=np.concatenate([self.finished, other.finished], axis),
            predictions=[
                np.concatenate(both, axis - 1)
                for both in zip(self.predictions, other.predictions, strict=True)
            ],
        )
