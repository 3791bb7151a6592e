"""This module fits any number of classes, one against one, along rising values of C.

The Gram matrix has a row for each training row, sorted by class. Its first columns are those same rows and
any further columns are rows to predict, so nothing is left to do after a fit but read the result.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from svmdash.svm import stand_ins
from svmdash.svm.compiled import compiled, inner, padded, with_stand_in
from svmdash.svm.dual import sign_of
from svmdash.svm.scoring import CLASSES_IN_A_GROUP, Paths, add_moves, blank_paths, cast_votes, vote_on_columns
from svmdash.svm.solver import advance_loop
from svmdash.svm.workspace import Dual, WorkingSet, blank_dual, square, working_set

NO_RIVAL = 1e300
"""A class that meets no other has this decision value."""
_SHARE_IN_PLACE = 0.7
"""A pair with more of the rows is solved on the whole Gram matrix, where the other rows have no weight."""
_WORK_OF_A_TURN = 4e9
"""Work is values of C × rows of a pair × columns. This much takes about a tenth of a second."""


class OneVsOneFits(NamedTuple):
    """The first axis of each array is C."""

    winners: np.ndarray
    """Each column is predicted to be of this class."""
    decision_values: np.ndarray
    """Each class has its worst score against another, by column. With two classes, class 1 has z."""
    alpha: np.ndarray
    """This is each training row's largest α in any pair."""
    finished: np.ndarray


class _Pair(NamedTuple):
    """These arrays describe the pair of classes that is being fitted."""

    gram: np.ndarray
    rows: np.ndarray
    signed_weights: np.ndarray


class OneVsOne:
    """This makes one fit at a time, along `Cs` values of C, on classes no larger than `class_sizes`."""

    def __init__(self, class_sizes: np.ndarray, Cs: int) -> None:
        size = int(class_sizes.sum())
        largest_pair = int(np.sort(class_sizes)[-2:].sum())
        self._work = working_set(size)
        self._dual = blank_dual(size)
        self._pair = _Pair(
            gram=square(min(largest_pair, int(_SHARE_IN_PLACE * size)) if len(class_sizes) > 2 else 0),
            rows=np.empty(size, np.uint32),
            signed_weights=np.empty(size),
        )
        self._paths = blank_paths(Cs, size, len(class_sizes))

    def turns(
        self,
        grams: Iterable[np.ndarray],
        columns: int,
        starts: np.ndarray,
        weights: np.ndarray,
        Cs: np.ndarray,
        with_decision_values: bool,
        stop: np.ndarray,
        gram_count: int = 1,
    ) -> Generator[None, None, OneVsOneFits]:
        """Fit as `fit_one_vs_one` does, but yield now and then, so that other work can have a turn.

        The results of each Gram matrix follow those of the one before, along the axis of C.
        """
        models = gram_count * len(Cs)
        classes = len(starts) - 1
        tally = np.zeros((models, classes, columns), np.uint8)
        fits = OneVsOneFits(
            winners=np.zeros((models, columns), np.uint8),
            decision_values=np.full((models, classes, columns if with_decision_values else 0), NO_RIVAL),
            alpha=np.zeros((models, len(weights))),
            finished=np.ones(models, bool),
        )
        work_of_a_pair = len(Cs) * max(2 * len(weights) // classes * columns, 100_000)
        batches = _batches_of_pairs(classes, 1 + int(_WORK_OF_A_TURN / work_of_a_pair))
        room = (self._pair, self._paths, self._dual, self._work)
        for number, gram in enumerate(grams):
            own = slice(number * len(Cs), (number + 1) * len(Cs))
            own_fits = OneVsOneFits(*(each[own] for each in fits))
            for turn, pairs in enumerate(batches):
                if turn:
                    yield
                _fit_pairs(gram, starts, weights, Cs, pairs, tally[own], own_fits, *room, stop)
        _pick_winners(tally, fits.winners)
        return fits


@lru_cache(maxsize=64)
def _batches_of_pairs(classes: int, most: int) -> list[np.ndarray]:
    """Return every pair of classes, in batches that have few classes and so share their Gram rows."""
    by_groups = defaultdict(list)
    for first, last in combinations(range(classes), 2):
        by_groups[first // CLASSES_IN_A_GROUP, last // CLASSES_IN_A_GROUP].append((first, last))
    return [
        np.array(pairs[start : start + most], np.int64)
        for pairs in by_groups.values()
        for start in range(0, len(pairs), most)
    ]


def fit_one_vs_one(
    gram: np.ndarray,
    columns: int,
    starts: np.ndarray,
    weights: np.ndarray,
    Cs: np.ndarray,
    with_decision_values: bool,
    stop: np.ndarray,
) -> OneVsOneFits:
    """Class k is rows `starts[k]` to `starts[k + 1]`; a row's α is at most C × its weight."""
    fitter = OneVsOne(np.diff(starts), len(Cs))
    turns = fitter.turns([gram], columns, starts, weights, Cs, with_decision_values, stop)
    while True:
        try:
            next(turns)
        except StopIteration as end:
            return end.value


def vote_one_vs_one(pair_scores: np.ndarray, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's winning class, and each class's worst score against another, as [row, class].

    `pair_scores` is what an `SVC` with `decision_function_shape="ovo"` gives, for two classes or more. The
    winners are those of its `predict`, even where a score is exactly 0.
    """
    rows = len(pair_scores)
    # scikit-learn's scores favour the earlier class of a pair, except when there is only one pair.
    for_later = np.reshape(pair_scores, (rows, -1)).T * (1.0 if classes == 2 else -1.0)
    tally = np.zeros((classes, rows), np.uint8)
    decision_values = np.full((classes, rows), NO_RIVAL)
    for (first, last), scores in zip(combinations(range(classes), 2), for_later, strict=True):
        stand_ins.cast_votes(scores, first, last, tally, decision_values)
    return tally.argmax(axis=0), decision_values.T


@compiled
def _fit_pairs_loop(
    gram: np.ndarray,
    starts: np.ndarray,
    weights: np.ndarray,
    Cs: np.ndarray,
    pairs: np.ndarray,
    tally: np.ndarray,
    fits: OneVsOneFits,
    pair: _Pair,
    paths: Paths,
    dual: Dual,
    work: WorkingSet,
    stop: np.ndarray,
) -> None:
    for number in range(len(pairs)):
        first = pairs[number, 0]
        last = pairs[number, 1]
        size = _gather(starts, weights, first, last, pair)
        if stop[0] or size == 0:
            paths.first_column[number] = tally.shape[2]
            paths.first_chunk[number + 1] = paths.first_chunk[number]
            continue
        # A pair that lists every training row needs no copy, and its residual holds those rows' scores.
        known = size if size == len(weights) else 0
        paths.first_column[number] = known
        pair_gram = gram
        if not known:
            pair_gram = pair.gram
            _copy_pair(gram, starts, first, last, pair.rows[:size], pair_gram)
        signed_weights = pair.signed_weights[:size]
        reached = 0.0
        left: Any = np.int64(0)  # With a plain 0, numba would compile `cast_votes` for that literal as well.
        finished = np.bool_(True)
        for c in range(len(Cs)):
            finished, intercept, growth = advance_loop(
                pair_gram, signed_weights, reached, Cs[c], finished, dual, work, stop
            )
            reached = Cs[c]
            fits.finished[c] &= finished
            for a in range(size):
                fits.alpha[c, pair.rows[a]] = max(fits.alpha[c, pair.rows[a]], abs(dual.beta[a]))
            for k in range(known):
                paths.scores[k] = sign_of(signed_weights[k]) - dual.residual[k]
            cast_votes(paths.scores[:known], intercept, left, first, last, tally[c], fits.decision_values[c])
            paths.growth[number, c] = growth
            paths.intercept[number, c] = intercept
            add_moves(paths, number, c, pair.rows[:size], dual.beta)
    vote_on_columns(gram, paths, pairs, tally, fits.decision_values)


_fit_pairs = with_stand_in(_fit_pairs_loop, stand_ins.fit_pairs)


@inner
def _gather(starts: np.ndarray, weights: np.ndarray, first: int, last: int, pair: _Pair) -> int:
    """List the rows of two classes, and return their number, or 0 if one of the classes has no weight."""
    members = starts[first + 1] - starts[first] + starts[last + 1] - starts[last]
    in_place = members > _SHARE_IN_PLACE * len(weights)
    size = 0
    for label in range(len(starts) - 1):
        sign = int(label == last) - int(label == first)
        if sign == 0 and not in_place:
            continue
        total = 0.0
        for row in range(starts[label], starts[label + 1]):
            pair.rows[size] = row
            pair.signed_weights[size] = sign * weights[row]
            total += weights[row]
            size += 1
        if sign != 0 and total == 0:
            return 0
    return size


@inner
def _copy_pair(
    gram: np.ndarray, starts: np.ndarray, first: int, last: int, rows: np.ndarray, block: np.ndarray
) -> None:
    for a in range(len(rows)):
        row = rows[a]
        at = 0
        for label in (first, last):
            start = starts[label]
            for offset in range(starts[label + 1] - start):
                block[a, np.uint64(at + offset)] = gram[row, np.uint64(start + offset)]
            at += starts[label + 1] - start
        for rest in range(at, padded(at)):
            block[a, rest] = 0


@compiled
def _pick_winners_loop(tally: np.ndarray, winners: np.ndarray) -> None:
    """Find each column's class with the most votes. As in LIBSVM, a tie goes to the earlier class."""
    for c in range(tally.shape[0]):
        most = tally[c, 0]
        winner = winners[c]
        for k in range(1, tally.shape[1]):
            votes = tally[c, k]
            for column in range(len(most)):
                winner[column] = k if votes[column] > most[column] else winner[column]
                most[column] = max(most[column], votes[column])


_pick_winners = with_stand_in(_pick_winners_loop, stand_ins.pick_winners)
