"""Controls that select a cell of the grid."""

from functools import partial
from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.figures.bias_variance import (
    cell_edges,
)
from svmdash.tuning.grid import Cell, Grid
from svmdash.ui.controls import tuning
from svmdash.ui.stage.scene import Gesture, Scene
from svmdash.ui.state.session import Session


def _pick(session: Session, grid: Grid, gesture: Gesture) -> None:
    if gesture.kind == "step":
        cell = np.add(tuning.selected_cell(session, grid), (int(gesture.y), int(gesture.x)))
    else:
        columns, rows = cell_edges(grid)
        cell = np.array([rows.searchsorted(gesture.y), columns.searchsorted(gesture.x)]) - 1
    row, column = np.clip(cell, 0, (len(grid.Cs) - 1, len(grid.values) - 1)).tolist()
    tuning.select(session, grid, (row, column))


def pickable(session: Session, grid: Grid, cell: Cell) -> dict:
    """Chart options that let a click or the arrow keys select a cell."""
    xs, ys = cell_edges(grid)
    frame = [[float(xs[cell[1] + step]), float(ys[cell[0] + step])] for step in (0, 1)]
    return {"on": partial(_pick, session, grid), "frame": frame}


def cell_sliders(session: Session, scene: Scene) -> tuple[Dataset, Grid, Any, Cell]:
    """With sliders that step from cell to cell."""
    tuning.kernel_controls(session, scene)
    train = tuning.parts(session, scene)[0]
    grid, key = tuning.grid_of(session, train)
    cell, own = tuning.selected_cell(session, grid), grid.spec.kernel.axis
    scene.slider("C", "C", (grid.Cs.min(), grid.Cs.max()), grid.Cs[cell[0]].item())
    if own:
        span, whole = (grid.values.min().item(), grid.values.max().item()), own.whole_numbers is not None
        scene.slider(
            own.keyword, own.symbol, span, grid.values[cell[1]].item(), 1 if whole else None, whole=whole
        )
    scene.notes += grid.notes
    return train, grid, key, cell
