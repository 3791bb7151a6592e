"""From a visitor's settings to their sweep, for every view that needs one."""

from dataclasses import replace
from typing import Any

import numpy as np

from svmdash.data.dataset import MIN_ROWS_FOR_A_TEST, Dataset
from svmdash.data.schema import Kind
from svmdash.runtime.progress import Progress
from svmdash.svm.kernels import KERNELS, SIGMA
from svmdash.tuning.grid import Cell, Grid
from svmdash.tuning.metrics import METRICS, default_metric
from svmdash.tuning.plan import MAX_EXACT_ROWS, SAMPLE_ROWS
from svmdash.tuning.ranges import GRID_SIZE, default_Cs, default_values, log_range
from svmdash.tuning.spec import default_kernel, model_spec
from svmdash.tuning.sweep import sweep
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import Settings


def all_rows(session: Session) -> Dataset:
    data = session.data
    if not session.settings.shuffled:
        return data
    order = np.random.default_rng(0).permutation(len(data))
    shuffled = data.labels.iloc[order].set_axis(data.labels.index)
    return session.cached(("shuffled", data.digest), lambda: replace(data, labels=shuffled))


def parts(session: Session, scene: Scene) -> tuple[Dataset, Dataset]:
    """The training part and the test part."""
    data = all_rows(session)
    train, test = session.cached(("split", data.digest), data.split)
    if session.settings.shuffled:
        scene.notes.append(
            "The labels are shuffled. Turn that off under Grid settings on the Bias and variance page."
        )
    if len(data) < MIN_ROWS_FOR_A_TEST:
        scene.notes.append(
            f"Under {MIN_ROWS_FOR_A_TEST} rows there is no test part, so the best score is optimistic."
        )
    return train, test


def metrics_for(data: Dataset) -> dict[str, str]:
    return {key: name for key, name in METRICS.items() if key != "roc_auc" or len(data.classes) == 2}


def metric_of(session: Session, data: Dataset) -> str:
    return session.settings.metric if session.settings.metric in metrics_for(data) else default_metric(data)


def kernel_of(session: Session) -> str:
    return session.settings.kernel or default_kernel(session.data)


def text_column(session: Session, scene: Scene | None, data: Dataset) -> str | None:
    """The visitor's choice, if any. Given a scene, it offers the choice where there is one to make."""
    names, position = data.columns_of(Kind.TEXT), session.settings.text
    chosen = names[position] if position is not None and position < len(names) else None
    if scene and len(names) > 1:
        shown = names.index(chosen or model_spec(data, "string").text or names[0])
        scene.choice(
            "text", "Text", {str(number): name for number, name in enumerate(names)}, str(shown), menu=True
        )
    return chosen


def kernel_controls(session: Session, scene: Scene) -> None:
    def switch(name: str) -> None:
        if name in KERNELS:
            session.update(kernel=name, C=None, sigma=None, C_range=None, sigma_range=None, scaling="auto")

    data = session.data
    scene.choice(
        "kernel",
        "Kernel",
        {name: each.title for name, each in KERNELS.items()},
        kernel_of(session),
        switch,
        True,
    )
    scene.choice(
        "metric",
        "Metric",
        metrics_for(data),
        metric_of(session, parts(session, Scene(session))[0]),
        menu=True,
    )
    if kernel_of(session) == "string":
        text_column(session, scene, data)


def _sweep(train: Dataset, keywords: dict[str, Any], settings: Settings, progress: Progress) -> Grid:
    spec, size = model_spec(train, **keywords), settings.size
    axes: dict[str, Any] = {}
    if settings.C_range:
        axes["C"] = log_range(*settings.C_range, size)
    elif size != GRID_SIZE:
        axes["C"] = default_Cs(
            spec.kernel, SAMPLE_ROWS / len(train) if len(train) > MAX_EXACT_ROWS else 1, size
        )
    if spec.kernel.axis is SIGMA:
        span = settings.sigma_range
        axes["sigma"] = log_range(*span, size) if span else default_values(train, spec, size)
    return sweep(train, cv=min(settings.folds, len(train)), progress=progress, **keywords, **axes)


def grid_of(session: Session, train: Dataset, scaling: str | None = None) -> tuple[Grid, tuple[Any, ...]]:
    """The sweep, and a key for results that build on it. The metric is no part of either's making."""
    settings, kernel = session.settings, kernel_of(session)
    scaling = scaling or settings.scaling
    keywords = {
        "kernel": kernel,
        "scaling": KERNELS[kernel].default_scaling if scaling == "auto" else scaling,
        "class_weight": None if settings.weights == "none" else settings.weights,
        "text": text_column(session, None, train) if kernel == "string" else None,
    }
    key = (
        "grid",
        train.digest,
        *keywords.values(),
        settings.folds,
        settings.size,
        settings.C_range,
        settings.sigma_range,
    )
    grid = session.need(key, "Fitting the grid", lambda progress: _sweep(train, keywords, settings, progress))
    return grid.with_metric(metric_of(session, train)), key


def chosen_settings(session: Session, grid: Grid) -> dict[str, Any]:
    """The visitor's C and σ where they have set them, and otherwise the best cell's."""
    own = ["C", *([axis.keyword] if (axis := grid.spec.kernel.axis) else [])]
    given = {name: value for name in own if (value := getattr(session.settings, name)) is not None}
    return (grid.spec.keywords if len(given) == len(own) else grid.best) | given


def selected_cell(session: Session, grid: Grid) -> Cell:
    chosen, axis = chosen_settings(session, grid), grid.spec.kernel.axis
    return grid.nearest_cell(chosen["C"], chosen[axis.keyword] if axis else None)


def select(session: Session, grid: Grid, cell: Cell) -> None:
    session.update(
        **{name: value for name, value in grid.settings_at(cell).items() if name not in grid.spec.keywords}
    )
