"""An 11 × 11 × 5-fold Gaussian grid, against GridSearchCV on two cores."""

from functools import partial
from statistics import geometric_mean

import numpy as np
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmdash
from benchmarks.common import print_table, table, timed
from svmdash.svm.kernels import gamma_of

TABLES = {
    **dict.fromkeys(["sonar", "ionosphere", "ex6data2", "banknote", "svmguide2", "svmguide1_train"]),
    **{"spambase": None, "letter": 2000, "digits": None},
}
CS = np.logspace(-2, 3, 11)


def sides(data: svmdash.Dataset):
    """Our sweep and the baseline, on the same folds and values."""
    sigmas = np.logspace(-1.5, 1, 11) * np.sqrt(data.features.shape[1])
    X, y = data.features.to_numpy(), data.codes
    folds = list(StratifiedKFold(5, shuffle=True, random_state=0).split(X, y))
    search = GridSearchCV(
        make_pipeline(StandardScaler(), SVC()),
        {"svc__C": CS, "svc__gamma": gamma_of(sigmas)},
        cv=folds,
        n_jobs=2,
        refit=False,
    )
    ours = partial(svmdash.sweep, data, C=CS, sigma=sigmas, cv=folds, metric="accuracy", class_weight=None)
    return ours, lambda: search.fit(X, y).cv_results_["mean_test_score"].reshape(11, 11)


def main() -> None:
    for warm_up in sides(table("sonar")):
        warm_up()
    gains = []

    def row(name: str) -> list[object]:
        data = table(name, TABLES[name])
        ours, theirs = sides(data)
        (quick, grid), (slow, scores) = timed(ours, 5), timed(theirs)
        if not grid.finished.to_numpy().all():
            raise SystemExit(f"A cell of {name} reached the bound on its work.")
        gains.append(slow / quick)
        apart = np.abs(grid.validation.to_numpy() - scores).max()
        return [
            name,
            f"{len(data):,}",
            f"{slow:.1f} s",
            f"{quick:.3f} s",
            f"{gains[-1]:.0f}×",
            f"{apart:.4f}",
        ]

    print_table(["Table", "Rows", "GridSearchCV", "sweep", "Gain", "Largest score gap"], map(row, TABLES))
    print(f"Geometric mean: {geometric_mean(gains):.0f}×\n")
