from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmdash
from svmdash.data.shapes import SHAPES, Shape
from svmdash.io.samples import sample
from svmdash.runtime.progress import Progress
from svmdash.studies.bias_variance.boundaries import Canvas
from svmdash.studies.bias_variance.curves import SHARES, learning_curve
from svmdash.studies.bias_variance.heatmap import (
    best_is_on_an_edge,
    diagnose,
    extended,
    learned_something,
    validation_confusion,
    zoomed,
)
from svmdash.studies.bias_variance.resamples import (
    decompose,
    decompose_cells,
    decompose_grid,
    resample_counts,
)
from svmdash.tuning.grid import TRAINING, VALIDATION
from svmdash.tuning.spec import model_spec
from tests.oracles import blobs, dataset


def parts_at(data, grid, C, sigma):
    return decompose_cells(data, grid, np.array([float(C)]), np.array([sigma]), Progress())[0]


def test_the_decomposition_on_paper():
    # The first row is right three times in four; the second only once.
    predictions = np.array([[0, 0], [0, 0], [0, 0], [1, 1]])
    parts = decompose(predictions, np.ones((4, 2), bool), np.array([0, 1]), np.ones(2))
    assert (parts.error, parts.bias, parts.harmful, parts.helpful, parts.variance) == (
        0.5,
        0.5,
        0.125,
        0.125,
        0.25,
    )


@given(st.integers(0, 10**6), st.integers(2, 6))
def test_the_decomposition_adds_up(seed, classes):
    rng = np.random.default_rng(seed)
    predictions, counted, actual = (
        rng.integers(0, classes, (9, 30)),
        rng.random((9, 30)) < 0.4,
        rng.integers(0, classes, 30),
    )
    parts = decompose(predictions, counted, actual, rng.random(30))
    assert parts.error == pytest.approx(parts.bias + parts.harmful - parts.helpful, abs=1e-12)


def test_resamples_keep_each_class_its_size():
    codes = np.repeat([0, 1, 2], [30, 5, 12])
    counts = resample_counts(codes, np.arange(47))
    assert (counts @ np.eye(3)[codes] == [30, 5, 12]).all()


@pytest.mark.parametrize("seed", range(4))
def test_the_named_corners_on_moons(seed):
    data = sample("moons", seed=seed)
    grid = svmdash.sweep(data)
    cells = {"under": (0, -1), "over": (-1, 0), "best": grid.best_cell}
    under, over, best = (
        parts_at(data, grid, grid.Cs[row], grid.values[column]) for row, column in cells.values()
    )
    assert over.variance > under.variance
    assert under.bias > best.bias
    assert parts_at(data, grid, 1000, 0.5).variance > parts_at(data, grid, 0.01, 0.5).variance
    assert parts_at(data, grid, 1, 1e-3).bias > parts_at(data, grid, 1, 0.1).bias + 0.2
    assert [diagnose(grid, cell, True).verdict for cell in cells.values()] == [
        "underfits",
        "overfits",
        "about right",
    ]


def test_at_large_sigma_the_model_is_linear_with_cost_C_over_sigma_squared():
    data = sample("overlapping")
    gaussian, linear = svmdash.fit(data, C=900, sigma=30), svmdash.fit(data, kernel="linear", C=1)
    np.testing.assert_allclose(
        *(model.decision_function(data.features) for model in (gaussian, linear)), atol=0.06
    )


def test_random_labels_flatter_the_top_cell_but_are_seen_through():
    tops, fooled = [], 0
    for seed in range(30):
        rng = np.random.default_rng(seed)
        data = dataset(rng.normal(size=(60, 3)), np.arange(60) % 2)
        grid = svmdash.sweep(data)
        tops.append(grid.validation.max(axis=None))
        fooled += learned_something(data, grid)
    assert np.mean(tops) > 0.55
    assert fooled <= 1
    assert learned_something(sample("moons", 60), svmdash.sweep(sample("moons", 60)))


def test_guessing_the_largest_class_is_named():
    grid = svmdash.sweep(sample("imbalanced"), metric="accuracy", class_weight=None)
    assert grid.baseline == pytest.approx(0.9)
    assert diagnose(grid, (0, 0), True).verdict == "guesses"


@pytest.mark.parametrize("name", ["breast_cancer", "moons", "imbalanced"])
def test_following_the_diagnosis_raises_the_score(name):
    grid = svmdash.sweep(sample(name))
    advised = [(cell, diagnose(grid, cell, True).better) for cell in np.ndindex(grid.validation.shape)]
    gains = [grid.validation.iloc[better] - grid.validation.iloc[cell] for cell, better in advised if better]
    assert len(gains) > 30
    assert min(gains) > 0


@pytest.mark.parametrize("scaling", ["standard", "none", "ranks"])
def test_the_picture_is_the_model_that_fit_gives(scaling):
    train = sample("three_classes").split()[0]
    train = replace(train, features=train.features * [1, 3])
    canvas = Canvas.of(train, model_spec(train, scaling=scaling))
    drawn = canvas.boundary(canvas.gram(0.8), 5).decision_values
    model = svmdash.fit(train, C=5, sigma=0.8, scaling=scaling)
    mesh = pd.DataFrame(canvas.plane.in_units(canvas.mesh.points), columns=train.features.columns)
    decided = drawn.max(axis=0) > 0.01
    assert len(canvas.plane) == len(train)
    assert decided.mean() > 0.9
    np.testing.assert_array_equal(drawn.argmax(axis=0)[decided], model.predict(mesh)[decided])


def test_validation_counts_agree_with_scikit_learn():
    data = sample("iris")
    grid = svmdash.sweep(data, C=[10, 0.05], sigma=[1, 2])
    splits = [(fold.training_rows, fold.validation_rows) for fold in grid.folds]
    oracle = make_pipeline(StandardScaler(), SVC(C=0.05, gamma=1 / 8))
    expected = confusion_matrix(data.labels, cross_val_predict(oracle, data.features, data.labels, cv=splits))
    np.testing.assert_array_equal(validation_confusion(data, grid, (1, 1)), expected)


def test_scale_matters_on_wine():
    wine = sample("wine")
    # scikit-learn's default γ is 1 / (n × the variance of all cells).
    sigmas = {"none": np.sqrt(13 * wine.features.to_numpy().var() / 2), "standard": np.sqrt(13 / 2)}
    scores = [
        svmdash.sweep(wine, C=1, sigma=sigma, scaling=name, cv=StratifiedKFold(5)).validation.iloc[0, 0]
        for name, sigma in sigmas.items()
    ]
    assert scores == pytest.approx([0.66, 0.98], abs=0.005)


def test_the_learning_curve_agrees_with_scikit_learn():
    data = blobs(0, 200, classes=3)
    grid = svmdash.sweep(data, C=3, sigma=1)
    curve = learning_curve(data, grid, (0, 0), Progress())
    splits = [(fold.training_rows, fold.validation_rows) for fold in curve.grid.folds]
    model = svmdash.fit(data, **grid.best).set_params(svm__decision_function_shape="ovo")
    theirs = cross_validate(
        model,
        data.features,
        data.labels,
        cv=splits,
        scoring="f1_macro",
        return_train_score=True,
        return_estimator=True,
    )
    # A row within the solvers' stopping gap of a boundary may fall either way.
    decided = np.array(
        [np.abs(each.decision_function(data.features)).min() > 1e-3 for each in theirs["estimator"]]
    )
    assert decided.sum() >= 20
    for part, name in ((TRAINING, "train_score"), (VALIDATION, "test_score")):
        np.testing.assert_allclose(curve.scores("f1_macro")[part].ravel()[decided], theirs[name][decided])
    np.testing.assert_allclose(curve.rows, 160 * np.array(SHARES), atol=1.5)


def test_the_noise_floor_of_two_gaussians():
    def at(x):
        return lambda t, _: (np.full_like(t, x), np.zeros_like(t))

    assert Shape((at(-1), at(1)), 1).noise_floor(1) == pytest.approx(0.1587, abs=0.01)
    assert SHAPES["separable"].noise_floor(0.15) == 0


def test_groups_stay_together_in_every_split():
    rows = blobs(0, 200)
    data = svmdash.load(rows.features.assign(site=np.arange(200) % 20, y=rows.labels), "y", group="site")
    train, test = data.split()
    pairs = [
        (train, test),
        *((train.take(f.training_rows), train.take(f.validation_rows)) for f in svmdash.sweep(train).folds),
    ]
    assert not any(set(first.extras["site"]) & set(second.extras["site"]) for first, second in pairs)


def test_ranges_extend_past_an_edge_and_zoom_around_a_cell():
    grid = svmdash.sweep(sample("spirals"), C=[0.01, 0.1, 1], sigma=[0.2, 1, 5])
    assert grid.best_cell[1] == 0
    assert best_is_on_an_edge(grid)
    assert extended(grid.values, 0, 5) == (0.04, 5)
    assert zoomed(np.geomspace(1e-3, 1e3, 7), 10) == (1, 100)
    assert grid.with_metric("f1_macro").records is grid.records


def test_each_cell_of_a_decomposed_grid_is_that_cell_decomposed_alone():
    data = sample("moons", 80)
    grid = svmdash.sweep(data, C=[0.03, 30], sigma=[0.05, 0.5, 5])
    everywhere = decompose_grid(data, grid, Progress())
    for row, column in np.ndindex(2, 3):
        [alone] = decompose_cells(data, grid, grid.Cs[[row]], grid.values[[column]], Progress())
        assert vars(everywhere[row][column]) == pytest.approx(vars(alone), abs=0.002)
