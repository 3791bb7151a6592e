"""The linear SVM in float64, for the values of C at which SMO on a float32 Gram matrix stops short.

This is Mehrotra's predictor-corrector method. The problem is divided by C, which leaves
Σ ξ + ‖θ‖² / 2C to minimise, subject to s z + ξ − surplus = 1 with ξ and the surplus non-negative.
Its work hardly depends on C, and each step solves a system with one row for each feature.
"""

from typing import NamedTuple

import numpy as np

from svmdash.errors import InputError
from svmdash.wording import tr

_MAX_STEPS = 150
_TOLERANCE = 1e-12
_LOOSEST_TOLERANCE = 1e-7
_SHARE_OF_A_FULL_STEP = 0.995
_OFF_THE_MARGIN = 1e-6


class Solution(NamedTuple):
    theta: np.ndarray
    intercept: float
    alpha: np.ndarray


def solve_exactly(points: np.ndarray, signs: np.ndarray, C: float) -> Solution:
    centre = points.mean(axis=0)
    scale = np.maximum(points.std(axis=0), 1e-6 / np.sqrt(C))
    design = signs[:, None] * np.column_stack([(points - centre) / scale, np.ones(len(points))])
    penalties = np.append(1 / (C * scale**2), 0)
    weights = np.zeros(design.shape[1])
    # The rows are α/C, 1 − α/C, the surplus and ξ. Each of the first two pairs with the one two below it.
    positives = np.array([0.5, 0.5, 1, 2])[:, None] * np.ones(len(points))

    best_gap, best_weights, best_shares = np.inf, weights, positives[0]
    for _ in range(_MAX_STEPS):
        objective = positives[3].sum() + penalties @ weights**2 / 2
        gap = (positives[:2] * positives[2:]).sum() / objective
        if gap < best_gap:
            best_gap, best_weights, best_shares = gap, weights, positives[0]
        if gap < _TOLERANCE:
            break
        try:
            weights, positives = _step(design, penalties, weights, positives)
        except np.linalg.LinAlgError:
            break
    if best_gap > _LOOSEST_TOLERANCE:
        raise InputError(
            tr("The solver cannot finish at C = {C:g} on these points. Choose a smaller C.", C=C)
        )

    margins = design @ best_weights
    shares = np.select([margins > 1 + _OFF_THE_MARGIN, margins < 1 - _OFF_THE_MARGIN], [0, 1], best_shares)
    theta = best_weights[:-1] / scale
    return Solution(theta, float(best_weights[-1] - theta @ centre), C * shares)


def _step(
    design: np.ndarray, penalties: np.ndarray, weights: np.ndarray, positives: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    shares, room, surplus, slack = positives
    stiffness = 1 / (surplus / shares + slack / room)
    system = (design.T * stiffness) @ design + np.diag(penalties)
    # Close to the optimum, fewer points than weights may hold the system up.
    system[np.diag_indices_from(system)] *= 1 + 1e-14
    imbalance = design.T @ shares - penalties * weights
    shortfall = 1 - design @ weights - slack + surplus

    def direction(wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return Newton's step for a wanted change in the products of the pairs."""
        pull = shortfall + wanted[0] / shares - wanted[1] / room
        of_weights = np.linalg.solve(system, imbalance + design.T @ (stiffness * pull))
        of_shares = stiffness * (pull - design @ of_weights)
        of_surplus = (wanted[0] - surplus * of_shares) / shares
        of_slack = (wanted[1] + slack * of_shares) / room
        return of_weights, np.array([of_shares, -of_shares, of_surplus, of_slack])

    def longest(change: np.ndarray) -> float:
        return 1 / max(1.0, float((-change / positives).max()))

    products = positives[:2] * positives[2:]
    predicted = direction(-products)[1]
    reached = positives + longest(predicted) * predicted
    target = (reached[:2] * reached[2:]).mean() ** 3 / products.mean() ** 2
    of_weights, change = direction(target - products - predicted[:2] * predicted[2:])
    length = _SHARE_OF_A_FULL_STEP * longest(change)
    return weights + length * of_weights, positives + length * change
