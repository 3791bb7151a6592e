"""Learned scalings, and the choice between kernels."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import rankdata
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import svmdash
from svmdash.data.column_weights import SlopeWeights, TreeWeights
from svmdash.data.encoder import Encoder
from svmdash.data.preprocessing import Preprocessing
from svmdash.data.schema import Kind
from svmdash.data.soft_ranks import SoftRanks
from svmdash.data.whitening import ClassWhitening, CombinedColumns
from svmdash.io.samples import sample
from svmdash.models.portable import stock_step, with_stock_steps
from svmdash.runtime.progress import Progress
from svmdash.studies.model.weights import learned_weights
from tests.oracles import blobs, dataset


def ring_among_noise(rows=250, noise=10):
    points = np.random.default_rng(0).normal(size=(rows, 2 + noise))
    return dataset(points, (np.hypot(*points.T[:2]) > 1.18).astype(int))


def reviews():
    rng = np.random.default_rng(0)
    labels = rng.integers(0, 2, 90)
    texts = [
        " ".join(rng.choice(["the", "film", "was", "很", ["bad", "Good"][y], f"w{n}"], 6))
        for n, y in enumerate(labels)
    ]
    return svmdash.load(
        pd.DataFrame({"text": ["", "?!", *texts[2:]], "y": labels}), "y", kinds={"text": "text"}
    )


def test_weights_are_the_slopes_of_a_kernel_ridge_fit():
    data = ring_among_noise(60, 2)
    X = data.features.to_numpy()
    distances = pairwise_distances(X)
    width = 2 * np.median(distances[~np.eye(60, dtype=bool)])
    ridge = KernelRidge(alpha=0.1, kernel="precomputed").fit(
        np.exp(-distances / width), data.codes - data.codes.mean()
    )

    def fitted(points):
        return ridge.predict(np.exp(-pairwise_distances(points, X, metric="minkowski") / width))

    squares = np.array([np.mean((fitted(X + step) - fitted(X - step)) ** 2) for step in 1e-5 * np.eye(4)])
    np.testing.assert_allclose(
        SlopeWeights().fit(X, data.labels).weights_ ** 2, squares / squares.mean(), rtol=1e-4
    )


def test_whitening_leaves_each_class_round():
    rng = np.random.default_rng(0)
    labels = np.arange(200) % 2
    X = rng.normal(size=(200, 3)) @ rng.normal(size=(3, 3)) + 5 * labels[:, None]
    white = ClassWhitening(shrinkage=0).fit_transform(X, labels)
    within = sum(np.cov(white[labels == code].T, ddof=0) for code in (0, 1)) / 2
    np.testing.assert_allclose(within, np.eye(3), atol=1e-3)


@pytest.mark.parametrize(
    "settings",
    [
        {"scaling": "learned", "sigma": 2},
        {"scaling": "whitened", "sigma": 2},
        {"kernel": "laplacian", "scaling": "ranks", "sigma": 5},
        {"kernel": "laplacian", "scaling": "combined", "sigma": 5},
        {"kernel": "words"},
    ],
)
def test_the_validated_model_is_the_fitted_and_the_saved_one(settings):
    data = reviews() if settings.get("kernel") == "words" else sample("mixed")
    grid = svmdash.sweep(data, C=3, **settings)
    model = svmdash.fit(data, **grid.best)
    splits = [(np.sort(fold.training_rows), fold.validation_rows) for fold in grid.folds]
    scores = cross_val_score(model, data.features, data.labels, cv=splits, scoring=grid.metric)
    assert grid.best_score == pytest.approx(scores.mean(), abs=0.003)
    portable = with_stock_steps(model)
    assert b"svmdash" not in pickle.dumps(portable.steps)
    np.testing.assert_allclose(*(each.decision_function(data.features) for each in (model, portable)))


@pytest.mark.parametrize("scaling", ["learned", "ranks", "whitened", "trees", "combined"])
def test_a_scaling_learns_nothing_from_validation_labels(scaling):
    data = blobs(2, 120, columns=6, spread=2)
    flipped = replace(data, labels=data.labels.mask(np.arange(120) >= 90, 1 - data.labels))
    split = [(np.arange(90), np.arange(90, 120))]
    before, after = (
        svmdash.sweep(each, scaling=scaling, C=[1, 10], sigma=[1, 3], cv=split) for each in (data, flipped)
    )
    np.testing.assert_array_equal(before.support_share, after.support_share)
    np.testing.assert_allclose(before.validation, 1 - after.validation)


def test_learned_weights_win_among_columns_of_noise():
    data = ring_among_noise()
    progress = Progress()
    grid = svmdash.tune(data, progress=progress)
    table = grid.candidates
    assert table.loc[0, ["kernel", "scaling"]].tolist() == ["gaussian", "standard"]
    assert table.loc[table["chosen"], "score"].item() == grid.best_score > table["score"][0] + 0.05
    assert set(learned_weights(data, grid.spec, Progress()).index[:2]) == {"x0", "x1"}
    assert progress.peek().best == grid.best
    pd.testing.assert_frame_equal(grid.trials[0].validation, svmdash.sweep(data).validation)


def test_the_plain_gaussian_stays_where_nothing_beats_it():
    best = svmdash.tune(blobs(0, 100, spread=0.05)).best
    assert (best["kernel"], best["scaling"]) == ("gaussian", "standard")


def test_every_column_has_one_weight():
    data = sample("mixed")
    weights = learned_weights(data, svmdash.sweep(data, scaling="learned", C=1, sigma=1).spec, Progress())
    assert sorted(weights.index) == sorted(data.features)


def test_text_tries_both_text_kernels():
    assert svmdash.tune(reviews()).candidates["kernel"].tolist() == ["string", "words"]


def test_a_fold_may_train_on_a_blank_category():
    data = blobs(0, 60)
    colours = pd.Series([None] * 55 + ["red", "blue"] * 2 + ["red"], dtype="str")
    data = replace(
        data, features=data.features.assign(colour=colours), kinds={**data.kinds, "colour": Kind.CATEGORY}
    )
    grid = svmdash.tune(data, cv=[(np.arange(40), np.arange(40, 60))])
    model = svmdash.fit(data.take(np.arange(40)), **grid.best)
    assert model.score(data.features[40:], data.labels[40:]) == grid.best_score


def test_tree_weights_agree_with_a_forest():
    data = ring_among_noise(300, 6)
    forest = ExtraTreesClassifier(300, max_features=0.5, random_state=1).fit(data.features, data.labels)
    squares = TreeWeights().fit(data.features, data.labels).weights_ ** 2
    np.testing.assert_allclose(squares / 8, forest.feature_importances_, atol=0.03)
    assert squares[:2].min() > 3 * squares[2:].max()


def test_soft_ranks_add_a_column_to_its_middle_ranks():
    column = np.array([0, 0, 0, 1, 2, 2, 50.0])
    step = SoftRanks(n_quantiles=7).fit(np.column_stack([column, np.full(7, 0.1)]))
    ranks = (rankdata(column) - 1) / 6
    found = step.transform(np.column_stack([column, np.arange(7)]))
    np.testing.assert_allclose(found[:, 0], column / column.std() + ranks / ranks.std())
    assert not found[:, 1].any()


def test_stock_steps_rank_ties_and_new_extremes_alike():
    rng = np.random.default_rng(0)
    step = SoftRanks().fit(rng.poisson([0.3, 3, 0], (90, 3)))
    rows = np.arange(-2, 12, 0.5)[:, None].repeat(3, axis=1)
    np.testing.assert_allclose(stock_step(step).transform(rows), step.transform(rows), atol=1e-12)


def test_combined_columns_are_two_halves_of_equal_variance():
    data = ring_among_noise(100, 2)
    X = data.features.to_numpy()
    halves = np.hsplit(CombinedColumns().fit_transform(X, data.labels), 2)
    expected = [
        make_pipeline(ClassWhitening(), SlopeWeights()).fit_transform(X, data.labels),
        TreeWeights().fit_transform(X, data.labels),
    ]
    for half, unscaled in zip(halves, expected, strict=True):
        np.testing.assert_allclose(half, unscaled * np.sqrt(2 / unscaled.var(axis=0).sum()), atol=1e-12)


@pytest.mark.parametrize("levels", [12, 70])
def test_a_fold_encodes_categories_as_its_pipeline_does(levels):
    names = [None if number % 9 == 0 else f"c{number * 7 % levels}" for number in range(150)]
    names[-1] = "only in validation"
    frame = pd.DataFrame({"name": pd.Series(names, dtype="str")})
    preprocessing = Preprocessing((), ("name",), "standard")
    expected = preprocessing.transformer().fit(frame[:120]).transform(frame)
    np.testing.assert_array_equal(Encoder(preprocessing, frame).encode(np.arange(150), 120), expected)


def test_a_fold_fills_gaps_and_shares_trees_as_its_pipeline_would():
    data = ring_among_noise(80, 2)
    frame = data.features.mask(np.random.default_rng(0).random((80, 4)) < 0.1)
    frame.iloc[:60, 3] = np.nan
    tree_weights = {}
    for scaling in ("trees", "combined"):
        preprocessing = Preprocessing.of(data, scaling)
        steps = make_pipeline(preprocessing.transformer(), preprocessing.supervised_steps()[0][1])
        expected = steps.fit(frame[:60], data.codes[:60]).transform(frame)
        found = Encoder(preprocessing, frame, data.codes, tree_weights).encode(np.arange(80), 60)
        np.testing.assert_allclose(found, expected, atol=1e-9)
        assert len(tree_weights) == 1
