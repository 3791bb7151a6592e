"""This module makes many fits on one set of rows. Nothing is held out unless a row's count is zero."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.runtime.pool import run_in_turns
from svmdash.runtime.progress import Progress
from svmdash.svm.voting import OneVsOne, OneVsOneFits, fit_one_vs_one
from svmdash.tuning.folds import Sample, stratified_sample
from svmdash.tuning.spec import ModelSpec


class Refits:
    """This holds a sample of at most `most_rows` rows, prepared once for many fits."""

    def __init__(self, data: Dataset, spec: ModelSpec, most_rows: int) -> None:
        rows = stratified_sample(data, most_rows)
        sample = Sample.of(data, rows[np.argsort(data.codes[rows], kind="stable")])
        self.rows = sample.rows
        """These positions in `data` are sorted by class."""
        self.data = sample.data
        self.spec = spec
        self.starts, self.weights = spec.problem(data.classes, self.data.codes, sample.weights)

    def gram(self, value: Any) -> np.ndarray:
        points = self.spec.encode_all(self.data, value)
        return self.spec.kernel.gram(points, points, value)

    def fit(
        self, gram: np.ndarray, Cs: np.ndarray, progress: Progress, counts: np.ndarray | float = 1.0
    ) -> OneVsOneFits:
        """Fit along ascending `Cs`, with each row counted `counts` times."""
        return fit_one_vs_one(
            gram, len(self.rows), self.starts, self.weights * counts, Cs, False, progress.flag
        )

    def predictions(
        self, gram: np.ndarray, Cs: np.ndarray, counts: np.ndarray, progress: Progress
    ) -> tuple[np.ndarray, np.ndarray]:
        """Fit once for each line of `counts`.

        Return the predicted classes as [C, line, row], and for each C whether every fit finished.
        """
        winners = np.empty((len(Cs), *counts.shape), np.uint8)
        finished = np.empty((len(Cs), len(counts)), bool)
        spare: list[OneVsOne] = []

        def fit(line: int) -> Iterator[None]:
            try:
                fitter = spare.pop()
            except IndexError:
                fitter = OneVsOne(np.diff(self.starts), len(Cs))
            weights = self.weights * counts[line]
            fits = yield from fitter.turns(
                [gram], len(self.rows), self.starts, weights, Cs, False, progress.flag
            )
            winners[:, line] = fits.winners
            finished[:, line] = fits.finished
            spare.append(fitter)
            progress.report(line / len(counts))

        run_in_turns([fit(line) for line in range(len(counts))], progress)
        return winners, np.asarray(finished.all(axis=1))
