"""This module gives the values of C and σ that a grid tries."""

from typing import Any

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.svm.kernels import GAUSSIAN, Kernel
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.spec import LARGEST_SETTING, SMALLEST_SETTING, ModelSpec

GRID_SIZE = 11
_ROWS_MEASURED = 400
_VALUES_ADDED = 2


def log_range(low: float, high: float, count: int) -> np.ndarray:
    """Return values that are evenly spaced on a log scale, in as few digits as keep them so."""
    low, high = np.clip([low, high], SMALLEST_SETTING, LARGEST_SETTING)
    values = np.geomspace(low, high, count)
    ratio = (high / low) ** (1 / max(count - 1, 1))
    digits = 5
    if ratio > 1.3:
        digits = 2
    elif ratio > 1.03:
        digits = 3
    return np.unique([float(f"{value:.{digits}g}") for value in values])


def values_beyond(values: np.ndarray, upwards: bool) -> np.ndarray:
    """Return the values that continue a log range at one end, within the limits on a setting."""
    ratio = (values.max() / values.min()) ** (1 / (len(values) - 1))
    if upwards:
        added = log_range(values.max() * ratio, values.max() * ratio**_VALUES_ADDED, _VALUES_ADDED)
    else:
        added = log_range(values.min() / ratio**_VALUES_ADDED, values.min() / ratio, _VALUES_ADDED)
    return np.setdiff1d(added, values)


def guide_grid(kernel: Kernel = GAUSSIAN) -> dict[str, Any]:
    """Return the LIBSVM guide's grid as keywords of `sweep`: C from 2⁻⁵ to 2¹⁵, and γ from 2⁻¹⁵ to 2³."""
    grid = {"C": (2.0 ** np.arange(-5, 16, 2)).tolist()}
    if kernel.has_sigma:
        grid["sigma"] = kernel.sigma(2.0 ** np.arange(3, -16, -2)).tolist()
    return grid


def default_Cs(kernel: Kernel, sampled_share: float = 1.0, count: int = GRID_SIZE) -> np.ndarray:
    """Return five decades. A sample stands for more rows than it has, which moves the useful range down."""
    low = kernel.smallest_C * 10 ** (np.round(2 * np.log10(sampled_share)) / 2)
    return log_range(low, low * 1e5, count)


def distance_scales(data: Dataset, spec: ModelSpec) -> tuple[float, float]:
    """Return the median distance from a row to its nearest neighbour, and to any other row."""
    rows = data if len(data) <= _ROWS_MEASURED else data.take(stratified_sample(data, _ROWS_MEASURED))
    points = spec.encode_all(rows)
    powers = spec.kernel.comparisons(points, points)[:, : len(points)]
    apart = powers > 1e-12 * powers.max()
    if not apart.any():
        return 1.0, 1.0
    nearest = np.where(apart, powers, powers.max()).min(axis=1)
    root = 1 / spec.kernel.distance_power
    return float(np.median(nearest)) ** root, float(np.median(powers[apart])) ** root


def default_values(data: Dataset, spec: ModelSpec, count: int = GRID_SIZE) -> np.ndarray:
    """Return a kernel's own values. σ runs from where a row sees only itself to where k is all but linear."""
    axis = spec.kernel.axis
    if axis is None:
        return np.array([np.nan])
    if axis.defaults:
        return np.array(axis.defaults)
    nearest, typical = distance_scales(data, spec)
    # A kernel that falls with the distance, and not with its square, flattens more slowly as σ grows.
    widest = typical * (8 if spec.kernel.distance_power == 2 else 32)
    return log_range(float(np.clip(nearest / 3, typical / 100, typical / 10)), widest, count)
