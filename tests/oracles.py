"""Independent answers: the kernels written from their formulas, and scikit-learn's SVC."""

import re
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

import svmdash
from svmdash.models.midpoint import MidpointSVC


def spectrum(first, second, k):
    first, second = (re.sub(r"\s\s+", " ", text) for text in (first, second))
    a, b = (Counter(text[i : i + k] for i in range(len(text) - k + 1)) for text in (first, second))
    lengths = np.sqrt(sum(n * n for n in a.values()) * sum(n * n for n in b.values()))
    return sum(a[piece] * b[piece] for piece in a) / lengths if lengths else 0.0


def kernel_matrix(name, X, Y, value):
    if name == "string":
        return np.array([[spectrum(x, y, value) for y in Y] for x in X])
    x, y = X[:, None, :], Y[None, :, :]
    if name in ("gaussian", "chi2"):
        divisor = 1 if name == "gaussian" else np.where(x + y > 0, x + y, 1)
        return np.exp(-((x - y) ** 2 / divisor).sum(axis=2) / (2 * value**2))
    if name == "laplacian":
        return np.exp(-np.abs(x - y).sum(axis=2) / value)
    if name == "intersection":
        return np.minimum(x, y).sum(axis=2)
    return X @ Y.T if name == "linear" else (X @ Y.T / X.shape[1] + 1) ** value


def assert_predicts_as_svc(data, grid):
    """In each finished cell, a prediction may differ only where a pairwise score of SVC's is within 0.01."""
    spec = grid.spec
    raw = data.features[spec.text].to_numpy(object) if spec.text else data.features.to_numpy()
    scalers = {"standard": StandardScaler(), "minmax": MinMaxScaler(clip=spec.preprocessing.non_negative)}
    compared = 0
    for number, fold in enumerate(grid.folds):
        train, held = fold.training_rows, fold.validation_rows
        scaler = scalers.get(spec.preprocessing.scaling)
        X = raw if scaler is None else scaler.fit(raw[train]).transform(raw)
        for column, value in enumerate(grid.values):
            gram = kernel_matrix(spec.kernel.name, X, X[train], value)
            for row, C in enumerate(np.sort(grid.Cs)):
                if not grid.records.finished[number, column, row]:
                    continue
                svc = (MidpointSVC if spec.class_weight else SVC)(
                    C=C, kernel="precomputed", class_weight=spec.class_weight, decision_function_shape="ovo"
                ).fit(gram[train], data.codes[train])
                closest = np.abs(svc.decision_function(gram[held])).reshape(len(held), -1).min(axis=1)
                differs = svc.predict(gram[held]) != grid.records.predictions[number][column, row]
                assert (closest[differs] < 0.01).all(), (number, C, value, closest[differs].max())
                compared += 1
    assert compared


def blobs(seed, rows=60, columns=3, classes=2, spread=1.0):
    rng = np.random.default_rng(seed)
    labels = np.concatenate([np.repeat(np.arange(classes), 4), rng.integers(0, classes, rows - 4 * classes)])
    points = rng.normal(size=(classes, columns))[labels] + spread * rng.normal(size=(rows, columns))
    return dataset(points, labels)


def dataset(points, labels):
    frame = pd.DataFrame(points).add_prefix("x").assign(y=labels)
    return svmdash.load(frame, "y", kinds=dict.fromkeys(frame.columns[:-1], "number"))
