"""Many fits on one set of rows, prepared once. Nothing is held out unless a row's count is zero."""

from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.runtime.progress import Watch
from svmdash.svm.voting import Votes, vote
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.spec import Recipe


class Refits:
    def __init__(self, data: Dataset, recipe: Recipe, most_rows: int) -> None:
        sample = stratified_sample(data, most_rows)
        self.rows = sample[np.argsort(data.codes[sample], kind="stable")]
        """Positions in `data`, sorted by class."""
        self.data, self.recipe = data.take(self.rows), recipe
        self.stands_for = data.class_sizes / self.data.class_sizes
        self.starts, self.weights = recipe.problem(data.classes, self.data.codes, self.stands_for)

    def gram(self, value: Any) -> np.ndarray:
        points = self.recipe.encode_all(self.data, value)
        return self.recipe.kernel.gram(points, points, value)

    def fit(self, gram: np.ndarray, Cs: np.ndarray, watch: Watch, counts: np.ndarray | float = 1.0) -> Votes:
        """Along ascending `Cs`, with each row counted `counts` times."""
        return vote(gram, len(self.rows), self.starts, self.weights * counts, Cs, False, watch.flag)
