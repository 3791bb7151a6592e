"""Test errors and tuning time, against an SVC that GridSearchCV tunes on the LIBSVM guide's grid.

`python -m benchmarks.accuracy --quick` uses fewer rows, fewer splits and no text. It takes the baseline's
scores from our own sweep, so it gives no times.
"""

import sys
from functools import partial
from statistics import geometric_mean

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC

import svmdash
from benchmarks.common import print_table, reference, timed
from svmdash.svm.kernels import gamma_of
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.ranges import guide_grid
from svmdash.tuning.spec import model_spec

OTHER_TABLES = [
    *["messy/" + name for name in ("winequality-red.csv", "iris.data", "breast-cancer-wisconsin.data")],
    *["messy/" + name for name in ("titanic_train.csv", "kaggle_breast_cancer_data.csv", "Heart.csv")],
    *["messy/" + name for name in ("Telco-Customer-Churn.csv", "seeds_dataset.txt", "Raisin_Dataset.xlsx")],
    *[f"formats/{name}.arff" for name in ("credit-g", "diabetes", "glass", "hypothyroid", "labor")],
    *[f"formats/{name}.arff" for name in ("soybean", "vote", "ReutersCorn-test")],
    *["messy/testSet.txt", "formats/zoo.tab", "formats/spamTrain.mat"],
]
"""The rest of these folders are copies of other tables, or too small to have a test part."""
FLOOR = 0.005
"""This is added to both error rates of a ratio, so that a table with almost no errors cannot dominate."""
MODELS = ("sweep", "tune", "Random forest", "Gradient boosting")
PLAIN = {"metric": "accuracy", "class_weight": None}


def tables() -> dict[str, svmdash.Dataset]:
    folder = reference("sonar").parent
    paths = [path for path in sorted(folder.glob("*.csv")) if not path.stem.endswith(("_test", "_val"))]
    loaded = {path.stem: svmdash.load(path, -1) for path in paths}
    return loaded | {name.split("/")[1]: svmdash.load(folder.parent / name) for name in OTHER_TABLES}


def pipeline(train: svmdash.Dataset, model) -> Pipeline:
    """Return a model on standardised columns, or on the counts of the 1,000 commonest words."""
    spec = model_spec(train)
    if not spec.kernel.reads_text:
        return Pipeline([*spec.steps(None), ("model", model)])
    steps = model_spec(train, "words").steps(None, slots=1000)
    steps[0][1].set_params(sparse_threshold=0)
    return Pipeline([*steps, ("model", model)])


def guide_svc(train: svmdash.Dataset, folds: list, quick: bool) -> tuple[float, Pipeline]:
    """Return the seconds of the search, and its refitted winner."""
    grid = guide_grid()
    if quick:
        scores = svmdash.sweep(train, cv=folds, **grid, **PLAIN).validation.iloc[:, ::-1]
        C, sigma = scores.stack().idxmax()  # As in GridSearchCV, a tie goes to the smallest C and γ.
        return np.nan, pipeline(train, SVC(C=C, gamma=gamma_of(sigma))).fit(train.features, train.labels)
    # The columns are prepared once, as the guide does. That only makes the baseline quicker.
    model = pipeline(train, None)
    points = model[:-1].fit_transform(train.features)
    settings = {"C": grid["C"], "gamma": sorted(gamma_of(np.array(grid["sigma"])))}
    search = GridSearchCV(SVC(), settings, cv=folds, n_jobs=2, refit=False)
    seconds, _ = timed(partial(search.fit, points, train.labels))
    return seconds, pipeline(train, SVC(**search.best_params_)).fit(train.features, train.labels)


def one_split(data: svmdash.Dataset, seed: int, most_rows: int, quick: bool) -> list[float]:
    """Return the error rates of the baseline and of `MODELS`, then the gain in speed."""
    train, test = data.split(seed)
    train = train.take(stratified_sample(train, most_rows, seed))
    test = test.take(stratified_sample(test, 4000, seed))
    ours, tuned = timed(partial(svmdash.tune, train, seed=seed, **PLAIN))
    folds = [(fold.training_rows, fold.validation_rows) for fold in tuned.folds]
    theirs, baseline = guide_svc(train, folds, quick)
    plain = tuned.trials[0]  # This is the grid that `sweep` gives.
    models = [baseline, svmdash.fit(train, **plain.best), svmdash.fit(train, **tuned.best)]
    for trees in (RandomForestClassifier, partial(HistGradientBoostingClassifier, early_stopping=False)):
        models.append(pipeline(train, trees(random_state=0)).fit(train.features, train.labels))
    return [*(1 - model.score(test.features, test.labels) for model in models), theirs / ours]


def main(quick: bool = False) -> None:
    splits, most_rows = (2, 500) if quick else (5, 2000)
    loaded = tables()
    one_split(loaded["sonar"], 0, 100, quick)
    ratios = []
    gains = []

    def row(name: str) -> list[str]:
        results = [one_split(loaded[name], seed, most_rows, quick) for seed in range(splits)]
        baseline, *errors, gain = np.mean(results, axis=0)
        ratios.append([(error + FLOOR) / (baseline + FLOOR) for error in errors])
        gains.append(gain)
        speed = "" if quick else f"{gain:.0f}×"
        return [name, f"{baseline:.3f}", *(f"{ratio:.2f}" for ratio in ratios[-1]), speed]

    names = [name for name in loaded if not (quick and model_spec(loaded[name]).kernel.reads_text)]
    print_table(["Table", "Errors of the guide's SVC", *MODELS, "Speed of tune"], map(row, names))
    means = [f"{geometric_mean(column):.3f}" for column in zip(*ratios, strict=True)]
    speed = "" if quick else f"{geometric_mean(gains):.1f}×"
    print_table(["", *MODELS, "Speed of tune"], [["Geometric mean", *means, speed]])


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
