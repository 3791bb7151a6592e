"""Large tables: tuning and fitting with every default, against an exact SVC with the same settings."""

from functools import partial

from sklearn.metrics import accuracy_score, balanced_accuracy_score
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC

import svmdash
from benchmarks.common import PeakMemory, print_table, table, timed
from svmdash.models.large_fits import train_merged
from svmdash.tuning.spec import model_spec


def tune_and_fit(train: svmdash.Dataset):
    best = svmdash.tune(train).best
    return best, svmdash.fit(train, **best)


def row(name: str) -> list[object]:
    train, test = table(name).split()
    with PeakMemory() as memory:
        seconds, (best, model) = timed(partial(tune_and_fit, train))
    spec = model_spec(train, best["kernel"], best["scaling"])
    exact = Pipeline([*spec.steps(None), ("svm", SVC(C=best["C"], **spec.kernel.svc_options(best["sigma"])))])
    exact_seconds, _ = timed(partial(train_merged, exact, train.features, train.labels, best["class_weight"]))
    predictions = [each.predict(test.features) for each in (model, exact)]
    scores = [
        " / ".join(f"{metric(test.labels, answer):.4f}" for answer in predictions)
        for metric in (accuracy_score, balanced_accuracy_score)
    ]
    cost = [f"{seconds:.1f} s", f"{memory.peak:.0f} MB"]
    return [name, f"{len(train):,}", model.route_, *cost, *scores, f"{exact_seconds:.1f} s"]


def main() -> None:
    tune_and_fit(table("sonar"))
    header = [
        "Table",
        "Rows",
        "Route",
        "Tune and fit",
        "Peak",
        "Accuracy, ours / exact",
        "Balanced",
        "Exact fit",
    ]
    print_table(header, map(row, ["letter", "shuttle", "skin", "adult"]))
