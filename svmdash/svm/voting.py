"""This module fits any number of classes, one against one, along rising values of C.

The Gram matrix has a row for each training row, sorted by class. Its first columns are those same rows and
any further columns are rows to predict, so nothing is left to do after a fit but read the result.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from svmdash.svm.compiled import aligned, compiled, padded
from svmdash.svm.smo import working_set
from svmdash.svm.solver import Path, sign_of, solve_path, subtract_rows


class OneVsOneFits(NamedTuple):
    """The first axis of each array is C."""

    winners: np.ndarray
    """Each column is predicted to be of this class."""
    decision_values: np.ndarray
    """Each class has its worst score against another, by column. With two classes, class 1 has z."""
    alpha: np.ndarray
    """This is each training row's largest α in any pair."""
    finished: np.ndarray


@compiled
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
    classes, size, count = len(starts) - 1, len(weights), len(Cs)
    largest = second = 0
    present = np.zeros(classes, np.bool_)
    for k in range(classes):
        members = starts[k + 1] - starts[k]
        largest, second = max(largest, members), max(second, min(largest, members))
        for row in range(starts[k], starts[k + 1]):
            present[k] |= weights[row] > 0
    work = working_set(largest + second)
    block = aligned(padded(largest + second) ** 2 if largest + second < size else 0)
    tally = np.zeros((count, classes, columns), np.uint8)
    decision_values = np.full((count, classes, columns if with_decision_values else 0), 1e300)
    result = OneVsOneFits(
        np.zeros((count, columns), np.uint8),
        decision_values,
        np.zeros((count, size)),
        np.ones(count, np.bool_),
    )
    rows, signed_weights = np.empty(size, np.uint32), np.empty(size)
    scores = np.empty(columns)

    for first in range(classes):
        for last in range(first + 1, classes):
            if stop[0] or not (present[first] and present[last]):
                continue
            members = 0
            for k, sign in ((first, -1.0), (last, 1.0)):
                for row in range(starts[k], starts[k + 1]):
                    rows[members], signed_weights[members] = row, sign * weights[row]
                    members += 1
            alone = members == size
            pair_gram = gram if alone else _copy_pair(gram, starts, first, last, rows[:members], block)
            path = solve_path(pair_gram, signed_weights[:members], Cs, work, stop)

            for c in range(count):
                # The residual already holds the scores of a pair that has every training row.
                known = size if alone else 0
                for k in range(known):
                    scores[k] = sign_of(signed_weights[k]) - path.residual[c, k]
                _advance_scores(gram, rows, path, c, known, scores[known:])
                _cast_votes(scores, path.intercept[c], first, last, tally[c], decision_values[c])
                for a in range(members):
                    result.alpha[c, rows[a]] = max(result.alpha[c, rows[a]], abs(path.beta[c, a]))
                result.finished[c] &= path.finished[c]

    _pick_winners(tally, result.winners)
    return result


def vote_one_vs_one(pair_scores: np.ndarray, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's winning class, and each class's worst score against another, as [row, class].

    `pair_scores` is what an `SVC` with `decision_function_shape="ovo"` gives, for two classes or more. The
    winners are those of its `predict`, even where a score is exactly 0.
    """
    rows = len(pair_scores)
    # scikit-learn's scores favour the earlier class of a pair, except when there is only one pair.
    for_later = np.reshape(pair_scores, (rows, -1)).T * (1.0 if classes == 2 else -1.0)
    tally = np.zeros((1, classes, rows), np.uint8)
    decision_values = np.full((classes, rows), 1e300)
    for (first, last), scores in zip(combinations(range(classes), 2), for_later, strict=True):
        _cast_votes(np.ascontiguousarray(scores, float), 0.0, first, last, tally[0], decision_values)
    winners = np.zeros((1, rows), np.uint8)
    _pick_winners(tally, winners)
    return winners[0].astype(int), decision_values.T


@compiled
def _cast_votes(
    scores: np.ndarray, intercept: float, first: int, last: int, tally: np.ndarray, worst: np.ndarray
) -> None:
    """Add one pair's votes to `tally`. As in LIBSVM, a score of exactly 0 goes to the later class."""
    for_first = tally[first]
    for_last = tally[last]
    for k in range(len(scores)):
        wins = np.uint8(scores[k] + intercept >= 0)
        for_last[k] += wins
        for_first[k] += np.uint8(1) - wins
    for k in range(worst.shape[1]):
        worst[last, k] = min(worst[last, k], scores[k] + intercept)
        worst[first, k] = min(worst[first, k], -scores[k] - intercept)


@compiled
def _copy_pair(
    gram: np.ndarray, starts: np.ndarray, first: int, last: int, rows: np.ndarray, block: np.ndarray
) -> np.ndarray:
    width = padded(len(rows))
    pair = block[: len(rows) * width].reshape(len(rows), width)
    for a, row in enumerate(rows):
        at = 0
        for k in (first, last):
            start = starts[k]
            for offset in range(starts[k + 1] - start):
                pair[a, np.uint64(at + offset)] = gram[row, np.uint64(start + offset)]
            at += starts[k + 1] - start
        for rest in range(at, width):
            pair[a, rest] = 0
    return pair


@compiled
def _advance_scores(
    gram: np.ndarray, rows: np.ndarray, path: Path, c: int, first_column: int, scores: np.ndarray
) -> None:
    """Move Kβ from the C before to this one, reading only the Gram rows whose β did not just grow."""
    size, growth = path.beta.shape[1], path.growth[c]
    changed, shortfall = np.empty(size, np.uint32), np.empty(size)
    count = 0
    for a in range(size):
        changed[count] = rows[a]
        shortfall[count] = (path.beta[c - 1, a] * growth if c else 0.0) - path.beta[c, a]
        count += abs(shortfall[count]) > 1e-13 * abs(path.beta[c, a])
    for k in range(len(scores)):
        scores[k] = scores[k] * growth if c else 0.0
    subtract_rows(gram, changed, shortfall, count, first_column, scores)


@compiled
def _pick_winners(tally: np.ndarray, winners: np.ndarray) -> None:
    """As in LIBSVM, a tie goes to the earlier class."""
    for c in range(tally.shape[0]):
        most, winner = tally[c, 0], winners[c]
        for k in range(1, tally.shape[1]):
            votes = tally[c, k]
            for column in range(len(most)):
                winner[column] = k if votes[column] > most[column] else winner[column]
                most[column] = max(most[column], votes[column])
