"""What the Home and Cost pages say holds for scikit-learn's models of the same rows."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from svmdash.io.samples import sample
from svmdash.studies.cost.convexity import objective_surface
from svmdash.studies.plane.projection import plane_of
from tests.ui.claims.cases import (
    CLOSE,
    FILES,
    SHAPES,
    TABLES,
    assert_counts_errors,
    assert_counts_support_vectors,
    cases,
    readouts,
    svc,
    traces,
)
from tests.ui.test_formulas import numbers_in

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

case = cases(*SHAPES, *TABLES, *FILES)
few = cases("overlapping", "wine", "separable", "ex6data1.csv")


def hinge_terms(points, y, C):
    model = svc(points, y, C)
    cost = np.maximum(0, 1 - (2 * y - 1) * model.decision_function(points)).sum()
    return cost, (model.coef_**2).sum() / 2


def logistic(points, y, C):
    return LogisticRegression(C=C, tol=1e-10, solver="newton-cg", max_iter=1000).fit(points, y)


def test_home_counts_support_vectors_and_errors_and_only_those_decide(case):
    points, codes = case.random_plane()
    C, sigma = case.log_uniform(0.1, 300), case.log_uniform(0.1, 3)
    scene = case.show("home", None, C=C, sigma=sigma)
    support, errors, total = numbers_in(scene.caption)
    model = svc(points, codes, C, sigma)
    assert total == len(points)
    assert [support, errors] == list(readouts(scene).values())
    assert_counts_errors(errors, model, points, codes)
    assert_counts_support_vectors(support, model, points, codes)

    marked = [each for each in traces(scene, "boundary") if each["mode"] == "markers" and "name" not in each]
    places = np.concatenate([np.column_stack([each["x"], each["y"]]).astype(float) for each in marked])
    plane = case.tab.workspace.plane
    outlined = np.isclose(plane.in_units(points)[:, None], places, atol=1e-5).all(axis=2).any(axis=1)
    assert np.isfinite(places[:, 0]).sum() == support
    # If every α is at C, θ₀ can be anywhere in a range, whose ends other points may set.
    if (np.abs(model.dual_coef_) < C).any():
        assert_counts_errors(errors, svc(points[outlined], codes[outlined], C, sigma), points, codes)


def test_rows_cost_nothing_past_the_margin_and_always_something_in_logistic_regression(case):
    points, y, _ = case.random_pair()
    C = case.log_uniform(0.05, 100)
    scene = case.show("cost", "curves", C=C, scorer="svm")
    model = svc(points, y, C)
    reach = (2 * y - 1) * model.decision_function(points)
    free, total = numbers_in(scene.caption)[:2]
    assert total == len(y)
    assert (reach > 1 + CLOSE).sum() <= free <= (reach > 1 - CLOSE).sum()
    assert readouts(scene)["Σ cost"] == pytest.approx(np.maximum(0, 1 - reach).sum(), rel=0.01, abs=0.01)
    assert_counts_errors(readouts(scene)["Errors"], model, points, y)

    scene = case.show("cost", "curves", scorer="logistic")
    model = logistic(points, y, C)
    costs = np.logaddexp(0, (1 - 2 * y) * model.decision_function(points))
    assert "Every row costs something" in scene.caption
    assert costs.min() > readouts(scene)["Rows that cost nothing"] == 0
    assert readouts(scene)["Σ cost"] == pytest.approx(costs.sum(), rel=0.01)
    costliest = [numbers_in(formula.result)[0] for formula in scene.explanation.formulas]
    assert costliest == pytest.approx([costs[y == 1].max(), costs[y == 0].max()], rel=0.01)


def test_the_objective_is_the_lowest_and_a_larger_C_trades_penalty_for_cost(case):
    points, y, _ = case.random_pair()
    C = case.log_uniform(0.02, 10)
    scene = case.show("cost", "objectives", C=C)
    cost, penalty = hinge_terms(points, y, C)
    assert numbers_in(scene.caption) == pytest.approx([C, C * cost + penalty], rel=0.006)
    model = logistic(points, y, C)
    costs = np.logaddexp(0, (1 - 2 * y) * model.decision_function(points))
    times_m_over_lambda = numbers_in(scene.explanation.formulas[1].result)[0] * len(y) * C
    assert times_m_over_lambda == pytest.approx(C * costs.sum() + (model.coef_**2).sum() / 2, rel=0.006)

    small, large = readouts(scene), readouts(case.show("cost", "objectives", C=10 * C))
    assert large["Σ cost"] <= small["Σ cost"]
    assert large["½ Σ θⱼ²"] >= small["½ Σ θⱼ²"] - 1e-6
    assert small["λ = 1/C"] == pytest.approx(1 / C, rel=0.006)


def test_copies_past_the_margin_move_only_logistic_regression(case):
    points, y, _ = case.random_pair()
    C, copies = case.log_uniform(0.3, 10), int(case.rng.integers(1, 200))
    point = points[case.rng.choice(np.flatnonzero(y))]
    scene = case.show("cost", "logistic", C=C, copies=copies, far=case.tab.workspace.pair.place_of(point, 9))
    crowded = np.vstack([points, [point] * copies]), np.append(y, [1] * copies)
    z_before = svc(points, y, C).decision_function([point])[0]
    z, h = (numbers_in(formula.result)[0] for formula in scene.explanation.formulas)
    assert z == pytest.approx(svc(*crowded, C).decision_function([point])[0], rel=0.006, abs=0.02)
    assert h == pytest.approx(expit(logistic(*crowded, C).decision_function([point])[0]), abs=0.001)
    if abs(z_before - 1) > CLOSE:
        assert ("cost the SVM nothing" in scene.caption) == (z_before > 1)
    if "cost the SVM nothing" in scene.caption:
        assert readouts(scene)["SVM's θ moved"] == 0


def test_every_descent_ends_at_the_lowest_objective(few):
    points, y, _ = few.random_pair()
    C = few.log_uniform(0.01, 100)
    scene = few.show("cost", "convexity", C=C)
    cost, penalty = hinge_terms(points, y, C)
    assert "all five descents" in scene.caption
    assert numbers_in(scene.caption)[0] == pytest.approx(C * cost + penalty, rel=0.006)
    assert readouts(scene)["Descents differ by"] == 0


def test_descents_only_go_downhill_and_meet_in_the_narrowest_valleys():
    rng = np.random.default_rng(0)
    for name in ["wine", "breast_cancer", "iris", "separable", "outlier", "xor"] * 4:
        data = sample(name)
        plane = plane_of(data, *rng.choice(data.features.shape[1], 2, replace=False).tolist())
        pair = plane.rescaled(rng.choice(["none", "minmax"])).pair(0, 1).at_most(80)
        surface = objective_surface(pair, 10 ** rng.uniform(-2, 3))
        assert (np.diff(surface.descents[..., 2]) <= 0).all()
        np.testing.assert_allclose(surface.descents[:, -1, 2], surface.lowest.objective, rtol=1e-5)
