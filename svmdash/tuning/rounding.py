"""This module estimates how far float32 can move a fit's scores."""

import numpy as np

from svmdash.svm.solver import LARGEST_ENTRY

_TYPICAL_ROUNDING = float(np.finfo(np.float32).eps) / 4


def rounding_in_z(alpha: np.ndarray, diagonal: np.ndarray | float) -> np.ndarray:
    """Return the likely error in z, given each row's α and its entry on the Gram matrix's diagonal.

    The terms of z are rounded to float32. Where α is huge they must nearly cancel, and their errors do not.
    """
    terms = alpha * np.minimum(diagonal, LARGEST_ENTRY)  # An entry can overflow, and 0 × ∞ is undefined.
    return _TYPICAL_ROUNDING * np.sqrt(np.einsum("...n,...n->...", terms, terms))
