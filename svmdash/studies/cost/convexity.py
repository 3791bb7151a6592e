"""The shape of the SVM's objective, and a neural network's for contrast."""

from dataclasses import dataclass

import numpy as np
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from svmdash.runtime.progress import Progress
from svmdash.studies.plane.linear import Line, best_intercepts, fit_line, hinge_cost
from svmdash.studies.plane.mesh import Mesh
from svmdash.studies.plane.projection import Plane

LAST_STEP = 219
_SURFACE_CELLS = 41
_STARTS = 5
_RESTARTS = 6
_STRIDE = 0.04
_SHRINKING = 0.2


@dataclass(frozen=True, eq=False)
class ObjectiveSurface:
    """This is the SVM's objective over (θ₁, θ₂), with θ₀ at its best value everywhere."""

    lowest: Line
    first: np.ndarray
    second: np.ndarray
    heights: np.ndarray
    descents: np.ndarray
    """The axes are [start, step, θ₁ | θ₂ | objective]."""


def objective_surface(plane: Plane, C: float) -> ObjectiveSurface:
    line = fit_line(plane.points, plane.signs, C)
    reach = max(1.5 * line.norm, 1 / plane.unit)
    first, second = (np.linspace(centre - reach, centre + reach, _SURFACE_CELLS) for centre in line.theta)
    heights = [_objective(line, np.column_stack([first, np.full_like(first, each)]))[0] for each in second]
    turns = 0.4 + 2 * np.pi * np.arange(_STARTS) / _STARTS
    thetas = line.theta + 0.92 * reach * np.column_stack([np.cos(turns), np.sin(turns)])
    descents = _descents(line, thetas, _STRIDE * reach)
    return ObjectiveSurface(line, first, second, np.array(heights), descents)


def _descents(line: Line, thetas: np.ndarray, stride: float) -> np.ndarray:
    """Return the lowest place that each descent has reached, at each step.

    Plain subgradient steps zigzag across a narrow valley and never reach its bottom. So, as in Shor's
    r-algorithm, each time that a descent turns back, its later steps in that direction are shortened.
    """
    bases = np.tile(np.eye(2), (len(thetas), 1, 1))
    lowest = np.full((len(thetas), 3), np.inf)
    last_slopes = np.zeros_like(thetas)
    steps = []
    for _ in range(LAST_STEP + 1):
        values, slopes = _objective(line, thetas)
        lowest = np.where(values[:, None] < lowest[:, 2:], np.column_stack([thetas, values]), lowest)
        steps.append(lowest)
        now, before = (np.einsum("sij,si->sj", bases, each) for each in (slopes, last_slopes))
        turned_back = (now * before).sum(axis=1, keepdims=True) < 0
        across = np.where(turned_back, _unit(now - before), 0)
        bases -= _SHRINKING * np.einsum("sij,sj,sk->sik", bases, across, across)
        downhill = -_unit(np.einsum("sij,si->sj", bases, slopes))
        thetas = thetas + stride * np.einsum("sij,sj->si", bases, downhill)
        last_slopes = slopes
    return np.stack(steps, axis=1)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)


def _objective(line: Line, thetas: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the objective's value and a subgradient for each θ."""
    scores = thetas @ line.points.T
    intercepts, costly = best_intercepts(scores, line.signs)
    costs = hinge_cost(scores + intercepts[:, None], line.signs).sum(axis=1)
    values = line.C * costs + (thetas**2).sum(axis=1) / 2
    return values, thetas - line.C * (costly * line.signs) @ line.points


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
