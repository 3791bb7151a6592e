"""Dealing rows into parts: stratified, seeded, and with copies of a row on one side."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from svmdash.errors import InputError


def assign_parts(
    codes: np.ndarray, row_hashes: np.ndarray, groups: np.ndarray | None, count: int, seed: int
) -> np.ndarray:
    """The part, from 0 to `count` − 1, of each row.

    Rows that must stay together form a unit. Units are shuffled, then each goes to the part that holds the
    fewest rows of its main class, largest units first.
    """
    units = units_of(codes, row_hashes, groups, count)
    sizes = np.bincount(units)
    main_class = coo_array((np.ones(len(units)), (units, codes))).tocsr().argmax(axis=1)
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    order = shuffled[np.lexsort((-sizes[shuffled], main_class[shuffled]))]

    part_of_unit = np.empty(len(sizes), dtype=np.intp)
    totals = np.zeros(count)
    for members in np.split(order, np.flatnonzero(np.diff(main_class[order])) + 1):
        # The fraction breaks ties towards the part that is smallest over all classes.
        filled = totals / (len(units) + 1)
        large, single = members[sizes[members] > 1], members[sizes[members] == 1]
        for unit in large:
            part_of_unit[unit] = part = filled.argmin()
            filled[part] += sizes[unit]
        slots = (filled + np.arange(len(single))[:, None]).ravel()
        part_of_unit[single] = np.argsort(slots, kind="stable")[: len(single)] % count
        totals += np.bincount(part_of_unit[members], sizes[members], count)
    return part_of_unit[units]


def units_of(codes: np.ndarray, row_hashes: np.ndarray, groups: np.ndarray | None, count: int) -> np.ndarray:
    """A number for each row, shared by rows that must stay together when dealt into `count` parts."""
    copies = pd.factorize(row_hashes)[0]
    if groups is None:
        return copies if _can_be_dealt(copies, codes, count) else np.arange(len(codes))
    groups = pd.factorize(groups)[0]
    if groups.max() + 1 < count:
        raise InputError(
            f"The group column has {groups.max() + 1} groups, too few to split {count} ways. "
            "Choose a column with more groups, or fewer folds."
        )
    nodes = 2 * len(codes)
    links = coo_array((np.ones(len(codes)), (groups, len(codes) + copies)), shape=(nodes, nodes))
    joined = pd.factorize(connected_components(links, directed=False)[1][groups])[0]
    return joined if _can_be_dealt(joined, codes, count) else groups


def _can_be_dealt(units: np.ndarray, codes: np.ndarray, count: int) -> bool:
    """False for tables of a few yes/no columns, where equal rows are different cases rather than copies.

    Holding out every such row at once would ask a model about cases that it never saw, and nothing else.
    """
    return bool(np.bincount(units).max() <= max(1, len(codes) / count) and units.max() + 1 >= 2 * count)
