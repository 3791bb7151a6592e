"""This module makes a Newton step on the free support vectors, for when pairwise steps zigzag.

With a large C and a smooth or linear kernel, a few dozen free rows can cost SMO a million steps. Their
optimum solves a linear system. With K + ridge = L·Lᵀ, the problem is a sphere in the coordinates Lᵀ·move, so
a constraint (first Σ move = 0, then each bound that is hit) is one projection and L is factored only once.
"""

import numpy as np

from svmdash.svm.compiled import inner
from svmdash.svm.workspace import WorkingSet

_RIDGE = 1e-6
"""Relative to the largest diagonal entry: enough to outweigh float32's rounding of a low-rank Gram matrix."""


@inner
def newton_step(gram: np.ndarray, work: WorkingSet, size: int) -> None:
    """Improve the β of the first `size` rows of `work` in place."""
    beta = work.beta
    lower = work.lower
    upper = work.upper
    factor = work.scratch[:size]
    if not _cholesky(gram, work.rows[:size], factor):
        return
    normals = work.scratch[size : 2 * size + 1]
    remaining = work.scratch[2 * size + 1][:size]
    move = work.scratch[2 * size + 2][:size]
    pinned = work.can_rise
    for a in range(size):
        normals[0, a] = 1.0
        remaining[a] = work.residual[a]
        pinned[a] = 0
    _forward(factor, remaining)

    for count in range(size - 1):
        normal = normals[count][:size]
        _forward(factor, normal)
        for earlier in range(count):
            _remove_component(normal, normals[earlier])
        _remove_component(remaining, normal)
        _backward(factor, remaining, move)

        # Rounding must not unbalance Σβ, which no later step would restore.
        drift = 0.0
        for a in range(size):
            drift += 0.0 if pinned[a] else move[a]
        length = 1.0
        blocker = -1
        for a in range(size):
            move[a] = 0.0 if pinned[a] else move[a] - drift / (size - count)
            room = (upper[a] if move[a] > 0 else lower[a]) - beta[a]
            if abs(room) < length * abs(move[a]):
                length = abs(room / move[a])
                blocker = a
        for a in range(size):
            beta[a] = min(max(beta[a] + length * move[a], lower[a]), upper[a])
            remaining[a] *= 1 - length
        if blocker < 0:
            return
        beta[blocker] = upper[blocker] if move[blocker] > 0 else lower[blocker]
        pinned[blocker] = 1
        for a in range(size):
            normals[count + 1, a] = a == blocker


@inner
def _dot(first: np.ndarray, second: np.ndarray, count: int) -> float:
    total = 0.0
    for k in range(count):
        total += first[k] * second[k]
    return total


@inner
def _remove_component(vector: np.ndarray, direction: np.ndarray) -> None:
    size = len(vector)
    share = _dot(vector, direction, size) / max(_dot(direction, direction, size), 1e-300)
    for k in range(size):
        vector[k] -= share * direction[k]


@inner
def _cholesky(gram: np.ndarray, rows: np.ndarray, factor: np.ndarray) -> bool:
    """Fill the lower triangle, with reciprocals on the diagonal. Return false for an indefinite matrix."""
    ridge = 0.0
    for row in rows:
        ridge = max(ridge, _RIDGE * gram[row, row])
    for a in range(len(rows)):
        line = factor[a]
        for b in range(a):
            line[b] = (gram[rows[a], rows[b]] - _dot(line, factor[b], b)) * factor[b, b]
        pivot = gram[rows[a], rows[a]] + ridge - _dot(line, line, a)
        if pivot <= ridge / 8:
            return False
        line[a] = 1 / np.sqrt(pivot)
    return True


@inner
def _forward(factor: np.ndarray, vector: np.ndarray) -> None:
    for a in range(len(vector)):
        vector[a] = (vector[a] - _dot(factor[a], vector, a)) * factor[a, a]


@inner
def _backward(factor: np.ndarray, vector: np.ndarray, solution: np.ndarray) -> None:
    for a in range(len(vector)):
        solution[a] = vector[a]
    for a in range(len(vector) - 1, -1, -1):
        value = solution[a] = solution[a] * factor[a, a]
        for b in range(a):
            solution[b] -= value * factor[a, b]
