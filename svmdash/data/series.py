"""What long stretches of one class mean for testing on a time series."""

import numpy as np
from scipy.sparse import coo_array

from svmdash.data.agreement import above_chance
from svmdash.data.splits import consecutive_parts, shares_with_a_test

_MIN_TRAINING_ROWS = 10
_STEPS = 20
"""A test part grows in steps of one twentieth of the rows, as the app's slider does."""


def worth_in_a_series(codes: np.ndarray, order: np.ndarray) -> float:
    """Return the independent rows that one row is worth: (1 - κ) / (1 + κ), as in a Markov chain.

    κ is Cohen's for neighbouring labels. One unbroken stretch of a class counts as a single row.
    """
    if not np.ptp(codes):
        return 1 / len(codes)
    agreement = 1 - _changes(codes, order) / (len(codes) - 1)
    kappa = max(above_chance(agreement, np.bincount(codes)), 0)
    return (1 - kappa) / (1 + kappa)


def _changes(codes: np.ndarray, order: np.ndarray) -> float:
    """Return how many neighbours differ in class, on average over every order of one moment's rows."""
    _, moments, sizes = np.unique(order, return_inverse=True, return_counts=True)
    shares = coo_array((1 / sizes[moments], (moments, codes))).tocsr()
    within = sizes @ (1 - (shares * shares).sum(axis=1))
    between = len(sizes) - 1 - (shares[1:] * shares[:-1]).sum()
    return float(within + between)


def every_fold_can_learn(blocks: list[np.ndarray]) -> bool:
    """Return whether two classes are left, whichever of these blocks of codes is held out."""
    return all(np.ptp(np.concatenate(blocks[:held] + blocks[held + 1 :])) > 0 for held in range(len(blocks)))


def last_rows(order: np.ndarray, groups: np.ndarray | None, share: float, parts: int) -> np.ndarray:
    """Mark the rows that a test part of this share takes, which are whole moments or whole groups."""
    return consecutive_parts(order, groups, shares_with_a_test(share, parts)) == 0


def share_with_two_classes(codes: np.ndarray, order: np.ndarray, parts: int, most: float) -> float:
    """Return the share of the last rows to test on, which is usually one of `parts`.

    If the usual share lies within the last stretch of a class, the stretch before is taken too. It stays as
    it is where that would not bring in a second class, or would leave a class too few training rows.
    """
    usual = 1 / parts
    tested = codes[last_rows(order, None, usual, parts)]
    if np.ptp(tested) or not np.ptp(codes):
        return usual
    wanted = _rows_since_the_stretch_before(codes, order, tested[0])
    share = min(float(np.ceil(_STEPS * wanted / len(codes))) / _STEPS, most)
    held = last_rows(order, None, share, parts)
    sizes = np.bincount(codes)
    kept = np.bincount(codes[~held], minlength=len(sizes))
    if share <= usual or not np.ptp(codes[held]) or (kept < np.minimum(sizes, _MIN_TRAINING_ROWS)).any():
        return usual
    folds = consecutive_parts(order[~held], None, np.full(parts, 1 / parts))
    blocks = [codes[~held][folds == fold] for fold in np.unique(folds)]
    return share if every_fold_can_learn(blocks) else usual


def _rows_since_the_stretch_before(codes: np.ndarray, order: np.ndarray, last_class: int) -> int:
    """Count back to the start of another class's last stretch: the moments in a row that have that class."""
    is_other = codes != last_class
    end = order[is_other].max()
    other = codes[is_other & (order == end)].min()
    without_it = order[(order < end) & ~np.isin(order, order[codes == other])]
    return int(np.count_nonzero(order > without_it.max())) if len(without_it) else len(order)
