"""Controls that pick the model from the grid."""

from functools import partial
from typing import Any

import numpy as np

from svmdash.figures.bias_variance.heatmap import cell_edges, frame_around
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.tuning import Tuning
from svmdash.wording import tr


def _pick(tuning: Tuning, gesture: Gesture) -> None:
    grid, axis = tuning.grid, tuning.kernel.axis
    if gesture.kind == "step":
        # Earlier steps of the same batch have already moved the settings on.
        now = tuning.workspace.settings
        value = (getattr(now, axis.keyword) or tuning.chosen_settings[axis.keyword]) if axis else None
        start = grid.nearest_cell(now.C or tuning.chosen_settings["C"], value)
        cell = np.add(start, (int(gesture.y), int(gesture.x)))
    else:
        columns, rows = cell_edges(grid)
        cell = np.array([rows.searchsorted(gesture.y), columns.searchsorted(gesture.x)]) - 1
    row, column = np.clip(cell, 0, (len(grid.Cs) - 1, len(grid.values) - 1)).tolist()
    settings = grid.settings_at((row, column))
    tuning.pick(**{name: value for name, value in settings.items() if name not in grid.spec.keywords})


def pickable(tuning: Tuning) -> dict[str, Any]:
    """Return chart options that frame the chosen model, and let a click or an arrow key pick a cell."""
    settings, axis = tuning.chosen_settings, tuning.kernel.axis
    frame = frame_around(tuning.grid, settings["C"], settings[axis.keyword] if axis else None)
    return {"on": partial(_pick, tuning), "frame": frame}


def is_finished(tuning: Tuning) -> bool:
    """Return whether the solver finished the chosen model in every fold."""
    return bool(tuning.chosen.grid.finished.iloc[tuning.chosen.cell])


def note_if_off_the_grid(tuning: Tuning, scene: Scene) -> None:
    if tuning.chosen.grid is not tuning.grid:
        text = tr(
            "Your model, {name}, is not a cell of the grid. It was scored on the same folds.",
            name=tuning.chosen.name,
        )
        scene.notes.append(text)


def cell_sliders(tuning: Tuning, scene: Scene) -> None:
    """Add sliders that step from cell to cell. Any other value can be typed."""

    def slider(name: str, label: str, stops: list[float], whole: bool = False) -> None:
        def pick(text: str) -> None:
            tuning.pick(**{name: read_setting(name, text, label)})

        span = (min(stops), max(max(stops), 2 * min(stops)) if len(stops) == 1 else max(stops))
        value = tuning.chosen_settings[name]
        scene.slider(name, label, span, value, step=1 if whole else None, on=pick, stops=stops, whole=whole)

    grid, axis = tuning.grid, tuning.kernel.axis
    slider("C", "C", grid.Cs.tolist())
    if axis:
        slider(axis.keyword, axis.symbol, grid.values.tolist(), whole=axis.whole_numbers is not None)
    scene.notes += grid.notes
    note_if_off_the_grid(tuning, scene)
