"""Other kinds of model on a grid's own folds, each lightly tuned."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier

from svmdash.data.dataset import Dataset
from svmdash.models.plan import landmarks
from svmdash.runtime import memory
from svmdash.runtime.pool import run_all
from svmdash.runtime.progress import Progress
from svmdash.tuning.folds import Fold, Sample
from svmdash.tuning.grid import VALIDATION, Grid
from svmdash.tuning.metrics import outcomes_of, score_outcomes
from svmdash.tuning.sweep import sweep

_LANDMARKS = 300
_MAX_SUBSTRINGS = 2000

Baseline = Callable[[Any, Any, np.ndarray, np.ndarray], Iterator[np.ndarray]]
"""From training features, validation features, classes and weights to class scores, once for each setting."""


@dataclass(frozen=True)
class Entry:
    name: str
    score: float
    spread: float
    seconds: float
    """For all its settings and folds."""


def compare_models(data: Dataset, grid: Grid, progress: Progress) -> list[Entry]:
    """Each entry is its model's top mean score over its settings, so that all are equally optimistic."""
    kernel = grid.spec.kernel
    value = grid.values[grid.top_cell[1]].item()
    entries = [Entry("Guess the largest class", grid.baseline, 0.0, 0.0)]
    baselines: dict[str, Baseline] = {"Logistic regression": _logistic, "Neural network": _network}
    if not kernel.is_linear:
        baselines["Landmarks + linear model"] = partial(_on_landmarks, grid, value)
    if not kernel.is_linear and grid.spec.text is None:
        keywords: dict[str, Any] = grid.spec.keywords | {"kernel": "linear", "metric": grid.metric}
        splits = [(fold.training_rows, fold.validation_rows) for fold in grid.folds]
        step = progress.step(0, len(baselines) + 1, "Racing: linear SVM")
        entries.append(_entry_of("Linear SVM", sweep(data, cv=splits, progress=step, **keywords)))
    entries.append(_entry_of(f"{kernel.title} SVM", grid))
    runner = _BaselineRunner(data, grid, value)
    for number, (name, baseline) in enumerate(baselines.items(), 1):
        entries.append(
            runner.run(name, baseline, progress.step(number, len(baselines) + 1, f"Racing: {name.lower()}"))
        )
    return sorted(entries, key=lambda entry: -entry.score)


def _entry_of(name: str, grid: Grid) -> Entry:
    return Entry(
        name, grid.means[VALIDATION][grid.top_cell], grid.spreads[VALIDATION][grid.top_cell], grid.seconds
    )


class _BaselineRunner:
    def __init__(self, data: Dataset, grid: Grid, value: Any) -> None:
        sample = Sample.of(data, grid.sample)
        self.grid, self.data, self.sample_weight = grid, sample.data, sample.weights
        if grid.spec.text is None:
            self.encode = grid.spec.encoder(self.data).encode
            self.width = grid.spec.preprocessing.width(self.data)
        else:
            counts = grid.spec.encode_all(self.data, value)
            self.encode, self.width = lambda rows=None, training=None: counts[rows], _LANDMARKS

    def run(self, name: str, baseline: Baseline, progress: Progress) -> Entry:
        start, folds = time.perf_counter(), self.grid.folds
        with memory.reserved(48 * len(self.data) * (self.width + _LANDMARKS), progress):
            scores = np.array(run_all(partial(self._scores, baseline, progress), folds, progress))
        best = scores[:, np.nanmean(scores, axis=0).argmax()]
        return Entry(name, np.nanmean(best), np.nanstd(best, ddof=1), time.perf_counter() - start)

    def _scores(self, baseline: Baseline, progress: Progress, fold: Fold) -> list[float]:
        rows, cut = np.searchsorted(self.grid.sample, fold.rows), fold.training
        points, codes = self.encode(rows, cut), self.data.codes[rows]
        weights = self.grid.spec.problem(self.grid.classes, codes[:cut], self.sample_weight)[1]
        seen, actual, scores = np.unique(codes[:cut]), codes[cut:], []
        for chances in baseline(points[:cut], points[cut:], codes[:cut], weights / weights.mean()):
            progress.check()
            if self.grid.metric != "roc_auc":
                outcomes = outcomes_of(seen[chances.argmax(axis=1)], actual, self.sample_weight)
                scores.append(float(score_outcomes(self.grid.metric, outcomes)))
            else:
                scores.append(roc_auc_score(actual, chances[:, 1]) if np.ptp(actual) else np.nan)
        return scores


def _logistic(train: Any, held: Any, codes: np.ndarray, weights: np.ndarray) -> Iterator[np.ndarray]:
    model = LogisticRegression(warm_start=True)
    for C in (0.01, 0.1, 1, 10, 100, 1000):
        yield model.set_params(C=C).fit(train, codes, sample_weight=weights).predict_proba(held)


def _on_landmarks(
    grid: Grid, value: Any, train: Any, held: Any, codes: np.ndarray, weights: np.ndarray
) -> Iterator[np.ndarray]:
    features = landmarks(grid.spec, value, min(_LANDMARKS, train.shape[0])).fit(train)
    return _logistic(features.transform(train), features.transform(held), codes, weights)


def _network(train: Any, held: Any, codes: np.ndarray, weights: np.ndarray) -> Iterator[np.ndarray]:
    if issparse(train):
        commonest = np.argsort(-train.getnnz(axis=0), kind="stable")[:_MAX_SUBSTRINGS]
        train, held = train[:, commonest], held[:, commonest]
    epochs = int(np.clip(120_000 / len(codes), 15, 200))
    for penalty in (1e-4, 0.1):
        model = MLPClassifier((32,), alpha=penalty, learning_rate_init=0.01, max_iter=epochs, random_state=0)
        yield model.fit(train.astype(np.float32), codes, sample_weight=weights).predict_proba(held)
