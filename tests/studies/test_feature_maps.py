from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmdash
from svmdash.io.samples import MOTIF, sample
from svmdash.runtime.progress import Progress
from svmdash.studies.kernels import every_row
from svmdash.studies.kernels import feature_maps as maps
from svmdash.studies.kernels import landmarks as by_hand
from svmdash.studies.kernels.gallery import gallery
from svmdash.studies.kernels.histograms import bin_by_bin, similarity_from_sum
from svmdash.studies.kernels.strings import count_substrings, shared_substrings, substring_weights
from svmdash.studies.plane.boundary import PlaneFits, similarities
from svmdash.studies.plane.cells import out_of_fold_predictions, validation_plane
from svmdash.studies.plane.linear import fit_line
from svmdash.studies.plane.mapped import fit_mapped
from svmdash.studies.plane.projection import plane_of
from svmdash.svm.kernels import GAUSSIAN, KERNELS, LINEAR
from tests.oracles import kernel_matrix

MOONS = plane_of(sample("moons"))


def test_a_plane_splits_lifted_rings_along_a_circle():
    rings = plane_of(sample("rings"))
    line, boundary = fit_mapped(rings, maps.lifted, 10)
    assert line.wrong.sum() == 0 < 50 < fit_line(rings.points, rings.signs, 10).wrong.sum()
    centre = -line.theta[:2] / (2 * line.theta[2])
    assert (
        np.nanstd(np.linalg.norm(boundary.mesh.curve(boundary.decision_values[1]) - centre, axis=1)) < 0.005
    )


def test_one_product_solves_xor():
    xor = plane_of(sample("xor"))
    plain, product = (
        fit_mapped(xor, partial(maps.polynomial_terms, terms), 1)[0] for terms in (("x1", "x2"), ("x1x2",))
    )
    assert product.wrong.mean() < 0.03 < 0.3 < plain.wrong.mean()


def test_the_lectures_theta_claims_the_first_two_landmarks():
    landmarks = np.array([[-1.5, 0], [0, 1.5], [1.5, 0]])
    boundary = by_hand.landmark_boundary(MOONS, landmarks, 0.3, np.array(by_hand.LECTURE_THETA))
    nearest = np.linalg.norm(MOONS.points[:, None] - landmarks[:2], axis=2).min(axis=1)
    np.testing.assert_array_equal(boundary.predicted, nearest < 0.3 * np.sqrt(2 * np.log(2)))


def test_the_lectures_model_is_not_the_kernel_svm():
    holdout = every_row.Holdout.of(MOONS)
    train, held = holdout.training, holdout.validation
    assert sorted(map(tuple, holdout.candidates)) == sorted(map(tuple, train.points))
    assert not set(train.rows) & set(held.rows)
    np.testing.assert_array_equal(np.diag(similarities(train.points, 0.5, train.points)), 1)

    K = kernel_matrix("gaussian", train.points, train.points, 0.5)
    lecture, true = (
        every_row.lecture_model(holdout, len(train), 0.5, 1),
        every_row.kernel_model(holdout, 0.5, 1),
    )
    on_mesh = kernel_matrix("gaussian", true.boundary.mesh.points, train.points, 0.5)
    for fit, factor in ((lecture, K), (true, np.eye(len(K)))):
        svc = SVC(kernel="precomputed").fit(K @ factor, train.codes)
        np.testing.assert_allclose(
            fit.boundary.decision_values[1], svc.decision_function(on_mesh @ factor), atol=0.01
        )
    assert true.weights < lecture.weights / 2 == len(train) / 2
    few, *_, every = every_row.lecture_scores(holdout, 0.5, 1)[1]
    assert few < every == lecture.score


def test_far_too_small_a_sigma_predicts_one_class_off_the_training_rows():
    fit = PlaneFits(MOONS, GAUSSIAN, 1e-4).fit(10)
    assert (fit.predicted == MOONS.codes).all()
    assert len(np.unique(fit.decision_values[1] >= 0)) == 1


def test_no_kernel_is_the_linear_kernel():
    fit = PlaneFits(MOONS, LINEAR, None).fit(1)
    np.testing.assert_allclose(
        fit.decision_values[1], fit_line(MOONS.points, MOONS.signs, 1).scores(fit.mesh.points), atol=0.02
    )


def test_histogram_kernels_on_paper():
    first, second = np.array([1.0, 0, 0.5]), np.array([0.0, 0, 0.25])
    overlap, chi2 = (bin_by_bin(KERNELS[name], first, second) for name in ("intersection", "chi2"))
    assert overlap.tolist() == [0, 0, 0.25]
    assert similarity_from_sum(KERNELS["intersection"], overlap.sum(), 1) == 0.25
    assert [*chi2, similarity_from_sum(KERNELS["chi2"], chi2.sum(), 1)] == pytest.approx(
        [1, 0, 1 / 12, np.exp(-13 / 24)]
    )


@pytest.mark.parametrize("kernel", ["chi2", "intersection"])
def test_a_new_row_below_the_training_range(kernel):
    model = svmdash.fit(sample("moons"), kernel=kernel)
    assert model[0].transform(pd.DataFrame({"x₁": [-50.0], "x₂": [50.0]})).tolist() == [[0, 1]]


def test_shared_substrings_add_up_to_the_kernel():
    found = shared_substrings("banana", "ananas", 3)
    assert found.parts.to_dict() == pytest.approx({"ana": 4 / 6, "nan": 1 / 6})
    assert found.value == pytest.approx(5 / 6)
    assert shared_substrings("", "ab", 3).value == 0


@given(st.lists(st.text("ab \0é字😀", max_size=20), max_size=5), st.integers(1, 12))
def test_substrings_are_counted_as_scikit_learn_counts_them(texts, length):
    texts = [*texts, "abababababab"]
    counter = CountVectorizer(
        analyzer=lambda text: [text[at : at + length] for at in range(len(text) - length + 1)]
    )
    counts, places = count_substrings(texts, length)
    np.testing.assert_array_equal(counts.toarray(), counter.fit_transform(texts).toarray())
    assert ["".join(texts)[at : at + length] for at in places] == counter.get_feature_names_out().tolist()


def test_the_model_leans_on_the_planted_motif():
    weights = substring_weights(sample("dna"), "sequence", (0, 1), 5, 1, Progress()).strongest
    assert all(piece in MOTIF for piece in weights.index[:3])


def test_the_gallery_tunes_each_kernel_or_says_why_not():
    found = gallery(sample("moons"), MOONS, "accuracy", Progress())
    assert [kernel.name for kernel in found.without_input] == ["string", "words"]
    shown = {each.kernel.name: each for each in found.results}
    assert all(each.boundary is not None for each in found.results)
    assert shown.pop("linear").score < 0.92 < min(each.score for each in shown.values())
    assert 1 < len(found.leaders) < len(found.results)


def test_a_wide_table_shows_the_mistakes_behind_each_score():
    wide = sample("wide")
    for result in gallery(wide, plane_of(wide), "accuracy", Progress()).results:
        assert result.boundary is None
        assert np.mean(result.predicted == result.plane.codes) == pytest.approx(result.score)


def test_out_of_fold_predictions_are_scikit_learns():
    wine = sample("wine")
    grid = svmdash.sweep(wine, C=[0.1, 1], sigma=[1, 2, 4], class_weight=None)
    plane = validation_plane(wine, grid, (0, 12))
    folds = [(fold.training_rows, fold.validation_rows) for fold in grid.folds]
    expected = cross_val_predict(
        make_pipeline(StandardScaler(), SVC(gamma=0.5)), wine.features, wine.codes, cv=folds
    )
    assert 0 < np.count_nonzero(expected != wine.codes) < len(wine)
    np.testing.assert_array_equal(
        out_of_fold_predictions(plane, grid, (1, 0)), expected[plane.row_numbers - 1]
    )
