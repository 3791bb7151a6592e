"""The six kernels. Pages, the sweep and the export all read them from here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from sklearn.metrics.pairwise import chi2_kernel, manhattan_distances

from svmdash.errors import InputError
from svmdash.svm import pairwise
from svmdash.svm.compiled import MatrixBuffer

_BLOCK_ENTRIES = 1 << 19


@dataclass(frozen=True)
class Axis:
    """A kernel's own setting: the second axis of its grid."""

    keyword: str
    symbol: str
    whole_numbers: range | None = None
    """The values allowed, or None for any positive number."""
    defaults: tuple[int, ...] = ()


SIGMA = Axis("sigma", "σ")
DEGREE = Axis("degree", "degree", range(1, 11), (1, 2, 3, 4, 5))
LENGTH = Axis("k", "k", range(1, 13), (2, 3, 4, 5, 6))


@dataclass(frozen=True)
class Kernel:
    """k(x, x′) = `finish`(`compare`(x, x′), the axis value). One comparison serves a whole axis."""

    name: str
    title: str
    formula: str
    compare: Callable[[Any, Any, np.ndarray], None]
    svc_options: Callable[[Any], dict[str, Any]]
    """The keywords that make scikit-learn's `SVC` use this kernel, given the axis value."""
    finish: Callable[[np.ndarray, float, np.ndarray], None] | None = None
    axis: Axis | None = None
    reads: Literal["numbers", "non-negative numbers", "text"] = "numbers"
    smallest_C: float = 0.01
    """Where the default range starts: lower for kernels whose values can exceed 1."""

    @property
    def default_scaling(self) -> str:
        return {"numbers": "standard", "non-negative numbers": "minmax", "text": "none"}[self.reads]

    def nystroem_options(self, value: Any) -> dict[str, Any]:
        """The keywords that make scikit-learn's `Nystroem` use this kernel."""
        options = self.svc_options(value)
        if isinstance(options["kernel"], partial):
            return {"kernel": self.name, **options["kernel"].keywords}
        return options | ({"gamma": None} if options.get("gamma") == "auto" else {})

    def comparisons(self, rows: Any, columns: Any) -> np.ndarray:
        """`compare` for every pair, padded on the right for the solver."""
        matrix = MatrixBuffer().matrix(rows.shape[0], columns.shape[0])
        for block in row_blocks(rows.shape[0], columns.shape[0]):
            self.compare(rows[block], columns, matrix[block])
        return matrix

    def gram(self, rows: Any, columns: Any, value: float | None) -> np.ndarray:
        """k for every pair, padded on the right for the solver."""
        matrix = self.comparisons(rows, columns)
        if self.finish is not None and value is not None:
            for block in row_blocks(*matrix.shape):
                self.finish(matrix[block].copy(), float(value), matrix[block])
        return matrix

    def matrix(self, rows: Any, columns: Any, value: float | None) -> np.ndarray:
        """k for every pair."""
        return self.gram(rows, columns, value)[:, : columns.shape[0]]


def row_blocks(rows: int, columns: int) -> list[slice]:
    """Slices small enough that a float64 temporary for one is a few megabytes."""
    height = max(128, _BLOCK_ENTRIES // max(columns, 1))
    return [slice(start, min(start + height, rows)) for start in range(0, rows, height)]


def gamma_of(sigma: Any) -> Any:
    """scikit-learn's γ."""
    return 1 / (2 * sigma**2)


def intersection_kernel(X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """The sum of min(x, y) over the columns, as min(x, y) = (x + y - |x - y|) / 2."""
    return (X.sum(axis=1)[:, None] + Y.sum(axis=1) - manhattan_distances(X, Y)) / 2


KERNELS = {
    kernel.name: kernel
    for kernel in (
        Kernel(
            "gaussian",
            "Gaussian",
            "exp(−‖x − x′‖² / 2σ²)",
            pairwise.squared_distances,
            lambda sigma: {"kernel": "rbf", "gamma": gamma_of(sigma)},
            pairwise.decay,
            SIGMA,
        ),
        Kernel(
            "linear",
            "Linear",
            "x · x′",
            pairwise.dot_products,
            lambda _: {"kernel": "linear"},
            smallest_C=0.001,
        ),
        Kernel(
            "polynomial",
            "Polynomial",
            "(x · x′ / n + 1)ᵈ",
            pairwise.shifted_mean_products,
            lambda degree: {"kernel": "poly", "degree": degree, "gamma": "auto", "coef0": 1.0},
            pairwise.power,
            DEGREE,
            smallest_C=0.001,
        ),
        Kernel(
            "chi2",
            "Chi-square",
            "exp(−χ² / 2σ²), χ² = Σ (xⱼ − x′ⱼ)² / (xⱼ + x′ⱼ)",
            pairwise.chi_square_distances,
            lambda sigma: {"kernel": partial(chi2_kernel, gamma=gamma_of(sigma))},
            pairwise.decay,
            SIGMA,
            "non-negative numbers",
        ),
        Kernel(
            "intersection",
            "Intersection",
            "Σ min(xⱼ, x′ⱼ)",
            pairwise.overlaps,
            lambda _: {"kernel": intersection_kernel},
            reads="non-negative numbers",
            smallest_C=0.001,
        ),
        Kernel(
            "string",
            "String",
            "cosine of the counts of k-character substrings",
            pairwise.sparse_products,
            # Preprocessing gives unit-length counts. γ is unused, but its default would scan every column.
            lambda _: {"kernel": "linear", "gamma": 1.0},
            axis=LENGTH,
            reads="text",
        ),
    )
}
GAUSSIAN, LINEAR = KERNELS["gaussian"], KERNELS["linear"]


def kernel_named(name: str) -> Kernel:
    if not isinstance(name, str) or name not in KERNELS:
        raise InputError(f"There is no kernel called {name!r}. Choose one of: {', '.join(KERNELS)}.")
    return KERNELS[name]
