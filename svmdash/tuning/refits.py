"""Many fits on one set of rows, prepared once. Nothing is held out unless a row's count is zero."""

from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.runtime.progress import Progress
from svmdash.svm.voting import OneVsOneFits, fit_one_vs_one
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.spec import ModelSpec


class Refits:
    def __init__(self, data: Dataset, spec: ModelSpec, most_rows: int) -> None:
        sample = stratified_sample(data, most_rows)
        self.rows = sample[np.argsort(data.codes[sample], kind="stable")]
        """Positions in `data`, sorted by class."""
        self.data, self.spec = data.take(self.rows), spec
        self.sample_weight = data.class_sizes / self.data.class_sizes
        self.starts, self.weights = spec.problem(data.classes, self.data.codes, self.sample_weight)

    def gram(self, value: Any) -> np.ndarray:
        points = self.spec.encode_all(self.data, value)
        return self.spec.kernel.gram(points, points, value)

    def fit(
        self, gram: np.ndarray, Cs: np.ndarray, progress: Progress, counts: np.ndarray | float = 1.0
    ) -> OneVsOneFits:
        """Along ascending `Cs`, with each row counted `counts` times."""
        return fit_one_vs_one(
            gram, len(self.rows), self.starts, self.weights * counts, Cs, False, progress.flag
        )
