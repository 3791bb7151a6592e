"""Default values of C and σ."""

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.svm.kernels import Kernel
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.spec import LARGEST_SETTING, SMALLEST_SETTING, ModelSpec

GRID_SIZE = 11
_ROWS_MEASURED = 400


def log_range(low: float, high: float, count: int) -> np.ndarray:
    """Evenly spaced on a log scale, in as few digits as keep them so."""
    low, high = np.clip([low, high], SMALLEST_SETTING, LARGEST_SETTING)
    values = np.geomspace(low, high, count)
    ratio = (high / low) ** (1 / max(count - 1, 1))
    digits = 2 if ratio > 1.3 else 3 if ratio > 1.03 else 5
    return np.unique([float(f"{value:.{digits}g}") for value in values])


def default_Cs(kernel: Kernel, sampled_share: float = 1.0, count: int = GRID_SIZE) -> np.ndarray:
    """Five decades. A sample stands for more rows than it has, which moves the useful range down."""
    low = kernel.smallest_C * 10 ** (np.round(2 * np.log10(sampled_share)) / 2)
    return log_range(low, low * 1e5, count)


def distance_scales(data: Dataset, spec: ModelSpec) -> tuple[float, float]:
    """The median distance from a row to its nearest neighbour, and to any other row."""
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
    """For σ: from where each row sees only itself to where the kernel is all but linear."""
    axis = spec.kernel.axis
    if axis is None or axis.defaults:
        return np.array(axis.defaults if axis else [np.nan])
    nearest, typical = distance_scales(data, spec)
    return log_range(float(np.clip(nearest / 3, typical / 100, typical / 10)), 8 * typical, count)
