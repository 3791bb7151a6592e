"""From a workspace's settings to its grid and its one chosen model."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.models.fit import fit
from svmdash.runtime.progress import Progress
from svmdash.svm.kernels import KERNELS, Kernel
from svmdash.tuning.grid import VALIDATION, Cell, Grid
from svmdash.tuning.metrics import METRICS, default_metric
from svmdash.tuning.plan import MAX_EXACT_ROWS, SAMPLE_ROWS
from svmdash.tuning.ranges import GRID_SIZE, default_Cs, default_values, log_range
from svmdash.tuning.spec import default_kernel, model_spec
from svmdash.tuning.sweep import sweep
from svmdash.ui.state.setting_groups.fields import Place
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr, trn

UNPICKED = {"C": None, "sigma": None, "degree": None, "k": None}
"""These settings hand the choice of a model back to the search."""


@dataclass(frozen=True, eq=False)
class ChosenModel:
    settings: dict[str, Any]
    """The keywords of `fit`."""
    is_picked: bool
    """Whether the visitor set any of them. Otherwise the search did."""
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

    @cached_property
    def data(self) -> Dataset:
        data = self.workspace.data
        return self.results.quick(_shuffled, data) if self.is_shuffled else data

    @property
    def train(self) -> Dataset:
        return self.results.quick(Dataset.split, self.data)[0]

    @property
    def test(self) -> Dataset:
        return self.results.quick(Dataset.split, self.data)[1]

    @property
    def kernel(self) -> Kernel:
        return KERNELS[self.settings.kernel or default_kernel(self.data)]

    @property
    def metrics(self) -> dict[str, str]:
        """The titles of the metrics that this table allows."""
        has_two_classes = len(self.data.classes) == 2
        return {name: title for name, title in METRICS.items() if name != "roc_auc" or has_two_classes}

    @property
    def metric(self) -> str:
        return self.settings.metric if self.settings.metric in self.metrics else default_metric(self.train)

    @property
    def keywords(self) -> dict[str, Any]:
        """The keywords that `sweep` and `fit` share."""
        settings, kernel = self.settings, self.kernel
        return {
            "kernel": kernel.name,
            "scaling": kernel.default_scaling if settings.scaling == "auto" else settings.scaling,
            "class_weight": None if settings.weights == "none" else settings.weights,
            "text": text_column(self.data, settings.text) if kernel.reads_text else None,
        }

    @cached_property
    def grid(self) -> Grid:
        return self._swept(self.keywords, self.settings.C_range, self.settings.sigma_range)

    def grid_with(self, scaling: str) -> Grid:
        """Return the grid under a scaling, over the ranges that suit that scaling."""
        return self._swept(self.keywords | {"scaling": scaling}, None, None)

    def _swept(self, keywords: dict[str, Any], C_range: Place | None, sigma_range: Place | None) -> Grid:
        shape = {"folds": self.settings.folds, "size": self.settings.size}
        grid = self.results.background(
            tr("Fitting the grid"), _sweep, self.train, keywords, C_range, sigma_range, **shape
        )
        return self.results.quick(Grid.with_metric, grid, self.metric)

    @cached_property
    def picked(self) -> dict[str, Any]:
        """Those of C and the kernel's own setting that the visitor has set."""
        axis = self.kernel.axis
        names = ["C", axis.keyword] if axis else ["C"]
        return {name: getattr(self.settings, name) for name in names if getattr(self.settings, name)}

    @cached_property
    def chosen_settings(self) -> dict[str, Any]:
        """The keywords of `fit`: the visitor's where they have set them, and otherwise the best cell's."""
        is_complete = len(self.picked) == (2 if self.kernel.axis else 1)
        return (self.grid.spec.keywords if is_complete else self.grid.best) | self.picked

    @cached_property
    def chosen(self) -> ChosenModel:
        """The model that every view shows, tests and exports."""
        grid, axis, settings = self.grid, self.kernel.axis, self.chosen_settings
        value = settings[axis.keyword] if axis else None
        cell = grid.nearest_cell(settings["C"], value)
        if grid.settings_at(cell) != settings:
            grid = self.on_same_folds([settings["C"]], [value])
            cell = (0, 0)
        return ChosenModel(settings, bool(self.picked), grid, cell)

    def on_same_folds(self, Cs: Any, values: Any) -> Grid:
        """Return a grid of other values, whose scores can be compared with the heatmap's."""
        grid = self.grid
        if set(Cs) <= set(grid.Cs) and (not self.kernel.axis or set(values) <= set(grid.values)):
            return grid
        return self.results.background(
            tr("Scoring your settings"), _sweep_again, self.train, grid, Cs, values
        )

    def model(self, rows: Dataset) -> Pipeline:
        """Return the chosen model, fitted on these rows."""
        activity = trn("Fitting on {count:,} row", "Fitting on {count:,} rows", len(rows))
        return self.results.background(activity, fit, rows, **self.chosen_settings)

    def pick(self, cell: Cell) -> None:
        settings = self.grid.settings_at(cell)
        self.workspace.update(**{name: settings[name] for name in UNPICKED if name in settings})


def text_column(data: Dataset, position: int | None) -> str | None:
    """Return the text column that the visitor chose, or else the one that a model reads by default."""
    names = data.columns_of(Kind.TEXT)
    if position is not None and position < len(names):
        return names[position]
    return model_spec(data, "string").text if names else None


def _shuffled(data: Dataset) -> Dataset:
    order = np.random.default_rng(0).permutation(len(data))
    return replace(data, labels=data.labels.iloc[order].set_axis(data.labels.index))


def _sweep(
    train: Dataset,
    keywords: dict[str, Any],
    C_range: Place | None,
    sigma_range: Place | None,
    folds: int,
    size: int,
    progress: Progress,
) -> Grid:
    spec = model_spec(train, **keywords)
    axes: dict[str, Any] = {}
    if C_range:
        axes["C"] = log_range(*C_range, size)
    elif size != GRID_SIZE:
        axes["C"] = default_Cs(
            spec.kernel, SAMPLE_ROWS / len(train) if len(train) > MAX_EXACT_ROWS else 1, size
        )
    if spec.kernel.has_sigma:
        axes["sigma"] = log_range(*sigma_range, size) if sigma_range else default_values(train, spec, size)
    return sweep(train, cv=min(folds, len(train)), progress=progress, **keywords, **axes)


def _sweep_again(train: Dataset, grid: Grid, Cs: Any, values: Any, progress: Progress) -> Grid:
    axis = grid.spec.kernel.axis
    axes = {"C": Cs, axis.keyword: values} if axis else {"C": Cs}
    splits = [(fold.training_rows, fold.validation_rows) for fold in grid.folds]
    return sweep(train, cv=splits, metric=grid.metric, progress=progress, **grid.spec.keywords, **axes)
