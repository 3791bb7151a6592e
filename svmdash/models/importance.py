"""Permutation importance: the score that is lost when one of the user's columns is shuffled."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.data.splits import checked_seed
from svmdash.errors import InputError
from svmdash.models.calibrated import class_scores
from svmdash.models.scorer import Scorer, run_blocks, winners
from svmdash.runtime.progress import Progress, checked_progress
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.metrics import default_metric
from svmdash.wording import comma_separated, listed, quoted, tr

_WORK = 2e10
"""Rows and shuffles are chosen to need about this many multiplications."""
_MIN_ROWS = 100
_MAX_ROWS = 3000
_MAX_CELLS = 2_000_000
_MIN_SHUFFLES = 2
_MAX_SHUFFLES = 10


@dataclass(frozen=True, eq=False)
class ColumnImportance:
    table: pd.DataFrame
    """Each column has its `importance`, the ends `low` and `high` of a 95% interval, and `margin`."""
    metric: str
    score: float
    """This is the score with no column shuffled."""
    rows: int
    is_sampled: bool
    shuffles: int


def importance(
    model: Pipeline, data: Dataset, *, metric: str = "auto", seed: int = 0, progress: Progress | None = None
) -> pd.DataFrame:
    """Measure how much a model relies on each column.

    Parameters
    ----------
    model : Pipeline
        A model from `fit`.
    data : Dataset
        Rows that the model was not fitted on, such as the test part.
    metric : {"auto", "roc_auc", "accuracy", "balanced_accuracy"}
        The score. The default for two classes is ROC AUC, which does not depend on a threshold.
    seed : int
        The seed of the shuffles.
    progress : Progress, optional
        A handle to follow or stop the work.

    Returns
    -------
    DataFrame
        A row for each column, the most important first. `importance` is the score lost when the column is
        shuffled, and `low` and `high` bound its 95% interval. `margin` is the mean fall in the SVM's score
        for the true class, which breaks ties. `attrs` has `metric`, `rows` and `is_sampled`.

    Examples
    --------
    >>> import svmdash
    >>> from sklearn.datasets import load_iris
    >>> train, test = svmdash.load(load_iris(as_frame=True).frame).split()
    >>> importance(svmdash.fit(train), test).index[0].startswith("petal")
    True
    """
    found = column_importance(model, data, metric=metric, seed=seed, progress=progress)
    found.table.attrs = {"metric": found.metric, "rows": found.rows, "is_sampled": found.is_sampled}
    return found.table


def column_importance(
    model: Pipeline, data: Dataset, *, metric: str = "auto", seed: int = 0, progress: Progress | None = None
) -> ColumnImportance:
    """Return what `importance` does, with how it was obtained."""
    scorer = Scorer(model)
    job = checked_progress(progress)
    metric = _checked_metric(scorer, data, metric)
    affordable = _WORK / (scorer.work * len(scorer.columns))
    most = min(affordable / _MIN_SHUFFLES, _MAX_ROWS, _MAX_CELLS / len(scorer.owners))
    sample = data.take(stratified_sample(data, int(max(most, _MIN_ROWS)), checked_seed(seed)))
    shuffles = int(np.clip(affordable / len(sample), _MIN_SHUFFLES, _MAX_SHUFFLES))
    if scorer.reads_text:
        shuffles = _MIN_SHUFFLES  # `work` does not count the words of a text.
    encoded = scorer.encode(sample.features)
    actual = pd.Index(scorer.classes).get_indexer(pd.Index(sample.labels))
    # The sample has extra rows of rare classes, which must not be handed out more often than in the table.
    weights = (data.class_sizes / sample.class_sizes)[sample.codes]
    rng = np.random.default_rng(seed)
    donors = [_donors(weights, rng) for _ in range(shuffles)]

    def measure(column: int | None, order: np.ndarray) -> np.ndarray:
        """Return each row's part in the score, and its margin."""
        answers = []
        margins = []
        for block in scorer.blocks(len(sample)):
            job.check()
            rows = encoded[block]
            if column is not None:
                donated = encoded[order[block]]
                rows = donated if scorer.reads_text else np.where(scorer.owners == column, donated, rows)
            pairs = scorer.pairs(rows)
            answers.append(pairs[:, 1, 0] if metric == "roc_auc" else winners(pairs))
            margins.append(class_scores(pairs)[np.arange(len(pairs)), actual[block], 0])
        return np.array([_credit(metric, np.concatenate(answers), actual), np.concatenate(margins)])

    def shuffled(column: int) -> np.ndarray:
        return np.mean([measure(column, order) for order in donors], axis=0)

    before = run_blocks(partial(measure, None), donors[:1], job.step(0, len(scorer.columns) + 1))[0]
    held = 8 * len(sample) * (len(scorer.owners) + 6 * len(scorer.columns))
    losses = before - np.array(run_blocks(shuffled, range(len(scorer.columns)), job, held))
    shares = data.class_sizes / len(data)
    if metric != "accuracy":
        shares = np.full(len(shares), 1 / len(shares))
    table = _summary(losses[:, 0], sample, shares, metric).set_axis(scorer.columns)
    # A good model can lose no score to any one column, and then the margins tell the columns apart.
    table["margin"] = np.average(losses[:, 1], axis=1, weights=weights)
    table = table.reindex(data.features.columns, fill_value=0.0).rename_axis("column")
    return ColumnImportance(
        table=table.sort_values(["importance", "margin"], ascending=False),
        metric=metric,
        score=float(np.bincount(sample.codes, before[0]) / sample.class_sizes @ shares),
        rows=len(sample),
        is_sampled=len(sample) < len(data),
        shuffles=shuffles,
    )


def _checked_metric(scorer: Scorer, data: Dataset, metric: str) -> str:
    if not isinstance(data, Dataset) or len(data.classes) < 2:
        raise InputError(tr("Importance needs labelled rows of two or more classes, such as the test part."))
    unknown = [label for label in data.classes.tolist() if label not in scorer.classes.tolist()]
    if unknown:
        raise InputError(tr("The model does not know these classes: {classes}.", classes=listed(unknown)))
    allowed = ["accuracy", "balanced_accuracy"]
    if len(scorer.classes) == 2:
        allowed.append("roc_auc")
    if str(metric) == "auto":
        return "roc_auc" if "roc_auc" in allowed else default_metric(data)
    if str(metric) not in allowed:
        raise InputError(
            tr(
                "Importance cannot use the metric {metric} here. Choose one of: {choices}.",
                metric=quoted(metric),
                choices=comma_separated(allowed),
            )
        )
    return metric


def _donors(weights: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return, for each row, the row whose value it gets. With equal weights this is a permutation."""
    steps = (np.arange(len(weights)) + 0.5) * weights.mean()
    return rng.permutation(np.searchsorted(np.cumsum(weights), steps))


def _credit(metric: str, answers: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """Return each row's part in the score. For ROC AUC that is its placement value (DeLong et al., 1988)."""
    if metric != "roc_auc":
        return (answers == actual).astype(float)
    credit = stats.rankdata(answers)
    for code in (0, 1):
        is_member = actual == code
        others_below = (credit[is_member] - stats.rankdata(answers[is_member])) / np.sum(~is_member)
        credit[is_member] = others_below if code else 1 - others_below
    return credit


def _summary(losses: np.ndarray, sample: Dataset, shares: np.ndarray, metric: str) -> pd.DataFrame:
    """Average [column, row] losses. The interval allows for the choice of rows as well as of shuffles."""
    by_class = pd.DataFrame(losses.T).groupby(sample.codes)
    mean = shares @ by_class.mean().to_numpy()
    variances = by_class.var().fillna(0).to_numpy() / sample.class_sizes[:, None]
    # Either class's placement values average to the whole AUC, so their variances add in full.
    variance = variances.sum(axis=0) if metric == "roc_auc" else shares**2 @ variances
    reach = 1.96 * np.sqrt(variance / sample.independence)
    return pd.DataFrame({"importance": mean, "low": mean - reach, "high": mean + reach})
