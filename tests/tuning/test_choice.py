"""The choice of a cell, the extension of a grid, samples and rare classes."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

import svmdash
from svmdash import sweep
from svmdash.runtime import memory
from svmdash.runtime.progress import Progress
from svmdash.tuning import plan, rechecks
from svmdash.tuning.choice import Edge, rising_edges, smoothed
from svmdash.tuning.folds import stratified_sample
from svmdash.tuning.ranges import guide_grid
from svmdash.tuning.search import Search
from svmdash.tuning.spec import is_imbalanced, model_spec
from tests.oracles import blobs, dataset

STEPS = 2.0 ** np.arange(7)


def with_class_sizes(*sizes):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    return dataset(np.random.default_rng(0).normal(size=(len(labels), 2)) + labels[:, None], labels)


def test_smoothing_prefers_the_middle_of_a_good_region_to_a_lucky_cell():
    scores = np.full((7, 7), 0.7)
    scores[3:6, 3:6] = 0.9
    scores[1, 1] = 0.92
    assert np.unravel_index(smoothed(scores, STEPS, STEPS).argmax(), (7, 7)) == (4, 4)
    order = np.array([3, 0, 6, 1, 5, 2, 4])
    np.testing.assert_allclose(
        smoothed(scores[order], STEPS[order], STEPS), smoothed(scores, STEPS, STEPS)[order]
    )


def test_only_an_edge_that_still_rises_counts():
    slope = np.tile(np.linspace(0.6, 0.9, 7)[:, None], 7)
    assert rising_edges(slope, (6, 0), STEPS, STEPS) == [Edge(along_C=True, upwards=True)]
    assert rising_edges(np.minimum(slope, 0.8), (6, 0), STEPS, STEPS) == []


def test_an_extended_grid_holds_what_a_sweep_of_its_values_would(monkeypatch):
    points = np.random.default_rng(0).uniform(size=(300, 2))
    data = dataset(points, (points * 3).astype(int).sum(axis=1) % 2)
    spec = model_spec(data)
    search = Search.planned(data, [spec], cv=3, metric="auto", seed=0, Cs=3, values=3)
    progress = Progress()
    narrow = search.fill(search.blank_grid(spec, np.array([0.1, 0.3, 1]), np.array([1.0, 2, 4])), progress)
    waiting, usual = [], memory.reserved
    monkeypatch.setattr(memory, "reserved", lambda size, job: waiting.append(job.whole) or usual(size, job))
    grid = search.extend(narrow, progress)
    assert set(waiting) == {progress}  # So the page can show its place in the queue.
    assert progress.share_done == 1
    assert grid.Cs.max() > 1
    assert grid.values.min() < 1
    assert grid.best_score > narrow.best_score + 0.05
    whole = sweep(data, C=grid.Cs, sigma=grid.values, cv=3)
    np.testing.assert_allclose(grid.validation, whole.validation, atol=0.007)
    assert not sweep(data, C=narrow.Cs, sigma=narrow.values, cv=3).extended


@pytest.mark.parametrize("search", [sweep, svmdash.tune])
def test_the_exercise_is_solved_from_its_training_file(real_data, search):
    train, held = (svmdash.load(real_data / f"reference/ex6data3_{part}.csv") for part in ("train", "val"))
    assert svmdash.fit(train, **search(train).best).score(held.features, held.labels) >= 0.94


def test_a_validation_part_takes_the_place_of_folds():
    data = blobs(0, 150, spread=1.5)
    train, held = data.take(np.arange(100)), data.take(np.arange(100, 150))
    grid = sweep(train.with_validation(held))
    assert grid.on_validation_part
    assert grid.best_score == svmdash.fit(train, **grid.best).score(held.features, held.labels)
    assert len(sweep(train.with_validation(held), cv=3).folds) == 3


def test_the_guides_grid():
    table = sweep(blobs(0), **guide_grid()).table()
    np.testing.assert_allclose(np.log2(np.unique(table["gamma"])), np.arange(-15, 4, 2))
    np.testing.assert_allclose(np.log2(np.unique(table["C"])), np.arange(-5, 16, 2))


def test_a_sample_keeps_thirty_rows_of_a_rare_class():
    data = with_class_sizes(3000, 40, 7)
    assert np.bincount(data.codes[stratified_sample(data, 200)]).tolist() == [162, 31, 7]


def test_a_sample_is_weighted_to_stand_for_its_table(monkeypatch):
    data = with_class_sizes(1900, 100)
    settings = {"C": 1, "sigma": 2, "metric": "accuracy", "class_weight": None}
    whole = sweep(data, **settings)
    monkeypatch.setattr(plan, "MAX_EXACT_ROWS", 100)
    monkeypatch.setattr(plan, "SAMPLE_ROWS", 100)
    sampled = sweep(data, **settings)
    assert np.mean(data.codes[sampled.sample]) > 0.3
    assert sampled.baseline == pytest.approx(0.95, abs=0.003)
    assert sampled.best_score == pytest.approx(whole.best_score, abs=0.02)


def test_more_rows_choose_a_finer_model_than_a_sample_does(monkeypatch):
    points = np.random.default_rng(0).uniform(size=(2000, 2))
    train, test = dataset(points, (points * 6).astype(int).sum(axis=1) % 2).split()
    monkeypatch.setattr(plan, "MAX_EXACT_ROWS", 100)
    monkeypatch.setattr(plan, "SAMPLE_ROWS", 150)
    monkeypatch.setattr(rechecks, "_ROUNDS", ((500, 3), (1500, 2)))
    grid = sweep(train)
    assert [len(each.grid.sample) for each in grid.rechecks] == [500, 1500]
    on_more, on_sample = (
        svmdash.fit(train, **each.best).score(test.features, test.labels)
        for each in (grid, replace(grid, rechecks=()))
    )
    assert on_more > on_sample


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [((191, 9), True), ((100, 100, 2), False), ((100, 20, 2), True), ((9, 5), False), ((150, 6, 4), True)],
)
def test_a_rare_class_counts_unless_it_is_a_stray_among_larger_ones(sizes, expected):
    assert is_imbalanced(with_class_sizes(*sizes)) == expected


@pytest.mark.parametrize(("name", "floor"), [("nine_rare", 0.74), ("imb200", 0.84)])
def test_the_rare_class_is_found(real_data, name, floor):
    train, test = svmdash.load(real_data / f"reported/{name}.csv").split()
    grid = sweep(train)
    assert (grid.metric, grid.best["class_weight"]) == ("balanced_accuracy", "balanced")
    assert (
        balanced_accuracy_score(test.labels, svmdash.fit(train, **grid.best).predict(test.features)) >= floor
    )
