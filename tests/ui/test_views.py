"""Every view on awkward data, without a browser: a valid figure or a message, never a traceback."""

import json
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from svmdash.export.csv import csv_bytes
from tests.ui.tab import Tab, views_by_page

pytestmark = pytest.mark.filterwarnings(
    "ignore::sklearn.exceptions.ConvergenceWarning", "error::RuntimeWarning"
)

_rng = np.random.default_rng(0)
UPLOADS = {
    "six rows": {"a": [1.5, 2, 3, 4, 5, 7], "b": [2, 1.5, 5, 3, 9, 4], "y": list("ababab")},
    "one column": {"a": _rng.normal(size=70), "y": _rng.integers(0, 2, 70)},
    "one flag": {"a": _rng.choice(["on", "off"], 70), "y": _rng.choice([True, False], 70)},
    "text": {
        "a": [f"note {i} about {'cats' if i % 2 else 'dogs'}" for i in range(60)],
        "y": np.arange(60) % 2,
    },
    "gaps, huge values and many classes": {
        "a": np.where(_rng.random(120) < 0.3, np.nan, 1e9 * _rng.normal(size=120)),
        "b": 1e-9 * _rng.normal(size=120),
        "y": [f"kind {i % 24}" for i in range(120)],
    },
}
LINKS = {
    "defaults": {},
    "huge": {
        "data": "three_classes",
        "rows": "20",
        "C": "1e12",
        "sigma": "1e12",
        "classes": "-1_2",
        "solid": "1",
    },
    "tiny": {"data": "xor", "rows": "40", "noise": "0", "C": "1e-12", "sigma": "1e-12", "line": "0_0~0_0"},
    "linear": {"data": "imbalanced", "rows": "60", "kernel": "linear", "metric": "roc_auc", "folds": "10"},
    "polynomial": {
        "data": "iris",
        "kernel": "polynomial",
        "size": "3",
        "x": "0",
        "y": "99",
        "classes": "7_8",
    },
    "chi2": {"data": "wine", "kernel": "chi2", "bins": "chi2", "shuffled": "1", "size": "3", "row": "999"},
    "one of a class": {
        "rows": "20",
        "data": "moons",
        "points": "~".join(f"{row}_0_0_-1" for row in range(9)),
    },
    "no rows": {"rows": "20", "data": "moons", "points": "~".join(f"{row}_0_0_-1" for row in range(20))},
}


@pytest.mark.parametrize("case", [*LINKS, *UPLOADS])
def test_every_view_draws_or_explains(case):
    tab, refused = Tab("/?" + urlencode(LINKS.get(case, {}))), []
    if case in UPLOADS:
        tab.upload(csv_bytes(pd.DataFrame(UPLOADS[case])))
        assert tab.workspace.upload
    views = [(page, view) for page, views in views_by_page().items() for view in views]
    for page, view in views:
        tab.go(page, view.name)
        if "Score on the test part" in tab.controls:
            tab.send("Score on the test part")
        scene = tab.scene
        if scene.problem:
            refused.append(view.name)
            continue
        assert scene.caption
        assert "nan" not in " ".join([scene.caption, *scene.readouts.values()]).split(), view.name
        json.dumps([scene.controls, scene.charts], default=vars, allow_nan=False)
        for text in filter(None, (chart.figure for chart in scene.charts)):
            figure = json.loads(text, parse_constant=pytest.fail)
            if case in ("defaults", "huge"):
                go.Figure(figure)
    tab.session.leave()
    needs_folds = {
        "gallery",
        "heatmap",
        "curves",
        "resamples",
        "scaling",
        "which",
        "costs",
        "reasons",
        "test",
        "predict",
        "export",
    }
    expected = {
        "six rows": {"test"},
        "text": {"scaling"},
        "huge": {"test"},
        "tiny": {"test"},
        "one of a class": needs_folds,
    }
    assert set(refused) == (
        {view.name for _, view in views} - {"columns", "trick"}
        if case == "no rows"
        else expected.get(case, set())
    )


@pytest.mark.parametrize("blank_in", ["size", "colour"])
def test_data_says_what_becomes_of_the_blanks_that_the_table_has(blank_in):
    rows = [
        {"size": row * 7 % 40 + 0.5, "colour": ("red", "green", "blue")[row % 3], "label": "ab"[row % 2]}
        for row in range(40)
    ]
    rows[5][blank_in] = rows[8][blank_in] = ""
    lines = ["size,colour,label", *(",".join(map(str, row.values())) for row in rows)]
    scene = Tab("/data").upload("\n".join(lines).encode()).scene
    assert scene.readouts["Blank cells"] == "2"
    assert ("median" in scene.caption) == (blank_in == "size")
    assert ("a category of its own" in scene.caption) == (blank_in == "colour")
