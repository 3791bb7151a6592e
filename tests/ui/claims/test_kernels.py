"""What the Kernels page says holds for kernels written from their formulas, and scikit-learn's SVC."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, minmax_scale, normalize
from sklearn.svm import SVC

import svmdash
from svmdash.studies.kernels.every_row import Holdout
from svmdash.studies.kernels.feature_maps import TERMS
from svmdash.ui.state.tuning import Tuning
from tests.oracles import kernel_matrix, spectrum
from tests.ui.claims.cases import (
    FILES,
    SHAPES,
    TABLES,
    assert_counts_errors,
    assert_counts_support_vectors,
    cases,
    chart,
    readouts,
    svc,
    traces,
)
from tests.ui.test_formulas import numbers_in

case = cases(*SHAPES, *TABLES, *FILES)
counts = cases("digits", "breast_cancer", "sonar.csv", "svmguide2.csv")
texts = cases("dna", "promoters.csv")
tuned = cases("rings", "overlapping", "iris", "ex6data1.csv")
POWERS = {name: (name.count("x1"), name.count("x2")) for name in TERMS}


def test_the_lift_counts_errors_and_its_cut_is_a_circle(case):
    points, y, _ = case.random_pair()
    C = case.log_uniform(0.1, 10)
    scene = case.show("kernels", "lift", C=C)
    flat, total, lifted = numbers_in(scene.caption)
    features = np.column_stack([points, (points**2).sum(axis=1)])
    assert total == len(y)
    assert_counts_errors(flat, svc(points, y, C), points, y)
    assert_counts_errors(lifted, svc(features, y, C), features, y)

    plane = case.tab.workspace.pair
    curve = [each for each in traces(scene, "cut") if each["mode"] == "lines"][-1]
    cut = (np.column_stack([curve["x"], curve["y"]]).astype(float) - plane.centre) / plane.scale
    cut = cut[((cut > plane.frame[0]) & (cut < plane.frame[1])).all(axis=1)]
    if len(cut) > 10:
        # A circle, or a line as its limit, is a linear relation among 1, x₁, x₂ and x₁² + x₂².
        sizes = np.linalg.svd(np.column_stack([np.ones(len(cut)), cut, (cut**2).sum(axis=1)]))[1]
        assert sizes[-1] < 1e-3 * sizes[0]


def test_polynomial_terms_count_errors(case):
    points, y, _ = case.random_pair()
    C = case.log_uniform(0.05, 3)
    terms = tuple(case.rng.choice(list(TERMS), case.rng.integers(2, 6), replace=False).tolist())
    scene = case.show("kernels", "terms", C=C, terms=terms)
    features = np.column_stack([(points ** POWERS[term]).prod(axis=1) for term in terms])
    errors, total = numbers_in(scene.caption)
    assert total == len(y)
    assert_counts_errors(errors, svc(features, y, C), features, y)


def test_the_probe_has_the_features_and_the_class_that_are_printed(case):
    points, y, _ = case.random_pair()
    plane = case.tab.workspace.pair
    chosen = points[case.rng.choice(len(y), case.rng.integers(2, 7), replace=False)]
    probe, *places = [plane.place_of(each, 9) for each in chosen]
    theta, sigma = case.rng.uniform(-3, 3, len(chosen)).round(2), case.log_uniform(0.2, 2)
    settings = {"landmarks": tuple(places), "probe": probe, "theta": tuple(theta.tolist()), "sigma": sigma}
    scene = case.show("kernels", "landmarks", **settings)
    features = kernel_matrix("gaussian", np.vstack([chosen[:1], points]), chosen[1:], sigma)
    z = theta[0] + features @ theta[1:]
    assert numbers_in(scene.caption)[: len(chosen)] == pytest.approx([*features[0], z[0]], abs=0.0051)
    assert f"class “{plane.classes[int(z[0] >= 0)]}”" in scene.caption
    assert readouts(scene)["Errors"] == ((z[1:] >= 0) != y).sum()


def test_both_landmark_models_are_scored_on_a_third_that_they_never_saw(case):
    points, _, _ = case.random_pair()
    C, sigma, count = case.log_uniform(0.3, 30), case.log_uniform(0.2, 2), int(case.rng.integers(3, 30))
    scene = case.show("kernels", "every_row", C=C, sigma=sigma, count=count)
    holdout = Holdout.of(case.tab.workspace.pair)
    train, held = holdout.training, holdout.validation
    shown, total, validated, score, kernel_score, support = numbers_in(scene.caption)
    assert (shown, total + validated, validated) == (count, len(points), len(held))
    assert validated == pytest.approx(len(points) / 3, abs=2)
    assert not set(train.rows) & set(held.rows)
    assert set(map(tuple, holdout.candidates)) == set(map(tuple, train.points))

    model = svc(train.points, train.codes, C, sigma)
    assert_counts_errors(round((1 - kernel_score) * validated), model, held.points, held.codes)
    assert_counts_support_vectors(support, model, train.points, train.codes)
    known, new = (
        kernel_matrix("gaussian", part.points, holdout.candidates[:count], sigma) for part in (train, held)
    )
    assert_counts_errors(round((1 - score) * validated), svc(known, train.codes, C), new, held.codes)


def test_a_row_of_the_gram_matrix_is_its_similarity_to_each_row(case):
    points, y, rows = case.random_pair()
    sigma = case.log_uniform(0.1, 3)
    scene = case.show("kernels", "gram", sigma=sigma, row=int(case.rng.choice(rows)))
    row, count, _, nearest = numbers_in(scene.caption)
    bars = traces(scene, "vector")[0]
    drawn = np.searchsorted(rows, bars["customdata"])
    matrix = kernel_matrix("gaussian", points[drawn], points[drawn], sigma)
    own = matrix[bars["customdata"].tolist().index(row)]
    assert count == len(drawn) == min(len(y), 120)
    np.testing.assert_allclose(traces(scene, "gram")[0]["z"], matrix, atol=1e-4)
    np.testing.assert_allclose(bars["y"], own, atol=1e-4)
    assert nearest == pytest.approx(np.sort(own)[-2], rel=0.006, abs=1e-12)
    assert (np.diff(y[drawn]) >= 0).all()
    assert (np.diff(points[drawn, 0])[np.diff(y[drawn]) == 0] >= -1e-12).all()
    same = y[drawn, None] == y[drawn]
    means = [matrix[same & ~np.eye(len(drawn), dtype=bool)].mean(), matrix[~same].mean()]
    assert list(readouts(scene).values()) == pytest.approx(means, abs=0.0006)


@pytest.mark.parametrize("kernel", ["intersection", "chi2"])
def test_histograms_print_the_kernel_and_a_row_is_more_like_its_own_class_on_average(counts, kernel):
    data = counts.tab.workspace.data
    bins = minmax_scale(data.features.to_numpy(float))
    sigma = counts.log_uniform(1, 3)
    advantages = []
    for first, second in counts.rng.integers(len(data), size=(8, 2)).tolist():
        settings = {"bins": kernel, "sigma": sigma, "row": first + 1, "other_row": second + 1}
        value, _, row, own, other = numbers_in(counts.show("kernels", "histograms", **settings).caption)
        values = kernel_matrix(kernel, bins[[first]], bins, sigma)[0]
        same = data.codes == data.codes[first]
        assert (row, value) == (first + 1, pytest.approx(values[second], rel=0.006))
        # The page takes its means over a sample of the rows.
        for printed, group in ((own, values[same]), (other, values[~same])):
            assert printed == pytest.approx(group.mean(), abs=group.std())
        advantages.append(own - other)
    if counts.source == "digits":
        assert np.mean(advantages) > 0


def test_strings_print_the_kernel_and_the_largest_weight(texts):
    data = texts.tab.workspace.data
    column = data.features.iloc[:, 0]
    first, second = column.iloc[texts.rng.choice(len(data), 2, replace=False)]
    similarities = []
    for length in (1, 3, 6):
        C = texts.log_uniform(0.3, 30)
        scene = texts.show("kernels", "strings", first=first, second=second, k=length, C=C)
        counter = CountVectorizer(analyzer="char", ngram_range=(length, length), lowercase=False)
        vectors = normalize(counter.fit_transform(column)).toarray()
        shared, value = numbers_in(scene.caption)[:2]
        assert shared == len(set(counter.build_analyzer()(first)) & set(counter.build_analyzer()(second)))
        assert value == pytest.approx(spectrum(first, second, length), abs=0.0006)
        weights = svc(vectors, data.codes, C).coef_[0]
        largest = np.abs(weights).argmax()
        assert f"“{counter.get_feature_names_out()[largest]}”" in scene.caption
        assert f"class “{data.classes[int(weights[largest] > 0)]}”" in scene.caption
        similarities.append(value)
    assert similarities == sorted(similarities, reverse=True)


def test_the_gallery_names_every_kernel_near_the_top_and_scores_as_scikit_learn_does(tuned):
    scene = tuned.show("kernels", "gallery", metric="accuracy", weights="none")
    scores = {each.title.split(" · ")[0]: numbers_in(each.title)[-1] for each in scene.charts}
    error, top = numbers_in(scene.caption)[-2:]
    assert top == max(scores.values())
    for name, score in scores.items():
        if abs(top - error - score) > 0.0011:
            assert (name in scene.caption) == (score > top - error)

    tuning = Tuning(tuned.tab.workspace)
    train = tuning.train
    folds = [(fold.training_rows, fold.validation_rows) for fold in svmdash.sweep(train, size=3).folds]
    C, sigma, _ = numbers_in(chart(scene, "gaussian").footer)
    model = make_pipeline(StandardScaler(), SVC(C=C, gamma=1 / (2 * sigma**2)))
    expected = cross_val_score(model, train.features, train.codes, cv=folds).mean()
    assert scores["Gaussian"] == pytest.approx(expected, abs=0.0006)
    has_rings = any(each.get("name") == "predicted wrongly" for each in traces(scene, "gaussian"))
    assert has_rings == (train.features.shape[1] > 2)
