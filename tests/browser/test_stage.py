"""The stage itself: what it draws, its gestures, its downloads, and a network that fails."""

import io
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import ROOT, serving
from tests.browser.proxy import Proxy
from tests.browser.views import PATHS

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
FRESH_DRAWING = Path(__file__).with_name("fresh_drawing.js").read_text("utf-8")
RANGES = "plot => [plot._fullLayout.xaxis.range, plot._fullLayout.yaxis.range]"
TIMES_STREAMLIT_WAS_FIRST = """(slider) => new Promise((resolve) => {
  let times = 0;
  const show = window.svmdashShow;
  window.svmdashShow = (component) => {
    times += 1;
    show(component);
  };
  const observer = new MutationObserver(() => resolve(times));
  observer.observe(slider.closest(".svm-stage"), { attributeFilter: ["data-drawn"] });
  slider.value = 2;
  slider.dispatchEvent(new Event("change"));
})"""
MESSAGES_SENT_AT_ONCE = """(slider) => {
  let count = 0;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    count += 1;
    send.call(this, message);
  };
  slider.value = 1;
  slider.dispatchEvent(new Event("change"));
  return count;
}"""
THERE_AND_BACK = """(slider) => {
  for (const value of [2, slider.value]) {
    slider.value = value;
    slider.dispatchEvent(new Event("change"));
  }
}"""
# The clock and the frames stand still, so that five answers are held back however slow the machine is.
QUICK_DRAG = """async (slider) => {
  const drawn = () => new Promise((resolve) => {
    new MutationObserver(resolve).observe(slider.closest(".svm-stage"), { attributeFilter: ["data-drawn"] });
  });
  const now = performance.now();
  const requestFrame = requestAnimationFrame;
  const frames = [];
  performance.now = () => now;
  window.requestAnimationFrame = (frame) => frames.push(frame);
  for (let count = 0; count < 5; count++) {
    slider.dispatchEvent(new Event("change"));
    await drawn();
  }
  await new Promise((resolve) => setTimeout(resolve, 1100));
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    setTimeout(() => send.call(this, message), 200);
  };
  slider.dispatchEvent(new Event("change"));
  delete performance.now;
  window.requestAnimationFrame = requestFrame;
  frames.forEach((frame) => requestFrame(frame));
  await drawn();
  slider.dispatchEvent(new Event("change"));
  const timeOut = new Promise((resolve) => setTimeout(resolve, 20000, "no answer"));
  return Promise.race([drawn().then(() => "answered"), timeOut]);
}"""
WITHOUT_WEBGL = """
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind.includes("webgl") ? null : getContext.call(this, kind, ...rest);
  };"""


@pytest.fixture(scope="module")
def bench_server(browser):
    script = Path(__file__).with_name("stage_app.py")
    flags = ("--server.address=127.0.0.1", "--server.port={port}", "--server.headless=true")
    with serving(sys.executable, "-m", "streamlit", "run", script, *flags, PYTHONPATH=str(ROOT)) as running:
        yield running


@pytest.fixture
def bench(new_visitor, bench_server):
    """A visitor to the view in stage_app.py."""
    return new_visitor(bench_server.url).open("/")


def readout(visitor, label):
    return visitor.page.locator(".svm-readouts > div", has_text=label).locator("dd")


@pytest.mark.parametrize("path", PATHS)
def test_after_each_control_the_charts_equal_a_fresh_drawing(visitor, path):
    page = visitor.open(f"{path}&rows=60").page
    has_controls = page.locator(".svm-stage [data-control]:not(:disabled)").count() > 0
    outcome = page.evaluate(FRESH_DRAWING)
    assert not outcome["differences"], outcome["differences"]
    assert outcome["moved"] or not has_controls


def test_playing_goes_through_every_step_and_starts_again(bench):
    bench.page.get_by_role("button", name="Play").click()
    expect(readout(bench, "Steps")).to_contain_text("6 6")  # It pauses by itself at the last step.
    assert bench.readouts["Steps"] == "0 1 2 3 4 5 6 6"
    bench.page.get_by_role("button", name="Play").click()
    expect(readout(bench, "Steps")).to_contain_text("6 0")
    steps = bench.press("Pause").readouts["Steps"]
    bench.page.wait_for_timeout(700)
    assert bench.readouts["Steps"] == steps


def test_a_drag_goes_on_while_the_span_changes(bench):
    box = bench.page.get_by_label("Weight", exact=True).bounding_box()
    middle = box["y"] + box["height"] / 2
    bench.page.mouse.move(box["x"] + 8, middle)
    bench.page.mouse.down()
    for share in (0.25, 0.5, 1):
        bench.page.mouse.move(box["x"] + share * box["width"], middle)
        assert bench.settle().number("Weight") == pytest.approx(10 * share, abs=0.3)
    bench.page.mouse.up()
    assert bench.settle().page.get_by_label("Weight", exact=True).get_attribute("max") == "20"


def test_a_chart_stays_in_place_and_in_use_during_background_work(bench):
    before = bench.plot("points").bounding_box()
    bench.page.get_by_role("button", name="Search").click()
    bar = bench.page.locator(".svm-progress", has_text="Searching")
    bar.wait_for()
    assert bench.plot("points").bounding_box() == before
    assert bar.bounding_box()["y"] + bar.bounding_box()["height"] <= before["y"]
    bench.page.mouse.click(*bench.pixels("points", 1, 1))
    expect(readout(bench, "Taps")).to_have_text("1")
    bench.page.locator(".svm-halt").click()
    expect(bench.page.locator(".svm-halt")).to_have_text("Resume")


def test_a_view_refreshes_itself_and_keeps_a_refusal_on_show(bench):
    runs = bench.press("Follow").press("Refuse").number("Runs")
    expect(readout(bench, "Runs")).to_have_text(f"{runs + 3:.0f}")
    expect(bench.page.locator(".svm-problem")).to_have_text("Refused.")


def test_a_double_click_counts_once(bench):
    bench.page.mouse.dblclick(*bench.pixels("points", 0, 2), delay=40)
    assert bench.settle().readouts["Taps"] == "1"
    assert bench.click("points", 2, 0).readouts["Taps"] == "2"


def test_a_chart_is_saved_with_its_title(bench):
    with bench.page.expect_download() as started:
        bench.page.get_by_role("button", name="Save this chart as SVG").click()
    assert started.value.suggested_filename.endswith("moons-test-points.svg")
    picture = ElementTree.parse(started.value.path()).getroot()
    assert "<b>$1 & $2</b>" in "".join(picture.itertext())
    assert len(picture.findall(".//{*}path[@class='point']")) == 3
    assert Image.open(io.BytesIO(bench.download("Save this chart as PNG"))).size == (2700, 1680)


def test_a_lost_batch_is_sent_again_and_counts_once(new_visitor, bench_server):
    visitor = new_visitor(bench_server.url)
    lose = {"to the server": False, "to the browser": False}

    def pass_on(message, receiver, direction):
        if not lose[direction]:
            receiver.send(message)

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: pass_on(message, server, "to the server"))
        server.on_message(lambda message: pass_on(message, socket, "to the browser"))

    visitor.page.route_web_socket("**/_stcore/stream", relay)
    visitor.page.clock.install()
    visitor.open("/")
    for taps, direction in enumerate(lose, start=1):
        lose[direction] = True
        visitor.page.mouse.click(*visitor.pixels("points", taps, 0))
        visitor.page.wait_for_timeout(500)
        assert visitor.number("Taps") == taps - 1
        lose[direction] = False
        visitor.page.clock.fast_forward(9000)
        assert visitor.settle().number("Taps") == taps


def test_the_scripts_are_fetched_again_after_a_cut_and_then_kept(new_visitor, bench_server):
    with Proxy(bench_server.url) as proxy:
        proxy.cut_once = {"/plotly.min.js", "/painter.js", "/stage.css"}
        visitor = new_visitor(proxy.url)
        visitor.page.goto(proxy.url)
        expect(visitor.page.locator(".svm-loading")).to_contain_text("Trying again")
        assert visitor.settle().plot("points").locator(".point").count() == 3
        assert not proxy.cut_once
        assert not visitor.page.locator(".svm-loading").count()
        first_visit = proxy.bytes_down
        visitor.open("/")
        assert proxy.bytes_down - first_visit < 100_000
        visitor.page.close()


def test_a_phone_reaches_every_point(new_visitor):
    phone = new_visitor(**PHONE).open("/margin?data=separable&points=60_3.9_0_1")
    (left, right), _ = phone.plot("margin").evaluate(RANGES)
    assert right > 3.9

    touch = phone.context.new_cdp_session(phone.page)
    x, y = phone.pixels("margin", (left + right) / 2, 0)
    for kind, fingers in (("Start", (-30, 30)), ("Move", (-45, 45)), ("Move", (-20, 100)), ("End", ())):
        points = [{"x": x + shift, "y": y, "id": number} for number, shift in enumerate(fingers)]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    (new_left, new_right), _ = phone.settle().plot("margin").evaluate(RANGES)
    assert new_right - new_left == pytest.approx((right - left) / 2, rel=0.05)
    assert phone.pixels("margin", (left + right) / 2, 0)[0] == pytest.approx(x + 40, abs=6)
    assert phone.query["points"] == "60_3.9_0_1"
    (left_again, _), _ = phone.press("Return to the first view").plot("margin").evaluate(RANGES)
    assert left_again == pytest.approx(left, abs=0.05)


def test_without_webgl_a_solid_chart_is_drawn_flat(visitor):
    visitor.page.add_init_script(WITHOUT_WEBGL)
    visitor.open("/kernels?view=lift&rows=60")
    chart = visitor.page.locator(".svm-chart", has_text="WebGL is not available")
    assert chart.locator(".scatterlayer .point").count() == 60


def test_a_view_alone_keeps_only_the_controls_that_are_named(visitor):
    controls = visitor.page.locator(".svm-stage [data-control]")
    visitor.open("/?alone=1&controls=sigma")
    assert controls.evaluate_all("nodes => nodes.map(node => node.dataset.control)") == ["sigma"]


def test_an_answer_is_drawn_ahead_of_streamlit_which_then_catches_up(visitor):
    """This is the contract of web/compat.js."""
    slider = visitor.open("/margin?rows=60").page.locator('[data-control="C"] [type="range"]')
    assert slider.evaluate(TIMES_STREAMLIT_WAS_FIRST) == 0
    assert visitor.settle().query["C"] == "100"
    assert slider.evaluate(MESSAGES_SENT_AT_ONCE) == 1
    assert visitor.settle().query["C"] == "10"


def test_the_address_follows_a_change_that_is_taken_back_at_once(visitor):
    slider = visitor.open("/margin?rows=60&C=10").page.locator('[data-control="C"] [type="range"]')
    slider.evaluate(THERE_AND_BACK)
    assert visitor.settle().query["C"] == "10"


def test_a_quick_drag_above_a_large_table_keeps_the_connection(visitor):
    visitor.open("/model?data=breast_cancer&kernel=linear&view=reasons&reasons=row")
    slider = visitor.page.locator('[data-control^="value_"] [type="range"]').first
    slider.dispatch_event("change")
    visitor.settle()
    assert slider.evaluate(QUICK_DRAG) == "answered"
