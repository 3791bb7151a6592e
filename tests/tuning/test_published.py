"""Results that others published, through both the sweep's solver and the fitted model."""

import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import MinMaxScaler

import svmdash


def read(real_data, name):
    return pd.read_csv(real_data / f"reference/{name}.csv")


def sigma_of(gamma):
    return (2 * gamma) ** -0.5


def held_out_grid(train, test, **settings):
    both = svmdash.load(pd.concat([train, test]), -1)
    split = [(np.arange(len(train)), np.arange(len(train), len(both)))]
    return svmdash.sweep(both, cv=split, scaling="none", metric="accuracy", class_weight=None, **settings)


def assert_test_score(train, test, expected, **settings):
    model = svmdash.fit(svmdash.load(train, -1), scaling="none", class_weight=None, **settings)
    assert model.score(test.iloc[:, :-1], test.iloc[:, -1]) == pytest.approx(expected)
    # Both solvers stop at a gap of 0.001, so a row that close to the boundary may fall either way.
    undecided = np.mean(np.abs(model.decision_function(test.iloc[:, :-1])) < 1e-3)
    score = held_out_grid(train, test, **settings).validation.iloc[0, 0]
    assert score == pytest.approx(expected, abs=undecided + 1e-9)


def test_practical_guide(real_data):
    train, test = read(real_data, "svmguide1_train"), read(real_data, "svmguide1_test")
    assert_test_score(train, test, 0.66925, C=1, sigma=sigma_of(0.25))
    columns = train.columns[:-1]
    scaler = MinMaxScaler((-1, 1)).fit(train[columns])
    train[columns], test[columns] = scaler.transform(train[columns]), scaler.transform(test[columns])
    assert_test_score(train, test, 0.9615, C=1, sigma=sigma_of(0.25))
    assert_test_score(train, test, 0.96875, C=2, sigma=sigma_of(2))
    folds = svmdash.sweep(svmdash.load(train), C=2, sigma=sigma_of(2), scaling="none")
    assert folds.validation.iloc[0, 0] == pytest.approx(0.969, abs=0.003)


def test_heart_scale(real_data):
    heart, settings = read(real_data, "heart_scale"), {"C": 1, "sigma": sigma_of(0.07)}
    assert_test_score(heart, heart, 234 / 270, **settings)
    assert held_out_grid(heart, heart, **settings).support_share.item() == pytest.approx(130 / 270)


@pytest.mark.parametrize(("C", "errors"), [(1, 1), (100, 0)])
def test_exercise_outlier(real_data, C, errors):
    rows = read(real_data, "ex6data1")
    assert_test_score(rows, rows, 1 - errors / 51, kernel="linear", C=C)


def test_exercise_grid(real_data):
    values = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
    train, held = read(real_data, "ex6data3_train"), read(real_data, "ex6data3_val")
    scores = held_out_grid(train, held, C=values, sigma=values).validation
    assert scores.loc[1, 0.1] == scores.to_numpy().max() == pytest.approx(0.965)
    assert np.isclose(scores, 0.965).sum() == 3


def test_khan(real_data):
    assert_test_score(read(real_data, "khan_train"), read(real_data, "khan_test"), 0.9, kernel="linear", C=1)


@pytest.mark.parametrize(("name", "floor"), [("promoters", 0.90), ("sms_spam", 0.98)])
def test_text_tables_with_default_settings(real_data, name, floor):
    grid = svmdash.sweep(svmdash.load(real_data / f"reference/{name}.csv"), metric="accuracy")
    assert grid.validation.iloc[grid.best_cell] >= floor
