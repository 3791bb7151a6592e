"""Pictures of one cell of a grid: its boundary if the plane is the table, or else its real predictions."""

from dataclasses import replace

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.studies.plane.boundary import Boundary, PlaneFits
from svmdash.studies.plane.projection import Plane, plane_of
from svmdash.tuning.grid import Cell, Grid
from svmdash.wording import tr

_PLANE_SCALINGS = ("standard", "minmax", "none")


def has_true_boundary(plane: Plane, grid: Grid) -> bool:
    """Return whether a fit on the plane is the same kind of model as the one that the grid scored."""
    if plane.has_other_columns or grid.spec.kernel.reads_text:
        return False
    return grid.spec.preprocessing.scaling in _PLANE_SCALINGS


def plane_for(plane: Plane, grid: Grid) -> Plane:
    """Return the plane under the grid's scaling."""
    if grid.spec.kernel.reads_text:
        raise InputError(tr("This kernel reads text, so it has no boundary to draw on a plane."))
    preprocessing = grid.spec.preprocessing
    if plane.projected and preprocessing.non_negative:
        return plane.rescaled("minmax")
    return plane.rescaled(preprocessing.scaling)


def cell_picture(plane: Plane, grid: Grid, cell: Cell, cells: int = 64) -> tuple[Plane, Boundary]:
    """Return a fit on the plane with a cell's settings."""
    plane = plane_for(plane, grid)
    fits = PlaneFits(plane, grid.spec.kernel, grid.values[cell[1]], grid.spec.class_weight, cells)
    return plane, fits.fit(grid.Cs[cell[0]])


def validation_plane(data: Dataset, grid: Grid, columns: tuple[int, int] | None) -> Plane:
    """Return a plane of the rows that the grid validated on. `data` is the table that it was swept on."""
    if grid.on_validation_part:
        data = data.validation_split()[0]
    validated = np.unique(np.concatenate([fold.validation_rows for fold in grid.folds]))
    plane = plane_of(data.take(validated), *(columns or ()))
    positions = validated[plane.positions]
    return replace(plane, positions=positions, classes=data.classes, codes=data.codes[positions[plane.rows]])


def out_of_fold_predictions(plane: Plane, grid: Grid, cell: Cell) -> np.ndarray:
    """Return the class that the cell's own fits gave each point of a `validation_plane`."""
    C_position, value_position = cell
    rows = np.concatenate([fold.validation_rows for fold in grid.folds])
    predicted = np.zeros(rows.max() + 1, int)
    predicted[rows] = np.concatenate([each[value_position, C_position] for each in grid.records.predictions])
    return predicted[plane.positions[plane.rows]]
