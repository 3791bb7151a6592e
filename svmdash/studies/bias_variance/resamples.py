"""This module measures bias and variance by refitting on resamples."""

from dataclasses import dataclass, replace
from math import comb

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.shapes import SHAPES
from svmdash.runtime import memory
from svmdash.runtime.pool import CORES, run_all
from svmdash.runtime.progress import Progress
from svmdash.studies.bias_variance.boundaries import Canvas
from svmdash.studies.plane.mesh import thinned
from svmdash.svm.kernels import GAUSSIAN
from svmdash.tuning.grid import Grid
from svmdash.tuning.refits import Refits

RESAMPLES = 50
MAX_ROWS = 2000
_LEAST_RESAMPLES = 15
_MAX_PAIRS = 15_000
"""Many classes get fewer resamples, to keep the pairs of classes in all of them under this number."""
_MAX_WORK_AHEAD = 60_000
"""Work is cells × rows × pairs of classes. With the Gaussian kernel, this much takes about 0.2 s."""
_MAX_ROWS_FOR_ONE_THREAD = 300
"""Smaller fits are mostly Python, and threads would only wait for each other."""
_UNSEEN_BEND = 1e-3
"""This share of a picture's size is about half a pixel."""
_GAP = np.full((1, 2), np.nan)


@dataclass(frozen=True)
class BiasVariance:
    """The error is exactly bias + harmful − helpful."""

    error: float
    bias: float
    """This is the share of rows whose commonest prediction is wrong."""
    harmful: float
    """This is the disagreement with the commonest prediction, where that is right."""
    helpful: float
    """This is the share of fits that are right, where the commonest prediction is wrong."""
    variance: float
    """This is all disagreement with the commonest prediction."""
    rows: int = 0
    """This many rows were resampled."""
    finished: bool = True
    """If this is false, the solver stopped short on a resample, and none of the numbers may be shown."""


def resamples_for(data: Dataset) -> int:
    """Return the number of resamples on which a table's error is decomposed."""
    return int(np.clip(_MAX_PAIRS // comb(len(data.classes), 2), _LEAST_RESAMPLES, RESAMPLES))


def resample_counts(codes: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Return counts as [resample, row], drawn within each class. The rows of a unit are drawn as one."""
    rng = np.random.default_rng(0)
    _, first, unit_of_row = np.unique(units, return_index=True, return_inverse=True)
    counts = np.zeros((RESAMPLES, len(first)))
    for code in np.unique(codes[first]):
        members = codes[first] == code
        size = np.count_nonzero(members)
        counts[:, members] = rng.multinomial(size, np.full(size, 1 / size), RESAMPLES)
    return counts[:, unit_of_row]


def decompose(
    predictions: np.ndarray, counted: np.ndarray, actual: np.ndarray, weights: np.ndarray
) -> BiasVariance:
    """`predictions` and `counted` are [resample, row]; a row is judged only by fits that left it out."""
    classes = int(max(predictions.max(), actual.max())) + 1
    rows = np.arange(len(actual))
    votes = np.bincount((rows * classes + predictions)[counted], minlength=len(rows) * classes).reshape(
        -1, classes
    )
    judged = votes.any(axis=1)
    shares = votes[judged] / votes[judged].sum(axis=1, keepdims=True)
    actual = actual[judged]
    right = shares[np.arange(len(actual)), actual]
    biased = shares.argmax(axis=1) != actual

    def mean(by_row: np.ndarray) -> float:
        return float(np.average(by_row, weights=weights[judged]))

    return BiasVariance(
        error=mean(1 - right),
        bias=mean(biased),
        harmful=mean((1 - right) * ~biased),
        helpful=mean(right * biased),
        variance=mean(1 - shares.max(axis=1)),
        rows=len(rows),
    )


def decompose_cells(
    data: Dataset, grid: Grid, Cs: np.ndarray, values: np.ndarray, progress: Progress
) -> list[BiasVariance]:
    """Return the parts at each value and each of the ascending `Cs`. Rows count by their class weights."""
    most = min(MAX_ROWS, int(np.sqrt(memory.allowance() / (6 + 6 * CORES))))
    refits = Refits(data, grid.spec, most)
    codes = refits.data.codes
    counts = resample_counts(codes, refits.data.units)[: resamples_for(data)]
    parts = []
    with memory.reserved((6 + 6 * CORES) * len(codes) ** 2, progress):
        for number, value in enumerate(values):
            step = progress.step(number, len(values))
            winners, finished = refits.predictions(refits.gram(value), Cs, counts, step)
            for predictions, is_finished in zip(winners, finished.tolist(), strict=True):
                found = decompose(predictions, counts == 0, codes, refits.weights)
                parts.append(replace(found, finished=is_finished))
    return parts


def decompose_through(
    data: Dataset, grid: Grid, C: float, value: float, progress: Progress
) -> tuple[list[BiasVariance], list[BiasVariance]]:
    """Return the parts along the grid's values of C, and along those of the kernel's own setting."""
    along_C = decompose_cells(data, grid, grid.Cs, np.array([value]), progress.step(0, 2))
    return along_C, decompose_cells(data, grid, np.array([C]), grid.values, progress.step(1, 2))


def is_quick_in_every_cell(data: Dataset, grid: Grid) -> bool:
    """Return whether the whole grid takes little longer than one row and one column of it."""
    work = len(grid.Cs) * len(grid.values) * len(data) * comb(len(data.classes), 2)
    return grid.spec.kernel is GAUSSIAN and work <= _MAX_WORK_AHEAD


def decompose_grid(data: Dataset, grid: Grid, progress: Progress) -> list[list[BiasVariance]]:
    """Return the parts in every cell, by [C][value]."""
    parts = decompose_cells(data, grid, grid.Cs, grid.values, progress)
    return [parts[row :: len(grid.Cs)] for row in range(len(grid.Cs))]


def resampled_boundaries(canvas: Canvas, C: float, value: float, progress: Progress) -> list[np.ndarray]:
    """Return each resample's boundary, with a row of NaN between its pieces, or none if any stopped short."""

    def curves(counts: np.ndarray) -> np.ndarray | None:
        boundary = canvas.boundary(gram, C, counts, progress.flag)
        if not boundary.finished:
            return None
        values = boundary.decision_values
        # Two classes share one curve.
        by_class = values[1:] if len(values) == 2 else values
        return np.concatenate([piece for each in by_class for piece in (canvas.mesh.curve(each), _GAP)])

    with memory.reserved(5 * len(canvas.plane) * len(canvas.places), progress):
        gram = canvas.gram(value)
        workers = 1 if len(canvas.plane) <= _MAX_ROWS_FOR_ONE_THREAD else CORES
        found = run_all(
            curves, list(resample_counts(canvas.plane.codes, canvas.plane.rows)), progress, workers
        )
    finished = [each for each in found if each is not None]
    return thinned(finished, _UNSEEN_BEND * canvas.plane.size) if len(finished) == len(found) else []


def noise_floor(sample: str, noise: float, balanced: bool) -> float:
    """Return the least error that any model could have on endless rows of a generated sample."""
    return SHAPES[sample].noise_floor(noise, balanced)
