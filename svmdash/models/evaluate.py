"""This module estimates how well the whole search does on rows that it has never seen."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.data.dependence import label_agreement
from svmdash.data.splits import checked_seed
from svmdash.errors import InputError
from svmdash.models.fit import fit
from svmdash.models.predict import model_output
from svmdash.models.wilson import wilson_interval
from svmdash.runtime.progress import Progress, checked_progress
from svmdash.tuning.metrics import METRICS, outcomes_of, resolved_metric, score_outcomes
from svmdash.tuning.spec import ClassWeight, model_spec, positive_values
from svmdash.tuning.sweep import sweep
from svmdash.tuning.tune import tune
from svmdash.wording import tr

_MIN_CLASS_ROWS = 4
_MAX_ROWS_TO_REPEAT = 2000


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """An evaluation is the result of nested cross-validation.

    Attributes
    ----------
    score : float
        The mean of `scores`.
    low, high : float
        A 95% interval for the score on new rows.
    scores : ndarray
        The score on each outer fold.
    baseline : float
        The score of always guessing the largest class.
    choices : DataFrame
        A row for each outer fold, with the settings that the search chose and their score.
    """

    score: float
    low: float
    high: float
    scores: np.ndarray
    metric: str
    baseline: float
    choices: pd.DataFrame
    folds: int
    repeats: int

    def __repr__(self) -> str:
        interval = f"95% interval {self.low:.3f} to {self.high:.3f}"
        return f"<{METRICS[self.metric]} {self.score:.3f}, {interval}; guessing gives {self.baseline:.3f}>"


class _UnderOneName(Progress):
    """This passes on how far a step's work has got, but not the names that the work gives its own steps."""

    def __init__(self, step: Progress) -> None:
        self._step = step
        self._furthest = 0.0
        super().__init__()
        self.flag = step.flag

    @property
    def queued_as(self) -> Progress:
        return self._step.queued_as

    @property
    def share_done(self) -> float:
        return self._furthest

    @share_done.setter
    def share_done(self, share: float) -> None:
        self._furthest = max(self._furthest, share)
        self._step.report(self._furthest)


def evaluate(
    data: Dataset,
    *,
    folds: int = 5,
    repeats: int | None = None,
    metric: str = "auto",
    class_weight: ClassWeight = "auto",
    seed: int = 0,
    progress: Progress | None = None,
    **settings: Any,
) -> Evaluation:
    """Estimate the score of the whole search by repeated nested cross-validation.

    Each outer fold is scored by a model that was tuned and fitted without it. Copies of a row, groups and
    time order are respected, as in every split.

    Parameters
    ----------
    data : Dataset
        All the rows. No test part is needed.
    folds : int
        The number of outer folds. It is lowered where a class of two has fewer rows than this.
    repeats : int, optional
        How often the rows are dealt anew. By default 3, or 1 past 2,000 rows. A time series is dealt once.
    metric, class_weight, seed
        These are as for `sweep`.
    progress : Progress, optional
        Lets another thread follow or stop the work. Its `peek` gives the outer folds' scores so far.
    **settings
        Keywords of `sweep`, such as `kernel`. With any, the search is that sweep; with none, it is `tune`.

    Returns
    -------
    Evaluation

    Examples
    --------
    >>> import svmdash
    >>> from sklearn.datasets import load_iris
    >>> estimate = svmdash.evaluate(svmdash.load(load_iris(as_frame=True).frame, "target"), repeats=1)
    >>> estimate.baseline < estimate.low < estimate.score < estimate.high
    True
    """
    progress = checked_progress(progress)
    class_weight = model_spec(data, class_weight=class_weight).class_weight
    metric = resolved_metric(data, metric)
    data = replace(data, validation=None)
    folds, repeats = _folds_and_repeats(data, folds, repeats)
    search = partial(sweep, **settings) if settings.keys() - {"cv"} else partial(tune, **settings)

    outer = []
    for repeat in range(repeats):
        parts = data.parts(folds, checked_seed(seed) + repeat)
        outer += [(repeat, parts == part) for part in np.unique(parts)]
    results: list[dict[str, Any]] = []
    progress.peek = lambda: np.array([each["score"] for each in results])
    for number, (repeat, held) in enumerate(outer):
        activity = tr("Tuning without fold {number} of {count}", number=number + 1, count=len(outer))
        step = progress.step(number, len(outer), activity)
        train = data.take(np.flatnonzero(~held))
        test = data.take(np.flatnonzero(held))
        # Stray rows of a class may all fall in the outer fold.
        weights = class_weight
        if isinstance(weights, dict):
            weights = {label: weight for label, weight in weights.items() if label in train.classes.tolist()}
        inner = _UnderOneName(step)
        best = search(train, metric=metric, class_weight=weights, seed=seed + repeat, progress=inner).best
        model = fit(train, progress=inner, **best)
        score, baseline = _scores(model, train, test, data.classes, metric, inner)
        results.append({"repeat": repeat, **best, "score": score, "baseline": baseline})

    choices = pd.DataFrame(results).drop(columns="class_weight").dropna(subset="score")
    if len(choices) < 2:
        raise InputError(tr("Too few folds hold both classes to give a score. Use fewer folds."))
    scores = choices["score"].to_numpy()
    folds = len(outer) // repeats
    low, high = _interval(scores, folds, _independent_rows(data, metric))
    return Evaluation(
        score=float(scores.mean()),
        low=low,
        high=high,
        scores=scores,
        metric=metric,
        baseline=float(choices["baseline"].mean()),
        choices=choices.drop(columns="baseline"),
        folds=folds,
        repeats=repeats,
    )


def _folds_and_repeats(data: Dataset, folds: int, repeats: int | None) -> tuple[int, int]:
    folds = positive_values("folds", [folds], range(2, 101)).item()
    if repeats is None:
        repeats = 3 if len(data) <= _MAX_ROWS_TO_REPEAT else 1
    repeats = positive_values("repeats", [repeats], range(1, 101)).item()
    second_largest = int(np.sort(data.class_sizes)[-2])
    if second_largest < _MIN_CLASS_ROWS:
        raise InputError(
            tr(
                "Nested cross-validation needs two classes with at least {rows} rows each. Add more rows.",
                rows=_MIN_CLASS_ROWS,
            )
        )
    return min(folds, second_largest), 1 if data.split_by == "time" else repeats


def _scores(
    model: Pipeline, train: Dataset, test: Dataset, classes: np.ndarray, metric: str, progress: Progress
) -> tuple[float, float]:
    """Return the model's score and that of guessing. Only accuracy can be scored on a single class."""
    if metric != "accuracy" and len(test.classes) < 2:
        return np.nan, np.nan
    output = model_output(model, test.features, progress)
    if metric == "roc_auc":
        return float(roc_auc_score(test.codes, output.decision_values[:, 1])), 0.5
    code_in_table = pd.Index(classes).get_indexer

    def score(codes: np.ndarray) -> float:
        predicted = code_in_table(train.classes[codes])
        outcomes = outcomes_of(predicted, code_in_table(test.labels), np.ones(len(classes)))
        return float(score_outcomes(metric, outcomes))

    return score(output.codes), score(np.full(len(test), train.class_sizes.argmax()))


def _independent_rows(data: Dataset, metric: str) -> float:
    """Return what the rows are worth. A class of low weight counts for less, and so do dependent rows."""
    weights = np.ones(len(data)) if metric == "accuracy" else 1 / data.class_sizes[data.codes]

    def effective_count(units: np.ndarray) -> float:
        totals = np.bincount(units, weights)
        return float(totals.sum() ** 2 / (totals**2).sum())

    if data.split_by == "time":
        return effective_count(np.arange(len(data))) * data.independence
    if data.groups is None:
        return effective_count(data.units)
    # This is Kish's design effect: a group is one row only as far as its rows share their label.
    shared = max(label_agreement(data.codes, data.groups), 0)
    rows = effective_count(pd.factorize(data.row_hashes)[0])
    return 1 / (shared / effective_count(data.units) + (1 - shared) / rows)


def _interval(scores: np.ndarray, folds: int, rows: float) -> tuple[float, float]:
    """Return Nadeau and Bengio's corrected t interval, which allows for the overlap of the training sets.

    It is widened to Wilson's interval, as folds that all agree do not make a score certain.
    """
    mean = scores.mean()
    variance = scores.var(ddof=1) * (1 / len(scores) + 1 / (folds - 1))
    reach = stats.t.ppf(0.975, len(scores) - 1) * np.sqrt(variance)
    low, high = wilson_interval(mean, rows)
    return float(max(min(mean - reach, low), 0)), float(min(max(mean + reach, high), 1))
