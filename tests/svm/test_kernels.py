import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmdash.data.preprocessing import substring_counts
from svmdash.svm.kernels import GAUSSIAN, KERNELS
from tests.oracles import kernel_matrix

VALUES = {
    "gaussian": 1.5,
    "linear": None,
    "polynomial": 3,
    "laplacian": 2.0,
    "chi2": 0.8,
    "intersection": None,
}


def assert_is_kernel(matrix, expected):
    size = max(np.abs(expected).max(), 1)
    np.testing.assert_allclose(matrix, expected, atol=2e-6 * size)
    np.testing.assert_allclose(matrix, matrix.T, atol=2e-6 * size)
    assert np.linalg.eigvalsh(matrix.astype(float)).min() > -2e-6 * size * len(matrix)


@pytest.mark.parametrize("name", VALUES)
@given(st.integers(0, 10**6), st.integers(2, 30), st.integers(1, 20))
def test_number_kernels_follow_their_formulas(name, seed, rows, columns):
    rng = np.random.default_rng(seed)
    points = rng.exponential(size=(rows, columns)) * (rng.random((rows, columns)) < 0.7)
    points[0] = 0
    matrix = KERNELS[name].matrix(points, points, VALUES[name])
    assert_is_kernel(matrix, kernel_matrix(name, points, points, VALUES[name]))


@given(st.lists(st.text("abAé \n", max_size=12), min_size=2, max_size=12), st.integers(1, 5))
def test_string_kernel_follows_its_formula(texts, k):
    counts = substring_counts(pd.Series(texts, dtype="str"), k)
    assert_is_kernel(KERNELS["string"].matrix(counts, counts, k), kernel_matrix("string", texts, texts, k))


def test_published_gaussian_value():
    value = GAUSSIAN.matrix(np.array([[1.0, 2, 1]]), np.array([[0.0, 4, -1]]), 2)
    assert value.item() == pytest.approx(0.324652, abs=1e-6)
