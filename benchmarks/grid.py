"""This times an 11 × 11 × 5-fold Gaussian grid against GridSearchCV, and liquidSVM if it is installed."""

import sysconfig
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC

import svmdash
from benchmarks.common import print_table, table, timed
from svmdash.svm.kernels import gamma_of

TABLES = {
    **dict.fromkeys(["sonar", "ionosphere", "ex6data2", "banknote", "svmguide2", "svmguide1_train"]),
    **{"spambase": None, "letter": 2000, "digits": None},
}
CS = np.logspace(-2, 3, 11)
FOLDS = 5
CORES = 2


def sigmas_for(data: svmdash.Dataset) -> np.ndarray:
    return np.logspace(-1.5, 1, 11) * np.sqrt(data.features.shape[1])


def sides(data: svmdash.Dataset) -> tuple[Callable[[], svmdash.Grid], Callable[[], np.ndarray]]:
    """Return our sweep and the baseline, on the same folds and values."""
    sigmas = sigmas_for(data)
    X = data.features.to_numpy()
    folds = list(StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(X, data.codes))
    search = GridSearchCV(
        make_pipeline(StandardScaler(), SVC()),
        {"svc__C": CS, "svc__gamma": gamma_of(sigmas)},
        cv=folds,
        n_jobs=CORES,
        refit=False,
    )
    ours = partial(svmdash.sweep, data, C=CS, sigma=sigmas, cv=folds, metric="accuracy", class_weight=None)
    return ours, lambda: search.fit(X, data.codes).cv_results_["mean_test_score"].reshape(11, 11)


@cache
def liquid_svm() -> Any:
    """Return the liquidSVM module, or None if it is not installed."""
    if find_spec("liquidSVM") is None:
        return None
    # Version 1.0.1 finds its library by a name that Python has since dropped.
    sysconfig.get_config_vars()["SO"] = sysconfig.get_config_var("EXT_SUFFIX")
    return import_module("liquidSVM")


def liquid_grid(data: svmdash.Dataset) -> None:
    """Search the same values with liquidSVM. It draws its own folds, and its SVM has no intercept."""
    liquid_svm().mcSVM(
        np.ascontiguousarray(scale(data.features.to_numpy())),
        data.codes.astype(float),
        mcType="AvA_hinge",
        folds=FOLDS,
        threads=CORES,
        gammas=(np.sqrt(2) * sigmas_for(data))[::-1].tolist(),
        c_values=CS.tolist(),
    )


def compare(tables: Mapping[str, svmdash.Dataset]) -> None:
    """Print a line for each table, and the geometric mean of the gains."""
    for warm_up in sides(next(iter(tables.values()))):
        warm_up()
    gains = []

    def row(name: str) -> list[object]:
        data = tables[name]
        ours, theirs = sides(data)
        quick, grid = timed(ours, 5)
        slow, scores = timed(theirs)
        if not grid.finished.to_numpy().all():
            raise SystemExit(f"A cell of {name} reached the bound on its work.")
        gains.append(slow / quick)
        apart = np.abs(grid.validation.to_numpy() - scores).max()
        cells = [
            name,
            f"{len(data):,}",
            f"{slow:.1f} s",
            f"{quick:.3f} s",
            f"{gains[-1]:.0f}×",
            f"{apart:.4f}",
        ]
        if liquid_svm():
            peer, _ = timed(partial(liquid_grid, data))
            cells += [f"{peer:.2f} s", f"{peer / quick:.1f}×"]
        return list(cells)

    header = ["Table", "Rows", "GridSearchCV", "sweep", "Gain", "Largest score gap"]
    if liquid_svm():
        header += ["liquidSVM", "Gain on it"]
    print_table(header, map(row, tables))
    print(f"Geometric mean: {geometric_mean(gains):.0f}×\n")


def main() -> None:
    compare({name: table(name, rows) for name, rows in TABLES.items()})
