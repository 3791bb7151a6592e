"""What a grid's numbers say about a model, and about the grid's own ranges."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.tuning.again import rows_behind, validation_predictions
from svmdash.tuning.grid import VALIDATION, Cell, Grid
from svmdash.tuning.ranges import log_range

_LUCKY_ERRORS = 3.5
"""The top of a grid's many cells reaches about 2 standard errors over chance on random labels."""
_NEGLIGIBLE = 0.005

Range = tuple[float, float]
Verdict = Literal["nothing learned", "unfinished", "about right", "guesses", "overfits", "underfits"]


@dataclass(frozen=True)
class Diagnosis:
    verdict: Verdict
    training: float
    validation: float
    better: Cell | None = None
    """This is the nearest cell that is tied with the top, and so a step that is known to help."""


def learned_something(data: Dataset, grid: Grid) -> bool:
    """Return whether any cell's balanced accuracy is beyond luck, given the rows in each class."""
    held = np.concatenate([fold.validation_rows for fold in grid.folds])
    sizes = np.bincount(rows_behind(grid, data).codes[held])
    sizes = sizes[sizes > 0]
    chance = 1 / len(sizes)
    error = chance * np.sqrt((chance * (1 - chance) / sizes).sum())
    top = np.nanmax(grid.with_metric("balanced_accuracy").validation)
    return bool(top > min(chance + _LUCKY_ERRORS * error, 0.9))


def diagnose(grid: Grid, cell: Cell, learned: bool, scored: Grid | None = None) -> Diagnosis:
    """Judge a cell against the top of `grid`. The cell is one of `scored`, if that is given."""
    scored = scored or grid
    training, validation = scored.means[:, *cell].tolist()
    top_training, top = grid.means[:, *grid.top_cell]
    better = _nearest_tied(grid, scored.Cs[cell[0]], scored.values[cell[1]]) if learned else None
    if not scored.finished.iloc[cell]:
        return Diagnosis("unfinished", training, validation, better)
    if not learned:
        return Diagnosis("nothing learned", training, validation)
    is_best = scored is grid and cell == grid.best_cell
    if is_best or validation >= top - max(_NEGLIGIBLE, grid.standard_error(grid.top_cell)) - 1e-12:
        return Diagnosis("about right", training, validation)
    if validation <= grid.baseline + _NEGLIGIBLE and training <= grid.baseline + _NEGLIGIBLE:
        return Diagnosis("guesses", training, validation, better)
    # The shortfall from the top is a lower training score plus a wider gap; the larger part names it.
    overfits = (training - validation) - (top_training - top) > top_training - training
    return Diagnosis("overfits" if overfits else "underfits", training, validation, better)


def _nearest_tied(grid: Grid, C: float, value: float) -> Cell:
    here = grid.nearest_cell(C, value)
    scores = grid.means[VALIDATION]
    good = grid.tied & (scores >= scores[grid.top_cell] - grid.standard_error(grid.top_cell) - 1e-12)
    cells = [(int(row), int(column)) for row, column in np.argwhere(good)]
    return min(cells, key=lambda cell: (np.hypot(cell[0] - here[0], cell[1] - here[1]), -scores[cell]))


def validation_confusion(data: Dataset, grid: Grid, cell: Cell) -> np.ndarray:
    """Return the validation rows' counts by [actual, predicted] class, over all the folds of one cell."""
    rows, predicted = validation_predictions(grid, cell)
    count = len(grid.classes)
    actual = rows_behind(grid, data).codes[rows].astype(int)
    return np.bincount(actual * count + predicted, minlength=count**2).reshape(count, count)


def never_predicted(counts: np.ndarray, classes: np.ndarray) -> list[object]:
    return classes[(counts.sum(axis=1) > 0) & (counts.sum(axis=0) == 0)].tolist()


def best_is_on_an_edge(grid: Grid) -> bool:
    row, column = grid.best_cell
    on_sigma_edge = (
        grid.spec.kernel.has_sigma and len(grid.values) > 1 and column in (0, len(grid.values) - 1)
    )
    return on_sigma_edge or (len(grid.Cs) > 1 and row in (0, len(grid.Cs) - 1))


def extended(values: np.ndarray, position: int, factor: float) -> Range:
    """Return a range that goes on past whichever end `position` is."""
    low, high = values.min(), values.max()
    if values[position] == low:
        low /= factor
    if values[position] == high:
        high *= factor
    return _tidy(low, high)


def zoomed(values: np.ndarray, centre: float) -> Range:
    """Return a range a third as wide, around `centre`."""
    reach = max((values.max() / values.min()) ** (1 / 6), 1.05)
    return _tidy(centre / reach, centre * reach)


def _tidy(low: float, high: float) -> Range:
    ends = log_range(low, high, 2)
    return float(ends[0]), float(ends[-1])
