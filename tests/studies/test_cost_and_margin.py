"""The cost function and the large margin, on paper and against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq, linprog, minimize
from scipy.sparse import eye, hstack
from sklearn.svm import SVC

from svmdash.io.samples import sample
from svmdash.runtime.progress import Progress
from svmdash.studies.cost.convexity import network_restarts, objective_surface
from svmdash.studies.cost.logistic import with_copies
from svmdash.studies.margin.beat import ends_on, hand_line
from svmdash.studies.margin.outlier import most_influential, turn_between
from svmdash.studies.plane.interior_point import solve_exactly
from svmdash.studies.plane.linear import fit_line, fit_lines, hinge_cost
from svmdash.studies.plane.logistic import fit_logistic, logistic_cost
from svmdash.studies.plane.projection import plane_of

SQUARE = np.array([[0.0, 0], [0, 2], [-3, 1], [4, 0], [4, 2], [9, 1]])
SIDES = np.array([-1.0, -1, -1, 1, 1, 1])
OVERLAPPING = plane_of(sample("overlapping"))


def test_costs_of_one_row():
    z = np.array([-2.0, 0, 1, 3])
    h = 1 / (1 + np.exp(-z))
    np.testing.assert_allclose([logistic_cost(z, 1), logistic_cost(z, -1)], [-np.log(h), -np.log(1 - h)])
    assert [hinge_cost(z, 1).tolist(), hinge_cost(z, -1).tolist()] == [[3, 1, 0, 0], [0, 1, 2, 4]]
    assert brentq(lambda z: hinge_cost(z, 1) - logistic_cost(z, 1), 0, 1) == pytest.approx(0.54, abs=0.005)


def test_the_widest_margin_on_paper():
    line = fit_line(SQUARE, SIDES, 100)
    np.testing.assert_allclose([*line.theta, line.intercept], [0.5, 0, -1], atol=1e-9)
    assert (line.width, line.objective) == pytest.approx((4, 0.125))
    assert line.alpha[[2, 5]].tolist() == [0, 0]
    assert not line.slack.round(9).any()


def test_the_intercept_is_not_penalised():
    here, there = (fit_line(SQUARE + shift, SIDES, 0.05) for shift in (0, 1000))
    np.testing.assert_allclose(here.z, there.z, atol=1e-3)


def test_logistic_regression_minimises_the_svm_form_with_C_as_one_over_lambda():
    points, signs, C = OVERLAPPING.points, OVERLAPPING.signs, 0.25
    found = minimize(
        lambda w: C * logistic_cost(points @ w[1:] + w[0], signs).sum() + w[1:] @ w[1:] / 2, np.zeros(3)
    )
    model = fit_logistic(points, signs, C)
    np.testing.assert_allclose([model.intercept, *model.theta], found.x, atol=1e-4)
    assert model.objective * len(signs) * C == pytest.approx(found.fun)
    assert ((model.predict_proba(points) >= 0.5) == (model.z >= 0)).all()


def test_a_larger_C_trades_width_for_slack():
    lines = fit_lines(OVERLAPPING.points, OVERLAPPING.signs, np.array([0.01, 0.1, 1, 10]))
    assert (np.diff([line.width for line in lines]) < 0).all()
    assert (np.diff([line.slack.sum() for line in lines]) < 0).all()


def test_a_distant_correct_row_moves_only_logistic_regression():
    rows, crowded = (OVERLAPPING.points, OVERLAPPING.signs), with_copies(OVERLAPPING, (1, 0.5), 100)
    np.testing.assert_allclose(fit_line(*crowded, 1).theta, fit_line(*rows, 1).theta, atol=1e-6)
    assert np.abs(fit_logistic(*crowded, 1).theta - fit_logistic(*rows, 1).theta).max() > 0.05


@pytest.mark.parametrize(("name", "C"), [("overlapping", 1), ("moons", 100), ("imbalanced", 0.1)])
def test_the_objective_is_a_bowl_and_descents_meet(name, C):
    plane = plane_of(sample(name))
    line = fit_line(plane.points, plane.signs, C)
    surface = objective_surface(plane, C)
    np.testing.assert_allclose(
        [*surface.descents[:, -1, 2], surface.heights.min()], line.objective, rtol=1e-3
    )
    assert min(np.diff(surface.heights, 2, axis).min() for axis in (0, 1)) > -1e-6


def test_the_surface_is_the_objective_with_the_best_of_all_intercepts():
    surface = objective_surface(OVERLAPPING, 3)
    signs = OVERLAPPING.signs
    corner = (surface.first[5], surface.second[30], surface.heights[30, 5])
    for *theta, height in (corner, *surface.descents[:, 7]):
        scores = OVERLAPPING.points @ theta
        # The total cost is straight between the intercepts that put a point on the margin.
        cost = min(np.maximum(0, 1 - signs * (scores + each)).sum() for each in signs - scores)
        assert height == pytest.approx(3 * cost + np.dot(theta, theta) / 2)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_network_ends_in_different_places():
    restarts = network_restarts(OVERLAPPING, Progress())
    assert restarts[-1].loss > 1.05 * restarts[0].loss


@given(st.integers(0, 10**6), st.sampled_from([0.03, 1, 30]))
def test_alpha_tells_where_a_row_stands(seed, C):
    plane = plane_of(sample("overlapping", 40, seed=seed))
    line = fit_line(plane.points, plane.signs, C)
    svc = SVC(kernel="linear", C=C, tol=1e-7).fit(plane.points, plane.signs)
    np.testing.assert_allclose(line.theta, svc.coef_[0], atol=0.01)
    margins = line.signs * line.z
    assert (margins[line.alpha == 0] > 0.997).all()
    np.testing.assert_allclose(margins[(line.alpha > 0) & (line.alpha < C)], 1, atol=2e-3)
    assert (line.alpha[line.inside | line.wrong] == C).all()
    kept = line.alpha > 0
    np.testing.assert_allclose(
        fit_line(plane.points[kept], plane.signs[kept], C).theta, line.theta, atol=0.01
    )


def test_a_hand_line_on_paper():
    # The line x = 1 passes 1 from the nearest rows, so it needs ‖θ‖ = 1: twice the solver's.
    line = hand_line(SQUARE, SIDES, 100, np.array([[1.0, 5], [1, -2]]))
    np.testing.assert_allclose(line.theta, [1, 0], atol=1e-12)
    np.testing.assert_allclose(line.z / line.norm, SQUARE[:, 0] - 1)


@given(st.integers(0, 10**6), st.sampled_from([0.01, 1, 1000]))
def test_a_hand_line_gets_its_best_norm_and_never_wins(seed, C):
    points, signs = OVERLAPPING.points, OVERLAPPING.signs
    hand = hand_line(points, signs, C, np.random.default_rng(seed).normal(size=(2, 2)))
    norms = np.geomspace(1e-3, 1e3, 300)[:, None] * [[1, -1]]
    others = C * hinge_cost(norms[..., None] * hand.z / hand.norm, signs).sum(axis=-1) + norms**2 / 2
    assert fit_line(points, signs, C).objective <= hand.objective <= others.min() * (1 + 1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_an_outlier_swings_the_line_only_at_large_C(seed):
    plane = plane_of(sample("outlier", seed=seed))
    assert most_influential(fit_line(plane.points, plane.signs, 0.1)) == len(plane) - 1
    small, large = (
        turn_between(fit_line(plane.points, plane.signs, C), fit_line(plane.points[:-1], plane.signs[:-1], C))
        for C in (0.1, 100)
    )
    assert small < 6 < 15 < large


def least_total_cost(plane):
    """The optimum as C grows without bound, as a linear program."""
    design = plane.signs[:, None] * np.column_stack([plane.points, np.ones(len(plane))])
    bounds = [(None, None)] * 3 + [(0, None)] * len(plane)
    costs = np.append(np.zeros(3), np.ones(len(plane)))
    return linprog(costs, hstack([-design, -eye(len(plane))]), -np.ones(len(plane)), bounds=bounds).fun


@pytest.mark.parametrize("C", [1e3, 1e5, 1e7, 1e12])
@pytest.mark.parametrize(("name", "rows"), [("moons", 300), ("overlapping", 120), ("overlapping", 2000)])
def test_an_extreme_C_is_solved(name, rows, C):
    plane = plane_of(sample(name, rows))
    line = fit_line(plane.points, plane.signs, C)
    assert line.total_cost == pytest.approx(least_total_cost(plane), rel=1e-6)
    assert line.on_margin.sum() + line.inside.sum() + line.wrong.sum() == np.count_nonzero(line.alpha)
    ends = plane.points_at(ends_on(plane, line))
    assert ((ends > plane.frame[0]) & (ends < plane.frame[1])).all()
    assert hand_line(plane.points, plane.signs, C, ends).objective == pytest.approx(line.objective, rel=1e-7)
    for nudge in np.random.default_rng(0).normal(scale=1e-3, size=(10, 2, 2)):
        assert hand_line(plane.points, plane.signs, C, ends + nudge).objective > line.objective * (1 - 1e-9)


@given(st.integers(0, 10**6), st.integers(1, 6), st.sampled_from([0.1, 1, 10]))
def test_the_interior_point_method_agrees_with_libsvm(seed, columns, C):
    rng = np.random.default_rng(seed)
    signs = np.resize([-1.0, 1], 30)
    points = rng.normal(size=(30, columns)) + signs[:, None] / 2 + 3
    found = solve_exactly(points, signs, C)
    svc = SVC(kernel="linear", C=C, tol=1e-8).fit(points, signs)
    np.testing.assert_allclose(found.theta, svc.coef_[0], atol=2e-3)
    np.testing.assert_allclose((found.alpha * signs) @ points, found.theta, atol=1e-4)
