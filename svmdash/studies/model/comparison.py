"""This module scores other kinds of model on a grid's own folds, each lightly tuned."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from sklearn.metrics import roc_auc_score

from svmdash.data.dataset import Dataset
from svmdash.runtime import memory
from svmdash.runtime.pool import run_all
from svmdash.runtime.progress import Progress
from svmdash.studies.model.baselines import (
    LANDMARKS,
    Baseline,
    Problem,
    boosting,
    forest,
    logistic,
    network,
    on_landmarks,
)
from svmdash.tuning.choice import known_mean, standard_deviation
from svmdash.tuning.folds import Fold, Sample
from svmdash.tuning.grid import VALIDATION, Cell, Grid
from svmdash.tuning.metrics import outcomes_of, score_outcomes
from svmdash.tuning.spec import ModelSpec, model_spec
from svmdash.tuning.sweep import sweep
from svmdash.wording import tr

Role = Literal["chosen", "svm", "other", "guess"]

_CLEAR_LEAD = 2
"""A lead is clear when it is over this many standard errors."""
_CLEAR_OF_GUESSING = 3
"""The leader is the best of many tries, so it must beat guessing by more."""


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    role: Role
    fold_scores: np.ndarray
    seconds: float
    """This is the time for all its settings and folds."""

    @property
    def score(self) -> float:
        return float(known_mean(self.fold_scores, axis=0))

    @property
    def spread(self) -> float:
        return standard_deviation(self.fold_scores)


@dataclass(frozen=True, eq=False)
class Verdict:
    outcome: Literal["svm leads", "level", "other wins", "nothing learned"]
    """The outcome "level" means that another kind of model is ahead, but by no more than the folds vary."""
    chosen: Entry
    best_other: Entry
    guess: Entry


def compare_models(data: Dataset, grid: Grid, progress: Progress, cell: Cell | None = None) -> list[Entry]:
    """Return the models, best first. The SVM is the one at `cell`, which by default is the grid's best."""
    if grid.on_validation_part:
        data = data.validation_split()[0]
    cell = cell or grid.best_cell
    kernel = grid.spec.kernel
    value = grid.values[cell[1]].item()
    # The others get plain columns, whatever scaling the SVM has learned.
    plain = grid.spec if kernel.reads_text else model_spec(data, "linear", None, grid.spec.class_weight)
    baselines: list[tuple[str, ModelSpec, Baseline]] = [
        (tr("Logistic regression"), plain, logistic),
        (tr("Random forest"), plain, forest),
        (tr("Gradient boosting"), plain, boosting),
        (tr("Neural network"), plain, network),
    ]
    if not kernel.is_linear:
        baselines.append((tr("Landmarks + linear model"), grid.spec, partial(on_landmarks, grid.spec, value)))

    def step(number: int, name: str) -> Progress:
        return progress.step(number, len(baselines) + 1, tr("Comparing: {model}", model=name))

    entries = [_svm_entry(grid, cell, "chosen")]
    if not kernel.is_linear and not kernel.reads_text:
        splits = [(fold.training_rows, fold.validation_rows) for fold in grid.folds]
        linear = sweep(
            data, cv=splits, metric=grid.metric, progress=step(0, tr("Linear SVM")), **plain.keywords
        )
        if linear.has_best:
            entries.append(_svm_entry(linear, linear.best_cell, "svm"))
    sample = Sample.of(data, grid.sample)
    for number, (name, spec, baseline) in enumerate(baselines, 1):
        start = time.perf_counter()
        scores = _best_scores(baseline, spec, value, sample, grid, step(number, name))
        entries.append(Entry(name, "other", scores, time.perf_counter() - start))
    entries.append(
        Entry(tr("Guess the largest class"), "guess", np.full(len(grid.folds), grid.baseline), 0.0)
    )
    return sorted(entries, key=lambda entry: -entry.score)


def verdict_on(entries: list[Entry], grid: Grid) -> Verdict:
    """Say whether another kind of model beats the chosen SVM, or none of them beats guessing."""
    chosen, best_other, guess = (
        next(entry for entry in entries if entry.role == role) for role in ("chosen", "other", "guess")
    )
    rows = sum(len(fold.validation_rows) for fold in grid.folds)

    def is_clear(lead: np.ndarray, score: float, standard_errors: float) -> bool:
        # A few folds can agree by luck, so their error is taken as no less than that of counting rows.
        error = max(standard_deviation(lead) / np.sqrt(len(lead)), np.sqrt(score * (1 - score) / rows))
        return bool(known_mean(lead, axis=0) > standard_errors * error)

    models = [entry for entry in entries if entry is not guess]
    if not any(is_clear(each.fold_scores - guess.score, guess.score, _CLEAR_OF_GUESSING) for each in models):
        return Verdict("nothing learned", chosen, best_other, guess)
    if is_clear(best_other.fold_scores - chosen.fold_scores, best_other.score, _CLEAR_LEAD):
        return Verdict("other wins", chosen, best_other, guess)
    return Verdict("level" if best_other.score > chosen.score else "svm leads", chosen, best_other, guess)


def _svm_entry(grid: Grid, cell: Cell, role: Role) -> Entry:
    name = tr("{kernel} SVM", kernel=grid.spec.kernel.title)
    return Entry(name, role, grid.fold_scores[VALIDATION, :, *cell], grid.seconds)


def _best_scores(
    baseline: Baseline, spec: ModelSpec, value: Any, sample: Sample, grid: Grid, progress: Progress
) -> np.ndarray:
    """Return each fold's score under the baseline's best setting."""
    rows = len(sample.rows)
    width = LANDMARKS if spec.kernel.reads_text else spec.preprocessing.width(sample.data)
    size = 48 * rows * (width + LANDMARKS) + 2 * spec.preprocessing.learning_size(rows, width)
    with memory.reserved(size, progress):
        encode = _encoding(spec, value, sample)
        score_fold = partial(_fold_scores, baseline, encode, sample, grid, progress)
        scores = np.array(run_all(score_fold, grid.folds, progress))
    return scores[:, known_mean(scores, axis=0).argmax()]


def _encoding(spec: ModelSpec, value: Any, sample: Sample) -> Callable[[np.ndarray, int], Any]:
    if not spec.kernel.reads_substrings:
        return spec.encoder(sample.data).encode
    counts = spec.encode_all(sample.data, value)
    return lambda rows, training: counts[rows]


def _fold_scores(
    baseline: Baseline,
    encode: Callable[[np.ndarray, int], Any],
    sample: Sample,
    grid: Grid,
    progress: Progress,
    fold: Fold,
) -> list[float]:
    rows = sample.positions(fold)
    points = encode(rows, fold.training)
    codes, actual = np.split(sample.data.codes[rows], [fold.training])
    weights = grid.spec.problem(grid.classes, codes, sample.weights)[1]
    problem = Problem(points[: fold.training], points[fold.training :], codes, weights / weights.mean())
    scores = []
    for probabilities in baseline(problem):
        progress.check()
        if grid.metric == "roc_auc":
            scores.append(roc_auc_score(actual, probabilities[:, 1]) if np.ptp(actual) else np.nan)
        else:
            predicted = np.unique(codes)[probabilities.argmax(axis=1)]
            scores.append(float(score_outcomes(grid.metric, outcomes_of(predicted, actual, sample.weights))))
    return scores
