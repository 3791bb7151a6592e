"""Seeded random settings on samples and real tables, and the means to read a scene as a student would."""

import base64
import json
from dataclasses import dataclass

import numpy as np
import pytest
from sklearn.preprocessing import minmax_scale, scale
from sklearn.svm import SVC

from tests.ui.tab import Tab
from tests.ui.test_formulas import numbers_in

SHAPES = ["overlapping", "moons", "rings", "xor", "imbalanced", "three_classes", "outlier", "separable"]
TABLES = ["iris", "wine", "breast_cancer"]
FILES = ["ex6data1.csv", "sonar.csv", "heart_scale.csv"]
CLOSE = 0.01
"""A point whose z is this near a level may fall on either side of it, as the solvers stop at other gaps."""


@dataclass
class Case:
    source: str
    rng: np.random.Generator
    tab: Tab

    def show(self, page, view, **settings):
        self.tab.workspace.update(**settings)
        scene = self.tab.go(page, view).scene
        assert not scene.problem
        return scene

    def log_uniform(self, low, high):
        return float(f"{np.exp(self.rng.uniform(np.log(low), np.log(high))):.3g}")

    def random_plane(self):
        """Choose two columns and a scaling, and return the points and classes, from the table itself."""
        data = self.tab.workspace.original
        numbers = data.features.select_dtypes("number")
        x, y = self.rng.choice(min(numbers.shape[1], 3), 2, replace=False).tolist()
        # LIBSVM takes minutes on columns in large units.
        is_small = numbers.iloc[:, [x, y]].max(axis=None) < 10
        scaling = str(self.rng.choice(["auto", "minmax", "none"][: 3 if is_small else 2]))
        self.tab.workspace.update(x=x, y=y, scaling=scaling)
        scaler = {"auto": scale, "minmax": minmax_scale, "none": np.array}[scaling]
        return scaler(numbers.iloc[:, [x, y]].to_numpy(float)), data.codes

    def random_pair(self):
        """Return the points of the two classes that the lessons use, their y, and their row numbers."""
        points, codes = self.random_plane()
        negative, positive = self.tab.workspace.two_classes
        rows = np.flatnonzero((codes == negative) | (codes == positive))
        return points[rows], (codes[rows] == positive).astype(int), rows + 1


def cases(*sources):
    """Return a fixture that opens each source in a tab of its own, with its own seed."""

    @pytest.fixture(params=list(enumerate(sources)), ids=sources)
    def case(request):
        seed, source = request.param
        rng = np.random.default_rng(seed)
        if source.endswith(".csv"):
            file = request.getfixturevalue("real_data") / "reference" / source
            tab = Tab().upload(file.read_bytes())
        else:
            tab = Tab(f"/?data={source}&rows={rng.integers(60, 160)}&seed={seed}")
        yield Case(source, rng, tab)
        tab.session.leave()

    return case


def svc(features, labels, C, sigma=None):
    kernel = {"kernel": "linear"} if sigma is None else {"gamma": 1 / (2 * sigma**2)}
    return SVC(C=C, tol=1e-6, decision_function_shape="ovo", **kernel).fit(features, labels)


def assert_counts_errors(printed, model, points, labels):
    wrong = model.predict(points) != labels
    undecided = np.abs(model.decision_function(points)).reshape(len(points), -1).min(axis=1) < CLOSE
    assert (wrong & ~undecided).sum() <= printed <= (wrong | undecided).sum()


def assert_counts_support_vectors(printed, model, points, labels):
    """The solution's α need not be unique, but a point with slack has one, and a point past the edge none."""
    scores = model.decision_function(points).reshape(len(points), -1)
    if scores.shape[1] > 1:
        assert printed == pytest.approx(len(model.support_), abs=2, rel=0.03)
    else:
        reach = (2 * labels - 1) * scores[:, 0]
        assert (reach < 1 - CLOSE).sum() <= printed <= (reach < 1 + CLOSE).sum()


def readouts(scene):
    return {label: numbers_in(text)[0] for label, text in scene.readouts.items()}


def chart(scene, name):
    return next(each for each in scene.charts if each.name == name)


def traces(scene, name):
    def unpacked(value):
        if "bdata" not in value:
            return value
        shape = [int(length) for length in value["shape"].split(",")]
        return np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"]).reshape(shape)

    return json.loads(chart(scene, name).figure, object_hook=unpacked)["data"]


def trace(scene, name, label):
    return next(each for each in traces(scene, name) if each.get("name") == label)
