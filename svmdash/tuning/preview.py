"""This module shows a slow grid whole from the start: first from a small sample, then ever more exactly."""

from dataclasses import replace
from math import comb

import numpy as np

from svmdash.errors import InputError
from svmdash.runtime.progress import Progress
from svmdash.tuning.grid import VALIDATION, Grid
from svmdash.tuning.search import Search

_ROUGH_ROWS = 500
_MAX_QUICK_ROWS = 1200
_MAX_QUICK_PAIRS = 400
_ROUGH_PAIRS = 1500
"""A rough grid has as many folds as keep the pairs of classes in all of them under this number."""


def fill_with_preview(search: Search, grid: Grid, progress: Progress, step: Progress) -> Grid:
    """Fill a blank grid as a `step` of a job, while the job's `progress.peek` gives the grid so far."""
    rough = _rough_grid(search, grid, step)
    if rough is None:
        offer(grid, progress)
        return search.fill(grid, step)

    def sharpened() -> Grid:
        return replace(grid, records=grid.records.completed_by(rough.records), rough_rows=len(rough.sample))

    progress.peek = sharpened
    filled = search.fill(grid, step, column_order=_promising_first(rough))
    offer(filled, progress)
    return filled


def offer(grid: Grid, progress: Progress) -> None:
    progress.peek = lambda: replace(grid)  # It is a copy, as a grid caches its scores.


def _rough_grid(search: Search, grid: Grid, progress: Progress) -> Grid | None:
    """Return the same cells on a few rows, or None where the exact grid is quick enough."""
    pairs = comb(len(grid.classes), 2)
    if len(grid.sample) <= _MAX_QUICK_ROWS and pairs <= _MAX_QUICK_PAIRS:
        return None
    try:
        small = search.on_rows(_ROUGH_ROWS, most_folds=min(max(_ROUGH_PAIRS // pairs, 1), len(grid.folds)))
    except InputError:
        return None  # Given splits or large groups can leave a small sample with an empty fold.
    return small.fill(small.blank_grid(grid.spec, grid.Cs, grid.values), progress.step(0, 100))


def _promising_first(rough: Grid) -> list[int]:
    """Return the columns in order of their distance from the one with the best score."""
    best = np.nan_to_num(rough.means[VALIDATION]).max(axis=0).argmax()
    ranks = rough.values.argsort().argsort()
    return np.argsort(np.abs(ranks - ranks[best]), kind="stable").tolist()
