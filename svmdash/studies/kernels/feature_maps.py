"""Linear SVMs on made features: the lift, and polynomial terms."""

from typing import NamedTuple

import numpy as np

from svmdash.studies.plane.linear import Line

_MAX_ERROR_IN_Z = 0.005


class Monomial(NamedTuple):
    name: str
    first_power: int
    second_power: int


TERMS = {
    "x1": Monomial("x₁", 1, 0),
    "x2": Monomial("x₂", 0, 1),
    "x1x2": Monomial("x₁x₂", 1, 1),
    "x1x1": Monomial("x₁²", 2, 0),
    "x2x2": Monomial("x₂²", 0, 2),
    "x1x1x1": Monomial("x₁³", 3, 0),
    "x1x1x2": Monomial("x₁²x₂", 2, 1),
    "x1x2x2": Monomial("x₁x₂²", 1, 2),
    "x2x2x2": Monomial("x₂³", 0, 3),
}


def lifted(points: np.ndarray) -> np.ndarray:
    return np.column_stack([points, (points**2).sum(axis=1)])


def polynomial_terms(terms: tuple[str, ...], points: np.ndarray) -> np.ndarray:
    first, second = points.T
    monomials = [TERMS[term] for term in terms]
    return np.column_stack([first**each.first_power * second**each.second_power for each in monomials])


def printable_weights(line: Line) -> list[float]:
    """Return θ₀ and θ with the fewest digits that leave every point's z the same to two decimal places."""
    for digits in range(3, 16):
        weights = [float(f"{weight:.{digits}g}") for weight in (line.intercept, *line.theta)]
        if np.abs(weights[0] + line.points @ weights[1:] - line.z).max() < _MAX_ERROR_IN_Z:
            break
    return weights
