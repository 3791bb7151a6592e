"""Wilson's 95% interval for a share."""

from typing import Any

import numpy as np

_Z = 1.96


def wilson_interval(share: Any, rows: Any) -> tuple[Any, Any]:
    """Return the interval's ends, for numbers or arrays. Unlike in SciPy's, `rows` need not be whole."""
    prior = _Z**2 / rows
    centre = (share + prior / 2) / (1 + prior)
    reach = np.sqrt(prior * share * (1 - share) + prior**2 / 4) / (1 + prior)
    return centre - reach, centre + reach
