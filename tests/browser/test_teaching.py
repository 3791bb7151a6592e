"""/cost, /margin and /kernels, with their numbers checked against scikit-learn."""

import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.svm import SVC

from svmdash.io.samples import sample
from tests.browser.driver import as_number


def assert_shows_svc(visitor, points, labels, C):
    svc = SVC(kernel="linear", C=C, tol=1e-6).fit(points, labels)
    assert visitor.number("‖θ‖") == pytest.approx(np.linalg.norm(svc.coef_), rel=0.01)
    assert visitor.number("Margin width") == pytest.approx(2 / np.linalg.norm(svc.coef_), rel=0.01)
    assert visitor.number("Errors") == np.count_nonzero(svc.predict(points) != labels)


def rows_of(name):
    data = sample(name)
    return data.features.to_numpy().copy(), data.codes


def test_the_chart_follows_a_slider_while_it_is_dragged(visitor):
    visitor.open("/margin?data=outlier&C=1")
    box, mouse = visitor.page.get_by_role("slider", name="C", exact=True).bounding_box(), visitor.page.mouse
    before, middle = visitor.readouts, box["y"] + box["height"] / 2
    mouse.move(box["x"] + 0.4 * box["width"], middle)
    mouse.down()
    mouse.move(box["x"] + 0.15 * box["width"], middle, steps=5)
    assert visitor.settle().readouts != before
    mouse.move(box["x"] + box["width"] + 30, middle, steps=20)
    mouse.up()
    assert visitor.settle().query["C"] == "1000"
    assert_shows_svc(visitor, *rows_of("outlier"), 1000)


def test_a_bad_typed_value_is_named_and_changes_nothing(visitor):
    before = visitor.open("/margin").readouts
    assert "C must be a number greater than 0" in visitor.type("C", -3).text
    assert visitor.readouts == before


def test_adding_dragging_undoing_and_downloading(visitor):
    points, labels = rows_of("separable")
    untouched = visitor.open("/margin?data=separable&C=10").readouts
    visitor.click("margin", 1.5, -1.2)
    assert_shows_svc(visitor, [*points, (1.5, -1.2)], [*labels, 1], 10)
    added = visitor.readouts
    visitor.drag_point("margin", (1.5, -1.2), (-2.4, -0.9))
    moved = pd.read_csv(io.BytesIO(visitor.download("Download these points")))
    assert moved.iloc[-1].tolist() == pytest.approx([-2.4, -0.9, 1], abs=0.02)
    assert_shows_svc(visitor, moved.iloc[:, :2].to_numpy(), moved["y"], 10)
    ghost_and_line = (
        "plot => [plot.data.findIndex(trace => trace.name === 'before')].flatMap(i => plot.data.slice(i, i + "
        "2)).map(trace => trace.x[0])"
    )
    assert len(set(visitor.plot("margin").evaluate(ghost_and_line))) == 2
    assert visitor.go("Model").readouts["m, rows"] == "61"
    assert visitor.go("Margin").press("Undo").readouts == added != untouched
    assert visitor.press("Undo").readouts == untouched


def test_relabelling_deleting_and_the_keyboard(visitor):
    points, labels = rows_of("outlier")
    visitor.open("/margin?data=outlier&C=100").press("Relabel").click("margin", *points[-1])
    assert_shows_svc(visitor, points, [*labels[:-1], 0], 100)
    visitor.press("Reset").keys("margin", "p", "Shift+ArrowLeft", "Shift+ArrowDown", "Shift+ArrowDown")
    row, x, y, _ = map(float, visitor.query["points"].split("_"))
    assert (row, x < points[-1, 0], y < points[-1, 1]) == (59, True, True)
    visitor.keys("margin", "Delete")
    assert_shows_svc(visitor, points[:-1], labels[:-1], 100)


def test_the_zoom_survives_a_redraw(visitor):
    visitor.open("/margin?data=separable").drag_point("margin", (-2.5, 1.5), (0, -0.2))
    zoom = "plot => plot._fullLayout.xaxis.range"
    zoomed = visitor.plot("margin").evaluate(zoom)
    assert zoomed[1] < 1
    assert visitor.type("C", 0.1).plot("margin").evaluate(zoom) == pytest.approx(zoomed, abs=0.1)
    assert visitor.press("Zoom out").plot("margin").evaluate(zoom)[1] > 2
    assert "points" not in visitor.query


def test_moving_the_hand_drawn_line(visitor):
    points, labels = rows_of("separable")
    visitor.open("/margin?data=separable&view=beat&C=100&line=-1.5_0.9~1.5_-0.9")
    before = visitor.number("Your objective")
    visitor.drag_point("hand", (-1.5, 0.9), (-1.3, 1.3)).drag_point("hand", (1.5, -0.9), (1.3, -1.3))
    p = points.sum(axis=1) / np.sqrt(2) * (2 * labels - 1)
    assert visitor.number("Smallest p") == pytest.approx(p.min(), abs=0.02)
    assert visitor.number("‖θ‖ it needs") == pytest.approx(1 / p.min(), rel=0.03)
    assert visitor.number("Solver's objective") < visitor.number("Your objective") < before
    assert "matched the solver" in visitor.press("Give up").caption


def test_the_exercise_outlier(visitor, real_data):
    visitor.open("/margin").upload(real_data / "reference/ex6data1.csv")
    assert visitor.type("C", 1).number("Errors") == 1
    assert visitor.type("C", 100).number("Errors") == 0


def test_an_upload_is_drawn_in_its_own_units(visitor, real_data):
    visitor.open("/margin").upload(real_data / "reference/penguins.csv")
    assert "principal components" in visitor.text
    visitor.choose("2-D view", "Two columns").choose("Up", "body_mass_g").choose("Against", "All the rest")
    assert {"body_mass_g", "4000", "the rest"} <= set(
        visitor.plot("margin").locator("text").all_text_contents()
    )
    assert "of 344 rows" in visitor.go("Cost").caption


def test_a_row_lights_up_in_both_charts(visitor):
    visitor.open("/cost?data=overlapping")
    visitor.page.mouse.move(*visitor.pixels("rows", *rows_of("overlapping")[0][0]))
    expect(visitor.page.locator('[data-chart="other_curves"] .svm-ring')).to_be_visible()


def test_landmarks_by_hand(visitor):
    def z_at(probe, landmarks, theta):
        return theta[0] + np.exp(-((np.array(landmarks) - probe) ** 2).sum(axis=1) / 2) @ theta[1:]

    visitor.open("/kernels?data=moons&sigma=1&landmarks=0_0~1_-1~-1_1&probe=2_1")
    landmarks, theta = [(0, 0), (1, -1), (-1, 1)], [-0.5, 1, 1, 0]
    assert visitor.number("Probe's z") == pytest.approx(z_at((2, 1), landmarks, theta), abs=0.006)
    visitor.drag_point("landmarks", (2, 1), (1, 0)).drag_point("landmarks", (0, 0), (-0.3, -0.5))
    visitor.click("landmarks", 1.8, 0.6).click("landmarks", -1, 1)
    landmarks, theta = [(-0.3, -0.5), (1, -1), (1.8, 0.6)], [-0.5, 1, 1, 1]
    assert visitor.number("Probe's z") == pytest.approx(z_at((1, 0), landmarks, theta), abs=0.03)
    by_hand = visitor.number("Errors")
    assert visitor.press("Learn θ").number("Errors") < by_hand


def test_typed_strings(visitor):
    visitor.open("/kernels?view=strings&k=2")
    visitor.page.get_by_label("First string").fill("banana")
    visitor.page.get_by_label("Second string").fill("nab")
    # ba, 2 an, 2 na against na, ab
    assert as_number(visitor.settle().readouts["Similarity k"]) == pytest.approx(2 / (3 * 2**0.5), abs=1e-3)


def test_terms_and_symbols_open_their_definitions(visitor):
    page = visitor.open("/margin").page
    definition = page.locator(".svm-definition")
    page.locator(".svm-caption .svm-term", has_text="support vectors").click()
    expect(definition).to_contain_text("α > 0")
    page.keyboard.press("Escape")
    expect(definition).to_be_hidden()
    page.locator(".svm-caption .svm-term", has_text="α").press("Enter")
    expect(definition).to_contain_text("how hard it pushes")
    page.keyboard.press("Escape")
    page.locator(".svm-formula mfrac .svm-symbol", has_text="θ").first.click()
    expect(definition).to_contain_text("multiplies one feature")
    assert page.locator(".svm-result").first.text_content() == "=" + visitor.readouts["Margin width"]


def test_stepping_the_solver_and_picking_a_pair(visitor):
    visitor.open("/margin?view=solver")
    assert visitor.number("Dual value") == 0 < visitor.press("Next step").number("Dual value")
    visitor.press("Start again").keys("forces", "n", "Enter", "p", "Enter")
    assert "point 1 " in visitor.caption
    assert visitor.query["steps"] == "1"


def test_a_tab_offers_its_other_charts(visitor):
    visitor.open("/kernels").press("Gram matrix")
    assert visitor.query["view"] == "gram"
    assert "Mean k within a class" in visitor.readouts
