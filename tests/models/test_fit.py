"""The fitted model is the one that was validated, and its parameters describe it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.metrics import balanced_accuracy_score
from sklearn.svm import SVC

import svmdash
from svmdash.io.samples import sample
from svmdash.models import large_fits, plan
from svmdash.models.midpoint import MidpointSVC
from svmdash.svm.voting import vote_one_vs_one
from tests.oracles import blobs


def take_route(monkeypatch, route):
    monkeypatch.setattr(plan, "MAX_EXACT_ROWS", 10)
    monkeypatch.setattr(plan, "MAX_LANDMARKS", 60)
    monkeypatch.setattr(plan, "_MAX_WORK", 0 if route == "linear" else 1e12)


def test_an_open_intercept_is_the_middle_of_its_range():
    # Every α is at its bound, so θ = 0.01 · (7 + 3.5 · 2), and b may lie from −1 + 2θ to 1 − 2θ.
    X = np.array([[-2.0], [-1.5], [-1], [-1], [-1], [-0.25], [-0.25], [0], [2]])
    y = np.array([0] * 7 + [1] * 2)
    model = MidpointSVC(C=0.01, kernel="linear", class_weight={0: 1, 1: 3.5}).fit(X, y)
    assert model.coef_.item() == pytest.approx(0.14)
    assert model.decision_function([[0]]).item() == pytest.approx(0, abs=1e-9)


def test_a_cell_with_every_alpha_at_its_bound_is_fitted_as_validated():
    data = sample("imbalanced")
    grid = svmdash.sweep(data, C=0.1, sigma=13)
    scores = []
    for fold in grid.folds:
        held = data.take(fold.validation_rows)
        model = svmdash.fit(data.take(fold.training_rows), **grid.best)
        scores.append(balanced_accuracy_score(held.labels, model.predict(held.features)))
    assert np.mean(scores) == pytest.approx(grid.best_score)
    assert grid.best_score > 0.8


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_best_cell_fits_where_libsvm_gives_up():
    train, test = sample("breast_cancer").split()
    model = svmdash.fit(train, **svmdash.sweep(train, kernel="linear", scaling="none").best)
    assert model.score(test.features, test.labels) > 0.93


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("kernel", "classes"), [("linear", 2), ("linear", 4), ("gaussian", 3), ("string", 2)]
)
def test_our_solver_finishes_a_fit_as_libsvm_would(monkeypatch, kernel, classes):
    data = sample("dna") if kernel == "string" else blobs(0, 90, classes=classes)
    expected = svmdash.fit(data, kernel=kernel, class_weight=None)
    monkeypatch.setattr(plan, "SVC", lambda **options: SVC(**options | {"max_iter": 1}))
    model = svmdash.fit(data, kernel=kernel, class_weight=None)
    assert (model.converged_, model[-1].max_iter) == (True, -1)
    np.testing.assert_allclose(
        *(each.decision_function(data.features) for each in (model, expected)), atol=0.02
    )


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("route", ["merged", "linear"])
def test_a_large_model_is_rebuilt_from_its_parameters(monkeypatch, route, classes):
    data = blobs(1, 700, classes=classes, spread=1.5)
    take_route(monkeypatch, route)
    model = svmdash.fit(data, class_weight={0: 6})
    assert (model.route_, model.converged_) == (route, True)
    again = clone(model).fit(data.features, data.labels)
    assert np.mean(again.predict(data.features) == model.predict(data.features)) > 0.96


def test_many_classes_of_text_take_the_large_route(monkeypatch):
    labels = np.arange(60) % 3
    texts = [f"{['red apple', 'green pear', 'blue plum'][y]} number {n}" for n, y in enumerate(labels)]
    data = svmdash.load(pd.DataFrame({"text": texts, "y": labels}), "y", kinds={"text": "text"})
    take_route(monkeypatch, "linear")
    for kernel in ("words", "string"):
        assert svmdash.fit(data, kernel=kernel).score(data.features, data.labels) == 1


def test_a_large_model_says_if_it_did_not_converge(monkeypatch):
    take_route(monkeypatch, "linear")
    minimize = large_fits.optimize.minimize
    monkeypatch.setattr(
        large_fits.optimize,
        "minimize",
        lambda *args, **given: minimize(*args, **given | {"options": {"maxiter": 1}}),
    )
    model = svmdash.fit(blobs(0, 200))
    assert not model.converged_
    assert "before it converged" in model.notes_[-1]


@pytest.mark.parametrize("classes", [2, 3])
def test_a_score_of_zero_goes_where_svc_sends_it(classes):
    X = 2 * np.arange(classes)[:, None] - 1.0
    svc = SVC(kernel="linear", decision_function_shape="ovo").fit(X, np.arange(classes))
    rows = np.array([[-1.0], [0], [1], [2], [3]])
    scores = svc.decision_function(rows)
    assert (scores == 0).any()
    np.testing.assert_array_equal(vote_one_vs_one(scores, classes)[0], svc.predict(rows))


def test_probabilities_and_costs_go_with_a_learned_scaling():
    data = blobs(0, 120, spread=2)
    plain, careful = (
        svmdash.fit(data, kernel="laplacian", scaling="learned", probability=True, costs=costs)
        for costs in (None, {1: 10})
    )
    np.testing.assert_allclose(plain.predict_proba(data.features).sum(axis=1), 1)
    assert careful.predict(data.features).sum() > plain.predict(data.features).sum()
