"""Generated 2-D classes. Each is a skeleton plus Gaussian noise, so its noise floor can be worked out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

Curve = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]
"""From two uniform numbers to a place on a class's skeleton."""


def _patch(
    x: float, y: float, along: tuple[float, float] = (0, 0), across: tuple[float, float] = (0, 0)
) -> Curve:
    return lambda t, u: (
        x + (2 * t - 1) * along[0] + (2 * u - 1) * across[0],
        y + (2 * t - 1) * along[1] + (2 * u - 1) * across[1],
    )


def _arc(radius: float, start: float, turn: float, x: float = 0, y: float = 0) -> Curve:
    return lambda t, _: (x + radius * np.cos(start + turn * t), y + radius * np.sin(start + turn * t))


def _spiral(start: float) -> Curve:
    def place(t: np.ndarray, _: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        reach = np.sqrt(0.02 + 0.98 * t)
        return 2 * reach * np.cos(start + 3 * np.pi * reach), 2 * reach * np.sin(start + 3 * np.pi * reach)

    return place


def _quadrants(slope: int) -> Curve:
    def place(t: np.ndarray, u: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        side = np.where(t < 0.5, -1, 1)
        return side * (0.3 + 1.3 * (2 * t % 1)), slope * side * (0.3 + 1.3 * u)

    return place


@dataclass(frozen=True)
class Shape:
    curves: tuple[Curve, ...]
    noise: float
    rows: int = 300
    shares: tuple[float, ...] | None = None
    stray: tuple[float, float] | None = None
    """Where one row of class 1 is put."""

    def sizes(self, rows: int) -> np.ndarray:
        shares = np.array(self.shares or [1 / len(self.curves)] * len(self.curves))
        sizes = np.maximum((shares * rows).astype(int), 5)
        sizes[0] += rows - sizes.sum()
        return sizes

    def draw(self, rows: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
        """Points and classes. With one seed, more noise moves each point further the same way."""
        rng = np.random.default_rng(seed)
        sizes = self.sizes(rows)
        places = [
            np.column_stack(curve(*rng.random((2, n)))) for curve, n in zip(self.curves, sizes, strict=True)
        ]
        points = np.concatenate(places) + noise * rng.normal(size=(rows, 2))
        if self.stray:
            points[-1] = self.stray
        return points, np.repeat(np.arange(len(sizes)), sizes)

    def noise_floor(self, noise: float, balanced: bool = False) -> float:
        """The error of the best possible classifier, by Monte Carlo over the known densities."""
        if not noise:
            return 0.0
        skeleton, owners = self.draw(1500, 0, seed=1)
        points, labels = self.draw(4000, noise, seed=2)
        skeleton, owners, points, labels = skeleton[:-1], owners[:-1], points[:-1], labels[:-1]
        members = np.eye(len(self.curves))[owners]
        members /= members.sum(axis=0) if balanced else 1
        chosen = [
            (np.exp(-cdist(block, skeleton, "sqeuclidean") / (2 * noise**2)) @ members).argmax(axis=1)
            for block in np.array_split(points, 8)
        ]
        weights = 1 / np.bincount(labels)[labels] if balanced else None
        return float(np.average(np.concatenate(chosen) != labels, weights=weights))


_APART = (_patch(-0.85, -0.85, (0.9, -0.9), (0.3, 0.3)), _patch(0.85, 0.85, (0.9, -0.9), (0.3, 0.3)))
SHAPES = {
    "separable": Shape(_APART, 0.15, 60),
    "outlier": Shape(_APART, 0.15, 60, stray=(-1.45, 0.6)),
    "overlapping": Shape((_patch(-0.6, -0.5, (0.7, -0.7)), _patch(0.6, 0.5, (0.7, -0.7))), 0.6, 120),
    "moons": Shape((_arc(1.3, 0, np.pi, -0.65, -0.3), _arc(1.3, np.pi, np.pi, 0.65, 0.3)), 0.3),
    "rings": Shape((_arc(1.8, 0, 2 * np.pi), _arc(0.7, 0, 2 * np.pi)), 0.17),
    "xor": Shape((_quadrants(1), _quadrants(-1)), 0.2),
    "spirals": Shape((_spiral(0), _spiral(np.pi)), 0.1),
    "imbalanced": Shape(
        (_patch(-0.2, -0.2, (1, -0.5), (0.2, 0.6)), _patch(1.1, 0.9)), 0.55, shares=(0.9, 0.1)
    ),
    "three_classes": Shape(tuple(_arc(1.2, turn * 2 * np.pi / 3, 1.3) for turn in range(3)), 0.35),
}
