"""The dual problem, SMO, the kernel trick and many classes, on paper and against scikit-learn."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from svmdash.io.samples import sample
from svmdash.studies.kernels import trick
from svmdash.studies.margin.classes import TIED, hold_election, score_regions, tied_place, vote_regions
from svmdash.studies.margin.solver import MAX_STEPS, Pick, few_points, forces, run_smo, smo_step
from svmdash.studies.plane.linear import Line, hinge_cost
from svmdash.studies.plane.projection import plane_of
from svmdash.svm.kernels import POLYNOMIAL

SEEDS = st.integers(0, 10**6)


def small_plane(seed):
    return few_points(plane_of(sample("overlapping", seed=seed)))


def test_one_step_on_paper():
    # Two points 2 apart give the dual value 2α − 2α², which is largest at α = ½.
    start = Line(np.array([[0.0, 0], [2, 0]]), np.array([-1.0, 1]), 10, np.zeros(2), 0, np.zeros(2))
    line, pair = smo_step(start)
    assert (pair, line.alpha.tolist(), line.theta.tolist(), line.intercept) == (
        (0, 1),
        [0.5, 0.5],
        [1, 0],
        -1,
    )
    assert line.dual_value == line.objective == 0.5
    assert forces(line).tolist() == [[0.5, 0], [-0.5, 0]]


@given(SEEDS, st.sampled_from([0.05, 1, 5]))
def test_each_step_keeps_the_rules_and_the_run_ends_at_libsvms_answer(seed, C):
    plane = small_plane(seed)
    rng = np.random.default_rng(seed)
    picks = tuple(Pick(step, *rng.choice(plane.rows, 2).tolist()) for step in range(rng.integers(6)))
    run = run_smo(plane, C, picks)
    for (before, line), pair in zip(pairwise(run.lines), run.pairs, strict=True):
        beta = line.alpha * line.signs
        assert np.flatnonzero(line.alpha != before.alpha).tolist() == sorted(pair)
        assert 0 <= line.alpha.min() <= line.alpha.max() <= C
        assert beta.sum() == pytest.approx(0, abs=1e-9)
        np.testing.assert_allclose(line.theta, beta @ plane.points, atol=1e-9)
        dual = line.alpha.sum() - beta @ plane.points @ plane.points.T @ beta / 2
        assert line.dual_value == pytest.approx(dual)
        assert before.dual_value < line.dual_value <= line.objective + 1e-7
        shifted = line.z + np.linspace(-1, 1, 41)[:, None]
        assert line.total_cost <= hinge_cost(shifted, line.signs).sum(axis=1).min() + 1e-9
    svc = SVC(kernel="linear", C=C, tol=1e-8).fit(plane.points, plane.signs)
    best = np.abs(svc.dual_coef_).sum() - (svc.coef_**2).sum() / 2
    last = run.lines[-1]
    if run.finished:
        assert last.objective == pytest.approx(best, rel=2e-4)
    else:
        assert run.steps == MAX_STEPS
        assert last.dual_value < best < last.objective


def test_the_objective_can_rise_on_the_way():
    runs = [run_smo(small_plane(seed), 1) for seed in range(5)]
    assert all(run.finished for run in runs)
    assert any(after.objective > before.objective for run in runs for before, after in pairwise(run.lines))


def test_the_learners_pair_is_used_if_it_can_move():
    plane = small_plane(0)
    run = run_smo(plane, 1, (Pick(0, plane.rows[2], plane.rows[-1]),))
    assert sorted(run.pairs[0]) == [2, len(plane) - 1]
    assert smo_step(run.lines[0], (0, 1)) is None


def test_the_feature_map_of_degree_two_on_paper():
    np.testing.assert_allclose(trick.feature_map(np.array([2.0, 3]), 2), [1, 2, 3, 2, 4.5, 6 / np.sqrt(2)])


@given(SEEDS, st.integers(1, trick.MAX_DEGREE))
def test_the_kernel_is_the_dot_product_of_the_features(seed, degree):
    points = np.random.default_rng(seed).uniform(-3, 3, (2, 2))
    first, second = (trick.feature_map(point, degree) for point in points)
    expected = polynomial_kernel(points, degree=degree)[0, 1]
    assert first @ second == pytest.approx(expected, abs=1e-6)
    assert trick.polynomial_kernel(*points, degree) == pytest.approx(expected)
    assert POLYNOMIAL.matrix(points, points, degree)[0, 1] == pytest.approx(expected, rel=1e-4, abs=1e-5)


@pytest.mark.parametrize(("columns", "degree"), [(2, 2), (2, 10), (7, 3), (30, 4)])
def test_the_number_of_features(columns, degree):
    made = PolynomialFeatures(degree).fit(np.zeros((1, columns)))
    assert trick.feature_count(columns, degree) == made.n_output_features_


def holds(polygon, point):
    edges = np.roll(polygon, -1, axis=0) - polygon
    offsets = point - polygon
    return len(polygon) > 2 and (edges[:, 0] * offsets[:, 1] >= edges[:, 1] * offsets[:, 0]).all()


def region_of(regions, point):
    (code,) = [code for code, polygons in regions.items() if any(holds(each, point) for each in polygons)]
    return code


@pytest.mark.parametrize("name", ["three_classes", "wine"])
def test_both_methods_for_many_classes_are_scikit_learns(name):
    plane = plane_of(sample(name))
    election = hold_election(plane, 1)
    svc = SVC(kernel="linear", tol=1e-7)
    by_votes = vote_regions(election, plane)
    by_scores = score_regions(election, plane)
    tie = plane.points_at(tied_place(by_votes, plane))
    probes = np.vstack([tie, np.random.default_rng(0).uniform(*plane.frame, (100, 2))])

    assert len(election.pairs) == len(election.against_the_rest) == 3
    assert election.votes(tie) == {0: 1, 1: 1, 2: 1}
    voted = svc.fit(plane.points, plane.codes).predict(probes)
    scored = OneVsRestClassifier(svc).fit(plane.points, plane.codes).predict(probes)
    for probe, winner, highest in zip(probes, voted, scored, strict=True):
        leaders = election.leaders(probe)
        assert leaders[0] == winner
        assert region_of(by_votes, probe) == (winner if len(leaders) == 1 else TIED)
        assert region_of(by_scores, probe) == election.largest_z(probe) == highest
