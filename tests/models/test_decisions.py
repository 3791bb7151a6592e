import pickle
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import svmdash
from svmdash.export.source import Source
from svmdash.models.calibrated import with_calibration
from svmdash.models.costs import costs_at, gains_curve, outcome, threshold_of
from svmdash.models.decisions import calibrated, with_decisions, without_calibration
from svmdash.models.out_of_fold import out_of_fold
from svmdash.models.testing import score_on_test
from svmdash.runtime.progress import Progress, Stopped
from tests.oracles import blobs


def fit(data, probability=False, costs=None, **settings):
    refit = partial(svmdash.fit, **settings)
    return with_decisions(refit(data), data, refit, probability=probability, costs=costs)


def frauds(rows, seed):
    """Return rows whose rare class sorts first, and its true probability."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 2)), columns=["a", "b"])
    chance = expit(2 * frame["a"] - 3)
    return svmdash.load(frame.assign(label=np.where(rng.random(rows) < chance, "fraud", "ok"))), chance


@pytest.fixture(scope="module")
def scored():
    return out_of_fold(frauds(1000, 0)[0], partial(svmdash.fit, kernel="linear"))


def test_probabilities_are_true_although_the_classes_were_weighted():
    test, chance = frauds(500, 1)
    model = fit(frauds(1500, 0)[0], probability=True, kernel="linear", class_weight="balanced")
    assert np.abs(model.predict_proba(test.features)[:, 0] - chance).mean() < 0.02
    assert np.array_equal(model.predict(test.features) == "ok", model.decision_function(test.features) > 0)


def test_two_classes_get_scikit_learns_sigmoid():
    data = blobs(0, 200, spread=1.5)
    plain = svmdash.fit(data)
    oracle = CalibratedClassifierCV(clone(plain), cv=PredefinedSplit(data.parts(5, 0)), ensemble=False)
    expected = oracle.fit(data.features, data.labels).predict_proba(data.features)
    settings = {"sigma": (2 * plain[-1].gamma) ** -0.5}
    found = fit(data, probability=True, **settings).predict_proba(data.features)
    np.testing.assert_allclose(found, expected, atol=0.005)


@pytest.mark.parametrize("classes", [2, 4])
def test_out_of_fold_predictions_are_scikit_learns(classes):
    data = blobs(1, 150, classes=classes, spread=1.5)
    refit = partial(svmdash.fit, sigma=1)
    expected = cross_val_predict(
        clone(refit(data)), data.features, data.labels, cv=PredefinedSplit(data.parts(5, 0))
    )
    found = out_of_fold(data, refit)
    assert np.array_equal(found.classes[found.predicted], expected)
    assert not found.is_sampled


def test_a_class_of_one_row_still_gets_a_probability():
    data = blobs(0, 60, classes=3)
    labels = data.labels.where(data.labels.index > 0, 3)
    found = fit(replace(data, labels=labels), probability=True).predict_proba(data.features)
    assert found.shape == (60, 4)
    assert (found > 0).all()
    np.testing.assert_allclose(found.sum(axis=1), 1)


def test_costs_move_the_threshold_and_survive_saving_and_refitting():
    train, test = frauds(600, 0)[0].split()
    model = fit(train, costs={"fraud": 5})
    flagged = model.predict_proba(test.features)[:, 0] > 1 / 6
    for same in (model, pickle.loads(pickle.dumps(model)), clone(model).fit(train.features, train.labels)):
        assert np.array_equal(same.predict(test.features) == "fraud", flagged)
    report = score_on_test(model, test, Progress())
    is_fraud = test.labels == "fraud"
    assert report.total_cost == 5 * np.sum(is_fraud & ~flagged) + np.sum(flagged & ~is_fraud)
    assert report.log_loss == pytest.approx(metrics.log_loss(test.labels, model.predict_proba(test.features)))


def test_the_curves_describe_the_rare_class():
    train, test = frauds(600, 0)[0].split()
    model = svmdash.fit(train)
    report = score_on_test(model, test, Progress())
    expected = metrics.precision_recall_curve(test.labels == "fraud", -model.decision_function(test.features))
    np.testing.assert_allclose(report.precision_recall, expected[:2])
    assert report.guessing["accuracy"] == np.mean(test.labels == "ok")
    assert score_on_test(model, test, Progress(), positive="ok").positive == 1
    timid = svmdash.fit(train, C=0.001, class_weight=None)
    assert score_on_test(timid, test, Progress()).never_predicted == ["fraud"]


def test_a_threshold_gives_the_counts_and_the_cost(scored):
    flagged = scored.probabilities[:, 0] > 0.3
    expected = metrics.confusion_matrix(scored.actual, np.where(flagged, 0, 1))
    found = outcome(scored, {"fraud": 5}, rule=costs_at(scored, 0.3))
    assert np.array_equal(found.confusion, expected)
    assert found.total_cost == 5 * expected[0, 1] + expected[1, 0]
    assert found.cost_without_model == min(5 * expected[0].sum(), expected[1].sum())
    assert threshold_of(scored, {"fraud": 5}) == pytest.approx(1 / 6)


def test_the_gains_curve_counts_the_rows_above_each_threshold(scored):
    curve = gains_curve(scored, {"fraud": 5})
    is_fraud = scored.actual == 0
    for point in curve.itertuples():
        flagged = scored.probabilities[:, 0] > point.threshold
        assert (point.flagged, point.found) == pytest.approx((flagged.mean(), flagged[is_fraud].mean()))
        assert point.cost == 5 * np.sum(is_fraud & ~flagged) + np.sum(flagged & ~is_fraud)
    assert curve["found"].iloc[[0, -1]].tolist() == [0, 1]


def test_the_reliability_table_has_wilsons_intervals(scored):
    table = scored.reliability()
    assert table["rows"].sum() == 1000
    for row in table.itertuples():
        expected = binomtest(round(row.observed * row.rows), row.rows).proportion_ci(method="wilson")
        assert (row.low, row.high) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("costs", [{"nobody": 2}, {"ok": 0}, {"ok": np.nan}, {"ok": "5"}, 5])
def test_wrong_costs_are_refused(scored, costs):
    with pytest.raises(svmdash.InputError):
        calibrated(svmdash.fit(frauds(100, 0)[0]), scored, costs)


def test_the_folds_can_be_stopped():
    progress = Progress()
    progress.stop()
    with pytest.raises(Stopped):
        out_of_fold(blobs(0), svmdash.fit, progress=progress)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_calibration_can_be_carried_as_source(classes):
    data = blobs(0, 120, classes=classes, spread=2)
    model = fit(data, costs={0: 4})
    plain, keywords = without_calibration(model)
    source = Source({})
    expression = f"{source.name(with_calibration)}({source.of(plain)}.fit(X, y), **{keywords!r})"
    script = "\n".join([*source.carried.imports, *source.carried.definitions, f"model = {expression}"])
    names = {"X": data.features, "y": data.labels}
    exec(script, names)
    assert "import svmdash" not in script and "from svmdash" not in script
    np.testing.assert_allclose(
        names["model"].predict_proba(data.features), model.predict_proba(data.features)
    )
    assert np.array_equal(names["model"].predict(data.features), model.predict(data.features))
    assert not np.array_equal(plain.predict(data.features), model.predict(data.features))
