"""Every kernel, tuned on the same rows."""

from dataclasses import dataclass

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.runtime.progress import Progress
from svmdash.studies.plane.boundary import Boundary
from svmdash.studies.plane.cells import (
    cell_picture,
    has_true_boundary,
    out_of_fold_predictions,
    validation_plane,
)
from svmdash.studies.plane.projection import Plane, plane_of
from svmdash.svm.kernels import KERNELS, Kernel
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.grid import Grid
from svmdash.tuning.spec import ClassWeight
from svmdash.tuning.sweep import sweep

MAX_ROWS = 1000
_MESH_CELLS = 48


@dataclass(frozen=True, eq=False)
class KernelResult:
    """A result has a boundary if a plane can show the scored model, and otherwise its predictions."""

    grid: Grid
    plane: Plane
    boundary: Boundary | None
    predicted: np.ndarray | None

    @property
    def kernel(self) -> Kernel:
        return self.grid.spec.kernel

    @property
    def score(self) -> float:
        return self.grid.best_score


@dataclass(frozen=True, eq=False)
class Gallery:
    results: list[KernelResult]
    without_input: list[Kernel]
    """These kernels read a kind of column that the table lacks."""
    errors: list[tuple[Kernel, InputError]]
    rows: int

    @property
    def top(self) -> KernelResult:
        return max(self.results, key=lambda result: result.score)

    @property
    def standard_error(self) -> float:
        return self.top.grid.standard_error(self.top.grid.best_cell)

    @property
    def leaders(self) -> list[KernelResult]:
        """These results are within one standard error of the top one, which is among them."""
        lowest = self.top.score - self.standard_error - 1e-12
        return [result for result in self.results if result.score >= lowest]


def gallery(
    data: Dataset,
    plane: Plane,
    metric: str,
    progress: Progress,
    *,
    text: str | None = None,
    scaling: str | None = None,
    class_weight: ClassWeight = "auto",
) -> Gallery:
    """Tune each kernel. The pictures have the axes of `plane`, and text kernels read the column `text`."""
    data = data.take(stratified_sample(data, MAX_ROWS))
    has_numbers = len(data.columns_of(Kind.TEXT)) < data.features.shape[1]
    usable = [
        kernel for kernel in KERNELS.values() if (text is not None if kernel.reads_text else has_numbers)
    ]
    results = []
    errors = []
    training = plane if plane.has_other_columns else plane_of(data, *(plane.columns or ()))
    validated = None
    for number, kernel in enumerate(usable):
        try:
            grid = sweep(
                data,
                kernel=kernel.name,
                metric=metric,
                text=text if kernel.reads_text else None,
                scaling=None if kernel.reads_text or kernel.needs_non_negative else scaling,
                class_weight=class_weight,
                progress=progress.step(number, len(usable)),
            )
            # Every kernel has the same folds, so one plane serves them all.
            validated = validated or validation_plane(data, grid, plane.columns)
            results.append(_pictured(grid, training, validated))
        except InputError as error:
            errors.append((kernel, error))
    if not results:
        raise errors[0][1]
    without_input = [kernel for kernel in KERNELS.values() if kernel not in usable]
    return Gallery(results, without_input, errors, len(data))


def _pictured(grid: Grid, training: Plane, validated: Plane) -> KernelResult:
    if has_true_boundary(training, grid):
        plane, boundary = cell_picture(training, grid, grid.best_cell, _MESH_CELLS)
        if boundary.finished:
            return KernelResult(grid, plane, boundary, None)
    return KernelResult(grid, validated, None, out_of_fold_predictions(validated, grid, grid.best_cell))
