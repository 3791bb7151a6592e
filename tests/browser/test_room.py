"""The tour, shared links, phones and accessibility."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe

from svmdash.ui.app.tour import read_steps
from tests.browser.driver import as_number, serving
from tests.browser.hosts import PHONE
from tests.browser.views import PATHS

FINGER_PATH = ((-1.5, 1.5), (-1.4, 0), (-1.5, -1.4))
DIRECTIONS = {"rises": 1, "falls": -1, "stays": 0}


def test_every_claim_of_the_tour(visitor):
    steps = read_steps()
    visitor.open("/").press("Learn: take the tour")
    for number, step in enumerate(steps, 1):
        assert f"{number} of {len(steps)} · {step.title}" in visitor.text
        assert f"/{step.page}?" in visitor.page.url
        before = visitor.press(step.answer).readouts
        after = visitor.press("Show me why").readouts
        assert "Right." in visitor.text
        assert step.claims
        assert after != before
        for label, claim in step.claims.items():
            if claim in DIRECTIONS:
                change = as_number(after[label]) - as_number(before[label])
                assert np.sign(change) == DIRECTIONS[claim], (step.title, label)
            else:
                assert after[label] == claim, (step.title, label)
        visitor.press("Next" if number < len(steps) else "Finish")
    assert "tour" not in visitor.query
    assert f"7 of {len(steps)}" in visitor.open("/?tour=7").text
    assert visitor.query["data"] == "rings"


def test_shared_links_give_the_same_numbers_on_a_fresh_server(visitor, new_visitor):
    visitor.open("/margin?data=moons&rows=120&seed=3").type("C", 7).click("margin", -2.5, 1)
    shared = {}
    for title, change in {
        "Kernels": lambda: visitor.click("landmarks", 1.5, 1.5).type("σ", 0.8).press("Learn θ"),
        "Home": lambda: None,
        "Cost": lambda: visitor.tab("Against logistic").type("Copies", 120),
        "Margin": lambda: visitor.tab("Beat the solver").keys("hand", "n", "Shift+ArrowUp"),
        "Tune": lambda: visitor.keys("validation", "ArrowLeft"),
        "Data": lambda: visitor.tab("Columns"),
        "Model": lambda: visitor.tab("Take it away"),
    }.items():
        visitor.go(title)
        change()
        seen = (visitor.readouts, visitor.caption)
        link = visitor.press("Share").page.locator(".svm-copy code").inner_text()
        assert visitor.page.get_by_alt_text("QR code").evaluate("image => image.naturalWidth") > 0
        shared[link.removeprefix(visitor.root)] = seen
        visitor.press("Close")
    assert len(shared) == 7
    with serving() as fresh:
        for path, seen in shared.items():
            other = new_visitor(fresh.url).open(path)
            assert (other.readouts, other.caption) == seen, path
            other.page.close()


def test_a_broken_link_falls_back_with_a_note(visitor):
    expected = visitor.open("/margin").readouts
    assert visitor.open("/margin?C=-1&data=nope&points=1_2&rows=1e9&tour=99&view=x").readouts == expected
    assert visitor.page.locator(".svm-notice").count() == 5


def test_back_restores_the_settings(visitor):
    before = visitor.open("/margin?C=0.1").readouts
    assert visitor.type("C", 100).readouts != before
    visitor.page.go_back()
    assert visitor.settle().readouts == before


def test_presenter_mode(visitor):
    size = "plot => plot._fullLayout.font.size"
    usual = visitor.open("/margin").plot("margin").evaluate(size)
    assert visitor.press("Present").plot("margin").evaluate(size) > 1.3 * usual
    assert not visitor.page.get_by_test_id("stSidebar").is_visible()
    assert visitor.press("Exit").page.get_by_test_id("stSidebar").is_visible()


def test_a_finger_drags_a_point(new_visitor):
    phone = new_visitor(**PHONE).open("/margin?data=separable&points=60_-1.5_1.5_1")
    before, touch = phone.readouts, phone.context.new_cdp_session(phone.page)
    # On the way, the legend gains a line. The axes must stay where they were when the finger came down.
    path = [dict(zip("xy", phone.pixels("margin", *place), strict=True)) for place in FINGER_PATH]
    for kind, fingers in (("Start", path[:1]), ("Move", path[1:2]), ("Move", path[2:]), ("End", [])):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        phone.page.wait_for_timeout(500)
    assert list(map(float, phone.settle().query["points"].split("_"))) == pytest.approx(
        [60, -1.5, -1.4, 1], abs=0.03
    )
    assert phone.number("Errors") == as_number(before["Errors"]) + 1


@pytest.mark.parametrize("options", [PHONE, {"color_scheme": "dark"}], ids=["phone", "dark"])
def test_every_view_fits_and_is_accessible(new_visitor, options):
    visitor, axe = new_visitor(**options), Axe()
    overflow = "main => Math.max(main.scrollWidth - main.clientWidth, document.body.scrollWidth - innerWidth)"
    for path in PATHS:
        visitor.open(path)
        assert not visitor.page.locator(".svm-problem:visible").count(), path
        assert visitor.page.get_by_test_id("stMain").evaluate(overflow) <= 0, path
        found = axe.run(visitor.page, context={"include": [['[class^="svm-"]']]}).response["violations"]
        serious = [
            (each["id"], each["nodes"][0]["html"])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
        assert serious == [], path


def test_the_navigation_is_grouped_and_every_page_is_one_click_away(visitor):
    links = visitor.open("/").page.get_by_test_id("stTopNavLink").filter(visible=True)
    titles = [text.split()[0] for text in links.all_inner_texts()]
    assert titles == ["Home", "Cost", "Margin", "Kernels", "Data", "Tune", "Model"]
    before = """links => links.map(
        link => getComputedStyle(link.closest("[data-testid=stTopNavLinkContainer]"), ":before").content)"""
    assert links.evaluate_all(before) == ['"Learn"', *["none"] * 3, '"Your data"', *["none"] * 2]
    assert "/bias_variance" in visitor.go("bias and variance").page.url


def test_a_copied_iframe_shows_one_view_with_the_chosen_controls(new_visitor):
    teacher = new_visitor(permissions=["clipboard-read"]).open("/?data=rings&C=5")
    readouts = teacher.readouts
    assert teacher.press("Share").press("Copy").page.evaluate("navigator.clipboard.readText()") == (
        f"{teacher.root}/?data=rings&C=5"
    )
    teacher.tab("Embed").page.get_by_role("button", name="Remove C", exact=True).click()
    frame = teacher.settle().press("Copy").page.evaluate("navigator.clipboard.readText()")

    reader = new_visitor()
    course = f"{reader.root}/course"
    reader.page.route(course, lambda route: route.fulfill(body=frame, content_type="text/html"))
    reader.page.goto(course)
    reader.page = reader.page.frames[1]
    assert reader.settle().readouts == readouts
    assert reader.page.get_by_role("slider").count() == 1
    for word in ("Share", "Margin", "Upload", "take the tour"):
        assert word not in reader.text
    assert reader.type("σ", 0.05).readouts != readouts


def test_a_step_of_the_tour_is_the_only_task_on_its_page(visitor):
    tip = visitor.open("/?tour=15").page.locator(".svm-first")
    assert tip.is_hidden()
    visitor.press("Finish")
    assert tip.is_visible()
