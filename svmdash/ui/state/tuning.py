"""From a workspace's settings to its grid and its one chosen model."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.data.shapes import SHAPES
from svmdash.studies.model.analysis import Analysis
from svmdash.studies.model.decision import Decision
from svmdash.svm.kernels import KERNELS, Kernel
from svmdash.tuning.again import sweep_again
from svmdash.tuning.grid import VALIDATION, Cell, Grid
from svmdash.tuning.metrics import METRICS, default_metric
from svmdash.tuning.ranges import GRID_SIZE, guide_grid, log_range
from svmdash.tuning.spec import ModelSpec, default_kernel, model_spec
from svmdash.tuning.sweep import sweep
from svmdash.tuning.tune import tune
from svmdash.ui.state import runs
from svmdash.ui.state.second_files import labelled_rows
from svmdash.ui.state.uploads import VALIDATION_FILE
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr

UNPICKED = dict.fromkeys(("candidate", "C", "sigma", "degree", "k"))
"""These settings hand the choice of a model back to the search."""
DEFAULT_RANGES = dict.fromkeys(("C_range", "sigma_range", "C_values", "sigma_values")) | {"guide": False}


@dataclass(frozen=True, eq=False)
class ChosenModel:
    grid: Grid
    cell: Cell
    """This cell of `grid` is exactly the model. Off the heatmap's cells, `grid` has that cell alone."""

    @property
    def C(self) -> float:
        return float(self.grid.Cs[self.cell[0]])

    @property
    def value(self) -> Any:
        """The kernel's own setting, or NaN if it has none."""
        return self.grid.values[self.cell[1]].item()

    @property
    def name(self) -> str:
        return self.grid.name_of(self.cell)

    @property
    def score(self) -> float:
        return float(self.grid.means[VALIDATION][self.cell])


class Tuning:
    """This reads the workspace as it stands, so make a new one for each drawing.

    Only an `experiment` may see shuffled labels, and no model is tested or exported from one.
    """

    def __init__(self, workspace: Workspace, experiment: bool = False) -> None:
        self.workspace = workspace
        self.settings = workspace.settings
        self.results = workspace.results
        self.is_experiment = experiment
        self.is_shuffled = experiment and self.settings.shuffled
        self.is_provisional = False
        """A view sets this to go on with the first grid while the search is still running."""

    @cached_property
    def data(self) -> Dataset:
        data = self.workspace.data
        if self.is_shuffled:
            return self.results.quick(_shuffled, data)
        if file := self.workspace.second_files.get(VALIDATION_FILE):
            return self.results.quick(Dataset.with_validation, data, labelled_rows(self.workspace, file))
        return data

    @property
    def test_size(self) -> float:
        """A table that comes with its own validation part is not divided further, unless that is asked."""
        if self.settings.test_size is not None:
            return self.settings.test_size
        return self.data.default_test_size if self.data.validation is None else 0

    @cached_property
    def _parts(self) -> tuple[Dataset, Dataset]:
        return self.results.quick(Dataset.split, self.data, self.settings.split_seed, self.test_size)

    @property
    def train(self) -> Dataset:
        return self._parts[0]

    @property
    def test(self) -> Dataset:
        return self._parts[1]

    @property
    def metrics(self) -> dict[str, str]:
        """The titles of the metrics that this table allows."""
        has_two_classes = len(self.workspace.data.classes) == 2
        return {name: title for name, title in METRICS.items() if name != "roc_auc" or has_two_classes}

    @property
    def metric(self) -> str:
        return self.settings.metric if self.settings.metric in self.metrics else default_metric(self.train)

    @property
    def searches(self) -> bool:
        """Whether other kernels and scalings are tried. The 2-D samples are there to show the Gaussian."""
        settings = self.settings
        is_automatic = settings.kernel == "auto" or (
            not settings.kernel and self.workspace.source not in SHAPES
        )
        is_plain = settings.scaling == "auto" and settings.size == GRID_SIZE and not self.has_own_ranges
        return is_automatic and is_plain and not self.is_shuffled

    @property
    def has_own_ranges(self) -> bool:
        return any(getattr(self.settings, name) for name in DEFAULT_RANGES)

    @property
    def first_kernel(self) -> Kernel:
        """The kernel of the first grid, which is the only one unless there is a search."""
        return KERNELS.get(self.settings.kernel or "") or KERNELS[default_kernel(self.workspace.data)]

    @property
    def shared_keywords(self) -> dict[str, Any]:
        """The keywords that `sweep`, `tune` and `evaluate` share."""
        settings = self.settings
        return {
            "class_weight": None if settings.weights == "none" else settings.weights,
            "cv": min(settings.folds, len(self.train)) if self.data.validation is None else None,
        }

    @property
    def grid_keywords(self) -> dict[str, Any]:
        """The other keywords of `sweep` for the first grid."""
        settings, kernel = self.settings, self.first_kernel
        keywords: dict[str, Any] = {
            "kernel": kernel.name,
            "scaling": kernel.default_scaling if settings.scaling == "auto" else settings.scaling,
            "text": text_column(self.data, settings.text) if kernel.reads_text else None,
            "size": settings.size,
        }
        if settings.guide:
            keywords |= guide_grid(kernel)
        for name in ("C", "sigma") if kernel.has_sigma else ("C",):
            if ends := getattr(settings, f"{name}_range"):
                keywords[name] = log_range(ends[0], ends[1], settings.size)
            elif values := getattr(settings, f"{name}_values"):
                keywords[name] = np.unique(values)
        return keywords

    @cached_property
    def first_grid(self) -> Grid:
        return self.swept(self.grid_keywords)

    def swept(self, keywords: dict[str, Any]) -> Grid:
        """Return a sweep of the training part. Changing the metric needs no new fits."""
        grid = self.results.background(
            tr("Fitting the grid"), sweep, self.train, **keywords, **self.shared_keywords
        )
        return self.results.quick(Grid.with_metric, grid, self.metric)

    @cached_property
    def winner(self) -> Grid:
        """The search's result, whose `trials` are all its candidates."""
        keywords = self.shared_keywords | {"metric": self.metric, "first": self.first_grid}
        return self.results.background(tr("Trying other kernels"), tune, self.train, **keywords)

    @cached_property
    def grid(self) -> Grid:
        """The grid that the heatmap shows, and that the chosen model comes from."""
        name = self.settings.candidate
        if not self.searches or self.is_provisional or (name is None and self._picked_for(self.first_kernel)):
            return self.first_grid
        grid = self.results.quick(_candidate, self.winner, name)
        if name is not None and candidate_name(grid.spec) != name:
            # A link may name a pair that this search did not try. Its C and σ suit no other.
            kernel, _, scaling = name.partition("_")
            if not KERNELS[kernel].reads_text and not self.first_kernel.reads_text:
                return self.swept(self.grid_keywords | {"kernel": kernel, "scaling": scaling})
        return self.first_grid if grid.spec == self.first_grid.spec else grid

    @property
    def kernel(self) -> Kernel:
        return self.grid.spec.kernel

    def _picked_for(self, kernel: Kernel) -> dict[str, Any]:
        names = ["C", kernel.axis.keyword] if kernel.axis else ["C"]
        return {name: getattr(self.settings, name) for name in names if getattr(self.settings, name)}

    @property
    def is_picked(self) -> bool:
        """Whether the visitor has set any part of the model, and not left it all to the search."""
        return bool(self._picked_for(self.first_kernel) or (self.searches and self.settings.candidate))

    @cached_property
    def chosen_settings(self) -> dict[str, Any]:
        """The keywords of `fit`: the visitor's where they have set them, and otherwise the best cell's."""
        picked = self._picked_for(self.kernel)
        is_complete = len(picked) == (2 if self.kernel.axis else 1)
        return (self.grid.spec.keywords if is_complete else self.grid.best) | picked

    @cached_property
    def chosen(self) -> ChosenModel:
        """The model that every view shows, tests and exports."""
        axis, settings = self.kernel.axis, self.chosen_settings
        value = settings[axis.keyword] if axis else np.nan
        grid = self.on_same_folds([settings["C"]], [value])
        cell = grid.nearest_cell(settings["C"], value if axis else None)
        if not self.is_shuffled and not self.is_provisional:
            runs.record(self.workspace, self.train, grid, cell, is_picked=self.is_picked)
        return ChosenModel(grid, cell)

    @cached_property
    def decision(self) -> Decision:
        settings = self.settings
        return Decision.checked(self.train, settings.positive, settings.costs, settings.threshold)

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self.results.background, self.train, self.chosen_settings, self.decision)

    def on_same_folds(self, Cs: Any, values: Any) -> Grid:
        """Return a grid that has these values, and whose scores can be compared with the heatmap's."""
        grid = self.grid
        if set(Cs) <= set(grid.Cs) and (not self.kernel.axis or set(values) <= set(grid.values)):
            return grid
        return self.results.background(tr("Scoring your settings"), sweep_again, self.train, grid, Cs, values)

    def model(self, rows: Dataset) -> Pipeline:
        """Return the chosen SVM, fitted on these rows, without probabilities or costs."""
        return self.analysis.svm(rows)

    def pick(self, **values: Any) -> None:
        """Set C or the kernel's own setting, for the kernel and scaling that the heatmap shows."""
        is_first = self.grid is self.first_grid
        self.workspace.update(**values, candidate=None if is_first else candidate_name(self.grid.spec))

    def stay_with_this_kernel(self) -> None:
        """End the search, and keep the kernel and scaling that the heatmap shows."""
        shown = vars(self).get("grid")  # While the search is running, there may be none yet.
        if shown is not None and shown is not self.first_grid:
            spec = shown.spec
            self.workspace.update(kernel=spec.kernel.name, scaling=spec.preprocessing.scaling, candidate=None)
        elif self.settings.candidate is not None:
            self.workspace.update(**UNPICKED)


def candidate_name(spec: ModelSpec) -> str:
    return f"{spec.kernel.name}_{spec.preprocessing.scaling}"


def _candidate(winner: Grid, name: str | None) -> Grid:
    """Return the grid of the candidate with this name, or else the winner's."""
    grids = (winner, *winner.trials)
    return next((grid for grid in grids if candidate_name(grid.spec) == name), winner)


def text_column(data: Dataset, position: int | None) -> str | None:
    """Return the text column that the visitor chose, or else the one that a model reads by default."""
    names = data.columns_of(Kind.TEXT)
    if position is not None and position < len(names):
        return names[position]
    return model_spec(data, "string").text if names else None


def _shuffled(data: Dataset) -> Dataset:
    order = np.random.default_rng(0).permutation(len(data))
    return replace(data, labels=data.labels.iloc[order].set_axis(data.labels.index), validation=None)
