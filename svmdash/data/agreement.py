"""How far labels agree beyond chance."""

import numpy as np


def above_chance(agreement: float, class_sizes: np.ndarray) -> float:
    """Rescale a share of pairs with the same label so that chance is 0, as Cohen's kappa does."""
    chance = float(np.sum((class_sizes / class_sizes.sum()) ** 2))
    return (agreement - chance) / (1 - chance) if chance < 1 else 0.0
