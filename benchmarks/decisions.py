"""Log loss and cost against scikit-learn, and the time that reasons take on Telco."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from playwright.sync_api import sync_playwright
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import SVC

import svmdash
from benchmarks.common import print_table, reference
from benchmarks.redraw import _TIMED
from svmdash.data.preprocessing import Preprocessing
from svmdash.models.effects import partial_dependence
from svmdash.models.out_of_fold import out_of_fold
from svmdash.runtime.progress import Progress
from svmdash.studies.model.reasons import out_of_fold_importance
from svmdash.studies.model.row_reasons import cases_in, row_reasons
from tests.browser.driver import Visitor, launch, serving

TELCO = "messy/Telco-Customer-Churn.csv"
CREDIT = "formats/credit-g.arff"
TABLES = [
    CREDIT,
    "formats/diabetes.arff",
    "formats/glass.arff",
    "formats/vote.arff",
    "messy/Heart.csv",
    "messy/titanic_train.csv",
    "messy/winequality-red.csv",
    "reference/ionosphere.csv",
    "reference/sonar.csv",
    "reference/svmguide2.csv",
]
SEEDS = range(3)


def path_of(name: str) -> Path:
    return reference("iris").parents[1] / name


def loaded(name: str) -> svmdash.Dataset:
    return svmdash.load(path_of(name))


def rival(train: svmdash.Dataset, classifier: Any) -> Pipeline:
    model = make_pipeline(Preprocessing.of(train, "standard").transformer(), classifier)
    return model.fit(train.features, train.labels)


def log_losses(name: str) -> list[str]:
    data = loaded(name)
    losses = []
    for seed in SEEDS:
        train, test = data.split(seed)
        models = [rival(train, CalibratedClassifierCV(SVC()))]
        for weights in (None, "balanced"):
            models.append(
                svmdash.fit(train, **svmdash.sweep(train, class_weight=weights).best, probability=True)
            )
        answers = [model.predict_proba(test.features) for model in models]
        losses.append([log_loss(test.labels, each, labels=train.classes) for each in answers])
    theirs, *ours = np.mean(losses, axis=0)
    return [name, f"{theirs:.3f}", *(f"{loss / theirs:.2f}" for loss in ours)]


def costs(name: str, costly: str) -> list[str]:
    data = loaded(name)
    totals = []
    for seed in SEEDS:
        train, test = data.split(seed)
        logistic = rival(train, LogisticRegression(max_iter=1000))
        theirs = logistic.predict_proba(test.features)[:, train.classes.tolist().index(costly)] > 1 / 6
        model = svmdash.fit(train, **svmdash.sweep(train).best, costs={costly: 5})
        ours = model.predict(test.features) == costly
        actual = test.labels == costly
        totals.append([5 * np.sum(actual & ~flags) + np.sum(flags & ~actual) for flags in (theirs, ours)])
    by_split = ", ".join(f"{ours} / {theirs}" for theirs, ours in totals)
    theirs, ours = np.sum(totals, axis=0)
    return [name, by_split, f"{ours / theirs:.2f}"]


def seconds(name: str, work: Callable[[], Any], target: str = "") -> list[str]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return [name, f"{time.perf_counter() - wall:.3f}", f"{time.process_time() - cpu:.3f}", target]


def times(kernel: str) -> Iterator[list[str]]:
    """Time the steps as the app takes them."""
    data = loaded(TELCO)
    train = data.split()[0]
    settings = svmdash.sweep(train, kernel=kernel).best
    model = svmdash.fit(train, **settings, probability=True)
    cases = cases_in(data)
    yield seconds("out-of-fold scores", lambda: out_of_fold(train, partial(svmdash.fit, **settings)))
    yield seconds(
        "importance, with its fit", lambda: out_of_fold_importance(train, settings, Progress()), "5"
    )
    yield seconds("one column's effect", lambda: partial_dependence(model, train, "tenure"))
    yield seconds("one row's explanation", lambda: row_reasons(model, train, cases, 0, {}, Progress()), "1")


def threshold_redraw() -> None:
    with sync_playwright() as playwright, serving() as server:
        visitor = Visitor(launch(playwright), server.url)
        visitor.open("/model?view=costs&kernel=gaussian&size=4&costs=1~5").upload(path_of(TELCO))
        milliseconds = visitor.page.locator('[data-control="threshold"] [type="range"]').evaluate(_TIMED)
    print(f"Moving the threshold on Telco, in Chromium: {median(milliseconds):.0f} ms (target: 65 ms)")


def main() -> None:
    header = ["Log loss", "CalibratedClassifierCV(SVC())", "Ours, as a share", "With class weights"]
    print_table(header, map(log_losses, TABLES))
    header = ["Cost at 5:1", "Ours / logistic regression's, by split", "Share"]
    print_table(header, map(costs, (TELCO, CREDIT), ("Yes", "bad")))
    for kernel in ("gaussian", "laplacian"):
        print_table([f"Telco, {kernel}", "Seconds", "CPU seconds", "Target"], times(kernel))
    threshold_redraw()


if __name__ == "__main__":
    main()
