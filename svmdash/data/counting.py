"""Numbering the distinct values of a column of small whole numbers."""

from typing import NamedTuple

import numpy as np


class Tally(NamedTuple):
    codes: np.ndarray
    """This is each row's position in `values`."""
    sizes: np.ndarray
    values: np.ndarray
    """These are the distinct values, sorted."""


def tally_whole_numbers(numbers: np.ndarray) -> Tally | None:
    """Count small whole numbers, which is several times quicker than hashing. Return None for any others."""
    if not len(numbers):
        return None
    lowest = numbers.min()
    if not (-len(numbers) < float(lowest) and float(numbers.max()) < len(numbers)):
        return None
    steps = numbers.astype(np.intp)
    if numbers.dtype.kind == "f" and (steps != numbers).any():
        return None
    steps -= int(lowest)
    sizes = np.bincount(steps)
    occurs = sizes > 0
    codes = steps if occurs.all() else (np.cumsum(occurs) - 1)[steps]
    return Tally(codes, sizes[occurs], (int(lowest) + np.flatnonzero(occurs)).astype(numbers.dtype))
