"""This module scores other settings on the rows and folds of an earlier grid."""

from collections.abc import Sequence

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.runtime.progress import Progress
from svmdash.tuning.grid import Cell, Grid
from svmdash.tuning.search import Search


def rows_behind(grid: Grid, data: Dataset) -> Dataset:
    """Return the rows that a grid's positions refer to, given the Dataset that was swept."""
    return data.validation_split()[0] if grid.on_validation_part else data


def sweep_again(
    data: Dataset,
    grid: Grid,
    Cs: Sequence[float] | np.ndarray,
    values: Sequence[float] | np.ndarray,
    progress: Progress,
    splits: list[tuple[np.ndarray, np.ndarray]] | None = None,
) -> Grid:
    """Return a grid whose scores can be compared with those of `grid`. `splits` may thin out its folds."""
    if splits is None:
        splits = [(fold.training_rows, fold.validation_rows) for fold in grid.folds]
    search = Search(rows_behind(grid, data), splits, grid.metric, seed=0, rows=len(grid.sample))
    search.on_validation_part = grid.on_validation_part
    blank = search.blank_grid(grid.spec, np.array(Cs, float), np.array(values, grid.values.dtype))
    return search.fill(blank, progress)


def validation_predictions(grid: Grid, cell: Cell) -> tuple[np.ndarray, np.ndarray]:
    """Return the positions of the validation rows, and the class that a cell's fits gave to each."""
    rank_of_C = int(np.count_nonzero(grid.Cs < grid.Cs[cell[0]]))
    rows = np.concatenate([fold.validation_rows for fold in grid.folds])
    return rows, np.concatenate([each[cell[1], rank_of_C] for each in grid.records.predictions])
