"""This module holds the result of a sweep, and chooses its best cell."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from svmdash.errors import InputError
from svmdash.svm.counting import ACTUAL, PREDICTED
from svmdash.tuning.choice import Edge, known_mean, rising_edges, smoothed
from svmdash.tuning.folds import Fold
from svmdash.tuning.metrics import checked_metric, score_outcomes
from svmdash.tuning.records import Records
from svmdash.tuning.spec import ModelSpec
from svmdash.wording import tr

TRAINING, VALIDATION = range(2)
Cell = tuple[int, int]

_PRICE_OF_C = 0.25
"""Ten times the C must gain this many standard errors, as it gives a less stable model and a slower fit."""


class Recheck(NamedTuple):
    """A recheck is a small grid on more rows, with the positions of its Cs and values in the first grid."""

    C_positions: np.ndarray
    value_positions: np.ndarray
    grid: "Grid"


@dataclass(frozen=True, eq=False, repr=False)
class Grid:
    """A grid holds cross-validated scores over C and the kernel's own setting, indexed [C, value].

    Attributes
    ----------
    validation, training : DataFrame
        The mean score of each cell over the folds.
    best : dict
        Every keyword that `fit` needs.
    candidates : DataFrame
        A row for each kernel and scaling that was tried.

    Examples
    --------
    >>> import svmdash
    >>> from sklearn.datasets import load_iris
    >>> grid = svmdash.sweep(svmdash.load(load_iris(as_frame=True).frame, "target"))
    >>> sorted(grid.best)
    ['C', 'class_weight', 'kernel', 'scaling', 'sigma']
    """

    spec: ModelSpec
    Cs: np.ndarray
    values: np.ndarray
    """These are the values of σ, degree or k. A kernel with no setting has a single NaN."""
    metric: str
    classes: np.ndarray
    folds: list[Fold]
    records: Records
    sample: np.ndarray
    """These are the positions of the rows that were tuned on."""
    table_rows: int = 0
    on_validation_part: bool = False
    """If this is true, positions refer to the rows of `Dataset.validation_split`."""
    rough_rows: int = 0
    """While a grid fills in, a column with no fold done yet may be estimated from this many rows."""
    extended: bool = False
    rechecks: tuple[Recheck, ...] = ()
    trials: tuple["Grid", ...] = ()
    """These are the grids that `tune` has compared, with the plain one first."""
    notes: tuple[str, ...] = ()
    seconds: float = 0.0

    def __repr__(self) -> str:
        return "\n".join([f"Validation {self.metric}", self.validation.round(3).to_string(), *self.notes])

    def with_metric(self, metric: str) -> "Grid":
        """Return the same fits under another metric."""
        return replace(
            self,
            metric=checked_metric(metric, len(self.classes)),
            rechecks=tuple(each._replace(grid=each.grid.with_metric(metric)) for each in self.rechecks),
            trials=tuple(each.with_metric(metric) for each in self.trials),
        )

    @property
    def sampled(self) -> bool:
        return len(self.sample) < self.table_rows

    @cached_property
    def provisional(self) -> np.ndarray:
        """This is true for each cell whose score may still change, as some of its fits are to come."""
        return np.tile(~self.records.done.all(axis=0), (len(self.Cs), 1))

    @cached_property
    def fold_scores(self) -> np.ndarray:
        """The axes are [TRAINING | VALIDATION, fold, C, value]. A fit that is still to come is NaN."""
        auc = self.metric == "roc_auc"
        scores = self.records.auc if auc else score_outcomes(self.metric, self.records.outcomes)
        return self._by_cell(np.moveaxis(scores, 2, 0))

    @cached_property
    def means(self) -> np.ndarray:
        return known_mean(self.fold_scores, axis=1)

    @cached_property
    def spreads(self) -> np.ndarray:
        """A spread is the standard deviation over folds."""
        return np.nan_to_num(
            np.sqrt(known_mean((self.fold_scores - self.means[:, None]) ** 2, axis=1, less=1))
        )

    @property
    def validation(self) -> pd.DataFrame:
        return self._frame(self.means[VALIDATION])

    @property
    def training(self) -> pd.DataFrame:
        return self._frame(self.means[TRAINING])

    @property
    def finished(self) -> pd.DataFrame:
        """This is false where a fit reached the bound on its work."""
        return self._frame(self._finished)

    @cached_property
    def support_share(self) -> np.ndarray:
        return known_mean(self._by_cell(self.records.support_share), axis=0)

    @cached_property
    def one_class(self) -> np.ndarray:
        """This is true where most folds predicted the same class for all their validation rows."""
        outcomes = self.records.outcomes[:, :, VALIDATION]
        predicted, actual = (np.count_nonzero(outcomes[..., row, :], axis=-1) for row in (PREDICTED, ACTUAL))
        return self._by_cell((predicted == 1) & (actual > 1)).mean(axis=0) > 0.5

    @cached_property
    def baseline(self) -> float:
        """This is the validation score of always guessing the largest class."""
        if self.metric == "roc_auc":
            return 0.5
        actual = self.records.outcomes[:, 0, :, 0, ACTUAL]
        guess = np.eye(len(self.classes))[actual[:, TRAINING].argmax(axis=1)]
        held = actual[:, VALIDATION]
        outcomes = np.stack([guess * held, guess * held.sum(axis=1, keepdims=True), held], axis=1)
        return float(known_mean(score_outcomes(self.metric, outcomes), axis=0))

    @cached_property
    def top_cell(self) -> Cell:
        """This finished cell has the highest validation score."""
        return _highest(self.means[VALIDATION], self._eligible)

    def standard_error(self, cell: Cell) -> float:
        if len(self.folds) == 1:
            score = self.means[VALIDATION][cell]
            return float(np.sqrt(score * (1 - score) / len(self.folds[0].validation_rows)))
        return float(self.spreads[VALIDATION][cell] / np.sqrt(len(self.folds)))

    @cached_property
    def smoothed(self) -> np.ndarray:
        """These are the validation scores, each averaged with its neighbours'."""
        return smoothed(self.means[VALIDATION], self.Cs, self.values if self.spec.kernel.has_sigma else None)

    @cached_property
    def tied(self) -> np.ndarray:
        """This is true within one standard error of the top, and at the cell that a recheck chose."""
        scores = self.means[VALIDATION]
        tied = self._eligible & (scores >= scores[self.top_cell] - self.standard_error(self.top_cell) - 1e-12)
        if self._rechecked_cell is not None:
            tied[self._rechecked_cell] = True
        return tied

    @property
    def has_best(self) -> bool:
        return bool((self._finished & ~np.isnan(self.means[VALIDATION])).any())

    @cached_property
    def best_cell(self) -> Cell:
        """This is the tied cell with the best smoothed score for its C, unless more rows chose another."""
        price = _PRICE_OF_C * self.standard_error(self.top_cell) * np.log10(self.Cs)
        return self._rechecked_cell or _highest(self.smoothed - price[:, None], self.tied)

    @property
    def best_score(self) -> float:
        return float(self.means[VALIDATION][self.best_cell])

    @property
    def best(self) -> dict[str, Any]:
        """These are all the keywords that `fit` needs."""
        return self.settings_at(self.best_cell)

    @property
    def rising_edges(self) -> list[Edge]:
        """The best cell lies on these edges, and the score still rises towards them."""
        if not self.has_best:
            return []
        return rising_edges(self.smoothed, self.best_cell, self.Cs, self.values)

    @property
    def candidates(self) -> pd.DataFrame:
        """There is a row for each kernel and scaling, with its best cell and whether it was chosen."""
        rows = []
        for trial in self.trials or (self,):
            chosen = trial.spec == self.spec
            grid = self if chosen else trial
            settings = {name: value for name, value in grid.best.items() if name != "class_weight"}
            scores = {"score": grid.best_score, "standard_error": grid.standard_error(grid.best_cell)}
            rows.append(settings | scores | {"seconds": grid.seconds, "chosen": chosen})
        return pd.DataFrame(rows)

    def settings_at(self, cell: Cell) -> dict[str, Any]:
        settings = self.spec.keywords | {"C": self.Cs[cell[0]].item()}
        if axis := self.spec.kernel.axis:
            settings[axis.keyword] = self.values[cell[1]].item()
        return settings

    def name_of(self, cell: Cell) -> str:
        axis = self.spec.kernel.axis
        if axis is None:
            return f"C = {self.Cs[cell[0]]:g}"
        return tr(
            "C = {C:g}, {symbol} = {value:g}",
            C=self.Cs[cell[0]],
            symbol=axis.symbol,
            value=self.values[cell[1]],
        )

    def nearest_cell(self, C: float, value: float | None) -> Cell:
        column = 0 if value is None else np.nan_to_num(np.abs(np.log(self.values / value))).argmin()
        return int(np.abs(np.log(self.Cs / C)).argmin()), int(column)

    def table(self) -> pd.DataFrame:
        """Return a row for each cell."""
        kernel = self.spec.kernel
        Cs, values = np.meshgrid(self.Cs, self.values, indexing="ij")
        columns = {"C": Cs}
        if kernel.axis is not None:
            columns[kernel.axis.keyword] = values
        if kernel.has_sigma:
            columns["gamma"] = kernel.gamma(values)
        for part, name in ((VALIDATION, "validation"), (TRAINING, "training")):
            columns |= {f"{name}_{self.metric}": self.means[part], f"{name}_spread": self.spreads[part]}
        columns |= {"support_share": self.support_share, "finished": self._finished}
        return pd.DataFrame({name: cells.ravel() for name, cells in columns.items()})

    @cached_property
    def _finished(self) -> np.ndarray:
        return np.asarray(self._by_cell(self.records.finished).all(axis=0))

    @cached_property
    def _rechecked_cell(self) -> Cell | None:
        for C_positions, value_positions, grid in reversed(self.rechecks):
            if grid.has_best:
                row, column = grid.best_cell
                return int(C_positions[row]), int(value_positions[column])
        return None

    @cached_property
    def _eligible(self) -> np.ndarray:
        known = ~np.isnan(self.means[VALIDATION])
        if not known.any():
            raise InputError(
                tr("No validation fold holds both classes, so ROC AUC is undefined. Use fewer folds.")
            )
        if not self.has_best:
            raise InputError(
                tr(
                    "No fit finished within the bound on its work, which happens with large unscaled values "
                    "or a very large C. Choose standard or minmax scaling, or smaller values of C."
                )
            )
        # ROC AUC ignores the threshold, so even its top cell can predict a single class.
        informative = self._finished & known & ~self.one_class
        return informative if informative.any() else self._finished & known

    def _by_cell(self, records: np.ndarray) -> np.ndarray:
        """Reorder from [..., value, ascending C] to [..., C as given, value]."""
        return np.swapaxes(records, -1, -2)[..., self.Cs.argsort().argsort(), :]

    def _frame(self, cells: np.ndarray) -> pd.DataFrame:
        kernel = self.spec.kernel
        columns = pd.Index(self.values, name=kernel.axis.keyword) if kernel.axis else pd.Index([kernel.name])
        return pd.DataFrame(cells, index=pd.Index(self.Cs, name="C"), columns=columns)


def _highest(scores: np.ndarray, allowed: np.ndarray) -> Cell:
    row, column = np.unravel_index(np.where(allowed, scores, -np.inf).argmax(), scores.shape)
    return int(row), int(column)
