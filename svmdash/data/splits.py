"""Dealing rows into parts, so that rows which depend on each other are never on both sides of a split."""

from numbers import Integral

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from svmdash.errors import InputError
from svmdash.wording import quoted, tr, trn

MAX_SEED = 2**32 - 1


def checked_seed(seed: object) -> int:
    """Return the seed as an integer, or raise InputError."""
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise InputError(
            tr(
                "The seed is {seed}. Choose a whole number from 0 to {largest:,}.",
                seed=quoted(seed),
                largest=MAX_SEED,
            )
        )
    return int(seed)


def units_of(row_hashes: np.ndarray, groups: np.ndarray | None, count: int) -> np.ndarray:
    """Return a number for each row, shared by the rows that must stay together in `count` parts."""
    copies = _copies(row_hashes, count)
    if groups is None:
        return copies
    groups = pd.factorize(groups)[0]
    rows = len(groups)
    links = coo_array((np.ones(rows), (groups, rows + copies)), shape=(2 * rows, 2 * rows))
    linked = pd.factorize(connected_components(links, directed=False)[1][groups])[0]
    # Chance copies can chain most groups into one. Only such a chain is broken up, into its groups.
    is_too_large = np.bincount(linked)[linked] > rows / count
    units = pd.factorize(np.where(is_too_large, rows + groups, linked))[0]
    return units if len(np.unique(units)) >= count else groups


def _copies(row_hashes: np.ndarray, count: int) -> np.ndarray:
    """Number the sets of equal rows. A set too large for one part is a common case, and is broken up."""
    copies = pd.factorize(row_hashes)[0]
    sizes = np.bincount(copies)
    rows = np.arange(len(copies))
    if len(sizes) < 2 * count:
        return rows  # In a table of a few yes/no columns, equal rows are different cases.
    is_too_large = sizes[copies] > len(rows) / count
    return pd.factorize(np.where(is_too_large, len(rows) + rows, copies))[0]


def check_enough_groups(groups: np.ndarray, count: int) -> None:
    """Raise InputError unless every one of `count` parts can have a group."""
    found = len(np.unique(groups))
    if found < count:
        raise InputError(
            trn(
                "The group column has {count} group, too few to split {parts} ways. "
                "Choose a column with more groups.",
                "The group column has {count} groups, too few to split {parts} ways. "
                "Choose a column with more groups.",
                found,
                parts=count,
            )
        )


def shares_with_a_test(test_size: float, most_parts: int) -> np.ndarray:
    """Return the shares to deal in, the test part's first.

    The rest is dealt in parts of like size, or the test part would get only the smallest units.
    """
    others = min(round(1 / test_size), most_parts) - 1
    return np.array([test_size, *[(1 - test_size) / others] * others])


def stratified_parts(codes: np.ndarray, units: np.ndarray, shares: np.ndarray, seed: int) -> np.ndarray:
    """Return each row's part, so that each part has about its share of every class.

    Units are shuffled. Then each goes to the part that is emptiest of its main class, largest units first.
    """
    count = len(shares)
    step = shares.max() / shares  # A row fills a small part faster than a large one.
    sizes = np.bincount(units)
    main_class = _main_classes(codes, units)
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    keys = main_class * (sizes.max() + 1) + sizes.max() - sizes
    keys = keys.astype(np.min_scalar_type(keys.max()))  # Small integers sort in linear time.
    order = shuffled[np.argsort(keys[shuffled], kind="stable")]

    part_of_unit = np.empty(len(sizes), dtype=np.intp)
    totals = np.zeros(count)
    for members in _runs(order, main_class):
        # The fraction breaks ties towards the part that is emptiest over all classes.
        filled = totals * step / (len(units) + 1)
        for alike in _runs(members[sizes[members] > 1], sizes):
            size = sizes[alike[0]]
            # Line k of `levels` says how full each part would be after k more of these units.
            levels = np.cumsum(np.vstack([filled, np.tile(size * step, (len(alike), 1))]), axis=0)
            slots = levels + (step - 1) * size / 2
            parts = np.argsort(slots.T.ravel(), kind="stable")[: len(alike)] // len(slots)
            part_of_unit[alike] = parts
            filled = levels[np.bincount(parts, minlength=count), np.arange(count)]
        single = members[sizes[members] == 1]
        slots = filled + (step - 1) / 2 + np.arange(len(single))[:, None] * step
        part_of_unit[single] = np.argsort(slots.ravel(), kind="stable")[: len(single)] % count
        totals += np.bincount(part_of_unit[members], sizes[members], count)
    return part_of_unit[units]


def _main_classes(codes: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Return the commonest class of each unit. A tie goes to the earlier class."""
    counts = coo_array((np.ones(len(units), np.int64), (units, codes))).tocsr()
    classes = counts.shape[1]
    return -np.maximum.reduceat(counts.data * classes - counts.indices, counts.indptr[:-1]) % classes


def _runs(units: np.ndarray, values: np.ndarray) -> list[np.ndarray]:
    """Cut a sequence of units wherever their value changes."""
    if not len(units):
        return []
    return np.split(units, np.flatnonzero(np.diff(values[units])) + 1)


def consecutive_parts(order: np.ndarray, groups: np.ndarray | None, shares: np.ndarray) -> np.ndarray:
    """Return each row's block of time, with part 0 last. A group, or else one moment, is never cut."""
    units = np.unique(order if groups is None else groups, return_inverse=True)[1]
    if units.max() + 1 < len(shares):
        units = np.argsort(np.argsort(order, kind="stable"))
    sizes = np.bincount(units)
    latest_first = np.argsort(np.bincount(units, order) / sizes, kind="stable")[::-1]
    middles = (np.cumsum(sizes[latest_first]) - sizes[latest_first] / 2) / len(order)
    blocks = np.searchsorted(np.cumsum(shares), middles)
    blocks[0] = 0  # The last moment is held back however many rows it has.
    part_of_unit = np.empty(len(sizes), dtype=np.intp)
    part_of_unit[latest_first] = blocks
    return part_of_unit[units]
