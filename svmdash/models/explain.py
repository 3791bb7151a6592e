"""Shapley values: one row's score, divided among the user's columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import comb
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.io.parse.names import unique_names
from svmdash.models.calibrated import pair_scores
from svmdash.models.scorer import Scorer, run_blocks, winners
from svmdash.runtime.progress import Progress, checked_progress
from svmdash.wording import tr

_WORK = 2e9
"""One row is explained with about this many multiplications."""
_MAX_EXACT_COLUMNS = 10
_MIN_BACKGROUND_ROWS = 8


@dataclass(frozen=True, eq=False)
class Explanation:
    """Each row's `base` and `contributions` add up to its score for one class against another."""

    contributions: pd.DataFrame
    base: pd.Series
    """This is the mean of that score over the background rows."""
    for_class: np.ndarray
    against_class: np.ndarray
    is_exact: bool
    """This is false when the Shapley values were estimated from random orders of the columns."""
    background_rows: int


def explain(
    model: Pipeline, rows: Dataset | pd.DataFrame, *, progress: Progress | None = None
) -> pd.DataFrame:
    """Divide each row's score among its columns, by Shapley values.

    Parameters
    ----------
    model : Pipeline
        A model from `fit`.
    rows : DataFrame or Dataset
        The rows to explain, such as `test.features.head()`.
    progress : Progress, optional
        A handle to follow or stop the work.

    Returns
    -------
    DataFrame
        A column for each feature, then "base", the mean score of typical training rows. With two classes,
        each row adds up to `model.decision_function(rows)`. With more, it adds up to the score of the class
        that the SVM chooses against its nearest rival. `attrs["is_exact"]` is false for estimates.

    Examples
    --------
    >>> import svmdash
    >>> from sklearn.datasets import load_iris
    >>> data = svmdash.load(load_iris(as_frame=True).frame)
    >>> explain(svmdash.fit(data), data.features.head(2)).shape
    (2, 5)
    """
    found = shapley_values(model, rows, progress=progress)
    table = found.contributions.copy()
    table[unique_names([*table.columns, "base"])[-1]] = found.base.to_numpy()
    table.attrs = {"is_exact": found.is_exact}
    return table


def shapley_values(
    model: Pipeline,
    rows: Dataset | pd.DataFrame,
    *,
    background: pd.DataFrame | None = None,
    progress: Progress | None = None,
) -> Explanation:
    """Return what `explain` does, with how it was obtained. The background is by default the model's own."""
    scorer = Scorer(model)
    job = checked_progress(progress)
    features = scorer.read(rows)
    background = getattr(model, "background_", None) if background is None else background
    if background is None:
        raise InputError(tr("This model has no typical rows to compare with. Fit it again."))
    count = len(scorer.columns)
    is_additive = count == 1 or scorer.is_linear
    is_exact = count <= _MAX_EXACT_COLUMNS and 2**count * len(background) * scorer.work <= 2 * _WORK
    if not is_exact and not is_additive:
        background = background.head(max(_MIN_BACKGROUND_ROWS, int(_WORK / (2 * count * scorer.work))))
    typical = scorer.encode(background)
    bases = np.zeros((len(scorer.classes),) * 2)
    for block in scorer.blocks(len(background)):
        bases += pair_scores(scorer.svm, scorer.points(typical[block])).sum(axis=0) / len(background)

    def explain_row(position: int) -> tuple[np.ndarray, int, int]:
        row = scorer.encode(features.iloc[[position]])
        first, second, score = contest(scorer, row)
        game = _Game(scorer, row, first, second, job)
        if count == 1:
            values = np.zeros(1)
        elif scorer.is_linear:
            values = game.along_orders(typical.mean(axis=0, keepdims=True))
        else:
            values = game.exactly(typical) if is_exact else game.along_orders(typical)
        # The quick kernels are float32. Their rounding is shared out, so that the sum is the model's score.
        shares = np.abs(values) + 1e-300
        values += (score - bases[first, second] - values.sum()) * (shares / shares.sum())
        return values, first, second

    found = run_blocks(explain_row, range(len(features)), job, held=16 * len(features) * count)
    values, firsts, seconds = (np.array(each) for each in zip(*found, strict=True))
    table = pd.DataFrame(values, index=features.index, columns=scorer.columns)
    return Explanation(
        contributions=table.reindex(columns=background.columns, fill_value=0.0),
        base=pd.Series(bases[firsts, seconds], index=features.index),
        for_class=scorer.classes[firsts],
        against_class=scorer.classes[seconds],
        is_exact=bool(is_exact or is_additive),
        background_rows=len(background),
    )


def contest(scorer: Scorer, row: Any) -> tuple[int, int, float]:
    """Return the two classes whose score explains an encoded row, and that score."""
    pairs = pair_scores(scorer.svm, scorer.points(row))
    first = 1 if len(scorer.classes) == 2 else int(winners(pairs)[0])
    against = np.where(np.arange(len(scorer.classes)) == first, np.inf, pairs[0, first])
    return first, int(against.argmin()), float(against.min())


@dataclass(frozen=True, eq=False)
class _Game:
    """A set of columns is worth the score of a background row that takes those columns from `row`."""

    scorer: Scorer
    row: np.ndarray
    first: int
    second: int
    progress: Progress

    def _score(self, is_taken: np.ndarray, background: np.ndarray) -> np.ndarray:
        self.progress.check()
        mixed = np.where(is_taken[:, self.scorer.owners], self.row, background)
        return self.scorer.pairs(mixed)[:, self.first, self.second]

    def exactly(self, background: np.ndarray) -> np.ndarray:
        """Try every set of columns on every background row."""
        count = len(self.scorer.columns)
        sets = np.arange(2**count)
        has = (sets[:, None] >> np.arange(count)) % 2 == 1
        which, rows = np.divmod(np.arange(len(sets) * len(background)), len(background))
        scores = [
            self._score(has[which[block]], background[rows[block]]) for block in self.scorer.blocks(len(rows))
        ]
        worth = np.concatenate(scores).reshape(len(sets), -1).mean(axis=1)
        values = np.empty(count)
        for column in range(count):
            without = sets[~has[:, column]]
            weights = 1 / (count * comb(count - 1, has[without].sum(axis=1)))
            values[column] = weights @ (worth[without + 2**column] - worth[without])
        return values

    def along_orders(self, background: np.ndarray) -> np.ndarray:
        """Take the columns one by one in a random order and in its reverse, for each background row."""
        count = len(self.scorer.columns)
        turns = np.random.default_rng(0).random((len(background), count)).argsort(axis=1)
        turns = np.concatenate([turns, count - 1 - turns])
        walks, steps = np.divmod(np.arange(len(turns) * (count + 1)), count + 1)
        scores = [
            self._score(turns[walks[block]] < steps[block, None], background[walks[block] % len(background)])
            for block in self.scorer.blocks(len(walks))
        ]
        gains = np.diff(np.concatenate(scores).reshape(len(turns), -1), axis=1)
        return np.take_along_axis(gains, turns, axis=1).mean(axis=0)
