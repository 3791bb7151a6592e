"""What scaling the columns is worth, and why."""

from dataclasses import dataclass

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.tuning.grid import VALIDATION, Grid

_LEAST_WORTH = 0.01
_TIMES_AN_EVEN_SHARE = 1.5


@dataclass(frozen=True)
class Worth:
    scaled: float
    unscaled: float
    """These are the top scores, rounded as they are printed."""
    standard_error: float
    """This is the larger of the two scores' standard errors."""

    @property
    def gain(self) -> float:
        return self.scaled - self.unscaled

    @property
    def matters(self) -> bool:
        return abs(self.gain) > max(_LEAST_WORTH, self.standard_error) + 1e-9


def worth_of_scaling(scaled: Grid, unscaled: Grid) -> Worth:
    tops = [round(float(grid.means[VALIDATION][grid.top_cell]), 3) for grid in (scaled, unscaled)]
    return Worth(tops[0], tops[1], max(grid.standard_error(grid.top_cell) for grid in (scaled, unscaled)))


def widest_column(data: Dataset) -> tuple[str, float] | None:
    """Return a number column and its share of the mean squared distance between rows, if it stands out."""
    variances = data.features[data.columns_of(Kind.NUMBER)].var().fillna(0)
    if not 0 < variances.sum() < np.inf:
        return None
    share = float(variances.max() / variances.sum())
    return (
        (str(variances.idxmax()), share) if share > max(0.25, _TIMES_AN_EVEN_SHARE / len(variances)) else None
    )
