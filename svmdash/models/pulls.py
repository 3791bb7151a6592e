"""The support vectors that pull hardest on a row. A score is the sum of α y k(x, x′) over them, plus b."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.pipeline import Pipeline
from sklearn.utils.class_weight import compute_sample_weight

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.models.calibrated import pair_scores
from svmdash.models.explain import contest
from svmdash.models.scorer import BLOCK_CELLS, Scorer, run_blocks, sparse_products
from svmdash.runtime.progress import Progress
from svmdash.wording import tr

_SAMPLED_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class Pulls:
    table: pd.DataFrame
    """Each training row has its `class`, its `alpha`, its `similarity` and its `pull`, the hardest first."""
    for_class: Any
    """A positive pull is towards this class, and a negative one towards `against_class`."""
    against_class: Any
    score: float
    is_approximate: bool
    """A large linear model keeps no α. Its pulls are those of sampled rows in the margin, with α = C."""


def strongest_pulls(
    model: Pipeline, train: Dataset, row: pd.DataFrame, count: int = 10, *, progress: Progress | None = None
) -> Pulls:
    """Return the rows of `train`, on which the model was fitted, that add most to one row's score."""
    scorer = Scorer(model)
    progress = progress or Progress()
    encoded = scorer.encode(scorer.read(row).head(1))
    first, second, score = contest(scorer, encoded)
    point = scorer.points(encoded)
    is_exact = scorer.has_support_vectors
    if is_exact:
        table = _of_support_vectors(scorer, point, first, second)
    else:
        table = _of_rows_in_the_margin(scorer, train, point, (first, second), progress)
    table["pull"] = np.where(table["code"] == first, 1, -1) * table["alpha"] * table["similarity"]
    table = table.loc[table["pull"].abs().nlargest(count).index]
    positions = table.index.to_numpy()
    if is_exact:
        positions = _training_rows(scorer, train, positions, table["code"].to_numpy(), progress)
    table.insert(0, "class", scorer.classes[table.pop("code")])
    return Pulls(
        table=table.set_axis(train.labels.index[positions]),
        for_class=scorer.classes[first],
        against_class=scorer.classes[second],
        score=score,
        is_approximate=not is_exact,
    )


def _of_support_vectors(scorer: Scorer, point: Any, first: int, second: int) -> pd.DataFrame:
    svm = scorer.svm
    codes = np.repeat(np.arange(len(scorer.classes)), svm.n_support_)
    dual = svm.dual_coef_.toarray() if sparse.issparse(svm.dual_coef_) else svm.dual_coef_
    # A support vector has a coefficient for each other class, in order.
    rivals = np.where(codes == first, second, first)
    alpha = np.abs(dual[rivals - (rivals > codes), np.arange(len(codes))])
    table = pd.DataFrame({"code": codes, "alpha": alpha, "similarity": scorer.kernel_values(point)[0]})
    return table[np.isin(codes, [first, second]) & (alpha > 0)]


def _of_rows_in_the_margin(
    scorer: Scorer, train: Dataset, point: Any, pair: tuple[int, int], progress: Progress
) -> pd.DataFrame:
    rows = np.random.default_rng(0).permutation(np.flatnonzero(np.isin(train.codes, pair)))[:_SAMPLED_ROWS]

    def measure(block: slice) -> np.ndarray:
        points = scorer.points(scorer.encode(train.features.iloc[rows[block]]))
        products = sparse_products(points, point) if sparse.issparse(points) else points @ point.T
        return np.column_stack([pair_scores(scorer.svm, points)[:, pair[0], pair[1]], products])

    scores, similarity = np.concatenate(run_blocks(measure, scorer.blocks(len(rows)), progress)).T
    codes = train.codes[rows]
    alpha = scorer.svm.C * compute_sample_weight(scorer.svm.class_weight, train.labels)[rows]
    table = pd.DataFrame({"code": codes, "alpha": alpha, "similarity": similarity}, index=rows)
    return table[np.where(codes == pair[0], scores, -scores) < 1]


def _training_rows(
    scorer: Scorer, train: Dataset, vectors: np.ndarray, codes: np.ndarray, progress: Progress
) -> np.ndarray:
    """Find these support vectors in the table. Their own numbers do not hold where copies were merged."""

    def fingerprints(block: slice) -> np.ndarray:
        return _fingerprints(scorer.points(scorer.encode(train.features.iloc[block])))

    step = max(scorer.block_rows, min(20_000, BLOCK_CELLS // len(scorer.owners)))
    blocks = [slice(start, start + step) for start in range(0, len(train), step)]
    known = np.concatenate(run_blocks(fingerprints, blocks, progress))
    found = []
    for wanted, code in zip(_fingerprints(scorer.support_vectors[vectors]), codes, strict=True):
        distances = np.where(train.codes == code, np.abs(known - wanted), np.inf)
        if distances.min() > 1e-6 * (1 + abs(wanted)):
            raise InputError(tr("The model was not fitted on these rows. Pass its training part."))
        found.append(distances.argmin())
        known[found[-1]] = np.inf  # Each copy of a row is named only once.
    return np.array(found, dtype=int)


def _fingerprints(points: Any) -> np.ndarray:
    """Return a number for each point, which is the same only for equal points."""
    if sparse.issparse(points):
        mixed = (points.data * np.sin(points.indices + 1.0), points.indices, points.indptr)
        return sparse.csr_array(mixed, shape=points.shape).sum(axis=1)
    return points @ np.sin(np.arange(points.shape[1]) ** 2 + 1.0)
