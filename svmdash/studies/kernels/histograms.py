"""What makes two rows alike to the kernels for histograms."""

from dataclasses import dataclass
from math import isqrt
from typing import Literal

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.svm.kernels import KERNELS, Kernel
from svmdash.tuning.folds import stratified_sample

HISTOGRAM_KERNELS = {name: kernel for name, kernel in KERNELS.items() if kernel.needs_non_negative}
MIN_BINS = 8
_MIN_IMAGE_SIDE = 8
_MAX_COMPARED_ROWS = 200
_BINS_AT_ONCE = 64


@dataclass(frozen=True, eq=False)
class Histograms:
    """This reads a table's number columns as bins, each scaled to run from 0 to 1."""

    data: Dataset
    columns: list[str]
    lowest: np.ndarray
    spans: np.ndarray
    sample: np.ndarray
    sample_bins: np.ndarray

    @property
    def obstacle(self) -> Literal["few columns", "negative values"] | None:
        if len(self.columns) < MIN_BINS:
            return "few columns"
        return "negative values" if (self.lowest < 0).any() else None

    @property
    def image_side(self) -> int | None:
        """If the bins fill a square, they are probably the pixels of a picture."""
        side = isqrt(len(self.columns))
        return side if side >= _MIN_IMAGE_SIDE and side**2 == len(self.columns) else None

    def bins(self, row: int) -> np.ndarray:
        return _scaled(self.data.features.iloc[[row]][self.columns].to_numpy(float), self.lowest, self.spans)[
            0
        ]


def histograms_of(data: Dataset) -> Histograms:
    columns = data.columns_of(Kind.NUMBER)
    numbers = data.features[columns]
    lowest = numbers.min().to_numpy(float)
    spans = numbers.max().to_numpy(float) - lowest
    sample = stratified_sample(data, _MAX_COMPARED_ROWS)
    sample_bins = _scaled(numbers.iloc[sample].to_numpy(float), lowest, spans)
    return Histograms(data, columns, lowest, spans, sample, sample_bins)


def _scaled(values: np.ndarray, lowest: np.ndarray, spans: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(np.nan_to_num((values - lowest) / np.where(spans > 0, spans, 1)))


def bin_by_bin(kernel: Kernel, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return what each bin adds to the kernel's sum, which is the kernel's comparison of that bin alone."""
    parts = []
    for start in range(0, len(first), _BINS_AT_ONCE):
        block = slice(start, start + _BINS_AT_ONCE)
        parts.append(kernel.comparisons(first[block, None].copy(), second[block, None].copy()).diagonal())
    return np.concatenate(parts).astype(float)


def similarity_from_sum(kernel: Kernel, total: float, sigma: float) -> float:
    return float(np.exp(-kernel.gamma(sigma) * total)) if kernel.has_sigma else total


def mean_similarities(
    histograms: Histograms, kernel: Kernel, row: int, sigma: float
) -> tuple[float, float] | None:
    """Return a row's mean k with sampled rows of its own class, and of the others, if it has classmates."""
    values = kernel.matrix(histograms.bins(row)[None], histograms.sample_bins, sigma)[0]
    codes = histograms.data.codes
    same_class = codes[histograms.sample] == codes[row]
    classmates = same_class & (histograms.sample != row)
    if not classmates.any():
        return None
    return float(values[classmates].mean()), float(values[~same_class].mean())
