"""What a grid's numbers say about a cell, and about the grid's own ranges."""

from dataclasses import dataclass

import numpy as np

from svmdash.svm.kernels import SIGMA
from svmdash.tuning.grid import Cell, Grid
from svmdash.tuning.ranges import log_range

_LUCKY_ERRORS = 3.5
"""The top of a grid's many cells reaches about 2 standard errors over chance on random labels."""
_NEGLIGIBLE = 0.005


@dataclass(frozen=True)
class Diagnosis:
    verdict: str
    reason: str
    remedy: str


def learned_something(class_sizes: np.ndarray, grid: Grid) -> bool:
    """Whether any cell's balanced accuracy is beyond luck, given the rows in each class."""
    chance = 1 / len(class_sizes)
    error = chance * np.sqrt((chance * (1 - chance) / class_sizes).sum())
    top = np.nanmax(grid.with_metric("balanced_accuracy").validation)
    return bool(top > min(chance + _LUCKY_ERRORS * error, 0.9))


def diagnose(grid: Grid, cell: Cell, learned: bool, scored: Grid | None = None) -> Diagnosis:
    """Judge a cell against the top of `grid`. The cell is one of `scored`, if that is given."""
    scored = scored or grid
    training, validation = scored.means[:, *cell]
    top_training, top = grid.means[:, *grid.top_cell]
    scores = f"it scores {training:.3f} on its training rows and {validation:.3f} on validation"
    axis = grid.spec.kernel.axis
    rougher, smoother = ("smaller", "larger") if axis is SIGMA else ("larger", "smaller")
    loosen = "try a larger C" + (f" or a {rougher} {axis.symbol}" if axis else " or another kernel")
    tighten = "try a smaller C" + (f" or a {smoother} {axis.symbol}" if axis else "")
    # The shortfall from the top is a lower training score plus a wider gap; the larger part names it.
    overfits = (training - validation) - (top_training - top) > top_training - training
    if not learned:
        reason = (
            f"no cell beats always guessing the largest class ({grid.baseline:.3f}) by more than luck would"
        )
        return Diagnosis(
            "Nothing was learned", reason, "check the label, or find more rows or better features"
        )
    if not scored.finished.iloc[cell]:
        return Diagnosis(
            "Unfinished", "this fit reached the bound on its work", f"{tighten}, or scale the data"
        )
    if validation >= top - max(_NEGLIGIBLE, grid.standard_error(grid.top_cell)):
        return Diagnosis("About right", f"{scores}, level with the top cell", "test it on the Model page")
    if validation <= grid.baseline + _NEGLIGIBLE:
        return Diagnosis("No better than guessing the largest class", scores, tighten if overfits else loosen)
    if overfits:
        return Diagnosis("Overfits", f"{scores}, so it has learned their noise", tighten)
    return Diagnosis("Underfits", f"{scores}, where {top:.3f} is possible", loosen)


Range = tuple[float, float]


def edges_of_best(grid: Grid) -> list[str]:
    """Such as "the largest C"."""
    axes = [("C", grid.Cs, grid.best_cell[0])]
    axes += [("σ", grid.values, grid.best_cell[1])] * (grid.spec.kernel.axis is SIGMA)
    return [
        f"the {end} {name}"
        for name, values, position in axes
        for end, extreme in (("smallest", values.min()), ("largest", values.max()))
        if values[position] == extreme
    ]


def extended(values: np.ndarray, position: int, factor: float) -> Range:
    """A range that goes on past whichever end `position` is."""
    low, high, value = values.min(), values.max(), values[position]
    return _tidy(low / factor if value == low else low, high * factor if value == high else high)


def zoomed(values: np.ndarray, centre: float) -> Range:
    """Return a range a third as wide, around `centre`."""
    reach = max((values.max() / values.min()) ** (1 / 6), 1.05)
    return _tidy(centre / reach, centre * reach)


def _tidy(low: float, high: float) -> Range:
    ends = log_range(low, high, 2)
    return float(ends[0]), float(ends[-1])
