"""Test errors and tuning time, against an SVC that is tuned on the LIBSVM guide's grid.

GridSearchCV needs hours for that grid on all the tables. So `errors` takes the grid's scores from our own
sweep, which the `grid` benchmark shows to be the same, and `speed` times GridSearchCV on a few tables.

`python -m benchmarks.accuracy errors` or `speed` runs one half.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from statistics import geometric_mean

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC

import svmdash
from benchmarks.common import print_table, reference, timed
from svmdash.data.schema import Kind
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
MAX_ROWS = 2000
SPLITS_OF_A_SMALL_TABLE = 5
SPLITS_OF_A_LARGE_TABLE = 2
TIMED_TABLES = ("sonar", "Heart.csv", "ionosphere", "svmguide2", "diabetes.arff", "credit-g.arff", "banknote")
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


def guide_svc(train: svmdash.Dataset, folds: list) -> Pipeline:
    """Return an SVC at the top cell of the guide's grid."""
    rows, scaling = train, "standard"
    if model_spec(train).kernel.reads_text:
        counts = pd.DataFrame(pipeline(train, None)[:-1].fit_transform(train.features)).add_prefix("word ")
        rows = svmdash.Dataset(
            counts, train.labels.set_axis(counts.index), dict.fromkeys(counts, Kind.NUMBER)
        )
        scaling = "none"
    scores = svmdash.sweep(rows, cv=folds, scaling=scaling, **guide_grid(), **PLAIN).validation.iloc[:, ::-1]
    C, sigma = scores.stack().idxmax()  # As in GridSearchCV, a tie goes to the smallest C and γ.
    return pipeline(train, SVC(C=C, gamma=gamma_of(sigma))).fit(train.features, train.labels)


def parts(data: svmdash.Dataset, seed: int) -> tuple[svmdash.Dataset, svmdash.Dataset]:
    train, test = replace(data, validation=None).split(seed)
    return train.take(stratified_sample(train, MAX_ROWS, seed)), test.take(
        stratified_sample(test, 2000, seed)
    )


def folds_of(grid: svmdash.Grid) -> list:
    return [(fold.training_rows, fold.validation_rows) for fold in grid.folds]


def error_rates(data: svmdash.Dataset, seed: int) -> list[float]:
    """Return the test error rates of the baseline, and of each of `MODELS`."""
    train, test = parts(data, seed)
    tuned = svmdash.tune(train, seed=seed, **PLAIN)
    plain = tuned.trials[0]  # This is the grid that `sweep` gives.
    models = [
        guide_svc(train, folds_of(tuned)),
        svmdash.fit(train, **plain.best),
        svmdash.fit(train, **tuned.best),
    ]
    for trees in (RandomForestClassifier, partial(HistGradientBoostingClassifier, early_stopping=False)):
        models.append(pipeline(train, trees(random_state=0)).fit(train.features, train.labels))
    return [1 - model.score(test.features, test.labels) for model in models]


def errors(loaded: dict[str, svmdash.Dataset]) -> None:
    ratios = []

    def row(name: str) -> list[str]:
        splits = SPLITS_OF_A_SMALL_TABLE if len(loaded[name]) < MAX_ROWS else SPLITS_OF_A_LARGE_TABLE
        baseline, *rates = np.mean([error_rates(loaded[name], seed) for seed in range(splits)], axis=0)
        ratios.append([(rate + FLOOR) / (baseline + FLOOR) for rate in rates])
        return [name, f"{baseline:.3f}", *(f"{ratio:.2f}" for ratio in ratios[-1])]

    by_size = sorted(
        loaded, key=lambda name: min(len(loaded[name]), MAX_ROWS) * loaded[name].features.shape[1]
    )
    print_table(["Table", "Errors of the guide's SVC", *MODELS], map(row, by_size))
    # Word counts are a poor baseline for DNA, which would flatter the mean.
    with_numbers = [not model_spec(loaded[name]).kernel.reads_text for name in by_size]
    means = []
    for title, rows in (
        ("All tables", ratios),
        ("Without tables of text", list(compress(ratios, with_numbers))),
    ):
        means.append([title, len(rows), *(f"{geometric_mean(each):.3f}" for each in zip(*rows, strict=True))])
    print_table(["Geometric mean", "Tables", *MODELS], means)


def speed(loaded: dict[str, svmdash.Dataset]) -> None:
    gains = []
    grid = guide_grid()
    settings = {"model__C": grid["C"], "model__gamma": gamma_of(np.array(grid["sigma"]))}

    def row(name: str) -> list[str]:
        train = parts(loaded[name], 0)[0]
        ours, tuned = timed(partial(svmdash.tune, train, **PLAIN), repeats=3)
        # The columns are prepared once, as the guide does. That only makes the baseline quicker.
        points = pipeline(train, None)[:-1].fit_transform(train.features)
        search = GridSearchCV(
            Pipeline([("model", SVC())]), settings, cv=folds_of(tuned), n_jobs=2, refit=False
        )
        theirs, _ = timed(partial(search.fit, points, train.labels))
        gains.append(theirs / ours)
        return [name, f"{len(train):,}", f"{theirs:.1f} s", f"{ours:.2f} s", f"{gains[-1]:.1f}×"]

    row(TIMED_TABLES[0])  # This starts GridSearchCV's worker processes.
    gains.clear()
    print_table(["Table", "Rows", "GridSearchCV", "tune", "Gain"], map(row, TIMED_TABLES))
    print(f"Geometric mean: {geometric_mean(gains):.1f}×\n")


def main(halves: Sequence[str] = ()) -> None:
    loaded = tables()
    for half in (errors, speed):
        if not halves or half.__name__ in halves:
            half(loaded)


if __name__ == "__main__":
    main(sys.argv[1:])
