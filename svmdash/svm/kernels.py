"""This module defines the kernels. Other code asks a kernel what it is like, and never which one it is."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from sklearn.metrics.pairwise import chi2_kernel, laplacian_kernel, manhattan_distances

from svmdash.errors import InputError
from svmdash.svm import pairwise
from svmdash.svm.compiled import MatrixBuffer
from svmdash.wording import comma_separated, tr

_BLOCK_ENTRIES = 1 << 19
_SUMMED_ROWS = 256


@dataclass(frozen=True)
class Axis:
    """An axis is a kernel's own setting, which its grid varies beside C."""

    keyword: str
    symbol: str
    whole_numbers: range | None = None
    """These values are allowed. None allows any positive number."""
    defaults: tuple[int, ...] = ()

    @property
    def is_width(self) -> bool:
        """A width is continuous and spaced on a log scale, and a larger one gives a smoother model."""
        return self.whole_numbers is None


SIGMA = Axis("sigma", "σ")
DEGREE = Axis("degree", tr("degree"), range(1, 11), (1, 2, 3, 4, 5))
LENGTH = Axis("k", "k", range(1, 13), (2, 3, 4, 5, 6))


@dataclass(frozen=True)
class Kernel:
    """k(x, x′) is `finish(compare(x, x′), value)`, so that one comparison serves a whole axis."""

    name: str
    title: str
    formula: str
    compare: Callable[[Any, Any, np.ndarray], None]
    svc_options: Callable[[Any], dict[str, Any]]
    """This gives the keywords that make scikit-learn's `SVC` use the kernel at a value of its axis."""
    finish: Callable[[np.ndarray, float, np.ndarray], None] | None = None
    axis: Axis | None = None
    reads: Literal["numbers", "non-negative numbers", "text"] = "numbers"
    smallest_C: float = 0.01
    """The default range of C starts here. It is lower for kernels whose values can exceed 1."""
    distance_power: Literal[1, 2] = 2
    """For a kernel with a σ, `compare` gives the distance to this power p, and k = exp(−distanceᵖ / pσᵖ)."""
    is_linear: bool = False
    """A linear kernel's boundary is flat in the table's own columns."""
    can_overflow: bool = False
    """Unscaled columns can make such a kernel's values too large to solve with."""

    def __reduce__(self) -> tuple[Callable[[str], "Kernel"], tuple[str]]:
        return kernel_named, (self.name,)  # Its lambdas cannot be pickled.

    @property
    def has_sigma(self) -> bool:
        return self.axis is not None and self.axis.is_width

    @property
    def reads_text(self) -> bool:
        return self.reads == "text"

    @property
    def reads_substrings(self) -> bool:
        """Such a kernel's features depend on its axis, and on nothing that is learned from the rows."""
        return self.axis is LENGTH

    @property
    def needs_non_negative(self) -> bool:
        return self.reads == "non-negative numbers"

    @property
    def needs_whole_gram(self) -> bool:
        """`SVC` takes such a kernel as a function, and then holds its whole Gram matrix in float64."""
        return callable(self.svc_options(1)["kernel"])

    @property
    def default_scaling(self) -> str:
        if self.reads_text:
            return "none"
        return "minmax" if self.needs_non_negative else "standard"

    def gamma(self, sigma: Any) -> Any:
        """Return scikit-learn's γ for this kernel's σ."""
        return 1 / (self.distance_power * sigma**self.distance_power)

    def sigma(self, gamma: Any) -> Any:
        """Return this kernel's σ for scikit-learn's γ."""
        return (self.distance_power * gamma) ** (-1 / self.distance_power)

    def nystroem_options(self, value: Any) -> dict[str, Any]:
        """Return the keywords that make scikit-learn's `Nystroem` use this kernel."""
        options = self.svc_options(value)
        if isinstance(options["kernel"], partial):
            return {"kernel": self.name, **options["kernel"].keywords}
        if options.get("gamma") == "auto":
            options["gamma"] = None
        return options

    def comparisons(self, rows: Any, columns: Any) -> np.ndarray:
        """Return `compare` for every pair, padded on the right for the solver."""
        matrix = MatrixBuffer().matrix(rows.shape[0], columns.shape[0])
        for block in row_blocks(rows.shape[0], columns.shape[0]):
            self.compare(rows[block], columns, matrix[block])
        return matrix

    def gram(self, rows: Any, columns: Any, value: float | None) -> np.ndarray:
        """Return k for every pair, padded on the right for the solver."""
        matrix = self.comparisons(rows, columns)
        if self.finish is not None and value is not None:
            for block in row_blocks(*matrix.shape):
                self.finish(matrix[block].copy(), float(value), matrix[block])
        return matrix

    def matrix(self, rows: Any, columns: Any, value: float | None) -> np.ndarray:
        """Return k for every pair."""
        return self.gram(rows, columns, value)[:, : columns.shape[0]]

    def weighted_sums(self, rows: Any, factors: np.ndarray, columns: Any, value: float | None) -> np.ndarray:
        """Return Σ factor · k(row, column) for each column, with only a few rows of k held at a time."""
        total = np.zeros(columns.shape[0])
        for start in range(0, len(factors), _SUMMED_ROWS):
            block = slice(start, start + _SUMMED_ROWS)
            total += np.einsum("i,ij->j", factors[block], self.matrix(rows[block], columns, value))
        return total


def row_blocks(rows: int, columns: int) -> list[slice]:
    """Return slices small enough that a float64 temporary for one is a few megabytes."""
    height = max(128, _BLOCK_ENTRIES // max(columns, 1))
    return [slice(start, min(start + height, rows)) for start in range(0, rows, height)]


def gamma_of(sigma: Any) -> Any:
    """Return scikit-learn's γ for the σ of a Gaussian kernel."""
    return 1 / (2 * sigma**2)


def intersection_kernel(X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """Return the sum of min(x, y) over the columns, as min(x, y) = (x + y - |x - y|) / 2."""
    return (X.sum(axis=1)[:, None] + Y.sum(axis=1) - manhattan_distances(X, Y)) / 2


GAUSSIAN = Kernel(
    name="gaussian",
    title=tr("Gaussian"),
    formula="exp(−‖x − x′‖² / 2σ²)",
    compare=pairwise.squared_distances,
    svc_options=lambda sigma: {"kernel": "rbf", "gamma": gamma_of(sigma)},
    finish=lambda squares, sigma, out: pairwise.decay(squares, gamma_of(sigma), out),
    axis=SIGMA,
)
LINEAR = Kernel(
    name="linear",
    title=tr("Linear"),
    formula="x · x′",
    compare=pairwise.dot_products,
    svc_options=lambda _: {"kernel": "linear"},
    smallest_C=0.001,
    is_linear=True,
)
POLYNOMIAL = Kernel(
    name="polynomial",
    title=tr("Polynomial"),
    formula="(x · x′ / n + 1)ᵈ",
    compare=pairwise.shifted_mean_products,
    svc_options=lambda degree: {"kernel": "poly", "degree": degree, "gamma": "auto", "coef0": 1.0},
    finish=pairwise.power,
    axis=DEGREE,
    smallest_C=0.001,
    can_overflow=True,
)
LAPLACIAN = Kernel(
    name="laplacian",
    title=tr("Laplacian"),
    formula="exp(−Σ |xⱼ − x′ⱼ| / σ)",
    compare=pairwise.absolute_distances,
    svc_options=lambda sigma: {"kernel": partial(laplacian_kernel, gamma=1 / sigma)},
    finish=lambda distances, sigma, out: pairwise.decay(distances, 1 / sigma, out),
    axis=SIGMA,
    distance_power=1,
)
CHI_SQUARE = Kernel(
    name="chi2",
    title=tr("Chi-square"),
    formula="exp(−χ² / 2σ²), χ² = Σ (xⱼ − x′ⱼ)² / (xⱼ + x′ⱼ)",
    compare=pairwise.chi_square_distances,
    svc_options=lambda sigma: {"kernel": partial(chi2_kernel, gamma=gamma_of(sigma))},
    finish=GAUSSIAN.finish,
    axis=SIGMA,
    reads="non-negative numbers",
)
INTERSECTION = Kernel(
    name="intersection",
    title=tr("Intersection"),
    formula="Σ min(xⱼ, x′ⱼ)",
    compare=pairwise.overlaps,
    svc_options=lambda _: {"kernel": intersection_kernel},
    reads="non-negative numbers",
    smallest_C=0.001,
)
STRING = Kernel(
    name="string",
    title=tr("String"),
    formula=tr("cosine of the counts of k-character substrings"),
    compare=pairwise.sparse_products,
    # Preprocessing gives vectors of length 1. γ is unused, but its default would scan every column.
    svc_options=lambda _: {"kernel": "linear", "gamma": 1.0},
    axis=LENGTH,
    reads="text",
)
WORDS = Kernel(
    name="words",
    title=tr("Words"),
    formula=tr("cosine of the counts of words, where rare words count more (tf-idf)"),
    compare=pairwise.sparse_products,
    svc_options=STRING.svc_options,
    reads="text",
)
KERNELS = {
    kernel.name: kernel
    for kernel in (GAUSSIAN, LINEAR, POLYNOMIAL, LAPLACIAN, CHI_SQUARE, INTERSECTION, STRING, WORDS)
}


def kernel_named(name: str) -> Kernel:
    if not isinstance(name, str) or name not in KERNELS:
        raise InputError(
            tr(
                "There is no kernel called {name}. Choose one of: {choices}.",
                name=repr(name),
                choices=comma_separated(list(KERNELS)),
            )
        )
    return KERNELS[name]
