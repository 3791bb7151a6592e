"""Log loss and cost against scikit-learn, and the time that reasons take on Telco."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import SVC

import svmdash
from benchmarks.common import print_table, reference
from svmdash.data.preprocessing import Preprocessing
from svmdash.models.costs import costs_at, gains_curve, outcome
from svmdash.models.decisions import with_decisions
from svmdash.models.effects import partial_dependence
from svmdash.models.explain import explain
from svmdash.models.importance import importance
from svmdash.models.out_of_fold import out_of_fold
from svmdash.models.pulls import strongest_pulls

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


def loaded(name: str) -> svmdash.Dataset:
    return svmdash.load(reference("iris").parents[1] / name)


def fitted(train: svmdash.Dataset, settings: dict[str, Any], **decisions: Any) -> Pipeline:
    refit = partial(svmdash.fit, **settings)
    return with_decisions(refit(train), train, refit, **decisions)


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
            models.append(fitted(train, svmdash.sweep(train, class_weight=weights).best, probability=True))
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
        ours = fitted(train, svmdash.sweep(train).best, costs={costly: 5}).predict(test.features) == costly
        actual = test.labels == costly
        totals.append([5 * np.sum(actual & ~flags) + np.sum(flags & ~actual) for flags in (theirs, ours)])
    by_split = ", ".join(f"{ours} / {theirs}" for theirs, ours in totals)
    theirs, ours = np.sum(totals, axis=0)
    return [name, by_split, f"{ours / theirs:.2f}"]


def seconds(name: str, work: Callable[[], Any]) -> list[str]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return [name, f"{time.perf_counter() - wall:.3f}", f"{time.process_time() - cpu:.3f}"]


def times() -> None:
    train, test = loaded(TELCO).split()
    row = test.features.head(1)
    for kernel in ("gaussian", "laplacian"):
        settings = svmdash.sweep(train, kernel=kernel).best
        model = fitted(train, settings)
        score = partial(out_of_fold, train, partial(svmdash.fit, **settings))
        scored = score()

        def redraw(scored: Any = scored) -> None:
            outcome(scored, {"Yes": 5}, costs_at(scored, 0.2))
            gains_curve(scored, {"Yes": 5})

        steps = {
            "out-of-fold scores": score,
            "calibration": scored.reliability,
            "the numbers for one threshold": redraw,
            "importance": partial(importance, model, test),
            "partial dependence": partial(partial_dependence, model, train, "tenure"),
            "one row's Shapley values": partial(explain, model, row),
            "one row's support vectors": partial(strongest_pulls, model, train, row),
        }
        print_table(
            [f"Telco, {kernel}", "Seconds", "CPU seconds"], (seconds(*step) for step in steps.items())
        )


def main() -> None:
    header = ["Log loss", "CalibratedClassifierCV(SVC())", "Ours, as a share", "With class weights"]
    print_table(header, map(log_losses, TABLES))
    header = ["Cost at 5:1", "Ours / logistic regression's, by split", "Share"]
    print_table(header, map(costs, (TELCO, CREDIT), ("Yes", "bad")))
    times()


if __name__ == "__main__":
    main()
