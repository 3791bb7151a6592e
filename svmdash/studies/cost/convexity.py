"""The shape of the SVM's objective, and a neural network's for contrast."""

from dataclasses import dataclass

import numpy as np
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from svmdash.runtime.progress import Progress
from svmdash.studies.plane.linear import Line, fit_line
from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Plane

LAST_STEP = 219
_SURFACE_CELLS = 41
_STARTS = 5
_RESTARTS = 6
_STRIDE = 0.04
_SHRINKING = 0.2
_ROUNDING = 1e-14
"""A cost under this share of its terms is rounding, which a huge C would magnify."""


@dataclass(frozen=True, eq=False)
class ObjectiveSurface:
    """This is the SVM's objective over (θ₁, θ₂), with θ₀ at its best value everywhere."""

    lowest: Line
    first: np.ndarray
    second: np.ndarray
    heights: np.ndarray
    descents: np.ndarray
    """The axes are [start, step, θ₁ | θ₂ | objective]."""


class _Objective:
    """This gives the objective for many θ at once, each with its best θ₀.

    A point's corner is the θ₀ at which it starts or stops to cost. The best θ₀ has passed as many corners
    as there are points of class 1, as in `best_intercepts`. So θ₀ cancels from the total cost, which is
    the sum of class 1's corners minus the sum of those that are passed.
    """

    def __init__(self, line: Line) -> None:
        self.C = line.C
        self.signs = line.signs
        # A shift of the points changes only θ₀, and centred ones round less.
        self.columns = np.ascontiguousarray((line.points - line.points.mean(axis=0)).T)
        self.is_one = (line.signs > 0).astype(float)
        self.ones = np.count_nonzero(self.is_one)
        self.places = self.columns[0] + 1j * self.columns[1]
        self.sum_of_ones = complex(self.is_one @ self.places)

    def _corners(self, thetas: np.ndarray) -> np.ndarray:
        return self.signs - thetas @ self.columns

    def values(self, thetas: np.ndarray) -> np.ndarray:
        corners = self._corners(thetas)
        passed = np.partition(corners, self.ones - 1, axis=1)[:, : self.ones]
        costs = corners @ self.is_one - passed.sum(axis=1)
        rounding = _ROUNDING * np.abs(corners).sum(axis=1)
        return self.C * np.where(costs > rounding, costs, 0) + (thetas**2).sum(axis=1) / 2

    def subgradients(self, thetas: list[complex]) -> list[complex]:
        """Here a pair of numbers is a complex number, as in `_Descent`."""
        corners = self._corners(np.array(thetas).view(float).reshape(-1, 2))
        passed = corners.argpartition(self.ones - 1, axis=1)[:, : self.ones]
        sums = self.places.take(passed).sum(axis=1).tolist()
        return [theta - self.C * (self.sum_of_ones - each) for theta, each in zip(thetas, sums, strict=True)]


def objective_surface(plane: Plane, C: float) -> ObjectiveSurface:
    line = fit_line(plane.points, plane.signs, C)
    objective = _Objective(line)
    reach = max(1.5 * line.norm, 1 / plane.unit)
    first, second = (np.linspace(centre - reach, centre + reach, _SURFACE_CELLS) for centre in line.theta)
    heights = [objective.values(np.column_stack([first, np.full_like(first, each)])) for each in second]
    turns = 0.4 + 2 * np.pi * np.arange(_STARTS) / _STARTS
    thetas = line.theta + 0.92 * reach * np.column_stack([np.cos(turns), np.sin(turns)])
    paths = _descents(objective, thetas, _STRIDE * reach)
    descents = [_lowest_so_far(path, objective.values(path)) for path in paths]
    return ObjectiveSurface(line, first, second, np.array(heights), np.array(descents))


def _descents(objective: _Objective, thetas: np.ndarray, stride: float) -> np.ndarray:
    """Return each descent's θ at each step."""
    descents = [_Descent(complex(*theta), stride) for theta in thetas]
    steps = [[descent.theta for descent in descents]]
    for _ in range(LAST_STEP):
        slopes = objective.subgradients(steps[-1])
        steps.append([descent.step(slope) for descent, slope in zip(descents, slopes, strict=True)])
    paths = np.array(steps).T
    return np.stack([paths.real, paths.imag], axis=-1)


class _Descent:
    """Plain subgradient steps zigzag across a narrow valley and never reach its bottom.

    So, as in Shor's r-algorithm, each time that a descent turns back, its later steps in that direction
    are shortened. Vectors are complex numbers here, which are many times quicker than arrays of two.
    """

    def __init__(self, theta: complex, stride: float) -> None:
        self.theta = theta
        self.first = complex(stride, 0)
        self.second = complex(0, stride)
        """Steps are measured along these two vectors."""
        self.last_slope = 0j
        """It is measured along them too."""

    def step(self, slope: complex) -> complex:
        measured = self._measured(slope)
        if (measured * self.last_slope.conjugate()).real < 0:
            across = _unit(measured - self.last_slope)
            shortening = _SHRINKING * self._combined(across)
            self.first -= across.real * shortening
            self.second -= across.imag * shortening
            measured = self._measured(slope)
        self.last_slope = measured
        self.theta -= self._combined(_unit(measured))
        return self.theta

    def _measured(self, slope: complex) -> complex:
        """Return the slope's dot product with each of the two vectors."""
        mirrored = slope.conjugate()
        return complex((self.first * mirrored).real, (self.second * mirrored).real)

    def _combined(self, amounts: complex) -> complex:
        return amounts.real * self.first + amounts.imag * self.second


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def _lowest_so_far(path: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return the lowest place that a descent has reached by each step, with its objective."""
    is_lowest = values == np.minimum.accumulate(values)
    steps = np.maximum.accumulate(np.where(is_lowest, np.arange(len(values)), 0))
    return np.column_stack([path, values])[steps]


def relative_spread(values: np.ndarray) -> float:
    return float(np.ptp(values) / np.min(values))


@dataclass(frozen=True, eq=False)
class Restart:
    loss: float
    curve: np.ndarray


def network_restarts(plane: Plane, progress: Progress) -> list[Restart]:
    """Train one small network from several random starts, and return the results from best to worst."""
    mesh = Mesh(plane.frame)
    # On columns in large units the network learns nothing, from any start.
    scaler = StandardScaler().fit(plane.points)
    places = scaler.transform(mesh.points)
    restarts = []
    for seed in range(_RESTARTS):
        progress.report(seed / _RESTARTS)
        network = MLPClassifier((4,), "tanh", solver="lbfgs", alpha=0.003, max_iter=600, random_state=seed)
        network.fit(scaler.transform(plane.points), plane.codes)
        restarts.append(Restart(network.loss_, mesh.curve(network.predict_proba(places)[:, 1], 0.5)))
    return sorted(restarts, key=lambda restart: restart.loss)
