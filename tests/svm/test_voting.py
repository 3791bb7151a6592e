import numpy as np
import pytest
from sklearn.svm import SVC

from svmdash.svm.kernels import KERNELS
from svmdash.svm.voting import fit_one_vs_one, vote_one_vs_one

CS = np.array([0.01, 1.0, 30.0])
SIGMA = 2.0


@pytest.mark.parametrize(
    ("class_sizes", "extra_columns"),
    [
        ([3, 2], 1),
        ([170, 131], 230),
        ([260, 7, 9], 45),  # The first class's pairs are solved in place.
        ([75, 60, 0, 81], 41),
        (list(range(5, 28)), 150),  # These pairs are scored in several batches.
    ],
)
def test_every_column_has_the_scores_of_an_svc(class_sizes, extra_columns):
    rng = np.random.default_rng(len(class_sizes))
    codes = np.repeat(np.arange(len(class_sizes)), class_sizes)
    points = rng.normal(size=(len(codes) + extra_columns, 4))
    points[: len(codes)] += rng.normal(size=(len(class_sizes), 4))[codes]
    weights = rng.uniform(0.5, 2, len(codes))
    gram = KERNELS["gaussian"].gram(points[: len(codes)], points, SIGMA)
    starts = np.concatenate([[0], np.cumsum(class_sizes)])
    fits = fit_one_vs_one(gram, len(points), starts, weights, CS, True, np.zeros(1, np.uint8))

    present = np.unique(codes)
    for C, decision_values in zip(CS, fits.decision_values, strict=True):
        svm = SVC(C=C, gamma=0.5 / SIGMA**2, tol=1e-7, decision_function_shape="ovo")
        svm.fit(points[: len(codes)], codes, sample_weight=weights)
        _, expected = vote_one_vs_one(svm.decision_function(points), len(present))
        np.testing.assert_allclose(decision_values[present].T, expected, atol=0.01)
