"""What the Bias and variance page says holds for scikit-learn's models of the same folds."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmdash.io.samples import sample
from svmdash.studies.bias_variance.resamples import resample_counts
from svmdash.ui.state.tuning import Tuning
from tests.ui.claims.cases import cases, chart, readouts, trace, traces
from tests.ui.tab import Tab
from tests.ui.test_formulas import numbers_in

case = cases("moons", "rings", "overlapping", "three_classes", "iris", "wine", "sonar.csv", "heart_scale.csv")
tables = cases("moons", "iris", "wine", "breast_cancer", "sonar.csv")
PLAIN = {"kernel": "gaussian", "metric": "accuracy", "weights": "none"}


def show(case, view, **settings):
    scene = case.show("bias_variance", view, **PLAIN, **settings)
    return scene, Tuning(case.tab.workspace, experiment=True)


def random_cell(case, grid):
    return {"C": float(case.rng.choice(grid.Cs)), "sigma": float(case.rng.choice(grid.values))}


def assert_scores_as_svc(printed, tuning, grid, C, sigma):
    """`printed` is the training and the validation score. One row may lie on a boundary, and so differ."""
    train = tuning.train
    folds = [(fold.training_rows, fold.validation_rows) for fold in grid.folds]
    model = make_pipeline(StandardScaler(), SVC(C=C, gamma=1 / (2 * sigma**2), tol=1e-5))
    scores = cross_validate(model, train.features, train.codes, cv=folds, return_train_score=True)
    expected = [scores["train_score"].mean(), scores["test_score"].mean()]
    assert printed == pytest.approx(expected, abs=1.2 / len(train))


def test_the_diagnosis_fits_the_scores_and_its_advice_helps(case):
    _, tuning = show(case, "heatmap")
    grid = tuning.grid
    top = grid.validation.max(axis=None)
    top_training = grid.training.iloc[grid.top_cell]
    for number in range(25):
        cell = random_cell(case, grid)
        scene, _ = show(case, "heatmap", **cell)
        shown = readouts(scene)
        training, validation = shown["Training"], shown["Validation"]
        assert numbers_in(scene.caption)[:2] == [training, validation]
        if number < 2:
            assert_scores_as_svc([training, validation], tuning, grid, **cell)
        if "About right" in scene.caption:
            assert validation >= top - max(grid.standard_error(grid.top_cell), 0.005) - 0.0005
        else:
            C, sigma, promised = numbers_in(scene.caption.split("Try ")[1])[:3]
            assert promised == pytest.approx(grid.validation.loc[C, sigma], abs=0.00051)
            assert promised > validation
        if "Overfits" in scene.caption:
            assert training > validation
        if "Underfits" in scene.caption:
            assert training < top_training
        if "No better than guessing" in scene.caption:
            largest = tuning.train.class_sizes.max() / len(tuning.train)
            assert validation <= largest + 0.01


def test_the_corners_overfit_and_underfit_and_the_star_is_outlined(case):
    scene, tuning = show(case, "heatmap")
    training, validation = (np.array(traces(scene, name)[0]["z"]) for name in ("training", "validation"))
    top = validation.max()
    assert training[-1, 0] > 0.99
    assert validation[-1, 0] < top - 0.03
    assert max(training[0, -1], validation[0, -1]) < top - 0.03
    star = trace(scene, "validation", "best")
    folds = tuning.grid.fold_scores[1, :, *tuning.grid.top_cell]
    error = folds.std(ddof=1) / np.sqrt(len(folds))
    assert tuning.grid.validation.loc[star["y"][0], star["x"][0]] >= top - error - 1e-9
    assert (validation[tuning.grid.tied] >= top - error - 1e-9).all()


def test_the_curves_are_a_column_and_a_row_of_the_heatmap(case):
    _, tuning = show(case, "curves")
    grid = tuning.grid
    cell = random_cell(case, grid)
    scene, _ = show(case, "curves", **cell)
    for label, scores in (("training", grid.training), ("validation", grid.validation)):
        np.testing.assert_allclose(trace(scene, "along C", label)["y"], scores[cell["sigma"]])
        np.testing.assert_allclose(trace(scene, "along value", label)["y"], scores.loc[cell["C"]])
    half, validation, training = numbers_in(scene.caption)
    learned = trace(scene, "learning", "validation")
    assert_scores_as_svc([training, validation], tuning, grid, **cell)
    assert [half, validation] == pytest.approx(learned["y"][[3, -1]], abs=0.00051)
    assert learned["x"][3] == pytest.approx(learned["x"][-1] / 2, abs=2)
    assert "still rising" not in scene.caption or validation > half + 0.009
    assert "far below" not in scene.caption or training > validation + 0.049
    assert "no clear sign" not in scene.caption or training < validation + 0.051


def test_more_rows_help_more_where_the_curves_say_that_they_would():
    rng = np.random.default_rng(0)
    gains = {True: [], False: []}
    for name in ("moons", "rings", "xor", "overlapping"):
        tab = Tab(f"/bias_variance?view=curves&data={name}&rows=150&size=3")
        small, large, new = (sample(name, rows, seed=rows) for rows in (96, 400, 800))
        for C, sigma in (10 ** rng.uniform((-0.5, -1.5), (2, 0.5), (5, 2))).round(3):
            caption = tab.send("C", str(C)).send("sigma", str(sigma)).scene.caption
            model = SVC(C=C, gamma=1 / (2 * sigma**2))
            before, after = (
                model.fit(rows.features, rows.codes).score(new.features, new.codes) for rows in (small, large)
            )
            gains["no clear sign" not in caption].append(after - before)
    assert np.mean(np.array(gains[True]) > 0.01) >= 0.8
    assert np.median(gains[False]) < 0.02 < np.median(gains[True])


def test_bias_and_variance_are_those_of_scikit_learn_on_the_same_resamples(case):
    _, tuning = show(case, "resamples", size=3)
    reach = np.sqrt(tuning.train.features.shape[1])
    C, sigma = case.log_uniform(1, 1000), case.log_uniform(0.15 * reach, reach)
    scene, _ = show(case, "resamples", C=C, sigma=sigma)
    train = tuning.train.take(np.argsort(tuning.train.codes, kind="stable"))
    points = StandardScaler().fit_transform(train.features)
    votes = np.zeros((len(train), len(train.classes)))
    for counts in resample_counts(train.codes, train.units).astype(int):
        drawn, left_out = np.repeat(np.arange(len(train)), counts), np.flatnonzero(counts == 0)
        model = SVC(C=C, gamma=1 / (2 * sigma**2)).fit(points[drawn], train.codes[drawn])
        votes[left_out, model.predict(points[left_out])] += 1
    shares = votes / votes.sum(axis=1, keepdims=True)
    error, bias, variance, harmful, helpful = numbers_in(scene.caption)
    assert error == pytest.approx(1 - shares[np.arange(len(train)), train.codes].mean(), abs=0.003)
    assert bias == pytest.approx(np.mean(shares.argmax(axis=1) != train.codes), abs=1.2 / len(train))
    assert variance == pytest.approx(1 - shares.max(axis=1).mean(), abs=0.003)
    assert error == pytest.approx(bias + harmful - helpful, abs=0.002)
    assert "agree with each other" not in scene.caption or variance < bias / 4 + 0.001


@pytest.mark.parametrize("name", ["moons", "wine"])
def test_far_too_small_a_sigma_is_bias_and_the_caption_says_why(name):
    tab = Tab(f"/bias_variance?view=resamples&data={name}&rows=100&kernel=gaussian&size=5")
    best = readouts(tab.scene)
    scene = tab.send("C", "1000").send("sigma", "0.001").scene
    assert readouts(scene)["Bias"] > best["Bias"] + 0.2
    assert "counts as bias" in scene.caption


def test_scaling_is_credited_only_beyond_chance_and_its_reason_is_measured(tables):
    scene, tuning = show(tables, "scaling", size=7)
    scaled, unscaled = readouts(scene).values()
    tops = [np.array(traces(scene, name)[0]["z"], float).max() for name in ("scaled", "unscaled")]
    assert [scaled, unscaled] == pytest.approx(tops, abs=0.00051)
    assert numbers_in(scene.caption)[0] == pytest.approx(scaled - unscaled)
    assert "chance" in scene.caption or abs(scaled - unscaled) > 0.01
    assert "own units" not in scene.caption or unscaled > scaled
    assert "makes up" in scene.caption or tables.source != "wine"
    if "makes up" in scene.caption:
        features = tuning.train.features
        column = scene.caption.split("“")[1].split("”")[0]
        share = pdist(features[[column]], "sqeuclidean").sum() / pdist(features, "sqeuclidean").sum()
        assert numbers_in(scene.caption)[-1] == pytest.approx(100 * share, abs=0.051)


@pytest.mark.parametrize("view", ["heatmap", "curves", "resamples"])
@pytest.mark.parametrize("data", ["overlapping", "iris"])
def test_a_fit_that_stops_short_is_named_and_gives_no_figures(view, data):
    link = f"/bias_variance?view={view}&data={data}&rows=100&size=3&kernel=gaussian&C=1e12&sigma=30"
    scene = Tab(link).scene
    assert "Unfinished" in scene.caption or "cannot finish" in scene.caption
    assert not {"Validation", "Training", "Support vectors", "Error", "Bias"} & set(scene.readouts)
    assert not scene.explanation.formulas
    if view == "curves":
        assert max(trace(scene, "along C", "validation")["x"]) < 1e12
        return
    name = "boundary" if view == "heatmap" else "resamples"
    if data == "iris":
        assert chart(scene, name).figure is None
    else:
        assert "unfinished" in chart(scene, name).title
        assert {each["mode"] for each in traces(scene, name)} == {"markers"}
