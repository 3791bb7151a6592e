"""The intercept of a solution whose every α is at a bound. A whole range of intercepts is then optimal.

`shares` are each row's α over its bound. Exported scripts carry this source.
"""

import numpy as np

_SLIVER = 1e-9
"""Rounding may leave an α this far off its bound."""


def leaves_intercept_open(shares: np.ndarray) -> bool:
    at_top = shares > 1 - _SLIVER
    return bool(at_top.any() and (at_top | (shares < _SLIVER)).all())


def middle_intercept(shares: np.ndarray, is_positive: np.ndarray, scores: np.ndarray) -> float:
    """Return what to add to the rows' scores to reach the middle of the range."""
    residuals = np.where(is_positive, 1, -1) - scores
    can_rise = is_positive != (shares > 1 - _SLIVER)
    return float(residuals[can_rise].max() + residuals[~can_rise].min()) / 2
