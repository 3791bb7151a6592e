"""Which C and σ suit this data?"""

import numpy as np

from svmdash.errors import InputError
from svmdash.export.csv import csv_bytes
from svmdash.figures.bias_variance import gap_figure, heatmap_figure
from svmdash.figures.plane import boundary_figure, plane_figure, row_traces
from svmdash.studies.bias_variance.heatmap import diagnose, edges_of_best, extended, learned_something, zoomed
from svmdash.studies.kernels.gallery import cell_picture
from svmdash.tuning.grid import TRAINING, VALIDATION, Cell, Grid
from svmdash.tuning.metrics import METRICS
from svmdash.ui.controls.cells import note_if_off_the_grid, pickable
from svmdash.ui.controls.tuning import search_controls
from svmdash.ui.controls.widgets import download
from svmdash.ui.stage.encoding import encoded
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.jobs import Pending
from svmdash.ui.state.tuning import UNPICKED, Tuning
from svmdash.ui.state.workspace import Workspace

_MAX_PICTURE_ROWS = 800


def _title(grid: Grid, part: int) -> str:
    return f"{('Training', 'Validation')[part]} {METRICS[grid.metric]}"


def _unchosen(scene: Scene, grid: Grid) -> None:
    for name, part in (("validation", VALIDATION), ("training", TRAINING)):
        title = _title(grid, part)
        scene.chart(name, heatmap_figure(grid, part, choose=False), f"{title} for each cell.", title, 6)


def _grid_so_far(tuning: Tuning, scene: Scene) -> tuple[Grid, Cell]:
    try:
        grid = tuning.grid
    except Pending as pending:
        if pending.progress and pending.progress.peek:
            _unchosen(scene, pending.progress.peek().with_metric(tuning.metric))
        raise
    scene.below.append(lambda: download("Download the grid", "grid.csv", lambda: csv_bytes(grid.table())))
    scene.notes += grid.notes
    try:
        return grid, grid.best_cell
    except InputError:
        _unchosen(scene, grid)
        raise


def _range_buttons(tuning: Tuning, scene: Scene) -> None:
    workspace, grid, chosen = tuning.workspace, tuning.grid, tuning.chosen_settings
    has_sigma, best = tuning.kernel.has_sigma, grid.best_cell

    def zoom() -> None:
        sigma_range = zoomed(grid.values, chosen["sigma"]) if has_sigma else None
        workspace.update(C_range=zoomed(grid.Cs, chosen["C"]), sigma_range=sigma_range)

    def extend() -> None:
        sigma_range = extended(grid.values, best[1], 5) if has_sigma else None
        workspace.update(C_range=extended(grid.Cs, best[0], 30), sigma_range=sigma_range)

    scene.button("Select the best", lambda: workspace.update(**UNPICKED), bool(tuning.picked))
    scene.button("Zoom in", zoom)
    if edges := edges_of_best(grid):
        scene.button("Extend the grid", extend)
        scene.notes.insert(
            0, f"The best cell lies on an edge, at {' and '.join(edges)}: extend the grid to look beyond it."
        )
    if workspace.settings.C_range or workspace.settings.sigma_range:
        scene.button("Default ranges", lambda: workspace.update(C_range=None, sigma_range=None))


def _figures(grid: Grid) -> list[str]:
    figures = heatmap_figure(grid, TRAINING, False), heatmap_figure(grid, VALIDATION), gap_figure(grid)
    return [encoded(each) for each in figures]


def heatmap(workspace: Workspace, scene: Scene) -> None:
    tuning = Tuning(workspace, experiment=True)
    search_controls(tuning, scene)
    train, test = tuning.train, tuning.test
    grid, best = _grid_so_far(tuning, scene)
    _range_buttons(tuning, scene)
    figures = workspace.results.quick(_figures, grid)
    title, options = _title(grid, VALIDATION), pickable(tuning)
    scored, cell = tuning.chosen.grid, tuning.chosen.cell
    note_if_off_the_grid(tuning, scene)
    scene.chart("validation", figures[VALIDATION], f"{title} for each cell.", title, 6, **options)
    plane = workspace.plane.at_most(_MAX_PICTURE_ROWS)
    if grid.spec.text is None and not workspace.settings.shuffled:
        picture = boundary_figure(*cell_picture(plane, scored, cell), shrink=0.85)
    else:
        picture = plane_figure(plane, row_traces(plane, shrink=0.85))
    scene.chart("boundary", picture, "The selected cell's boundary.", scored.name_of(cell), 6)
    title = _title(grid, TRAINING)
    scene.chart("training", figures[TRAINING], f"{title} for each cell.", title, 6, "more", **options)
    scene.chart(
        "gap", figures[-1], "The gap in each cell.", "Training minus validation", 6, "more", **options
    )

    scene.readouts = {
        "Validation": f"{scored.means[VALIDATION][cell]:.3f} ± {scored.spreads[VALIDATION][cell]:.3f}",
        "Training": f"{scored.means[TRAINING][cell]:.3f}",
        "Support vectors": f"{scored.support_share[cell]:.0%}",
        "Largest-class guess": f"{grid.baseline:.3f}",
        "Best cell": grid.name_of(best),
    }
    found = diagnose(grid, cell, learned_something(np.bincount(train.codes[grid.sample]), grid), scored)
    scene.caption = f"{bold(found.verdict)}: {found.reason}; {found.remedy}."
    held = f"; {len(test):,} more are held back for the test" if len(test) else ""
    scene.notes.append(
        "Click a cell, or use the arrow keys. The best is the smoothest of those tied with the top, over "
        f"{len(grid.folds)} folds of {len(train):,} rows{held}."
    )
    scene.plane_note(plane)
