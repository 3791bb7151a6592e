"""Nested cross-validation, the classifier that wraps the search, and the verdict of a comparison."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import estimator_checks_generator

import svmdash
from svmdash import TunedSVC
from svmdash.runtime import memory
from svmdash.runtime.progress import Progress, Stopped
from svmdash.studies.model.comparison import compare_models, verdict_on
from tests.oracles import blobs, dataset


@pytest.mark.parametrize("metric", ["accuracy", "balanced_accuracy", "roc_auc"])
def test_with_one_cell_the_scores_are_those_of_plain_cross_validation(metric):
    data = blobs(0, 100, spread=2)
    estimate = svmdash.evaluate(data, repeats=1, metric=metric, class_weight=None, C=1, sigma=1)
    model = make_pipeline(StandardScaler(), SVC(gamma=0.5))
    folds = PredefinedSplit(data.parts(5, 0))
    expected = cross_val_score(model, data.features, data.labels, cv=folds, scoring=metric)
    np.testing.assert_allclose(estimate.scores, expected)
    assert estimate.low < estimate.score < estimate.high


def test_the_whole_search_finds_nothing_in_random_labels():
    rng = np.random.default_rng(0)
    estimate = svmdash.evaluate(dataset(rng.normal(size=(80, 30)), rng.permutation(80) % 2), repeats=1)
    assert estimate.low < estimate.baseline == 0.5 < estimate.high
    assert len(estimate.choices) == 5


def test_folds_that_all_agree_do_not_make_a_score_certain():
    estimate = svmdash.evaluate(blobs(0, 40, spread=0.01), C=1, sigma=1)
    assert (estimate.score, len(estimate.scores)) == (1, 15)
    assert estimate.low == pytest.approx(40 / (40 + 1.96**2), abs=1e-3)


@pytest.mark.parametrize(
    ("labels", "options", "independent_rows"),
    [
        (np.arange(200) % 2, {"group": "unit"}, 200),  # Each group has both classes.
        (np.arange(200) // 10 % 2, {"group": "unit"}, 20),
        # 19 of 199 neighbours differ, where 99.5 would by chance: (1 - κ) / (1 + κ) is 19/180.
        (np.arange(200) // 10 % 2, {"time": True, "drop": ["unit"]}, 200 * 19 / 180),
    ],
)
def test_a_perfect_score_is_only_as_certain_as_its_independent_rows(labels, options, independent_rows):
    x = labels + np.random.default_rng(0).normal(0, 0.01, 200)
    data = svmdash.load(pd.DataFrame({"x": x, "unit": np.arange(200) // 10, "y": labels}), "y", **options)
    estimate = svmdash.evaluate(data, C=1, sigma=1)
    assert estimate.score == 1
    assert estimate.low == pytest.approx(independent_rows / (independent_rows + 1.96**2), abs=1e-4)


@pytest.mark.parametrize("options", [{"folds": 1}, {"repeats": 0}, {"seed": -1}, {"metric": "r2"}])
def test_bad_options_are_refused(options):
    with pytest.raises(svmdash.InputError):
        svmdash.evaluate(blobs(0), **options)


def test_scikit_learns_checks():
    for estimator, check in estimator_checks_generator(TunedSVC(cv=2)):
        # This one runs only where SciPy was imported with its array API switched on.
        if check.func.__name__ != "check_array_api_input":
            check(estimator)


def test_the_largest_score_is_the_prediction_even_where_votes_tie():
    rng = np.random.default_rng(0)
    model = TunedSVC(C=10, sigma=0.5, cv=2).fit(rng.normal(size=(80, 2)), np.arange(80) % 4)
    rows = rng.normal(size=(500, 2))
    stock = model.best_estimator_.decision_function(pd.DataFrame(rows, columns=["x0", "x1"]))
    agree = stock.argmax(axis=1) == model.predict(rows)
    assert not agree.all()
    np.testing.assert_array_equal(model.decision_function(rows).argmax(axis=1), model.predict(rows))
    np.testing.assert_array_equal(model.decision_function(rows)[agree], stock[agree])


def test_a_frame_may_hold_categories_dates_and_blanks():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "colour": pd.Categorical(rng.choice(["red", "blue", None], 120)),
            "size": np.where(rng.random(120) < 0.1, np.nan, rng.normal(size=120)),
            "day": pd.date_range("2020-01-01", periods=120),
        },
        index=rng.permutation(120),
    )
    y = np.where(X["colour"] == "red", "yes", "no")
    assert TunedSVC().fit(X[:90], y[:90]).predict(X[90:]).tolist() == y[90:].tolist()


def test_groups_stay_in_one_fold():
    data = blobs(0, 80)
    groups = np.arange(80) // 4
    model = TunedSVC(C=1, sigma=1).fit(data.features, data.labels, groups=groups)
    for fold in model.grid_.folds:
        assert not set(groups[fold.training_rows]) & set(groups[fold.validation_rows])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("outcome", ["nothing learned", "other wins"])
def test_the_verdict_is_plain(outcome):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(150, 3))
    labels = rng.permutation(150) % 2 if outcome == "nothing learned" else (abs(points[:, 0]) > 0.7) * 1
    data = dataset(points, labels)
    grid = svmdash.sweep(data, kernel="linear", cv=3)
    verdict = verdict_on(compare_models(data, grid, Progress(), cell=(2, 0)), grid)
    assert verdict.outcome == outcome
    assert verdict.chosen.score == grid.validation.iloc[2, 0]


def test_a_nested_search_waits_for_memory_as_part_of_its_job(monkeypatch):
    progress, places = Progress(), []

    def stop_in_the_queue(seconds):
        places.append(progress.place)
        progress.stop()

    monkeypatch.setattr(memory._ledger.changed, "wait", stop_in_the_queue)
    with memory.reserved(memory.budget(), Progress()), pytest.raises(Stopped):
        svmdash.evaluate(blobs(0, 100), progress=progress)
    assert places == [1]
