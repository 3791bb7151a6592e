"""Which C and σ suit this data?"""

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.export.csv import csv_bytes
from svmdash.figures.bias_variance import gap_figure, heatmap_figure
from svmdash.figures.plane import boundary_figure, plane_figure, row_traces
from svmdash.studies.bias_variance.heatmap import diagnose, edges_of_best, extended, learned_something, zoomed
from svmdash.studies.kernels.gallery import cell_picture
from svmdash.svm.kernels import SIGMA
from svmdash.tuning.grid import TRAINING, VALIDATION, Cell, Grid
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls import tuning
from svmdash.ui.controls.cells import pickable
from svmdash.ui.controls.grid_settings import grid_settings
from svmdash.ui.controls.widgets import download
from svmdash.ui.stage.scene import Scene, bold, encoded
from svmdash.ui.state.jobs import Pending
from svmdash.ui.state.session import Session

_MAX_PICTURE_ROWS = 800


def _title(grid: Grid, part: int) -> str:
    return f"{('Training', 'Validation')[part]} {METRICS[grid.metric]}"


def _unchosen(scene: Scene, grid: Grid) -> None:
    for name, part in (("validation", VALIDATION), ("training", TRAINING)):
        title = _title(grid, part)
        scene.chart(name, heatmap_figure(grid, part, choose=False), f"{title} for each cell.", title, 6)


def _grid_so_far(session: Session, scene: Scene, train: Dataset) -> tuple[Grid, tuple, Cell]:
    try:
        grid, key = tuning.grid_of(session, train)
    except Pending as pending:
        if pending.progress and pending.progress.peek:
            _unchosen(scene, pending.progress.peek().with_metric(tuning.metric_of(session, train)))
        raise
    scene.below.append(lambda: download("Download the grid", "grid.csv", lambda: csv_bytes(grid.table())))
    scene.notes += grid.notes
    try:
        return grid, key, grid.best_cell
    except InputError:
        _unchosen(scene, grid)
        raise


def _range_buttons(session: Session, scene: Scene, grid: Grid, cell: Cell) -> None:
    has_sigma, best = grid.spec.kernel.axis is SIGMA, grid.best_cell

    def zoom() -> None:
        now = tuning.selected_cell(session, grid)
        tuning.select(session, grid, now)
        session.update(
            C_range=zoomed(grid.Cs, now[0]), sigma_range=zoomed(grid.values, now[1]) if has_sigma else None
        )

    def extend() -> None:
        sigma_range = extended(grid.values, best[1], 5) if has_sigma else None
        session.update(C_range=extended(grid.Cs, best[0], 30), sigma_range=sigma_range)

    scene.button(
        "Select the best", lambda: session.update(C=None, sigma=None, degree=None, k=None), cell != best
    )
    scene.button("Zoom in", zoom)
    if edges := edges_of_best(grid):
        scene.button("Extend the grid", extend)
        scene.notes.insert(
            0, f"The best cell lies on an edge, at {' and '.join(edges)}: extend the grid to look beyond it."
        )
    if session.settings.C_range or session.settings.sigma_range:
        scene.button("Default ranges", lambda: session.update(C_range=None, sigma_range=None))


def heatmap(session: Session, scene: Scene) -> None:
    tuning.kernel_controls(session, scene)
    scene.below.append(lambda: grid_settings(session))
    train, test = tuning.parts(session, scene)
    grid, key, best = _grid_so_far(session, scene, train)
    cell = tuning.selected_cell(session, grid)
    _range_buttons(session, scene, grid, cell)
    figures = session.cached(
        (key, grid.metric, "figures"),
        lambda: [
            encoded(each)
            for each in (
                heatmap_figure(grid, TRAINING, False),
                heatmap_figure(grid, VALIDATION),
                gap_figure(grid),
            )
        ],
    )
    title, options = _title(grid, VALIDATION), pickable(session, grid, cell)
    scene.chart("validation", figures[VALIDATION], f"{title} for each cell.", title, 6, **options)
    plane = session.plane.at_most(_MAX_PICTURE_ROWS)
    if grid.spec.text is None and not session.settings.shuffled:
        picture = boundary_figure(*cell_picture(plane, grid, cell), shrink=0.85)
    else:
        picture = plane_figure(plane, row_traces(plane, shrink=0.85))
    scene.chart("boundary", picture, "The selected cell's boundary.", grid.name_of(cell), 6)
    title = _title(grid, TRAINING)
    scene.chart("training", figures[TRAINING], f"{title} for each cell.", title, 6, "more", **options)
    scene.chart(
        "gap", figures[-1], "The gap in each cell.", "Training minus validation", 6, "more", **options
    )

    scene.readouts = {
        "Validation": f"{grid.means[VALIDATION][cell]:.3f} ± {grid.spreads[VALIDATION][cell]:.3f}",
        "Training": f"{grid.means[TRAINING][cell]:.3f}",
        "Support vectors": f"{grid.support_share[cell]:.0%}",
        "Largest-class guess": f"{grid.baseline:.3f}",
        "Best cell": grid.name_of(best),
    }
    found = diagnose(grid, cell, learned_something(np.bincount(train.codes[grid.sample]), grid))
    scene.caption = f"{bold(found.verdict)}: {found.reason}; {found.remedy}."
    held = f"; {len(test):,} more are held back for the test" if len(test) else ""
    scene.notes.append(
        "Click a cell, or use the arrow keys. The best is the smoothest of those tied with the top, over "
        f"{len(grid.folds)} folds of {len(train):,} rows{held}."
    )
    scene.plane_note(plane)
