"""The result of a sweep, and the choice of its best cell."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from svmdash.errors import InputError
from svmdash.svm.kernels import SIGMA
from svmdash.tuning.folds import Fold
from svmdash.tuning.metrics import ACTUAL, PREDICTED, checked_metric, score_outcomes
from svmdash.tuning.spec import ModelSpec

TRAINING, VALIDATION = range(2)
Cell = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Records:
    """What each fit left behind. The leading axes are fold, axis value, then C in ascending order."""

    outcomes: np.ndarray
    """[fold, value, TRAINING | VALIDATION, C, hits | predicted | actual, class]"""
    auc: np.ndarray
    support_share: np.ndarray
    finished: np.ndarray
    predictions: list[np.ndarray]
    """For each fold, the class predicted for each of its validation rows."""

    @classmethod
    def blank(cls, folds: list[Fold], values: int, Cs: int, classes: int) -> "Records":
        return cls(
            np.zeros((len(folds), values, 2, Cs, 3, classes)),
            np.full((len(folds), values, 2, Cs), np.nan),
            np.full((len(folds), values, Cs), np.nan),
            np.ones((len(folds), values, Cs), dtype=bool),
            [np.zeros((values, Cs, len(fold.validation_rows)), np.uint8) for fold in folds],
        )


@dataclass(frozen=True, eq=False, repr=False)
class Grid:
    """Cross-validated scores over C and the kernel's own setting. Arrays are indexed [C, value]."""

    spec: ModelSpec
    Cs: np.ndarray
    values: np.ndarray
    """σ, degree or k; a single NaN for a kernel with no setting."""
    metric: str
    classes: np.ndarray
    folds: list[Fold]
    records: Records
    sample: np.ndarray
    """The positions of the rows that were tuned on."""
    notes: tuple[str, ...] = ()
    seconds: float = 0.0

    def __repr__(self) -> str:
        return "\n".join([f"Validation {self.metric}", self.validation.round(3).to_string(), *self.notes])

    def with_metric(self, metric: str) -> "Grid":
        """The same fits under another metric."""
        return replace(self, metric=checked_metric(metric, len(self.classes)))

    @cached_property
    def fold_scores(self) -> np.ndarray:
        """[TRAINING | VALIDATION, fold, C, value]; NaN where a fit is still to come."""
        auc = self.metric == "roc_auc"
        scores = self.records.auc if auc else score_outcomes(self.metric, self.records.outcomes)
        return self._by_cell(np.moveaxis(scores, 2, 0))

    @cached_property
    def means(self) -> np.ndarray:
        return _known_mean(self.fold_scores, axis=1)

    @cached_property
    def spreads(self) -> np.ndarray:
        """The standard deviation over folds."""
        return np.nan_to_num(
            np.sqrt(_known_mean((self.fold_scores - self.means[:, None]) ** 2, axis=1, less=1))
        )

    @property
    def validation(self) -> pd.DataFrame:
        return self._frame(self.means[VALIDATION])

    @property
    def training(self) -> pd.DataFrame:
        return self._frame(self.means[TRAINING])

    @property
    def finished(self) -> pd.DataFrame:
        """False where a fit reached the bound on its work."""
        return self._frame(self._finished)

    @cached_property
    def support_share(self) -> np.ndarray:
        return _known_mean(self._by_cell(self.records.support_share), axis=0)

    @cached_property
    def one_class(self) -> np.ndarray:
        """True where most folds predicted the same class for all their validation rows."""
        outcomes = self.records.outcomes[:, :, VALIDATION]
        predicted, actual = (np.count_nonzero(outcomes[..., row, :], axis=-1) for row in (PREDICTED, ACTUAL))
        return self._by_cell((predicted == 1) & (actual > 1)).mean(axis=0) > 0.5

    @cached_property
    def baseline(self) -> float:
        """The validation score of always guessing the largest class."""
        if self.metric == "roc_auc":
            return 0.5
        actual = self.records.outcomes[:, 0, :, 0, ACTUAL]
        guess = np.eye(len(self.classes))[actual[:, TRAINING].argmax(axis=1)]
        held = actual[:, VALIDATION]
        outcomes = np.stack([guess * held, guess * held.sum(axis=1, keepdims=True), held], axis=1)
        return float(_known_mean(score_outcomes(self.metric, outcomes), axis=0))

    @cached_property
    def top_cell(self) -> Cell:
        """The finished cell with the highest validation score."""
        scores = np.where(self._eligible, self.means[VALIDATION], -np.inf)
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        return int(row), int(column)

    def standard_error(self, cell: Cell) -> float:
        return float(self.spreads[VALIDATION][cell] / np.sqrt(len(self.folds)))

    @cached_property
    def tied(self) -> np.ndarray:
        """True within one standard error of the top."""
        scores = self.means[VALIDATION]
        return self._eligible & (scores >= scores[self.top_cell] - self.standard_error(self.top_cell) - 1e-12)

    @cached_property
    def best_cell(self) -> Cell:
        """Of the tied cells the smoothest: largest σ (lowest degree, smallest k), then smallest C."""
        roughness = -self.values if self.spec.kernel.axis is SIGMA else np.nan_to_num(self.values)
        cells = [(int(row), int(column)) for row, column in np.argwhere(self.tied)]
        return min(cells, key=lambda cell: (roughness[cell[1]], self.Cs[cell[0]]))

    @property
    def best(self) -> dict[str, Any]:
        """Every setting that `fit` needs."""
        return self.settings_at(self.best_cell)

    def settings_at(self, cell: Cell) -> dict[str, Any]:
        axis = self.spec.kernel.axis
        own = {axis.keyword: self.values[cell[1]].item()} if axis else {}
        return self.spec.keywords | {"C": self.Cs[cell[0]].item()} | own

    def name_of(self, cell: Cell) -> str:
        axis = self.spec.kernel.axis
        return f"C = {self.Cs[cell[0]]:g}" + (f", {axis.symbol} = {self.values[cell[1]]:g}" if axis else "")

    def nearest_cell(self, C: float, value: float | None) -> Cell:
        column = 0 if value is None else np.nan_to_num(np.abs(np.log(self.values / value))).argmin()
        return int(np.abs(np.log(self.Cs / C)).argmin()), int(column)

    def table(self) -> pd.DataFrame:
        """One row for each cell."""
        axis = self.spec.kernel.axis
        Cs, values = np.meshgrid(self.Cs, self.values, indexing="ij")
        columns = {"C": Cs} | ({axis.keyword: values} if axis else {})
        columns |= {"gamma": self.spec.kernel.gamma(values)} if self.spec.kernel.has_sigma else {}
        for part, name in ((VALIDATION, "validation"), (TRAINING, "training")):
            columns |= {f"{name}_{self.metric}": self.means[part], f"{name}_spread": self.spreads[part]}
        columns |= {"support_share": self.support_share, "finished": self._finished}
        return pd.DataFrame({name: cells.ravel() for name, cells in columns.items()})

    @cached_property
    def _finished(self) -> np.ndarray:
        return np.asarray(self._by_cell(self.records.finished).all(axis=0))

    @cached_property
    def _eligible(self) -> np.ndarray:
        if np.isnan(self.means[VALIDATION]).all():
            raise InputError(
                "No validation fold holds both classes, so ROC AUC is undefined. Use fewer folds."
            )
        if not self._finished.any():
            raise InputError(
                "No fit finished within the bound on its work, which happens with large unscaled values or a "
                "very large C. Choose standard or minmax scaling, or smaller values of C."
            )
        # ROC AUC ignores the threshold, so even its top cell can predict a single class.
        informative = self._finished & ~self.one_class
        return informative if informative.any() else self._finished

    def _by_cell(self, records: np.ndarray) -> np.ndarray:
        """From [..., value, ascending C] to [..., C as given, value]."""
        return np.swapaxes(records, -1, -2)[..., self.Cs.argsort().argsort(), :]

    def _frame(self, cells: np.ndarray) -> pd.DataFrame:
        kernel = self.spec.kernel
        columns = pd.Index(self.values, name=kernel.axis.keyword) if kernel.axis else pd.Index([kernel.name])
        return pd.DataFrame(cells, index=pd.Index(self.Cs, name="C"), columns=columns)


def _known_mean(values: np.ndarray, axis: int, less: int = 0) -> np.ndarray:
    """np.nanmean, which cannot be kept from warning of a blank cell without racing other threads."""
    count = np.count_nonzero(~np.isnan(values), axis=axis) - less
    return np.where(count > 0, np.nansum(values, axis=axis) / np.maximum(count, 1), np.nan)
