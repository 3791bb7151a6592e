"""Every kernel, tuned on the same rows."""

from dataclasses import dataclass

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.runtime.progress import Progress
from svmdash.studies.plane.boundary import Boundary, PlaneFits
from svmdash.studies.plane.projection import Plane
from svmdash.svm.kernels import KERNELS, Kernel
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.grid import VALIDATION, Cell, Grid
from svmdash.tuning.refits import Refits
from svmdash.tuning.sweep import sweep

MAX_ROWS = 1000


@dataclass(frozen=True, eq=False)
class KernelResult:
    kernel: Kernel
    refusal: str = ""
    """Why there is nothing else."""
    settings: str = ""
    score: float = np.nan
    support_vectors: int = 0
    picture: tuple[Plane, Boundary] | None = None


def cell_picture(plane: Plane, grid: Grid, cell: Cell, cells: int = 64) -> tuple[Plane, Boundary]:
    """A cell's settings, fitted to the plane."""
    plane = plane_for(plane, grid)
    fits = PlaneFits(plane, grid.spec.kernel, grid.values[cell[1]], grid.spec.class_weight, cells)
    return plane, fits.fit(grid.Cs[cell[0]])


def plane_for(plane: Plane, grid: Grid) -> Plane:
    if grid.spec.text is not None:
        raise InputError("The string kernel reads text, so it has no boundary to draw on a plane.")
    preprocessing = grid.spec.preprocessing
    return plane.rescaled(
        "minmax" if plane.projected and preprocessing.non_negative else preprocessing.scaling
    )


def gallery(data: Dataset, plane: Plane, metric: str, progress: Progress) -> list[KernelResult]:
    data, results = data.take(stratified_sample(data, MAX_ROWS)), []
    for number, kernel in enumerate(KERNELS.values()):
        step = progress.step(number, len(KERNELS), f"Tuning the {kernel.title.lower()} kernel")
        try:
            results.append(
                _tuned_kernel(
                    data, plane, sweep(data, kernel=kernel.name, metric=metric, progress=step), step
                )
            )
        except InputError as error:
            results.append(KernelResult(kernel, str(error)))
    return results


def _tuned_kernel(data: Dataset, plane: Plane, grid: Grid, progress: Progress) -> KernelResult:
    cell, refits = grid.best_cell, Refits(data, grid.spec, MAX_ROWS)
    alpha = refits.fit(refits.gram(grid.values[cell[1]]), grid.Cs[[cell[0]]], progress).alpha
    picture = None if grid.spec.text else cell_picture(plane, grid, cell, 48)
    score, support = grid.means[VALIDATION][cell], int(np.count_nonzero(alpha))
    return KernelResult(grid.spec.kernel, "", grid.name_of(cell), score, support, picture)
