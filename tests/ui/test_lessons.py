"""The lessons show what was asked for, or say what they show instead."""

import json
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pandas as pd
import pytest

import svmdash
from svmdash.errors import InputError
from svmdash.export.csv import csv_bytes
from svmdash.io.samples import sample
from svmdash.studies.data import with_dates
from svmdash.ui.app import tour
from tests.ui.tab import Tab
from tests.ui.test_formulas import numbers_in

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

TRENDS = {"rises", "falls"}


def figure_of(tab, name):
    return json.loads(next(chart.figure for chart in tab.scene.charts if chart.name == name))


def shows(tab, chart, points):
    layout = figure_of(tab, chart)["layout"]
    low, high = np.transpose([layout["xaxis"]["range"], layout["yaxis"]["range"]])
    return bool(((np.array(points) > low) & (np.array(points) < high)).all())


def notes_of(tab):
    return " ".join(tab.scene.notes)


def uploaded(frame, page, view):
    tab = Tab().upload(csv_bytes(frame))
    assert tab.workspace.upload
    return tab.go(page, view)


@pytest.mark.parametrize("step", tour.read_steps(), ids=lambda step: step.title)
def test_every_claim_of_the_tour(step):
    tab = Tab(f"/{step.page}?{step.setup}")
    before = tab.scene.readouts
    tour.show_why(tab.session, step)
    after = tab.draw().scene.readouts
    assert step.claims
    assert after != before
    for label, claim in step.claims.items():
        if claim in ("rises", "falls", "stays"):
            change = np.sign(numbers_in(after[label])[0] - numbers_in(before[label])[0])
            assert change == {"rises": 1, "falls": -1, "stays": 0}[claim], label
        else:
            assert after[label] == claim


@pytest.mark.parametrize(
    "step",
    [step for step in tour.read_steps() if TRENDS & set(step.claims.values())],
    ids=lambda step: step.title,
)
def test_what_rises_and_falls_on_the_tour_does_so_on_other_rows_too(step):
    trends = {label: claim for label, claim in step.claims.items() if claim in TRENDS}
    for seed in (1, 2):
        before = Tab(f"/{step.page}?{step.setup}&seed={seed}").scene.readouts
        query = dict(parse_qsl(f"{step.setup}&seed={seed}&{step.outcome}"))
        after = Tab(f"/{step.page}?{urlencode(query)}").scene.readouts
        for label, claim in trends.items():
            change = np.sign(numbers_in(after[label])[0] - numbers_in(before[label])[0])
            assert change == (1 if claim == "rises" else -1), (label, seed)


def test_the_tour_keeps_the_line_that_the_learner_drew():
    step = next(step for step in tour.read_steps() if "view=beat" in step.setup)
    tab = Tab(f"/{step.page}?{step.setup}").send("Give up")
    tour.show_why(tab.session, step)
    assert "matched the solver" in tab.draw().scene.caption


def test_the_second_exercise_unscaled(real_data):
    tab = Tab().upload((real_data / "reference/ex6data2.csv").read_bytes()).go("home")
    assert "One unit is" in notes_of(tab)
    tab.send("scaling", "none").send("C", "1").send("sigma", "0.1")
    assert tab.scene.readouts == {"Support vectors": "185", "Errors": "9"}
    assert "units of the axes" in notes_of(tab)


def test_the_first_exercise_unscaled(real_data):
    tab = Tab("/?scaling=none").upload((real_data / "reference/ex6data1.csv").read_bytes()).go("margin")
    assert tab.controls["scaling"].value == "none"
    assert [tab.send("C", C).scene.readouts["Errors"] for C in ("1", "100")] == ["1", "0"]


def test_the_third_exercise_on_its_own_validation_part(real_data):
    values = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
    grid = svmdash.sweep(
        svmdash.load(real_data / "formats/ex6data3.mat"), scaling="none", C=values, sigma=values
    )
    assert grid.best_score == grid.validation.loc[1, 0.1] == pytest.approx(0.965)


def test_edits_stay_where_they_are_when_the_scaling_changes():
    tab = Tab("/margin?data=wine&x=0&y=12").tap("margin", 13, 900)
    edited = tab.workspace.data.digest
    assert tab.send("scaling", "none").workspace.data.digest == edited
    assert np.abs(tab.workspace.pair.points - (13, 900)).sum(axis=1).min() < 0.2


def test_a_kernel_fit_that_stops_short_shows_no_figures():
    tab = Tab("/?data=overlapping&rows=300&C=1e12&sigma=3")
    assert "cannot finish" in tab.scene.caption
    assert not tab.scene.readouts
    assert {trace["mode"] for trace in figure_of(tab, "boundary")["data"]} == {"markers"}


@pytest.mark.parametrize(
    ("link", "chart"),
    [
        ("/margin?points=60_3.2_0_1", "margin"),
        ("/?data=outlier&points=60_3.2_0_1", "boundary"),
        ("/margin?view=beat&line=3.2_0~0_1", "hand"),
        ("/margin?view=classes&probe=3.2_0", "votes"),
        ("/cost?view=logistic&far=3.2_0", "svm"),
        ("/kernels?landmarks=3.2_0", "landmarks"),
    ],
)
def test_whatever_is_placed_is_inside_the_frame(link, chart):
    assert shows(Tab(link), chart, [(3.2, 0)])


def test_the_frame_grows_only_when_a_drag_ends():
    tab = Tab("/margin")
    tab.session.moving = True
    assert not shows(tab.send("margin", {"kind": "drag", "x": 3.2, "y": 0, "mark": 0}), "margin", [(3.2, 0)])
    tab.session.moving = False
    assert shows(tab.draw(), "margin", [(3.2, 0)])


def test_the_legend_names_only_what_is_drawn():
    traces = figure_of(Tab("/margin?data=separable&C=100"), "margin")["data"]
    assert [trace["name"] for trace in traces if trace["showlegend"]] == ["y = 0", "y = 1", "on the margin"]


def test_picking_a_pair_for_the_solver():
    def pick(tab, *marks):
        for mark in marks:
            tab.send("forces", {"kind": "tap", "mark": mark})
        return tab

    tab = Tab("/margin?view=solver")
    with pytest.raises(InputError, match="cannot raise the dual value"):
        pick(tab, 0, 1)
    assert "point 1" in pick(tab, 0, 15).scene.caption
    assert "point 16" in tab.scene.caption
    assert Tab("/margin?" + urlencode(tab.history[-1][1])).scene.caption == tab.scene.caption
    assert "training is finished" in tab.send("steps", "300").scene.caption


def test_the_gram_matrix_numbers_rows_as_the_table_does():
    tab = Tab("/kernels?view=gram&data=iris&x=0&y=1&row=57")
    assert "Row 57 " in tab.scene.caption
    tab.send("rows", {"kind": "tap", "mark": 3})
    first, other = numbers_in(tab.scene.explanation.formulas[1].title)
    points = sample("iris").features.iloc[:, :2].to_numpy()
    distance = np.linalg.norm((points[int(first) - 1] - points[int(other) - 1]) / points.std(axis=0))
    assert first == 3
    assert tab.scene.explanation.formulas[1].result == f"{np.exp(-2 * distance**2):#.3g}"


def test_hundreds_of_pixel_counts_are_histograms():
    pixels = np.random.default_rng(0).integers(0, 256, (40, 784))
    tab = uploaded(
        pd.DataFrame(pixels).add_prefix("pixel").assign(label=["a", "b"] * 20), "kernels", "histograms"
    )
    assert "28 × 28" in notes_of(tab)
    assert "sample" not in notes_of(tab)


def test_short_messages_are_read_as_text_and_a_sample_is_declared():
    rng = np.random.default_rng(0)
    spam = rng.integers(0, 2, 1600)
    words = np.where(spam, "win ", "see ") + rng.choice(["now", "cash", "you", "it", "more"], 1600)
    frame = pd.DataFrame(
        {"message": words, "size": rng.normal(size=1600), "label": np.where(spam, "spam", "ham")}
    )
    tab = uploaded(frame, "kernels", "strings")
    assert tab.controls["first"].value.startswith("see ")
    assert "1,500 of the 1,600 rows" in notes_of(tab)


def test_the_gallery_reads_the_chosen_text_column():
    rng = np.random.default_rng(0)
    noise = [" ".join(rng.choice(["red", "green", "blue", "pink", "grey"], 12)) for _ in range(60)]
    clue = [f"{text[:20]} {'cats' if row % 2 else 'dogs'} again" for row, text in enumerate(noise)]
    tab = uploaded(
        pd.DataFrame({"noise": noise, "clue": clue, "label": ["a", "b"] * 30}), "kernels", "gallery"
    )
    scores = [numbers_in(tab.send("text", column).scene.charts[-1].title)[0] for column in "01"]
    assert scores[0] < 0.8 < 0.95 < scores[1]


def test_a_table_on_a_page_shows_dates_and_not_days():
    data = svmdash.load(
        pd.DataFrame({"day": ["2024-02-29", None, *["1969-12-31", "2001-01-01"] * 9], "y": [0, 1] * 10}),
        "y",
        kinds={"day": "date"},
    )
    days = with_dates(data.features, data)["day"]
    assert days.fillna("").tolist()[:3] == ["2024-02-29", "", "1969-12-31"]


def test_the_lines_of_a_class_are_drawn_together():
    tab = Tab("/margin?view=beat")
    assert "other students" not in tab.scene.charts[0].figure
    tab.session.class_lines = (((0, 0), (1, 1)), ((0, 1), (0, 1)))
    assert "other students" in tab.draw().scene.charts[0].figure
