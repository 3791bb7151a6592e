"""Advice, the race, large fits, predictions and the test report."""

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter
from sklearn import metrics
from sklearn.svm import SVC

import svmdash
from svmdash.io.samples import sample
from svmdash.io.table import read_table
from svmdash.models import plan
from svmdash.models.predict import model_output, predict_table
from svmdash.models.testing import score_on_test
from svmdash.runtime.progress import Progress
from svmdash.studies.model.advice import advise, regime_of
from svmdash.studies.model.comparison import compare_models
from tests.oracles import blobs, dataset

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.mark.parametrize(
    ("name", "regime"), [("khan_train", "wide"), ("banknote", "moderate"), ("skin", "long")]
)
def test_advice_on_real_tables(real_data, name, regime):
    assert advise(svmdash.load(real_data / f"reference/{name}.csv")).regime == regime


def test_a_sample_shows_each_regime_and_the_rule_has_gaps():
    assert [advise(sample(name)).regime for name in ("wide", "moons", "long")] == ["wide", "moderate", "long"]
    assert (regime_of(20_000, 10), regime_of(9_000, 5_000)) == ("between", "large")


@pytest.mark.parametrize("metric", ["accuracy", "roc_auc"])
def test_curved_models_win_the_race_on_rings(metric):
    data = sample("rings")
    scores = {
        each.name: each.score for each in compare_models(data, svmdash.sweep(data, metric=metric), Progress())
    }
    straight = [scores.pop(name) for name in ("Guess the largest class", "Logistic regression", "Linear SVM")]
    assert max(straight) < 0.75 < 0.97 < min(scores.values())
    assert len(scores) == 5


def test_the_race_runs_on_text():
    data = sample("dna")
    *models, guess = compare_models(data, svmdash.sweep(data), Progress())
    assert guess.score == 0.5
    assert min(each.score for each in models) > 0.8


def test_merging_identical_rows_changes_nothing(monkeypatch):
    rng = np.random.default_rng(0)
    points = rng.integers(0, 7, (900, 2)).astype(float)
    data = dataset(points, (points.sum(axis=1) + rng.normal(size=900) > 9).astype(int))
    exact = svmdash.fit(data, C=2, sigma=1)
    monkeypatch.setattr(plan, "MAX_EXACT_ROWS", 100)
    merged = svmdash.fit(data, C=2, sigma=1)
    assert "merged into" in merged.notes_[0]
    np.testing.assert_allclose(
        *(model.decision_function(data.features) for model in (exact, merged)), atol=0.01
    )


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kernel", ["gaussian", "linear", "polynomial", "chi2", "intersection"])
def test_the_large_route_is_close_to_the_exact_one(monkeypatch, kernel, classes):
    train, test = blobs(1, 2500, classes=classes).split()
    exact = svmdash.fit(train, kernel=kernel, class_weight="balanced")
    for name, value in {"MAX_EXACT_ROWS": 100, "_MAX_WORK": 0, "MAX_LANDMARKS": 200}.items():
        monkeypatch.setattr(plan, name, value)
    large = svmdash.fit(train, kernel=kernel, class_weight="balanced")
    assert (large.route_, exact.route_) == ("linear", "exact")
    predicted = large.predict(test.features)
    assert np.mean(predicted == exact.predict(test.features)) > (0.98 if classes == 2 else 0.92)
    np.testing.assert_array_equal(model_output(large, test.features, Progress()).codes, predicted)


def test_an_unscaled_polynomial_fit_stops_with_advice():
    rng = np.random.default_rng(0)
    data = dataset(rng.uniform(1000, 9000, (60, 2)), rng.integers(0, 2, 60))
    with pytest.raises(svmdash.InputError, match="scaling"):
        svmdash.fit(data, kernel="polynomial", degree=3, scaling="none")


def test_new_rows_keep_their_places():
    data = sample("mixed")
    model = svmdash.fit(data)
    assert isinstance(model[-1], SVC)
    new = b"score,plan,age,region,support calls,hours a week,joined\n"
    new += b"x,gold,78,north,6,,2022-01-01\n,basic,,,0,30,\n"
    table = predict_table(model, data, read_table(new), Progress()).table
    assert table["prediction"].tolist() == ["left", "stayed"]
    assert (table["score"].iloc[0], np.sign(table["score (2)"]).tolist()) == ("x", [-1, 1])


@pytest.mark.parametrize("classes", [2, 5])
def test_the_report_agrees_with_scikit_learn(classes):
    train, test = blobs(4, 600, classes=classes, spread=1.5).split()
    model = svmdash.fit(train)
    report, predicted = score_on_test(model, test, Progress()), model.predict(test.features)
    for name, estimate in report.scores.items():
        assert estimate.score == pytest.approx(metrics.get_scorer(name)(model, test.features, test.labels))
        assert estimate.low < estimate.score < estimate.high
    np.testing.assert_array_equal(report.confusion, metrics.confusion_matrix(test.labels, predicted))
    expected = metrics.precision_recall_fscore_support(test.labels, predicted, zero_division=np.nan)[:2]
    np.testing.assert_allclose(report.by_class[["precision", "recall"]].T, expected)
    assert (report.worst["actual"] == test.labels[report.worst.index]).all()
    assert (report.worst["actual"] != report.worst["predicted"]).all()
    assert report.worst["lead"].is_monotonic_increasing


def test_intervals_cover_chance_on_random_labels():
    covered = []
    for seed in range(200):
        rng = np.random.default_rng(seed)
        train, test = dataset(rng.normal(size=(200, 3)), rng.permutation(200) % 2).split()
        best = svmdash.sweep(train, C=[1, 100], sigma=[0.3, 1]).best
        scores = score_on_test(svmdash.fit(train, **best), test, Progress()).scores
        covered.append(
            {name: scores[name].low <= 0.5 <= scores[name].high for name in scores if name != "f1_macro"}
        )
    assert pd.DataFrame(covered).mean().between(0.91, 0.99).all()


@pytest.mark.parametrize("signal", [0, 1.5])
def test_the_interval_of_a_time_series_covers_the_score_on_its_future(signal):
    covered = []
    for seed in range(60):
        rng = np.random.default_rng(seed)
        labels = np.cumsum(rng.random(4400) < 1 / 25) % 2
        drift = lfilter([0.3], [1, -0.95], rng.normal(size=(4400, 2)), axis=0)
        series = pd.DataFrame({"a": drift[:, 0] + signal * labels, "b": drift[:, 1], "y": labels})
        train, test = svmdash.load(series[:400], "y", time=True).split()
        model = svmdash.fit(train, C=1, sigma=1)
        found = score_on_test(model, test, Progress()).scores["accuracy"]
        covered.append(found.low <= model.score(series[["a", "b"]][400:], labels[400:]) <= found.high)
    assert np.mean(covered) >= 0.9


@pytest.mark.parametrize(
    ("labels", "worth"),
    [
        ([0, 1] * 30, 1),
        # Of 59 pairs of neighbours, 29.5 would differ by chance and 5 do: κ = 49/59.
        (np.repeat([0, 1] * 3, 10), 10 / 108),
    ],
)
def test_a_row_of_a_time_series_is_worth_less_the_longer_its_label_lasts(labels, worth):
    frame = pd.DataFrame({"x": np.sin(np.arange(60)), "day": np.arange(60), "y": labels})
    data = svmdash.load(frame.sample(frac=1, random_state=0), "y", time="day")
    assert data.independence == pytest.approx(worth)
    assert data.take(np.flatnonzero(data.codes == 0)).independence == pytest.approx(1 / 30)
