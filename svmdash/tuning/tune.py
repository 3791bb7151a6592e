"""This module compares several kernels and scalings on the same folds."""

from dataclasses import replace
from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.preprocessing import SCALING_TITLES
from svmdash.data.schema import Kind
from svmdash.runtime.progress import Progress, checked_progress
from svmdash.tuning.choice import standard_deviation
from svmdash.tuning.grid import VALIDATION, Grid
from svmdash.tuning.plan import can_hold_gram
from svmdash.tuning.preview import fill_with_preview, offer
from svmdash.tuning.ranges import GRID_SIZE, default_Cs, default_values
from svmdash.tuning.rechecks import recheck
from svmdash.tuning.search import Search
from svmdash.tuning.spec import ClassWeight, ModelSpec, model_spec
from svmdash.wording import tr

_MAX_WIDTH_TO_MIX = 500
"""Ranks and whitening are slow on a table with more features than this."""
_ROWS_IN_ALL = 1.25
"""An exported model is refitted on this many times the rows that were tuned on."""
_LEAST_LEAD = 0.1
"""A candidate must lead the plain one by this many standard errors of their difference."""
_VALUES_SKIPPED = 2
"""The smallest values of C and σ seldom win, so later candidates reach them only by extension."""


def tune(
    data: Dataset,
    *,
    metric: str = "auto",
    class_weight: ClassWeight = "auto",
    cv: Any = None,
    seed: int = 0,
    first: Grid | None = None,
    progress: Progress | None = None,
) -> Grid:
    """Sweep several kernels and scalings on the same folds, and return the winner's grid.

    The plain choice, which `sweep` makes by default, is kept unless another clearly beats it.

    Parameters
    ----------
    data : Dataset
        The training rows.
    metric, class_weight, cv, seed
        These are as for `sweep`.
    first : Grid, optional
        What `sweep` gave for the same rows and keywords. Its fits are used again where they can be.
    progress : Progress, optional
        Lets another thread follow or stop the work. Its `peek` gives the plain grid as it fills in, and
        then the leading grid with the candidates so far.

    Returns
    -------
    Grid
        `best` holds the keywords for `fit`, and `candidates` has a row for each kernel and scaling.

    Examples
    --------
    >>> import svmdash
    >>> from sklearn.datasets import load_wine
    >>> data = svmdash.load(load_wine(as_frame=True).frame, "target")
    >>> svmdash.tune(data).candidates["scaling"].tolist()
    ['standard', 'learned', 'trees', 'combined']
    """
    is_watched = progress is not None
    progress = checked_progress(progress)
    specs = candidate_specs(data, class_weight)
    search = Search.planned(data, specs, cv=cv, metric=metric, seed=seed, Cs=GRID_SIZE, values=GRID_SIZE)
    steps = len(specs) if search.sampled_share == 1 else len(specs) + 1
    trials: list[Grid] = []
    for number, spec in enumerate(specs):
        step = progress.step(number, steps, tr("Trying: {candidate}", candidate=candidate_title(spec)))
        Cs = default_Cs(spec.kernel, search.sampled_share)
        values = default_values(data, spec)
        if trials and spec.kernel.has_sigma:
            Cs = Cs[_VALUES_SKIPPED:]
            # A recheck on more rows needs the small values of σ, and not the large ones.
            values = values[:-_VALUES_SKIPPED] if search.sampled_share < 1 else values[_VALUES_SKIPPED:]
        grid = search.blank_grid(spec, Cs, values)
        if first is not None and first.spec == spec and np.array_equal(first.sample, grid.sample):
            grid = replace(first, rechecks=(), notes=grid.notes)
        elif is_watched and not trials:
            grid = fill_with_preview(search, grid, progress, step)
        else:
            grid = search.fill(grid, step)
        if not grid.extended:
            grid = search.extend(grid, progress)
        if grid.has_best:
            trials.append(grid)
            offer(_winner(trials), progress)
    if not trials:
        return grid  # Its `best` says what went wrong.
    winner = _winner(trials)
    if first is not None and winner.records is first.records:
        return replace(first, trials=winner.trials)
    return recheck(search, winner, progress.step(len(specs), steps))


def candidate_specs(data: Dataset, class_weight: ClassWeight = "auto") -> list[ModelSpec]:
    """Return the kernels and scalings that are worth trying on a table, with the plain one first."""
    plain = model_spec(data, class_weight=class_weight)
    choices: list[tuple[str, str | None]] = []
    if not plain.kernel.reads_text:
        width = plain.preprocessing.width(data)
        can_use_laplacian = can_hold_gram(int(_ROWS_IN_ALL * len(data)))
        if width > 1:
            choices.append(("gaussian", "learned"))
        if width <= _MAX_WIDTH_TO_MIX:
            choices.append(("gaussian", "trees"))
            choices.append(("laplacian" if can_use_laplacian else "gaussian", "combined"))
        elif can_use_laplacian:
            choices.append(("laplacian", "learned"))
        if data.columns_of(Kind.TEXT):
            choices.append(("string", None))
    if data.columns_of(Kind.TEXT):
        choices.append(("words", None))
    return [plain, *(model_spec(data, kernel, scaling, class_weight) for kernel, scaling in choices)]


def candidate_title(spec: ModelSpec) -> str:
    if spec.kernel.reads_text:
        return tr("{kernel} kernel", kernel=spec.kernel.title)
    return tr(
        "{kernel} kernel, {scaling}",
        kernel=spec.kernel.title,
        scaling=SCALING_TITLES[spec.preprocessing.scaling],
    )


def _winner(trials: list[Grid]) -> Grid:
    plain = trials[0]
    leader = max(trials, key=_smoothed_best)
    differences = _best_by_fold(leader) - _best_by_fold(plain)
    standard_error = standard_deviation(differences) / np.sqrt(len(differences))
    lead = _smoothed_best(leader) - _smoothed_best(plain)
    winner = leader if lead > _LEAST_LEAD * standard_error + 1e-4 else plain
    return replace(winner, trials=tuple(trials))


def _smoothed_best(grid: Grid) -> float:
    return float(grid.smoothed[grid.best_cell])


def _best_by_fold(grid: Grid) -> np.ndarray:
    return grid.fold_scores[VALIDATION, :, *grid.best_cell]
