"""A cell chosen on a sample may not suit the whole table, so its neighbours are tried on more rows."""

import time
from dataclasses import replace

import numpy as np

from svmdash.runtime.progress import Progress
from svmdash.tuning.grid import VALIDATION, Grid, Recheck
from svmdash.tuning.plan import SweepShape, rows_within_budget
from svmdash.tuning.search import Search
from svmdash.wording import tr

_ROUNDS = ((6_000, 3), (9_000, 2))
"""Each round has at most this many rows, and validates on this many of their folds."""
_LEAST_GROWTH = 1.3


def recheck(search: Search, grid: Grid, progress: Progress) -> Grid:
    """Return the grid with the results of trying its best few cells on more and more rows."""
    start = time.perf_counter()
    seconds = grid.seconds
    rows = len(grid.sample)
    if rows == len(search.data) or not grid.has_best:
        return grid
    for number, (most_rows, folds) in enumerate(_ROUNDS):
        C_at, value_at = _neighbours(grid)
        shape = SweepShape.of(search.data, search.splits, len(C_at), len(value_at))
        more = rows_within_budget(search.data, grid.spec, shape, min(most_rows, len(search.data)))
        if more < _LEAST_GROWTH * rows or len(C_at) * len(value_at) == 1:
            continue
        rows = more
        larger = search.on_rows(rows, most_folds=folds)
        step = progress.step(number, len(_ROUNDS), tr("Trying the best cells on {rows:,} rows", rows=rows))
        found = larger.fill(larger.blank_grid(grid.spec, grid.Cs[C_at], grid.values[value_at]), step)
        grid = replace(grid, rechecks=(*grid.rechecks, Recheck(C_at, value_at, found)))
        if np.nanmin(found.means[VALIDATION], initial=1) == 1:
            break
    if not grid.rechecks:
        return grid
    note = tr(
        "The best few cells were tried again on {rows:,} rows, and the choice was made there.", rows=rows
    )
    return replace(grid, notes=(*grid.notes, note), seconds=seconds + time.perf_counter() - start)


def _neighbours(grid: Grid) -> tuple[np.ndarray, np.ndarray]:
    """Return the positions of the Cs and axis values around the best cell.

    More rows can support a smaller σ, so the first round looks further in that direction.
    """
    row, column = grid.best_cell
    further = 2 if grid.spec.kernel.has_sigma and not grid.rechecks else 1
    return _around(grid.Cs, row, 2, 1), _around(grid.values, column, further, 1)


def _around(values: np.ndarray, position: int, below: int, above: int) -> np.ndarray:
    order = np.argsort(values)
    rank = order.tolist().index(position)
    return order[max(rank - below, 0) : rank + above + 1]
