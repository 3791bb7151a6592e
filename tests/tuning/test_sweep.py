import threading
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmdash
from svmdash import InputError, sweep
from svmdash.runtime import memory
from svmdash.runtime.progress import Progress, Stopped
from svmdash.tuning import plan
from svmdash.tuning.again import sweep_again
from svmdash.tuning.metrics import METRICS
from svmdash.tuning.spec import model_spec
from tests.oracles import assert_predicts_as_svc, blobs, dataset

AXES = {
    "gaussian": {"sigma": [0.1, 1, 10]},
    "linear": {},
    "polynomial": {"degree": [1, 2, 4]},
    "laplacian": {"sigma": [0.5, 20]},
    "chi2": {"sigma": [0.2, 2]},
    "intersection": {},
}


@settings(max_examples=60)
@given(
    st.integers(0, 10**6),
    st.sampled_from(list(AXES)),
    st.integers(2, 5),
    st.integers(1, 16),
    st.sampled_from([None, "balanced"]),
)
def test_generated_tables_predict_as_svc(seed, kernel, classes, columns, class_weight):
    data = blobs(seed, 70, columns, classes)
    grid = sweep(data, kernel=kernel, C=[30, 0.03, 1], class_weight=class_weight, cv=3, **AXES[kernel])
    assert_predicts_as_svc(data, grid)


@pytest.mark.parametrize(
    ("name", "kernel"),
    [
        *[(name, "gaussian") for name in ("sonar", "ionosphere", "ex6data2", "svmguide2")],
        *[("svmguide2", kernel) for kernel in ("linear", "polynomial", "chi2", "intersection")],
        ("promoters", "string"),
    ],
)
def test_real_tables_predict_as_svc(real_data, name, kernel):
    data = svmdash.load(real_data / f"reference/{name}.csv")
    assert_predicts_as_svc(data, sweep(data, kernel=kernel, class_weight=None, cv=3))


def test_empty_and_short_strings():
    texts = ["", "a", "ab", *(f"{'good day' if i % 2 else 'bad night'} {i}" for i in range(21))]
    frame = pd.DataFrame({"text": texts, "y": [0, 1] * 12})
    data = svmdash.load(frame, "y", kinds={"text": "text"})
    grid = sweep(data, cv=3)
    assert grid.best["kernel"] == "string"
    assert_predicts_as_svc(replace(data, features=data.features.fillna("")), grid)


@pytest.mark.parametrize("metric", METRICS)
def test_scores_agree_with_grid_search(metric):
    data, folds = blobs(1, 150, spread=1.5), StratifiedKFold(4, shuffle=True, random_state=0)
    Cs, sigmas = [10, 0.1, 1], np.array([3, 0.5])
    search = GridSearchCV(
        make_pipeline(StandardScaler(), SVC()),
        {"svc__C": Cs, "svc__gamma": 0.5 / sigmas**2},
        scoring=metric,
        cv=folds,
        return_train_score=True,
    ).fit(data.features, data.labels)
    grid = sweep(data, C=Cs, sigma=sigmas, cv=folds, class_weight=None).with_metric(metric)
    tolerance = 2e-3 if metric == "roc_auc" else 1e-9
    for ours, theirs in ((grid.validation, "mean_test_score"), (grid.training, "mean_train_score")):
        np.testing.assert_allclose(ours, search.cv_results_[theirs].reshape(3, 2), atol=tolerance)


def test_mixed_columns_are_prepared_inside_each_fold(real_data):
    data = svmdash.load(real_data / "reference/penguins.csv")
    grid = sweep(data, C=1, sigma=1)
    splits = [(fold.training_rows, fold.validation_rows) for fold in grid.folds]
    scores = cross_validate(svmdash.fit(data, **grid.best), data.features, data.labels, cv=splits)
    assert grid.validation.iloc[0, 0] == pytest.approx(scores["test_score"].mean())


def test_a_validation_row_changes_nothing_that_its_fold_learned():
    data, split = blobs(2, 80), [(np.arange(60), np.arange(60, 80))]
    moved = data.features.copy()
    moved.iloc[70] = 1e4
    before, after = (
        sweep(each, C=[0.1, 10], sigma=[0.5, 2], cv=split) for each in (data, replace(data, features=moved))
    )
    others = before.folds[0].validation_rows != 70
    np.testing.assert_array_equal(*(grid.records.predictions[0][..., others] for grid in (before, after)))
    np.testing.assert_array_equal(before.support_share, after.support_share)
    pd.testing.assert_frame_equal(before.training, after.training)


@pytest.mark.parametrize("seed", range(5))
def test_defaults_never_crown_one_class_on_imbalanced_rows(seed):
    rng = np.random.default_rng(seed)
    labels = (np.arange(400) < 20).astype(int)
    data = dataset(rng.normal(size=(400, 2)) + 0.8 * labels[:, None], labels)
    grid = sweep(data)
    assert grid.metric == "balanced_accuracy"
    assert len(set(svmdash.fit(data, **grid.best).predict(data.features))) == 2


def test_a_cell_that_rounding_would_decide_is_unfinished():
    """Equal rows with different labels have α = C, and their terms of z must cancel."""
    rng = np.random.default_rng(0)
    labels = rng.integers(3, size=600)
    points = (rng.normal(size=(600, 3)) + rng.normal(size=(3, 3))[labels]).round()
    split = [(np.arange(400), np.arange(400, 600))]
    Cs = [1e3, 1e5, 1e7, 1e9]
    grid = sweep(dataset(points, labels), C=Cs, sigma=1, cv=split, class_weight=None, metric="accuracy")
    assert grid.finished.iloc[:, 0].tolist() == [True, True, False, False]
    model = make_pipeline(StandardScaler(), SVC(C=1e5, gamma=0.5)).fit(points[:400], labels[:400])
    assert grid.validation.iloc[1, 0] == pytest.approx(model.score(points[400:], labels[400:]))


def test_unfinished_cells_are_never_best():
    rng = np.random.default_rng(0)
    data = dataset(rng.uniform(1000, 9000, (200, 3)), rng.integers(0, 2, 200))
    grid = sweep(data, kernel="polynomial", scaling="none", degree=[4, 5])
    assert not grid.finished.to_numpy().any()
    assert grid.validation.notna().to_numpy().all()
    with pytest.raises(InputError, match="scaling"):
        _ = grid.best


def test_a_small_budget_samples_and_says_so(monkeypatch):
    monkeypatch.setenv("SVMDASH_MEMORY_MB", "64")
    grid = sweep(blobs(0, 4000), C=1, sigma=[1, 2])
    assert len(grid.sample) < 4000
    assert "64 MB" in grid.notes[0]


def test_sweeping_a_sample_again_reserves_room_for_its_gram_matrix(monkeypatch):
    points = np.random.default_rng(0).normal(size=(60_000, 2))
    data = svmdash.load(pd.DataFrame(points, columns=["a", "b"]).assign(y=points[:, 0] > 0), "y")
    grid = svmdash.sweep(data, C=1, sigma=1)
    sizes = []
    monkeypatch.setattr(memory, "reserved", lambda size, progress: sizes.append(size) or nullcontext())
    sweep_again(data, grid, [1], [1], Progress())
    distances_and_gram = 2 * 4 * grid.folds[0].training * len(grid.sample)
    assert sizes[0] > distances_and_gram


def test_another_thread_can_stop_a_sweep():
    progress = Progress()
    threading.Timer(0.05, progress.stop).start()
    with pytest.raises(Stopped):
        sweep(blobs(0, 6000, spread=5), progress=progress)
    assert progress.share_done < 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"C": [0, 1]}, "greater than 0"),
        ({"sigma": "wide"}, "must be a number"),
        ({"kernel": "rbf"}, "no kernel called"),
        ({"kernel": "linear", "sigma": 1}, "has no sigma"),
        ({"kernel": "chi2", "scaling": "none"}, "“x0” has negative"),
        ({"kernel": "string"}, "text column"),
        ({"metric": "roc_auc"}, "two classes"),
        ({"cv": 1}, "folds"),
    ],
)
def test_bad_settings_name_their_cause(options, message):
    with pytest.raises(InputError, match=message):
        sweep(blobs(0, classes=3), **options)


def test_the_largest_exact_sweep_uses_two_cores_where_memory_allows(monkeypatch):
    monkeypatch.setattr(plan, "CORES", 2)
    data = blobs(0, plan.MAX_EXACT_ROWS)
    shape = plan.SweepShape.of(data, 5, Cs=11, values=11)
    for budget, n_workers in (("4000", 2), ("1200", 1)):
        monkeypatch.setenv("SVMDASH_MEMORY_MB", budget)
        assert plan.plan_sweep(data, model_spec(data), shape, len(data)).n_workers == n_workers
