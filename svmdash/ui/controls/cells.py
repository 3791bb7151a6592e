"""Controls that pick the model from the grid."""

from functools import partial
from typing import Any

import numpy as np

from svmdash.figures.bias_variance import cell_edges, frame_around
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.tuning import Tuning
from svmdash.wording import tr


def _pick(tuning: Tuning, gesture: Gesture) -> None:
    grid = tuning.grid
    if gesture.kind == "step":
        # Earlier steps of the same batch have already moved the settings on.
        now = Tuning(tuning.workspace, tuning.is_experiment).chosen_settings
        axis = tuning.kernel.axis
        start = grid.nearest_cell(now["C"], now[axis.keyword] if axis else None)
        cell = np.add(start, (int(gesture.y), int(gesture.x)))
    else:
        columns, rows = cell_edges(grid)
        cell = np.array([rows.searchsorted(gesture.y), columns.searchsorted(gesture.x)]) - 1
    row, column = np.clip(cell, 0, (len(grid.Cs) - 1, len(grid.values) - 1)).tolist()
    tuning.pick((row, column))


def pickable(tuning: Tuning) -> dict[str, Any]:
    """Return chart options that frame the chosen model, and let a click or an arrow key pick a cell."""
    settings, axis = tuning.chosen_settings, tuning.kernel.axis
    frame = frame_around(tuning.grid, settings["C"], settings[axis.keyword] if axis else None)
    return {"on": partial(_pick, tuning), "frame": frame}


def note_if_off_the_grid(tuning: Tuning, scene: Scene) -> None:
    if tuning.chosen.grid is not tuning.grid:
        scene.notes.append(
            tr(
                "Your model, {name}, is not a cell of the grid. It was scored on the same folds.",
                name=tuning.chosen.name,
            )
        )


def cell_sliders(tuning: Tuning, scene: Scene) -> None:
    """Add sliders that step from cell to cell. Any other value can be typed."""
    grid, settings, axis = tuning.grid, tuning.chosen_settings, tuning.kernel.axis
    Cs = grid.Cs.tolist()
    scene.slider("C", "C", (min(Cs), max(Cs)), settings["C"], stops=Cs)
    if axis:
        values = grid.values.tolist()
        whole = axis.whole_numbers is not None
        scene.slider(
            axis.keyword,
            axis.symbol,
            (min(values), max(values)),
            settings[axis.keyword],
            step=1 if whole else None,
            stops=values,
            whole=whole,
        )
    scene.notes += grid.notes
    note_if_off_the_grid(tuning, scene)
