"""This module makes the fits of one grid, sharing what it can between them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from svmdash.runtime.pool import run_all, run_in_turns
from svmdash.runtime.progress import Progress
from svmdash.svm.compiled import MatrixBuffer
from svmdash.svm.counting import count_outcomes, roc_auc
from svmdash.svm.kernels import row_blocks
from svmdash.svm.pairwise import select
from svmdash.svm.voting import OneVsOne, OneVsOneFits
from svmdash.tuning.folds import Sample
from svmdash.tuning.grid import TRAINING, VALIDATION, Grid
from svmdash.tuning.plan import SweepPlan
from svmdash.tuning.rounding import rounding_in_z

_FIRST_COLUMNS = 4
_ENTRIES_OF_A_TASK = 5_000_000
_MAX_COLUMNS_OF_A_TASK = 6
_CELLS_OF_A_SMALL_TABLE = 200_000
_MAX_ROUNDING_IN_Z = 1.0
"""An error as wide as the margin decides many predictions, so such a fit counts as unfinished."""


@dataclass
class _Stage:
    """A stage is one matrix of comparisons, and each task's fold and columns that are fitted from it."""

    encode: Callable[[], Any]
    height: int
    width: int
    fits: list[tuple[int, list[int]]]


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
        buffer = MatrixBuffer()
        for start in range(0, len(stages), self.plan.stages):
            group = stages[start : start + self.plan.stages]
            encoded = self._run([stage.encode for stage in group], self._encoding_workers())
            matrices = buffer.matrices([(stage.height, stage.width) for stage in group])
            comparisons = []
            fits = []
            for stage, points, matrix in zip(group, encoded, matrices, strict=True):
                for block in row_blocks(*matrix.shape):
                    comparisons.append(partial(self._compare, points, block, matrix))
                fits += [self._fit(matrix, fold, columns) for fold, columns in stage.fits]
            self._run(comparisons, self.plan.n_workers)
            run_in_turns(fits, self.progress, self.plan.n_workers)

    def _run(self, tasks: list[Any], n_workers: int) -> list[Any]:
        return run_all(lambda task: task(), tasks, self.progress, n_workers)

    def _encoding_workers(self) -> int:
        """Plain scaling of a small table is mostly Python, which two threads only take in turns."""
        is_small = self.sample.data.features.size < _CELLS_OF_A_SMALL_TABLE
        return 1 if is_small and not self.grid.spec.preprocessing.learns_weights else self.plan.n_workers

    def _stages(self, columns: list[int]) -> list[_Stage]:
        """Scaling differs by fold and not by σ, while substring counts differ by k and not by fold."""
        grid = self.grid
        stages = []
        if self.kernel.reads_substrings:
            size = len(self.sample.data)
            for column in columns:
                length = grid.values[column]
                fits = [(number, [column]) for number in range(len(grid.folds))]
                stages.append(
                    _Stage(partial(grid.spec.encode_all, self.sample.data, length), size, size, fits)
                )
        elif columns:
            for number, fold in enumerate(grid.folds):
                # A small fit takes less time than its bookkeeping, so several share theirs.
                entries = fold.training * len(fold.rows) * (len(grid.classes) - 1)
                count = min(max(_ENTRIES_OF_A_TASK // entries, 1), _MAX_COLUMNS_OF_A_TASK)
                fits = [(number, columns[at : at + count]) for at in range(0, len(columns), count)]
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

    def _fit(self, comparisons: np.ndarray, fold: int, columns: list[int]) -> Iterator[object]:
        try:
            buffer, fitter = self._spare.pop()
        except IndexError:
            buffer = MatrixBuffer()
            fitter = OneVsOne(self._class_sizes, len(self.Cs))
        starts, weights = self.problems[fold]
        diagonals = np.empty((len(columns), 1, len(weights)), np.float32)
        fits = yield from fitter.turns(
            self._grams(comparisons, fold, columns, buffer, diagonals),
            len(self.fold_rows[fold]),
            starts,
            weights,
            self.Cs,
            with_decision_values=len(self.grid.classes) == 2,
            stop=self.progress.flag,
            gram_count=len(columns),
        )
        self._spare.append((buffer, fitter))
        self._record(fits, fold, columns, diagonals)
        self.fitted += len(columns)
        self.progress.report(self.fitted / (len(self.grid.folds) * len(self.grid.values)))

    def _grams(
        self,
        comparisons: np.ndarray,
        fold: int,
        columns: list[int],
        buffer: MatrixBuffer,
        diagonals: np.ndarray,
    ) -> Iterator[np.ndarray]:
        """Yield each column's Gram matrix, which overwrites the one before, and fill in its diagonal."""
        rows = self.fold_rows[fold]
        training = self.grid.folds[fold].training
        gram = comparisons if self.kernel.axis is None else buffer.matrix(training, len(rows))
        for column, diagonal in zip(columns, diagonals, strict=True):
            if self.kernel.finish is not None:
                self.kernel.finish(comparisons, float(self.grid.values[column]), gram)
            elif self.kernel.reads_substrings:
                select(comparisons, rows[:training], rows, gram)
            diagonal[:] = gram.diagonal()
            yield gram

    def _record(self, fits: OneVsOneFits, fold: int, columns: list[int], diagonals: np.ndarray) -> None:
        def by_column(values: np.ndarray) -> np.ndarray:
            return values.reshape(len(columns), len(self.Cs), *values.shape[1:])

        records = self.grid.records
        training = self.grid.folds[fold].training
        codes = self.fold_codes[fold]
        models = len(fits.winners)
        for part, start, stop in ((TRAINING, 0, training), (VALIDATION, training, len(codes))):
            outcomes = np.zeros((models, *records.outcomes.shape[-2:]))
            count_outcomes(fits.winners, codes, start, stop, self.sample.weights, outcomes)
            records.outcomes[fold, columns, part] = by_column(outcomes)
            if len(self.grid.classes) == 2:
                areas = np.full(models, np.nan)
                middle = start + int(codes[start:stop].searchsorted(1))
                roc_auc(fits.decision_values, start, middle, stop, areas)
                records.auc[fold, columns, part] = by_column(areas)
        records.predictions[fold][columns] = by_column(fits.winners[:, training:])
        finished = by_column(fits.finished)
        largest_alpha = self.Cs[-1] * self.problems[fold][1]
        if rounding_in_z(largest_alpha, diagonals).max() >= _MAX_ROUNDING_IN_Z:
            finished &= rounding_in_z(by_column(fits.alpha), diagonals) < _MAX_ROUNDING_IN_Z
        records.finished[fold, columns] = finished
        records.support_share[fold, columns] = by_column(np.count_nonzero(fits.alpha, axis=1) / training)
