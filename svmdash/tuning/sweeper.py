"""This module makes the fits of one grid, sharing what it can between them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from svmdash.runtime.pool import run_all
from svmdash.runtime.progress import Progress
from svmdash.svm.compiled import MatrixBuffer
from svmdash.svm.counting import count_outcomes, roc_auc
from svmdash.svm.kernels import row_blocks
from svmdash.svm.pairwise import select
from svmdash.svm.voting import OneVsOne, OneVsOneFits
from svmdash.tuning.folds import Sample
from svmdash.tuning.grid import TRAINING, VALIDATION, Grid
from svmdash.tuning.plan import SweepPlan
from svmdash.tuning.turns import run_in_turns

_FIRST_COLUMNS = 4


@dataclass
class _Stage:
    """A stage is one matrix of comparisons, and the (fold, axis value) pairs that are fitted from it."""

    encode: Callable[[], Any]
    height: int
    width: int
    fits: list[tuple[int, int]]


class Sweeper:
    """A sweeper fills in a grid's records. `encode` gives the features of the fold with a given number."""

    def __init__(
        self, sample: Sample, grid: Grid, encode: Callable[[int], Any], plan: SweepPlan, progress: Progress
    ) -> None:
        self.sample = sample
        self.grid = grid
        self.encode = encode
        self.plan = plan
        self.progress = progress
        self.kernel = grid.spec.kernel
        self.Cs = np.sort(grid.Cs)
        self.fold_rows = [sample.positions(fold) for fold in grid.folds]
        self.fold_codes = [sample.data.codes[rows] for rows in self.fold_rows]
        self.problems = [
            grid.spec.problem(grid.classes, codes[: fold.training], sample.weights)
            for fold, codes in zip(grid.folds, self.fold_codes, strict=True)
        ]
        self.fitted = 0
        self._class_sizes = np.max([np.diff(starts) for starts, _ in self.problems], axis=0)
        self._spare: list[tuple[MatrixBuffer, OneVsOne]] = []

    def run(self, column_order: list[int] | None = None) -> None:
        """Make every fit. Given an order, the first few columns are finished before the others start."""
        if column_order is None:
            stages = self._stages(list(range(len(self.grid.values))))
        else:
            stages = self._stages(column_order[:_FIRST_COLUMNS]) + self._stages(column_order[_FIRST_COLUMNS:])
        buffers = [MatrixBuffer() for _ in range(self.plan.stages)]
        for start in range(0, len(stages), len(buffers)):
            group = stages[start : start + len(buffers)]
            encoded = self._run([stage.encode for stage in group])
            comparisons = []
            fits = []
            for stage, points, buffer in zip(group, encoded, buffers, strict=False):
                matrix = buffer.matrix(stage.height, stage.width)
                for block in row_blocks(*matrix.shape):
                    comparisons.append(partial(self._compare, points, block, matrix))
                fits += [self._fit(matrix, fold, column) for fold, column in stage.fits]
            self._run(comparisons)
            run_in_turns(fits, self.progress, self.plan.n_workers)

    def _run(self, tasks: list[Any]) -> list[Any]:
        return run_all(lambda task: task(), tasks, self.progress, self.plan.n_workers)

    def _stages(self, columns: list[int]) -> list[_Stage]:
        """Scaling differs by fold and not by σ, while substring counts differ by k and not by fold."""
        grid = self.grid
        stages = []
        if self.kernel.reads_substrings:
            size = len(self.sample.data)
            for column in columns:
                length = grid.values[column]
                fits = [(number, column) for number in range(len(grid.folds))]
                stages.append(
                    _Stage(partial(grid.spec.encode_all, self.sample.data, length), size, size, fits)
                )
        elif columns:
            for number, fold in enumerate(grid.folds):
                fits = [(number, column) for column in columns]
                stages.append(_Stage(partial(self._points, number), fold.training, len(fold.rows), fits))
        return stages

    def _points(self, fold: int) -> Any:
        points = self.encode(fold)
        if self.kernel.is_linear:
            # Moving the origin changes no linear SVM, and keeps an offset from using up float32's digits.
            return points - points[: self.grid.folds[fold].training].mean(axis=0)
        return points

    def _compare(self, points: Any, block: slice, matrix: np.ndarray) -> None:
        self.kernel.compare(points[block], points, matrix[block])

    def _fit(self, comparisons: np.ndarray, fold: int, column: int) -> Iterator[object]:
        rows = self.fold_rows[fold]
        training = self.grid.folds[fold].training
        try:
            buffer, fitter = self._spare.pop()
        except IndexError:
            buffer = MatrixBuffer()
            fitter = OneVsOne(self._class_sizes, len(self.Cs))
        gram = comparisons if self.kernel.axis is None else buffer.matrix(training, len(rows))
        if self.kernel.finish is not None:
            self.kernel.finish(comparisons, float(self.grid.values[column]), gram)
        elif self.kernel.reads_substrings:
            select(comparisons, rows[:training], rows, gram)
        two_classes = len(self.grid.classes) == 2
        starts, weights = self.problems[fold]
        fits = yield from fitter.turns(
            gram, len(rows), starts, weights, self.Cs, two_classes, self.progress.flag
        )
        self._spare.append((buffer, fitter))
        self._record(fits, fold, column)
        self.fitted += 1
        self.progress.report(self.fitted / (len(self.grid.folds) * len(self.grid.values)))

    def _record(self, fits: OneVsOneFits, fold: int, column: int) -> None:
        records = self.grid.records
        training = self.grid.folds[fold].training
        codes = self.fold_codes[fold]
        for part, start, stop in ((TRAINING, 0, training), (VALIDATION, training, len(codes))):
            outcomes = records.outcomes[fold, column, part]
            count_outcomes(fits.winners, codes, start, stop, self.sample.weights, outcomes)
            if len(self.grid.classes) == 2:
                middle = start + int(codes[start:stop].searchsorted(1))
                roc_auc(fits.decision_values, start, middle, stop, records.auc[fold, column, part])
        records.predictions[fold][column] = fits.winners[:, training:]
        records.finished[fold, column] = fits.finished
        records.support_share[fold, column] = (fits.alpha > 0).sum(axis=1) / training
