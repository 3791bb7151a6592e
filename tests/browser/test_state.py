"""What is shown is what is used, and work survives: across pages, reloads and dropped connections."""

import io
import random
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest

from svmdash.export.csv import csv_bytes
from tests.browser.test_uploads import has_heatmap, table

PAGES = ["Cost", "Margin", "Kernels", "Bias and variance", "Data"]


def test_menus_show_what_is_used_on_every_page(visitor, real_data):
    visitor.open("/margin").upload(real_data / "messy/titanic_train.csv").choose("2-D view", "Two columns")
    for title in PAGES:
        visitor.go(title)
        shown = [visitor.chosen(label) for label in ("Data", "Label", "2-D view")]
        assert shown == ["titanic_train.csv", "Survived", "Two columns"], title


def test_a_reload_keeps_the_upload_its_corrections_and_its_model(visitor, new_visitor):
    visitor.open("/bias_variance").upload("rows.csv", csv_bytes(table(site=np.arange(80) // 27)))
    visitor.choose("Label", "site").keys("validation", "ArrowLeft", "ArrowUp")
    before = visitor.readouts, visitor.heatmap(), visitor.page.url
    for _ in range(2):
        assert (visitor.reload().readouts, visitor.heatmap(), visitor.page.url) == before
    assert visitor.chosen("Label") == "site"
    token = visitor.page.evaluate("sessionStorage.getItem('svmdash-token')")
    assert len(token) > 30
    assert not [url for url in visitor.requests if token in url]
    assert "A sample stands in" in new_visitor().open(visitor.page.url).text


def test_the_previous_table_stays_in_the_menu(visitor):
    visitor.open("/data").upload("first.csv", csv_bytes(table(60, site=np.arange(60) // 20)))
    visitor.choose("Label", "site").upload("second.csv", csv_bytes(table(90)))
    assert visitor.number("Rows") == 90
    assert (visitor.choose("Data", "first.csv").number("Rows"), visitor.chosen("Label")) == (60, "site")
    visitor.press("Remove this table").press("Remove it")
    assert visitor.chosen("Data") == "second.csv"


def test_a_dropped_connection_loses_nothing_after_the_grace_time(new_visitor, server_with_short_grace):
    visitor = new_visitor(server_with_short_grace.url)
    keep = "const Socket = WebSocket; window.WebSocket = class extends Socket { constructor(...given) "
    visitor.page.add_init_script(keep + "{ super(...given); window.socket = this; } }")
    visitor.open("/data").upload("rows.csv", csv_bytes(table()))
    visitor.page.evaluate("window.dropped = window.socket; window.socket.close()")
    visitor.page.wait_for_function("window.socket !== window.dropped && window.socket.readyState === 1")
    visitor.page.wait_for_timeout(8000)
    assert has_heatmap(visitor.go("Bias and variance"))
    assert visitor.chosen("Data") == "rows.csv"


def with_more_edits_than_a_link_holds(visitor):
    points = "~".join(f"{300 + row}_{row / 100 + 0.001:.3f}_-1.234_1" for row in range(91))
    assert "points" in visitor.open(f"/margin?data=moons&points={points}").query
    for step in range(20):
        if "points" in visitor.query:
            visitor.click("margin", step / 10 - 1.03, 1.71)
    assert "points" not in visitor.query
    return visitor.readouts


def test_edits_survive_a_reload(visitor):
    before = with_more_edits_than_a_link_holds(visitor)
    assert visitor.reload().readouts == before


def test_edits_come_back_after_the_noise_has_moved(visitor):
    before = with_more_edits_than_a_link_holds(visitor)
    visitor.page.get_by_role("slider", name="Noise").press("ArrowRight")
    assert visitor.settle().readouts != before
    assert "Bring it back" in visitor.text
    assert visitor.press("Bring it back").readouts == before


def test_back_undoes_one_action_at_a_time(visitor):
    states = [visitor.open("/cost").readouts, visitor.type("C", 10).readouts, visitor.go("Margin").readouts]
    visitor.type("C", 0.01)
    assert [visitor.back().readouts for _ in states] == states[::-1]


def test_back_in_the_tour(visitor):
    visitor.open("/?tour=4").press("In one place")
    states = [(visitor.page.url, visitor.readouts)]
    states.append((visitor.press("Show me why").page.url, visitor.readouts))
    visitor.press("Next")
    assert [(visitor.back().page.url, visitor.readouts) for _ in states] == states[::-1]
    visitor.press("Show me why").press("Next").press("Back")
    assert (visitor.page.url, visitor.readouts) == states[1]


def test_a_double_click_is_one_look(visitor):
    visitor.open("/model?view=test&data=moons").page.get_by_role(
        "button", name="Score on the test"
    ).dblclick()
    assert visitor.settle().number("Looks at the test part") == 1


def test_the_points_that_are_downloaded_are_those_shown(visitor):
    visitor.open("/margin?data=iris")
    assert len(pd.read_csv(io.BytesIO(visitor.download("Download these points")))) == 100


def test_grid_settings_stay_put_while_a_sweep_runs(visitor):
    page = visitor.open("/bias_variance?data=digits&size=3&folds=10").press("Grid settings").page
    size = page.get_by_label("Values in a range, typed", exact=True)
    box = page.get_by_label("Values of C")
    size.fill("21")
    box.evaluate(
        """box => {
          const stage = box.closest(".svm-stage");
          window.seen = [];
          const record = () => window.seen.push([
            !stage.querySelector(".svm-progress").hidden,
            box.getBoundingClientRect().top - stage.getBoundingClientRect().top,
          ]);
          new MutationObserver(record).observe(stage, { attributeFilter: ["data-drawn"] });
        }"""
    )
    size.press("Enter")
    box.fill("1 to 1")
    assert has_heatmap(visitor.settle())
    sweeping, tops = zip(*page.evaluate("window.seen"), strict=True)
    assert set(sweeping) == {True, False}
    assert (len(set(tops)), box.input_value()) == (1, "1 to 1")


@pytest.mark.parametrize("seed", [0])
def test_a_random_walk(visitor, seed):
    """After each step the menus are compared with a model of the state, and the charts with the menus."""
    rng = random.Random(seed)
    classes = {"label": {"cat", "dog"}, "site": {"east", "west"}}
    labels, sizes = {}, {}
    visitor.open("/data")

    def upload():
        name = f"table {len(labels)}.csv"
        sizes[name] = rng.randrange(60, 90)
        frame = table(sizes[name], len(labels))
        frame.insert(2, "site", rng.choices(["east", "west"], k=len(frame)))
        visitor.upload(name, csv_bytes(frame))
        labels[name] = "label"
        return name

    current = upload()
    for step in rng.sample(["upload", "label", "table", "page", "page", "reload", "bad file"] * 2, 14):
        if step == "upload":
            current = upload()
        elif step == "label":
            labels[current] = "site" if labels[current] == "label" else "label"
            visitor.choose("Label", labels[current])
        elif step == "table":
            current = rng.choice(sorted(labels))
            visitor.choose("Data", current)
        elif step == "page":
            visitor.go(rng.choice(PAGES))
        elif step == "reload":
            visitor.reload()
        else:
            visitor.upload("bad.csv", b"").press("Dismiss")
        assert (visitor.chosen("Data"), visitor.chosen("Label")) == (current, labels[current]), step
        assert f"{sizes[current]} rows" in visitor.text
        assert classes[labels[current]] <= set(visitor.page.locator(".legendtext").all_text_contents()), step


LAGGING = """
const send = WebSocket.prototype.send;
window.unsent = 0;
WebSocket.prototype.send = function (message) {
  if (!window.lag) return send.call(this, message);
  window.unsent += 1;
  setTimeout(() => { send.call(this, message); window.unsent -= 1; }, window.lag);
};
"""


@contextmanager
def on_a_slow_network(visitor):
    """What the visitor does meanwhile is all sent before any of it is answered."""
    visitor.page.evaluate(LAGGING + "window.lag = 2500")
    yield
    visitor.page.wait_for_function("window.unsent >= 2")
    visitor.page.wait_for_function("window.unsent === 0")
    visitor.page.evaluate("window.lag = 0")
    visitor.page.wait_for_timeout(1000)
    visitor.settle()


def test_a_message_under_way_does_not_give_a_table_the_label_of_another(visitor):
    visitor.open("/margin").upload("first.csv", csv_bytes(table(60, site=np.arange(60) // 20)))
    visitor.choose("Label", "site").upload("second.csv", csv_bytes(table(90, site=np.arange(90) // 30)))
    assert visitor.chosen("Label") == "label"
    with on_a_slow_network(visitor):
        visitor.page.get_by_test_id("stSidebar").get_by_role("combobox").first.click()
        visitor.page.get_by_role("option", name="first.csv").click()
        visitor.page.wait_for_timeout(800)
        visitor.page.get_by_label("C, typed").fill("5")
        visitor.page.keyboard.press("Enter")
    assert (visitor.chosen("Data"), visitor.chosen("Label")) == ("first.csv", "site")


def test_a_message_under_way_does_not_bring_back_the_view_of_the_last_step(visitor):
    expected = visitor.open("/?tour=3").query["view"]
    assert visitor.open("/?tour=2").query["view"] != expected
    visitor.tab("Convexity").tab("The objective")
    with on_a_slow_network(visitor):
        visitor.page.get_by_role("button", name="Next").click()
        visitor.page.wait_for_timeout(1800)
        visitor.page.get_by_role("button", name="Present").click()
    assert (visitor.query["tour"], visitor.query["view"]) == ("3", expected)
