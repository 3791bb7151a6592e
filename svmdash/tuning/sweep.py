"""Cross-validation over a grid of C and the kernel's own setting."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.runtime import memory
from svmdash.runtime.pool import run_all
from svmdash.runtime.progress import Progress
from svmdash.svm.compiled import MatrixBuffer
from svmdash.svm.kernels import row_blocks
from svmdash.svm.pairwise import select
from svmdash.svm.voting import fit_one_vs_one
from svmdash.tuning.folds import Sample, given_splits, make_folds, stratified_sample
from svmdash.tuning.grid import TRAINING, VALIDATION, Grid, Records
from svmdash.tuning.metrics import checked_metric, count_outcomes, default_metric, roc_auc
from svmdash.tuning.plan import SweepPlan, plan_sweep
from svmdash.tuning.ranges import default_Cs, default_values
from svmdash.tuning.spec import ClassWeight, axis_values, model_spec, positive_values


def sweep(
    data: Dataset,
    *,
    kernel: str | None = None,
    C: Any = None,
    sigma: Any = None,
    degree: Any = None,
    k: Any = None,
    scaling: str | None = None,
    metric: str = "auto",
    class_weight: ClassWeight = "auto",
    cv: Any = 5,
    text: str | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Grid:
    """Cross-validate an SVM on `data` for every pair of C and σ (or degree, or k).

    Whatever is left out is chosen to suit the data. `cv` is a number of folds, a scikit-learn splitter or a
    list of (training, validation) row positions. `progress` lets another thread follow or stop the work.
    """
    progress = progress or Progress()
    spec = model_spec(data, kernel, scaling, class_weight, text)
    metric = checked_metric(default_metric(data) if metric == "auto" else metric, len(data.classes))
    Cs = default_Cs(spec.kernel) if C is None else positive_values("C", C)
    values = axis_values(spec.kernel, sigma=sigma, degree=degree, k=k)
    values = default_values(data, spec) if values is None else values
    splits = given_splits(data, cv)

    if isinstance(splits, int):
        count, training_share = splits, 1 - 1 / splits
    else:
        count, training_share = len(splits), max(len(train) for train, _ in splits) / len(data)
    plan = plan_sweep(data, spec, training_share, count, len(Cs), len(values))
    sample = stratified_sample(data, plan.rows, seed)
    if C is None and plan.note:
        Cs = default_Cs(spec.kernel, len(sample) / len(data))
    folds = make_folds(data, splits, sample, seed)
    records = Records.blank(folds, len(values), len(Cs), len(data.classes))
    grid = Grid(
        spec, Cs, values, metric, data.classes, folds, records, sample, (plan.note,) if plan.note else ()
    )

    progress.peek = partial(replace, grid)
    with memory.reserved(plan.size, progress):
        start = time.perf_counter()
        _Sweeper(data, grid, plan, progress).run()
    return replace(grid, seconds=time.perf_counter() - start)


@dataclass
class _Stage:
    """One matrix of comparisons, and the (fold, axis value) pairs that are fitted from it."""

    encode: Callable[[], Any]
    height: int
    width: int
    fits: list[tuple[int, int]]


class _Sweeper:
    """Fills in a grid's records."""

    def __init__(self, data: Dataset, grid: Grid, plan: SweepPlan, progress: Progress) -> None:
        self.grid, self.plan, self.progress = grid, plan, progress
        sample = Sample.of(data, grid.sample)
        self.data = sample.data
        self.kernel = grid.spec.kernel
        self.Cs = np.sort(grid.Cs)
        self.sample_weight = sample.weights
        self.fold_rows = [np.searchsorted(grid.sample, fold.rows) for fold in grid.folds]
        self.fold_codes = [self.data.codes[rows] for rows in self.fold_rows]
        self.problems = [
            grid.spec.problem(data.classes, codes[: fold.training], self.sample_weight)
            for fold, codes in zip(grid.folds, self.fold_codes, strict=True)
        ]
        self.fitted = 0
        self._spare_grams: list[MatrixBuffer] = []
        self._lock = threading.Lock()

    def run(self) -> None:
        stages = self._stages()
        buffers = [MatrixBuffer() for _ in range(self.plan.stages)]
        for start in range(0, len(stages), len(buffers)):
            group = list(zip(stages[start : start + len(buffers)], buffers, strict=False))
            matrices = [buffer.matrix(stage.height, stage.width) for stage, buffer in group]
            pending = zip(self._run([stage.encode for stage, _ in group]), matrices, strict=True)
            self._run(
                [
                    partial(self._compare, points, block, matrix)
                    for points, matrix in pending
                    for block in row_blocks(*matrix.shape)
                ]
            )
            self._run(
                [
                    partial(self._fit, matrix, *fit)
                    for (stage, _), matrix in zip(group, matrices, strict=True)
                    for fit in stage.fits
                ]
            )

    def _run(self, tasks: list[Any]) -> list[Any]:
        return run_all(lambda task: task(), tasks, self.progress, self.plan.n_workers)

    def _stages(self) -> list[_Stage]:
        """Scaling differs by fold and not by σ; substring counts differ by k and not by fold."""
        grid, size = self.grid, len(self.data)
        folds, columns = range(len(grid.folds)), range(len(grid.values))
        if self.kernel.reads_substrings:
            return [
                _Stage(
                    partial(grid.spec.encode_all, self.data, length),
                    size,
                    size,
                    [(f, column) for f in folds],
                )
                for column, length in enumerate(grid.values)
            ]
        encoder = grid.spec.encoder(self.data)
        return [
            _Stage(
                partial(self._encode, encoder, f), fold.training, len(fold.rows), [(f, c) for c in columns]
            )
            for f, fold in enumerate(grid.folds)
        ]

    def _encode(self, encoder: Any, fold: int) -> np.ndarray:
        training = self.grid.folds[fold].training
        points = encoder.encode(self.fold_rows[fold], training)
        # Moving the origin changes no linear SVM, and keeps a large offset from using up float32's digits.
        return points - points[:training].mean(axis=0) if self.kernel.is_linear else points

    def _compare(self, points: Any, block: slice, matrix: np.ndarray) -> None:
        self.kernel.compare(points[block], points, matrix[block])

    def _fit(self, comparisons: np.ndarray, fold: int, column: int) -> None:
        rows, codes, training = self.fold_rows[fold], self.fold_codes[fold], self.grid.folds[fold].training
        with self._lock:
            buffer = self._spare_grams.pop() if self._spare_grams else MatrixBuffer()
        gram = comparisons if self.kernel.axis is None else buffer.matrix(training, len(rows))
        if self.kernel.finish is not None:
            self.kernel.finish(comparisons, float(self.grid.values[column]), gram)
        elif self.kernel.reads_substrings:
            select(comparisons, rows[:training], rows, gram)
        two_classes = len(self.sample_weight) == 2
        votes = fit_one_vs_one(
            gram, len(rows), *self.problems[fold], self.Cs, two_classes, self.progress.flag
        )
        self._spare_grams.append(buffer)

        records = self.grid.records
        for part, columns in ((TRAINING, slice(training)), (VALIDATION, slice(training, None))):
            winners, actual = np.ascontiguousarray(votes.winners[:, columns]), codes[columns]
            count_outcomes(winners, actual, self.sample_weight, records.outcomes[fold, column, part])
            if two_classes:
                negatives = int(actual.searchsorted(1))
                records.auc[fold, column, part] = roc_auc(votes.decision_values[:, 1, columns], negatives)
        records.predictions[fold][column] = winners
        records.support_share[fold, column] = (votes.alpha > 0).sum(axis=1) / training
        records.finished[fold, column] = votes.finished
        self.fitted += 1
        self.progress.report(self.fitted / (len(self.grid.folds) * len(self.grid.values)))
