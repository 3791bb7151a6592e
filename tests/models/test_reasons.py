from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from sklearn import inspection
from sklearn.metrics import roc_auc_score

import svmdash
from svmdash.models import plan
from svmdash.models.calibrated import pair_scores
from svmdash.models.effects import linear_weights, partial_dependence, strongest_words
from svmdash.models.explain import explain, shapley_values
from svmdash.models.importance import column_importance, importance
from svmdash.models.pulls import strongest_pulls
from svmdash.models.scorer import Scorer
from svmdash.svm.kernels import KERNELS
from tests.models.test_decisions import fit
from tests.oracles import blobs, dataset

NUMBER_KERNELS = [name for name, kernel in KERNELS.items() if not kernel.reads_text]


def planted(rows, noise=3):
    rng = np.random.default_rng(0)
    names = ["alone", "left", "right", *(f"noise {number}" for number in range(noise))]
    frame = pd.DataFrame(rng.normal(size=(rows, len(names))), columns=names)
    frame["colour"] = rng.choice(["red", "green", "blue", None], rows)
    score = frame["alone"] + 2 * frame["left"] * frame["right"] + 3 * (frame["colour"] == "red")
    return svmdash.load(frame.assign(label=score > 0.7))


def messages(rows=120):
    rng = np.random.default_rng(0)
    words = ["the", "a", "is", "on", "at", "we", "you", "see", "today", "please", "call", "home", "soon"]
    label = np.arange(rows) % 2
    texts = [" ".join([*rng.choice(words, 6), ["lunch", "prize"][code]]) for code in label]
    return svmdash.load(pd.DataFrame({"text": texts, "label": label}))


def test_importance_finds_a_column_an_interaction_and_a_category():
    train, test = planted(1500).split()
    model = fit(train, C=10)
    found = column_importance(model, test)
    assert set(found.table.index[:4]) == {"alone", "left", "right", "colour"}
    assert (found.table["low"].iloc[:4] > 0).all()
    assert (found.table["importance"].iloc[4:].abs() < 0.01).all()
    assert found.score == pytest.approx(roc_auc_score(test.labels, model.decision_function(test.features)))


@pytest.mark.parametrize(("classes", "metric"), [(2, "roc_auc"), (3, "accuracy"), (3, "balanced_accuracy")])
def test_importance_is_scikit_learns(classes, metric):
    train, test = blobs(0, 600, classes=classes).split(test_size=0.5)
    model = fit(train)
    oracle = inspection.permutation_importance(
        model, test.features, test.labels, scoring=metric, n_repeats=10, random_state=0
    )
    found = importance(model, test, metric=metric).loc[test.features.columns, "importance"]
    np.testing.assert_allclose(found, oracle.importances_mean, atol=0.025)


def test_shapley_values_are_those_of_the_definition():
    data = planted(40, noise=0)
    model = fit(data)
    row = data.features.head(1)

    def worth(names):
        mixed = data.features.assign(**row[list(names)].iloc[0]).astype(data.features.dtypes)
        return model.decision_function(mixed).mean()

    expected = pd.Series(0.0, data.features.columns)
    for order in permutations(data.features):
        expected[list(order)] += np.diff([worth(order[:count]) for count in range(5)]) / 24
    found = explain(model, row).iloc[0]
    np.testing.assert_allclose(found, [*expected, worth([])], atol=1e-6)


def test_estimated_shapley_values_are_near_the_exact_ones(monkeypatch):
    data = planted(200)
    model = fit(data)
    exact = shapley_values(model, data.features.head(2))
    monkeypatch.setattr("svmdash.models.explain._MAX_EXACT_COLUMNS", 0)
    estimated = shapley_values(model, data.features.head(2))
    assert (exact.is_exact, estimated.is_exact) == (True, False)
    np.testing.assert_allclose(estimated.contributions, exact.contributions, atol=0.03)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kernel", NUMBER_KERNELS)
def test_the_quick_scores_are_scikit_learns(kernel, classes, monkeypatch):
    monkeypatch.setattr("svmdash.models.scorer._LIBSVM_WORK", 0)
    data = blobs(0, 100, classes=classes)
    model = svmdash.fit(data, kernel=kernel)
    scorer = Scorer(model)
    expected = pair_scores(model[-1], model[:-1].transform(data.features))
    np.testing.assert_allclose(scorer.pairs(scorer.encode(data.features)), expected, atol=1e-4)


@pytest.mark.parametrize(
    "settings", [*({"kernel": name} for name in KERNELS), {"scaling": "learned"}], ids=str
)
def test_explanations_and_pulls_add_up_to_the_score(settings):
    data = messages() if settings.get("kernel") in ("string", "words") else planted(120, noise=8)
    model = fit(data, probability=True, **settings)
    rows = data.features.head(2)
    scores = model.decision_function(rows)
    np.testing.assert_allclose(explain(model, rows).sum(axis=1), scores)
    pulls = strongest_pulls(model, data, rows, count=len(data)).table
    assert pulls["pull"].sum() + model[-1].intercept_[0] == pytest.approx(scores[0], abs=1e-3)
    assert sorted(pulls.index) == sorted(model[-1].support_)
    assert importance(model, data)["importance"].iloc[0] > 0.02


def test_with_many_classes_the_winner_is_explained_against_its_nearest_rival():
    data = blobs(0, 120, classes=4)
    model = fit(data, kernel="linear")
    rows = data.features.head(8)
    found = shapley_values(model, rows)
    assert np.array_equal(found.for_class, model.predict(rows))
    for position in range(8):
        pair = sorted([found.for_class[position], found.against_class[position]])
        index = list(combinations(model.classes_, 2)).index(tuple(pair))
        sign = 1 if pair[0] == found.for_class[position] else -1
        points = model[:-1].transform(data.features)
        expected = sign * model[-1].coef_[index] * (points[position] - points.mean(axis=0))
        np.testing.assert_allclose(found.contributions.iloc[position], expected, atol=1e-9)
        pulls = strongest_pulls(model, data, rows.iloc[[position]], count=120)
        total = pulls.table["pull"].sum() + sign * model[-1].intercept_[index]
        assert total == pytest.approx(pulls.score, abs=1e-4)


@pytest.mark.parametrize(("kernel", "work"), [("gaussian", np.inf), ("gaussian", 0), ("linear", 0)])
def test_the_routes_for_large_tables_have_reasons_too(kernel, work, monkeypatch):
    monkeypatch.setattr(plan, "MAX_EXACT_ROWS", 50)
    monkeypatch.setattr(plan, "MAX_LANDMARKS", 100)
    monkeypatch.setattr(plan, "_MAX_WORK", work)
    data = planted(300, noise=1).take(np.arange(400) % 300)
    model = fit(data, probability=True, kernel=kernel)
    rows = data.features.head(2)
    assert model.route_ == ("merged" if work else "linear")
    np.testing.assert_allclose(explain(model, rows).sum(axis=1), model.decision_function(rows))
    assert importance(model, data).loc["colour", "low"] > 0
    assert partial_dependence(model, data, "colour").probabilities[True].idxmax() == "red"
    pulls = strongest_pulls(model, data, rows)
    assert pulls.is_approximate == (not work)
    assert len(pulls.table) == 10
    assert all(data.labels.iloc[row] == label for row, label in pulls.table["class"].items())


def test_partial_dependence_averages_the_score_with_the_column_set():
    data = planted(200)
    model = fit(data)
    for name in ("alone", "colour"):
        for value, found in partial_dependence(model, data, name).scores[True].items():
            expected = model.decision_function(data.features.assign(**{name: value})).mean()
            assert found == pytest.approx(expected, abs=1e-4)


def test_linear_weights_are_named_by_column_and_value():
    data = planted(200, noise=0)
    model = fit(data, kernel="linear")
    weights = linear_weights(model)[True]
    assert weights.index[0] == ("colour", "red")
    np.testing.assert_allclose(sorted(weights), sorted(model[-1].coef_[0]))
    with pytest.raises(svmdash.InputError):
        linear_weights(fit(data))


@pytest.mark.parametrize("settings", [{"kernel": "words"}, {"kernel": "string", "k": 5}])
def test_the_strongest_words_are_the_planted_ones(settings):
    data = messages()
    best = strongest_words(fit(data, **settings), data).table.groupby("class")["word"].first()
    assert best[0] in " lunch"
    assert best[1] in " prize"


def test_raw_cells_are_explained_as_the_model_reads_them():
    model = fit(planted(60, noise=0))
    raw = pd.DataFrame({"alone": ["1.5", ""], "left": 0, "right": 1, "colour": np.nan}, index=["x", "y"])
    found = explain(model, raw)
    assert found.index.tolist() == ["x", "y"]
    np.testing.assert_allclose(found.sum(axis=1), model.decision_function(raw))


def test_columns_that_hide_each_other_are_still_ranked_above_noise():
    rng = np.random.default_rng(0)
    labels = np.arange(150) % 3
    points = rng.normal(size=(150, 40))
    points[:, 20:] += 8 * labels[:, None]
    train, test = dataset(points, labels).split()
    found = importance(fit(train, kernel="linear"), test)
    assert (found["importance"] == 0).all()
    assert set(found.index[:20]) == {f"x{number}" for number in range(20, 40)}
