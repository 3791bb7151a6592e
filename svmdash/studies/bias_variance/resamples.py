"""Bias and variance, measured by refitting on resamples."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.shapes import SHAPES
from svmdash.runtime import memory
from svmdash.runtime.pool import CORES, run_all
from svmdash.runtime.progress import Progress
from svmdash.studies.bias_variance.boundaries import Canvas
from svmdash.tuning.grid import Grid
from svmdash.tuning.refits import Refits

RESAMPLES = 50
MAX_ROWS = 3000
_WIDE_GAP = 0.05
_GAP = np.full((1, 2), np.nan)


@dataclass(frozen=True)
class BiasVariance:
    """error = bias + harmful − helpful, exactly."""

    error: float
    bias: float
    """The share of rows whose commonest prediction is wrong."""
    harmful: float
    """Disagreement with the commonest prediction, where that is right."""
    helpful: float
    """Fits that are right, where the commonest prediction is wrong."""
    variance: float
    """All disagreement with the commonest prediction."""
    rows: int = 0
    """How many rows were resampled."""


def resample_counts(codes: np.ndarray, units: np.ndarray) -> np.ndarray:
    """[resample, row]. Drawn within each class, with rows that must stay together drawn as one."""
    rng = np.random.default_rng(0)
    _, first, unit_of_row = np.unique(units, return_index=True, return_inverse=True)
    counts = np.zeros((RESAMPLES, len(first)))
    for code in np.unique(codes[first]):
        size = np.count_nonzero(members := codes[first] == code)
        counts[:, members] = rng.multinomial(size, np.full(size, 1 / size), RESAMPLES)
    return counts[:, unit_of_row]


def decompose(
    predictions: np.ndarray, counted: np.ndarray, actual: np.ndarray, weights: np.ndarray
) -> BiasVariance:
    """`predictions` and `counted` are [resample, row]; a row is judged only by fits that left it out."""
    classes, rows = int(max(predictions.max(), actual.max())) + 1, np.arange(len(actual))
    votes = np.bincount((rows * classes + predictions)[counted], minlength=len(rows) * classes).reshape(
        -1, classes
    )
    judged = votes.any(axis=1)
    shares, actual = votes[judged] / votes[judged].sum(axis=1, keepdims=True), actual[judged]
    right, biased = shares[np.arange(len(actual)), actual], shares.argmax(axis=1) != actual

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
    """For each value, each of the ascending `Cs`. Under balanced weights, classes count equally."""
    most = min(MAX_ROWS, int(np.sqrt(memory.allowance() / (6 + 6 * CORES))))
    refits = Refits(data, grid.spec, most)
    codes = refits.data.codes
    counts, parts = resample_counts(codes, refits.data.units), []
    with memory.reserved((6 + 6 * CORES) * len(codes) ** 2, progress):
        for number, value in enumerate(values):
            progress.report(number / len(values))
            fit = partial(refits.fit, refits.gram(value), Cs, progress)
            winners = np.stack([votes.winners for votes in run_all(fit, list(counts), progress)], axis=1)
            parts += [decompose(each, counts == 0, codes, refits.weights) for each in winners]
    return parts


def decompose_through(
    data: Dataset, grid: Grid, C: float, value: float, progress: Progress
) -> tuple[list[BiasVariance], list[BiasVariance]]:
    """Return the parts along the grid's values of C, and along those of the kernel's own setting."""
    along_C = decompose_cells(data, grid, grid.Cs, np.array([value]), progress.step(0, 2))
    return along_C, decompose_cells(data, grid, np.array([C]), grid.values, progress.step(1, 2))


def resampled_boundaries(canvas: Canvas, C: float, value: float, progress: Progress) -> list[np.ndarray]:
    """Return each resample's boundary, as points with a row of NaN between its pieces."""

    def curves(counts: np.ndarray) -> np.ndarray:
        values = canvas.boundary(gram, C, counts, progress.flag).decision_values
        # Two classes share one curve.
        by_class = values[1:] if len(values) == 2 else values
        return np.concatenate([piece for each in by_class for piece in (canvas.mesh.curve(each), _GAP)])

    with memory.reserved(5 * len(canvas.plane) * len(canvas.places), progress):
        gram = canvas.gram(value)
        return run_all(curves, list(resample_counts(canvas.plane.codes, canvas.plane.rows)), progress)


def memorises(parts: BiasVariance, training: float, validation: float) -> bool:
    """Return whether a model overfits in the way that shows as bias: its fits are all wrong alike."""
    return training - validation > _WIDE_GAP and parts.bias > parts.error / 2


def noise_floor(sample: str, noise: float, balanced: bool) -> float:
    """Return the least error that any model could have on endless rows of a generated sample."""
    return SHAPES[sample].noise_floor(noise, balanced)
