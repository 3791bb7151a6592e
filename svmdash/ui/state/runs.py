"""The models that a visitor has tried on a table, and the way back to each."""

from dataclasses import replace

from svmdash.data.dataset import Dataset
from svmdash.tuning.grid import VALIDATION, Cell, Grid
from svmdash.tuning.metrics import METRICS
from svmdash.tuning.tune import candidate_title
from svmdash.ui.state.results import key_of
from svmdash.ui.state.run import Run
from svmdash.ui.state.session import Session
from svmdash.ui.state.setting_groups.fields import Scope
from svmdash.ui.state.settings import values_of
from svmdash.ui.state.uploads import VALIDATION_FILE
from svmdash.ui.state.workspace import Workspace

MAX_RUNS = 12
_NOT_OF_A_RUN = ("positive", "costs", "threshold", "probabilities", "shuffled")


def runs_of(workspace: Workspace) -> list[Run]:
    """Return the runs that were validated as the present one is, in the order in which they were made."""
    runs = [run for run in workspace.runs if run.validation_file == _validation_file(workspace)]
    return sorted(runs, key=lambda run: run.number)


def _validation_file(workspace: Workspace) -> str | None:
    second = workspace.second_files.get(VALIDATION_FILE)
    return second.file.digest if second else None


def current_run(workspace: Workspace) -> Run:
    return workspace.runs[-1]


def record(workspace: Workspace, train: Dataset, grid: Grid, cell: Cell, is_picked: bool) -> None:
    """Make this model the current run. It takes the place of a cell of the same search that was not kept."""
    runs = workspace.runs
    search = key_of((train.digest, grid.spec.keywords, len(grid.folds)))
    name = grid.name_of(cell)
    run = next((each for each in runs if (each.search, each.cell) == (search, name)), None)
    if runs and runs[-1] is not run and runs[-1].search == search and not runs[-1].is_kept:
        runs.pop()
    if run is None:
        run = Run(
            number=max((each.number for each in runs), default=0) + 1,
            search=search,
            model=candidate_title(grid.spec),
            cell=name,
            label=str(train.labels.name),
            rows=len(train),
            columns=train.features.shape[1],
            has_class_weights=grid.spec.class_weight is not None,
            scores=_scores(workspace, grid, cell),
            is_kept=not is_picked,
            settings={},
            upload=workspace.upload and replace(workspace.upload, table=None, data=None),
            validation_file=_validation_file(workspace),
        )
    settings = workspace.settings
    chosen = values_of(settings, Scope.SAMPLE, Scope.SEARCH, Scope.MODEL)
    run.settings = {name: value for name, value in chosen.items() if name not in _NOT_OF_A_RUN}
    run.settings |= {"text": settings.text, "points": settings.points, "x": settings.x, "y": settings.y}
    runs[:] = [*(each for each in runs if each is not run), run][-MAX_RUNS:]


def _scores(workspace: Workspace, grid: Grid, cell: Cell) -> dict[str, tuple[float, float]]:
    scores = {}
    for metric in METRICS:
        if metric != "roc_auc" or len(grid.classes) == 2:
            scored = workspace.results.quick(Grid.with_metric, grid, metric)
            scores[metric] = (float(scored.means[VALIDATION][cell]), scored.standard_error(cell))
    return scores


def go_back(session: Session, run: Run) -> None:
    """Bring back a run's reading of the table, and its settings."""
    workspace = session.workspace
    then, now = run.upload, workspace.upload
    if then and now and (then.reading, then.building) != (now.reading, now.building):
        session.adopt(then.reread())
        if session.draft:
            return  # The run's settings are for a reading that is not in use.
    workspace.replace_settings(replace(workspace.settings, **run.settings))
