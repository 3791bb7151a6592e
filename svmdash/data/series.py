"""What long stretches of one class mean for testing on a time series. `codes` are in time order."""

import numpy as np

_MIN_TRAINING_ROWS = 10
_STEPS = 20
"""A test part grows in steps of one twentieth of the rows, as the app's slider does."""


def worth_in_a_series(codes: np.ndarray) -> float:
    """Return the independent rows that one row is worth: (1 - κ) / (1 + κ), as in a Markov chain.

    κ is Cohen's for neighbouring labels. One unbroken stretch of a class counts as a single row.
    """
    changes = np.count_nonzero(np.diff(codes))
    if not changes:
        return 1 / len(codes)
    by_chance = (len(codes) - 1) * (1 - np.sum((np.bincount(codes) / len(codes)) ** 2))
    kappa = max(1 - changes / by_chance, 0)
    return float((1 - kappa) / (1 + kappa))


def every_fold_can_learn(codes: np.ndarray, folds: int) -> bool:
    """Return whether two classes are left, whichever block of these training rows is held out."""
    blocks = np.array_split(codes, folds)
    return all(np.ptp(np.concatenate(blocks[:held] + blocks[held + 1 :])) > 0 for held in range(folds))


def share_with_two_classes(codes: np.ndarray, parts: int, most: float) -> float:
    """Return the share of the last rows to test on, which is usually one of `parts`.

    If the usual share lies within the last stretch of a class, the stretch before is taken too. It stays as
    it is where that would not bring in a second class, or would leave a class too few training rows.
    """
    rows = len(codes)
    usual = 1 / parts
    previous, last = np.append([0, 0], np.flatnonzero(np.diff(codes)) + 1)[-2:]
    usual_start = rows - round(usual * rows)
    share = min(float(np.ceil(_STEPS * (rows - previous) / rows)) / _STEPS, most)
    start = rows - round(share * rows)
    if not start < last <= usual_start:
        return usual
    sizes = np.bincount(codes)
    kept = np.bincount(codes[:start], minlength=len(sizes))
    keeps_enough = (kept >= np.minimum(sizes, _MIN_TRAINING_ROWS)).all()
    return share if keeps_enough and every_fold_can_learn(codes[:start], parts) else usual
