import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numba import njit

from svmdash.svm.diagonal import diagonal_step, is_almost_diagonal
from svmdash.svm.dual import reset, widen
from svmdash.svm.gram_rows import make_sparse
from svmdash.svm.kernels import KERNELS
from svmdash.svm.smo import working_set
from svmdash.svm.solver import solve_path
from svmdash.svm.workspace import blank_dual
from tests.oracles import kernel_matrix

CS = np.array([0.01, 0.3, 1, 10, 300])


def solve(name, points, signed_weights, value=None, Cs=CS, stop=0):
    gram = KERNELS[name].gram(points, points, value)
    return solve_path(gram, signed_weights, Cs, working_set(len(points)), np.array([stop], np.uint8))


def test_two_points_solved_on_paper():
    # x = 0 and x = 2 need z = x - 1, so θ = 1 = 2α. Below C = ½, α stops at C.
    path = solve("linear", np.array([[0.0], [2.0]]), np.array([-1.0, 1.0]))
    np.testing.assert_allclose(path.beta[:, 1], [0.01, 0.3, 0.5, 0.5, 0.5], atol=1e-6)
    np.testing.assert_allclose(path.intercept[2:], -1, atol=1e-6)


@given(
    st.integers(0, 10**6),
    st.sampled_from([("gaussian", 0.05), ("gaussian", 1.0), ("linear", None), ("polynomial", 3)]),
    st.integers(4, 120),
)
def test_solutions_meet_the_kkt_conditions(seed, kernel, rows):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(rows, 3)).round(rng.integers(0, 3))
    signs = np.where(points[:, 0] + rng.normal(size=rows) > 0, 1.0, -1.0)
    weights = rng.integers(0, 4, rows).astype(float)
    signs[:2], weights[:2] = (1, -1), 1
    assert_optimal(kernel, points, signs, weights)


@pytest.mark.parametrize(
    "kernel", [("gaussian", 0.1), ("gaussian", 1.5), ("gaussian", 4.0), ("laplacian", 20.0), ("linear", None)]
)
def test_noisy_problems_with_many_free_rows_are_solved(kernel):
    # These zigzag for thousands of steps, with too many free rows for a Newton step. Some rows are copies.
    rng = np.random.default_rng(0)
    points = rng.normal(size=(1500, 8))[rng.integers(0, 1500, 2000)]
    signs = np.where(points[:, 0] + 2 * rng.normal(size=2000) > 0.5, 1.0, -1.0)
    assert_optimal(kernel, points, signs, np.where(signs > 0, 1.4, 1.0))


@pytest.mark.parametrize("sigma", [0.01, 0.04])
def test_a_nearly_empty_gram_matrix_is_solved_exactly(sigma):
    # At the largest C, the entries that a sparse row leaves out would move a margin by more than the gap.
    rng = np.random.default_rng(1)
    points = rng.uniform(size=(1601, 2)) * 2
    signs = np.where(rng.random(1601) < 0.4, 1.0, -1.0)
    gram = KERNELS["gaussian"].gram(points, points, sigma)
    assert njit(make_sparse)(gram, 1601, working_set(1601).sparse)
    assert_optimal(("gaussian", sigma), points, signs, np.ones(1601), np.array([0.01, 1, 100, 10_000]))


@pytest.mark.parametrize(("C", "expected"), [(1.0, [1 / 3, 1 / 3, 1 / 3, -1]), (9.0, [0.5, 0.5, 0.5, -1.5])])
def test_one_step_solves_rows_without_neighbours_as_on_paper(C, expected):
    # With K = I, a free row has β = y − b. Three against one, Σβ = 0 gives b = ½, unless α stops at C.
    gram, signs, dual = np.eye(4, dtype=np.float32), np.array([1.0, 1, 1, -1]), blank_dual(4)
    reset(gram, signs, dual)
    widen(signs, C, 1.0, dual)
    assert is_almost_diagonal(gram, 4, dual)
    assert not is_almost_diagonal(np.ones((4, 4), np.float32), 4, blank_dual(4))
    assert diagonal_step(dual, 4, 1.0, -1.0, np.empty(4, np.uint32)) == 4
    np.testing.assert_allclose(dual.beta[:4], expected)


@pytest.mark.parametrize("kernel", [("gaussian", 0.1), ("linear", None)])
def test_lonely_rows_beside_copies_and_blanks_are_solved(kernel):
    points = np.vstack([np.eye(60), np.eye(60)[[1, 1, 1, 2, 3]], np.zeros((3, 60))])
    signs = np.where(np.random.default_rng(0).random(68) < 0.4, 1.0, -1.0)
    assert_optimal(kernel, points, signs, np.resize([1.0, 2, 0, 1], 68))


def assert_optimal(kernel, points, signs, weights, Cs=CS):
    path = solve(kernel[0], points, signs * weights, kernel[1], Cs)
    gram = kernel_matrix(kernel[0], points, points, kernel[1])
    assert path.finished.all()
    for C, beta, intercept in zip(Cs, path.beta, path.intercept, strict=True):
        alpha, margins = beta * signs, signs * (gram @ beta + intercept)
        # The stopping gap, and the Gram matrix's rounding to float32.
        tolerance = 1e-3 + 2e-7 * np.abs(gram).dot(np.abs(beta)).max()
        assert abs(beta.sum()) < 1e-6 * C
        assert ((alpha >= 0) & (alpha <= C * weights)).all()
        assert (margins[alpha < C * weights] >= 1 - tolerance).all()
        assert (margins[alpha > 0] <= 1 + tolerance).all()


def test_a_stopped_fit_is_marked_unfinished():
    points = np.random.default_rng(0).normal(size=(50, 2))
    assert not solve("gaussian", points, np.resize([1.0, -1.0], 50), 1.0, stop=1).finished.any()


@pytest.mark.parametrize("name", ["linear", "intersection"])
def test_a_gram_matrix_of_zeros(name):
    path = solve(name, np.zeros((6, 2)), np.array([-1.0, -1, 1, 1, 1, 1]))
    assert path.finished.all()
    np.testing.assert_allclose(path.intercept, 1)
