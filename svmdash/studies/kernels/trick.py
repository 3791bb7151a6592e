"""The polynomial kernel, and the features that it stands for."""

from math import comb

import numpy as np

MAX_DEGREE = 10
REACH = 3.0
"""The two points stay within this distance of 0 along each axis."""
STARTING_POINTS = ((1.0, 2.0), (2.0, 0.5))


def powers(degree: int) -> list[tuple[int, int]]:
    """Return the powers of x₁ and x₂ in each feature, lowest degree first, and unmixed before mixed."""
    found = [(total - second, second) for total in range(degree + 1) for second in range(total + 1)]
    return sorted(found, key=lambda pair: (sum(pair), min(pair) > 0, pair[1]))


def feature_map(point: np.ndarray, degree: int) -> np.ndarray:
    """Return φ(x) for a point with two columns. The factors come from expanding (x · x′ / 2 + 1)ᵈ."""
    features = []
    for first, second in powers(degree):
        total = first + second
        factor = comb(degree, total) * comb(total, first) / 2**total
        features.append(np.sqrt(factor) * point[0] ** first * point[1] ** second)
    return np.array(features)


def polynomial_kernel(first: np.ndarray, second: np.ndarray, degree: int) -> float:
    """Return k in float64. The solver's own is float32, which a page of printed digits would show."""
    return float((first @ second / len(first) + 1) ** degree)


def feature_count(columns: int, degree: int) -> int:
    return comb(columns + degree, degree)


def kernel_multiplications(columns: int, degree: int) -> int:
    """Count those of the dot product, the division by n, and those of the power."""
    return columns + 1 + (degree - 1)
