"""A fitted pipeline taken apart, so that many altered rows can be scored quickly."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.compose import ColumnTransformer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.models.calibrated import CalibratedSVM, pair_scores
from svmdash.models.raw_frames import features_of, schema_in
from svmdash.runtime import memory
from svmdash.runtime.pool import CORES, run_all
from svmdash.runtime.progress import Progress
from svmdash.svm.kernels import KERNELS, Kernel
from svmdash.svm.voting import vote_one_vs_one
from svmdash.wording import listed, tr

Item = TypeVar("Item")
Result = TypeVar("Result")

BLOCK_CELLS = 1_000_000
"""No temporary array for one block of rows has more cells than this."""
_WORKER_MEMORY = 5 * 8 * BLOCK_CELLS
_LIBSVM_WORK = 2e6
"""Below this much work LIBSVM's float64 scores are used, and above it the solver's float32 kernels."""


def run_blocks(
    task: Callable[[Item], Result], items: Sequence[Item], progress: Progress, held: int = 0
) -> list[Result]:
    """Run a task on each item, with memory reserved for the workers and for `held` further bytes."""
    done = []

    def run(item: Item) -> Result:
        result = task(item)
        done.append(True)
        progress.report(len(done) / len(items))
        return result

    workers = int(np.clip(memory.allowance() // (2 * _WORKER_MEMORY), 1, CORES))
    with memory.reserved(workers * _WORKER_MEMORY + held, progress):
        return run_all(run, items, progress, workers)


class Scorer:
    """A scorer encodes rows once. Each encoded feature belongs to one of the user's columns."""

    def __init__(self, model: Pipeline) -> None:
        if not isinstance(model, Pipeline) or not hasattr(model[-1], "classes_"):
            raise InputError(tr("This is not a fitted model. Pass the result of svmdash.fit."))
        self._schema = schema_in(model) if hasattr(model, "schema_") else None
        self._encoder, *self._later_steps, last = (step for _, step in model.steps)
        self.calibrated = last if isinstance(last, CalibratedSVM) else None
        self.svm = last.svm_ if isinstance(last, CalibratedSVM) else last
        self.classes: np.ndarray = self.svm.classes_
        self._transformer: ColumnTransformer = (
            self._encoder[0] if isinstance(self._encoder, Pipeline) else self._encoder
        )
        self.columns: list[str] = [name for _, _, names in self._transformer.transformers for name in names]
        self.reads_text = self._transformer.transformers[0][0] == "text"
        self._landmarks = sum(len(getattr(step, "normalization_", ())) for step in self._later_steps)
        self._has_weights = getattr(self.svm, "kernel", "linear") == "linear"
        self.is_linear = self._has_weights and not self._landmarks
        # A large linear model may be stored as an SVC, but its "support vectors" are only its weights.
        self.has_support_vectors = hasattr(self.svm, "support_") and getattr(model, "route_", "") != "linear"

    @cached_property
    def features(self) -> pd.DataFrame:
        """Each encoded feature has a `column`, and a `value` if it stands for a category."""
        found: list[tuple[str, str | None]] = []
        for part, _, names in self._transformer.transformers:
            step = self._transformer.named_transformers_[part][-1]
            if not isinstance(step, OneHotEncoder):
                found += [(name, None) for name in names]
                continue
            for name, values, rare in zip(names, step.categories_, step.infrequent_categories_, strict=True):
                common = values if rare is None else values[~pd.Index(values).isin(rare)]
                found += [(name, tr("(blank)") if pd.isna(value) else value) for value in common]
                if rare is not None:
                    found.append((name, tr("(rare values)")))
        return pd.DataFrame(found, columns=["column", "value"], dtype=object)

    @cached_property
    def owners(self) -> np.ndarray:
        """For each encoded feature, this is the position of its column in `columns`."""
        return pd.Index(self.columns).get_indexer(pd.Index(self.features["column"]))

    @property
    def text_counter(self) -> Any:
        return self._transformer.named_transformers_["text"][-1]

    def read(self, rows: Any) -> pd.DataFrame:
        """Return a user's rows as features, read as the training table was."""
        if isinstance(rows, pd.Series):
            rows = rows.to_frame().T.infer_objects()
        if not isinstance(rows, Dataset | pd.DataFrame) or not len(rows):
            raise InputError(tr("There are no rows to explain. Pass a DataFrame with at least one row."))
        if isinstance(rows, Dataset):
            return rows.features
        return rows if self._schema is None else features_of(self._schema, rows)

    def encode(self, rows: pd.DataFrame) -> Any:
        missing = [name for name in self.columns if name not in rows]
        if missing:
            raise InputError(
                tr("The rows lack these columns, which the model reads: {names}.", names=listed(missing))
            )
        try:
            return self._encoder.transform(rows)
        except (TypeError, ValueError) as error:
            raise InputError(
                tr(
                    "The model cannot take these rows ({reason}). Read them as its own table was read.",
                    reason=str(error).partition("\n")[0],
                )
            ) from error

    def points(self, encoded: Any) -> Any:
        """Return encoded rows as the SVM itself receives them."""
        for step in self._later_steps:
            encoded = step.transform(encoded)
        return encoded

    @cached_property
    def support_vectors(self) -> Any:
        if callable(self.svm.kernel):
            # For a kernel given as a function, scikit-learn keeps the points only under this name.
            return self.svm._BaseLibSVM__Xfit[self.svm.support_]
        return self.svm.support_vectors_

    @cached_property
    def work(self) -> float:
        """Scoring one row takes about this many multiplications."""
        width = len(self.owners)
        if self.has_support_vectors and not self.reads_text:
            width = self.svm.shape_fit_[1]  # A scaling may give each feature twice.
        count = len(self.classes)
        compared = self._landmarks if self._has_weights else len(self.svm.support_)
        return compared * (width + self._landmarks + count + 30) + 30 * (width + count**2)

    @cached_property
    def block_rows(self) -> int:
        compared = self.svm.shape_fit_[0] if self.has_support_vectors else self._landmarks
        widest = max(compared, len(self.owners), len(self.classes) ** 2, 250)
        return max(1, BLOCK_CELLS // widest)

    def blocks(self, count: int) -> list[slice]:
        return [slice(start, start + self.block_rows) for start in range(0, count, self.block_rows)]

    def pairs(self, encoded: Any) -> np.ndarray:
        """Return what `pair_scores` does, for at most `block_rows` encoded rows."""
        points = self.points(encoded)
        is_small = points.shape[0] * len(getattr(self.svm, "support_", ())) * points.shape[1] < _LIBSVM_WORK
        if is_small or sparse.issparse(points):
            return pair_scores(self.svm, points)
        count = len(self.classes)
        first, last = np.triu_indices(count, 1)
        if self._has_weights:
            scores = points @ self._linear_weights
        else:
            similarities = self.kernel_values(points)
            ends = np.cumsum(self.svm.n_support_)
            members = [slice(end - size, end) for end, size in zip(ends, self.svm.n_support_, strict=True)]
            sums = np.stack([similarities[:, rows] @ self.svm.dual_coef_[:, rows].T for rows in members], 1)
            scores = sums[:, first, last - 1] + sums[:, last, first]
        pairs = np.zeros((len(points), count, count))
        pairs[:, first, last] = (scores + self.svm.intercept_) * (-1 if count == 2 else 1)
        return pairs - pairs.transpose(0, 2, 1)

    @cached_property
    def _linear_weights(self) -> np.ndarray:
        return self.svm.coef_.T  # SVC works this out afresh each time that it is read.

    def kernel_values(self, points: Any) -> np.ndarray:
        """Return the kernel between each point and each support vector."""
        if sparse.issparse(points):
            return sparse_products(points, self.support_vectors)
        kernel, value = self._kernel
        return kernel.matrix(np.ascontiguousarray(points, float), self.support_vectors, value)

    @cached_property
    def _kernel(self) -> tuple[Kernel, float]:
        """Find the kernel, and the value on its axis, from which the SVM's options were made."""
        given = self.svm.kernel
        function = getattr(given, "func", given)
        for kernel in KERNELS.values():
            option = kernel.svc_options(1)["kernel"]
            if getattr(option, "func", option) == function and not kernel.reads_text:
                if not kernel.has_sigma:
                    return kernel, self.svm.degree
                return kernel, kernel.sigma(given.keywords["gamma"] if callable(given) else self.svm.gamma)
        raise InputError(tr("This is not a fitted model. Pass the result of svmdash.fit."))


def sparse_products(rows: Any, others: Any) -> np.ndarray:
    """Return rows @ others.T for hashed counts, whose billion columns are too many to transpose."""
    columns, used = pd.factorize(np.concatenate([rows.indices, others.indices]))
    narrow = [
        sparse.csr_matrix((matrix.data, indices, matrix.indptr), shape=(matrix.shape[0], len(used) + 1))
        for matrix, indices in zip((rows, others), np.split(columns, [len(rows.indices)]), strict=True)
    ]
    return (narrow[0] @ narrow[1].T).toarray()


def winners(pairs: np.ndarray) -> np.ndarray:
    """Return the class that each row's pair scores vote for."""
    count = pairs.shape[1]
    first, last = np.triu_indices(count, 1)
    return vote_one_vs_one(pairs[:, 1, 0] if count == 2 else pairs[:, first, last], count)[0]
