import numpy as np
import pytest
from sklearn.base import clone

import svmdash
from svmdash.models import plan
from svmdash.runtime.progress import Progress, Stopped
from svmdash.svm import decomposition
from svmdash.svm.kernels import GAUSSIAN, LINEAR
from tests.oracles import blobs


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(decomposition, "CHUNK_ROWS", 120)
    monkeypatch.setattr(decomposition, "_FIRST_ROWS", 40)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("kernel", ["gaussian", "laplacian", "linear", "polynomial"])
def test_a_fit_in_chunks_is_libsvms(monkeypatch, kernel, classes):
    data = blobs(0, 600, classes=classes, spread=1.5)
    monkeypatch.setattr(plan, "_MAX_LIBSVM_WORK", 0)
    model = svmdash.fit(data, kernel=kernel, class_weight={0: 3})
    expected = clone(model).set_params(svm__tol=1e-5).fit(data.features, data.labels)
    assert model.converged_
    for each in (model, expected):
        each[-1].decision_function_shape = "ovo"
    scores = [each.decision_function(data.features) for each in (model, expected)]
    np.testing.assert_allclose(*scores, atol=0.02, rtol=0.01)


def test_a_linear_fit_with_thousands_of_rows_at_their_bound_converges(monkeypatch):
    monkeypatch.undo()
    rng = np.random.default_rng(0)
    points = rng.normal(size=(9000, 8))
    signs = np.sign(points[:, 0] + rng.normal(size=9000))
    beta, intercept, finished = decomposition.solve_in_chunks(LINEAR, None, points, signs, 1.0, Progress())
    theta = beta @ points
    primal = theta @ theta / 2 + np.maximum(0, 1 - signs * (points @ theta + intercept)).sum()
    assert finished
    assert primal == pytest.approx(beta @ signs - theta @ theta / 2, rel=1e-4)


def test_a_fit_in_chunks_ends_at_a_stop():
    points = np.random.default_rng(0).normal(size=(500, 2))
    progress = Progress()
    progress.stop()
    with pytest.raises(Stopped):
        decomposition.solve_in_chunks(GAUSSIAN, 1, points, np.resize([1.0, -1], 500), 1e9, progress)
