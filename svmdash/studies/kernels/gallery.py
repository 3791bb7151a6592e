"""Every kernel, tuned on the same rows."""

from dataclasses import dataclass

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.runtime.progress import Watch
from svmdash.studies.plane.boundary import Boundary, PlaneFits
from svmdash.studies.plane.projection import Plane
from svmdash.svm.kernels import KERNELS, Kernel
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.grid import VALIDATION, Cell, Grid
from svmdash.tuning.refits import Refits
from svmdash.tuning.sweep import sweep

MOST_ROWS = 1000


@dataclass(frozen=True, eq=False)
class Exhibit:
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
    fits = PlaneFits(plane, grid.recipe.kernel, grid.values[cell[1]], grid.recipe.class_weight, cells)
    return plane, fits.fit(grid.Cs[cell[0]])


def plane_for(plane: Plane, grid: Grid) -> Plane:
    if grid.recipe.text is not None:
        raise InputError("The string kernel reads text, so it has no boundary to draw on a plane.")
    preparation = grid.recipe.preparation
    return plane.rescaled("minmax" if plane.projected and preparation.non_negative else preparation.scaling)


def gallery(data: Dataset, plane: Plane, metric: str, watch: Watch) -> list[Exhibit]:
    data, exhibits = data.take(stratified_sample(data, MOST_ROWS)), []
    for number, kernel in enumerate(KERNELS.values()):
        step = watch.step(number, len(KERNELS), f"Tuning the {kernel.title.lower()} kernel")
        try:
            exhibits.append(
                _exhibit(data, plane, sweep(data, kernel=kernel.name, metric=metric, watch=step), step)
            )
        except InputError as error:
            exhibits.append(Exhibit(kernel, str(error)))
    return exhibits


def _exhibit(data: Dataset, plane: Plane, grid: Grid, watch: Watch) -> Exhibit:
    cell, refits = grid.best_cell, Refits(data, grid.recipe, MOST_ROWS)
    alpha = refits.fit(refits.gram(grid.values[cell[1]]), grid.Cs[[cell[0]]], watch).alpha
    picture = None if grid.recipe.text else cell_picture(plane, grid, cell, 48)
    score, support = grid.means[VALIDATION][cell], int(np.count_nonzero(alpha))
    return Exhibit(grid.recipe.kernel, "", grid.name_of(cell), score, support, picture)
