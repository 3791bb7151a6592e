"""What the real model says about training rows when it is fitted without them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.models.answers import answer_rows
from svmdash.models.calibrated import probabilities_of
from svmdash.models.scorer import Scorer
from svmdash.models.wilson import wilson_interval
from svmdash.runtime.progress import Progress
from svmdash.wording import listed, quoted, tr

FOLDS = 5
_MAX_ROWS_FOR_ALL_FOLDS = 6000
_ENOUGH_ROWS = 3000
_MAX_ROWS = 20_000
_MAX_SCORES = 500_000
_SMALLEST_SLOPE = 1e-6
"""A slope above zero keeps the rows in the order of their scores."""
_RIDGE = 0.01


@dataclass(frozen=True, eq=False)
class OutOfFold:
    """Each of these rows was scored by a model that was fitted without it."""

    classes: np.ndarray
    class_sizes: np.ndarray
    """These count all the rows of the table, scored or not."""
    rows: np.ndarray
    """These are positions in the table."""
    actual: np.ndarray
    """This and `predicted` are positions in `classes`."""
    predicted: np.ndarray
    scores: np.ndarray
    """These are as `class_scores` gives them."""

    @property
    def is_sampled(self) -> bool:
        return len(self.rows) < self.class_sizes.sum()

    @property
    def decision_values(self) -> np.ndarray:
        """Each class has its worst score against another, by row. With two classes, column 1 is z."""
        return self.scores[:, :, 0]

    @cached_property
    def calibration(self) -> tuple[np.ndarray, np.ndarray]:
        """These are the slopes and intercepts of a `CalibratedSVM`."""
        return _fit_calibration(self.scores, self.actual)

    @cached_property
    def probabilities(self) -> np.ndarray:
        return probabilities_of(self.scores, *self.calibration)

    def positive_code(self, positive: Any = None) -> int:
        return positive_code(self.classes, self.class_sizes, positive)

    def reliability(self, positive: Any = None, bins: int = 10) -> pd.DataFrame:
        """Return, for each bin of probability, its `rows`, their mean `probability` and the `observed` share.

        `low` and `high` are Wilson's 95% interval for that share. With more than two classes and no
        `positive`, the probability is that of each row's likeliest class.
        """
        if len(self.classes) > 2 and positive is None:
            asked = self.probabilities.argmax(axis=1)
        else:
            asked = np.full(len(self.rows), self.positive_code(positive))
        said = self.probabilities[np.arange(len(asked)), asked]
        outcomes = pd.DataFrame({"probability": said, "observed": self.actual == asked})
        by_bin = outcomes.groupby(np.minimum((said * bins).astype(int), bins - 1))
        table = by_bin.mean().assign(rows=by_bin.size()).reset_index(drop=True)
        low, high = wilson_interval(table["observed"], table["rows"])
        return table.assign(low=low, high=high)


def class_code(classes: np.ndarray, label: Any) -> int:
    """Return the position of a class, which may be named by its label or by that label as text."""
    for code, known in enumerate(classes.tolist()):
        if label == known or str(label) == str(known):
            return code
    raise InputError(
        tr(
            "There is no class {label}. Choose one of {classes}.",
            label=quoted(label),
            classes=listed(classes.tolist()),
        )
    )


def positive_code(classes: np.ndarray, sizes: np.ndarray, positive: Any = None) -> int:
    """Return the position of the positive class. By default it is the rarest, or the last of those."""
    if positive is not None:
        return class_code(classes, positive)
    return len(sizes) - 1 - int(np.argmin(sizes[::-1]))


def out_of_fold(
    data: Dataset, refit: Callable[..., Pipeline], *, seed: int = 0, progress: Progress | None = None
) -> OutOfFold:
    """Score rows with `refit(other_rows, progress=...)`, which is usually `partial(fit, **settings)`.

    A large table needs only some of the folds, as a few thousand rows are enough to calibrate on.
    """
    progress = progress or Progress()
    parts = data.parts(FOLDS, seed)
    usable = [part for part in np.unique(parts) if len(np.unique(data.codes[parts != part])) > 1]
    if not usable:
        raise InputError(tr("There are too few rows of the smaller classes to make folds. Add more rows."))
    if len(data) > _MAX_ROWS_FOR_ALL_FOLDS:
        usable = usable[: int(np.ceil(_ENOUGH_ROWS * FOLDS / len(data)))]
    most = min(_MAX_ROWS, _MAX_SCORES // len(data.classes))
    found = []
    # The fits run one after another, as each reserves its own memory.
    for number, part in enumerate(usable):
        step = progress.step(number, len(usable))
        model = refit(data.take(np.flatnonzero(parts != part)), progress=step.step(0, 2))
        held = np.sort(np.random.default_rng(seed).permutation(np.flatnonzero(parts == part))[:most])
        found.append((held, *_score(Scorer(model), data.take(held).features, data.classes, step.step(1, 2))))
    rows, predicted, scores = (np.concatenate(each) for each in zip(*found, strict=True))
    order = np.argsort(rows)
    return OutOfFold(
        classes=data.classes,
        class_sizes=data.class_sizes,
        rows=rows[order],
        actual=data.codes[rows[order]],
        predicted=predicted[order],
        scores=scores[order],
    )


def _score(
    scorer: Scorer, features: pd.DataFrame, classes: np.ndarray, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    known = pd.Index(classes).get_indexer(pd.Index(scorer.classes))
    answers = answer_rows(scorer, features, progress)
    # A class that this fold never saw scores as badly as the worst of those that it did.
    scores = np.repeat(answers.scores.min(axis=1, keepdims=True), len(classes), axis=1)
    scores[:, known] = answers.scores
    return known[answers.predicted], scores


def _fit_calibration(scores: np.ndarray, actual: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Maximise the likelihood, with no class weights and with Platt's (1999) softened targets."""
    count = scores.shape[1]
    doubt = 1 / (np.bincount(actual)[actual] + 2)
    is_actual = actual[:, None] == np.arange(count)
    targets = np.where(is_actual, 1 - doubt[:, None], doubt[:, None] / (count - 1))
    # With a small C the scores differ only in their later digits, so they are standardised.
    centre = scores.mean(axis=0)
    spread = np.maximum((scores - centre).std(axis=(0, 1)), 1e-12)
    standard = (scores - centre) / spread

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(standard @ point[:2] + point[2:], axis=1)
        excess = np.exp(logs) - targets
        slope = np.concatenate([np.tensordot(excess, standard), excess.sum(axis=0)])
        return _RIDGE * point @ point / 2 - np.sum(targets * logs), slope + _RIDGE * point

    bounds = [(_SMALLEST_SLOPE, None)] * 2 + [(None, None)] * count
    best = minimize(objective, np.full(2 + count, 0.5), jac=True, method="L-BFGS-B", bounds=bounds).x
    slopes = best[:2] / spread
    return slopes, best[2:] - centre @ slopes
