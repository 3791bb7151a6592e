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
# A text's box is taller than its letters, so boxes may meet by a few pixels.
CRAMPED_LABELS = """() => [...document.querySelectorAll(".svm-plot")].flatMap((plot) => {
  const box = (node) => node?.getBoundingClientRect();
  const left = box(plot.querySelector(".ytitle"))?.right ?? box(plot).left + 3;
  const bottom = box(plot.querySelector(".xtitle"))?.top ?? box(plot).bottom;
  const wide = [...plot.querySelectorAll(".ytick text")].filter((label) => box(label).left < left - 3);
  const deep = [...plot.querySelectorAll(".xtick text")].filter((label) => box(label).bottom > bottom + 3);
  return [...wide, ...deep].map((label) => label.textContent);
})"""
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


@pytest.mark.parametrize(
    "path", ["/bias_variance?view=curves", "/kernels?view=gram", "/kernels?view=gallery"]
)
def test_a_presented_caption_is_in_view_under_two_rows_of_charts(visitor, path):
    box = visitor.open(f"{path}&present=1").page.locator(".svm-caption").bounding_box()
    assert box["y"] + box["height"] <= visitor.page.viewport_size["height"]


@pytest.mark.parametrize("present", [0, 1])
@pytest.mark.parametrize(
    "path",
    [
        "/cost?view=convexity&C=0.01",
        "/margin?view=solver&C=0.01",
        "/margin?view=solver&C=1000&data=moons",
        "/kernels?view=trick&degree=4&n=1000",
        "/kernels?view=strings&k=12",
        "/bias_variance?view=curves",
    ],
)
def test_labels_fit_in_fixed_margins(visitor, path, present):
    assert visitor.open(f"{path}&present={present}").page.evaluate(CRAMPED_LABELS) == []


def test_a_saved_chart_has_its_axis_titles_clear_of_its_edges(visitor):
    with visitor.open("/cost?view=convexity").page.expect_download() as started:
        visitor.page.get_by_role("button", name="Save this chart as SVG").first.click()
    picture = Path(started.value.path()).read_text("utf-8")
    visitor.page.goto("about:blank")
    visitor.page.set_content(f'<body style="margin: 0">{picture}</body>')
    across, upright = (visitor.page.locator(f".{name}title").bounding_box() for name in "xy")
    assert upright["x"] >= 12
    assert across["y"] + across["height"] <= visitor.page.locator("svg").bounding_box()["height"] - 6


def test_a_zoom_into_the_duality_gap_has_a_scale(visitor):
    visitor.open("/margin?view=solver&steps=9").drag_point("progress", (1, 4.5), (9, 1))
    assert visitor.plot("progress").locator(".ytick").count() >= 3


@pytest.mark.parametrize("gamma", [0, 1])
def test_a_close_zoom_into_logarithmic_axes_has_true_labels(visitor, gamma):
    visitor.open(f"/bias_variance?view=curves&data=moons&gamma={gamma}")
    plot = visitor.plot("along value")
    first_labels = plot.locator(".xtick").all_text_contents()
    assert ("Along γ" if gamma else "Along σ") in visitor.text
    visitor.drag_point("along value", (0.35, 0.9), (0.6, 0.7))
    ticks = plot.evaluate("plot => plot._fullLayout.xaxis._vals.map(tick => [10 ** tick.x, tick.text])")
    assert len({text for _, text in ticks}) == 4
    for sigma, text in ticks:
        assert 0.35 < sigma < 0.6
        assert float(text) == pytest.approx(1 / (2 * sigma**2) if gamma else sigma)
    visitor.press("Zoom out")
    assert plot.locator(".xtick").all_text_contents() == first_labels


@pytest.mark.parametrize(
    ("path", "chart", "start", "end"),
    [
        ("/kernels?view=trick", "work", (4, 800), (7, 200)),
        ("/model?view=compare&data=moons&size=3", "regimes", (300, 800), (30_000, 200)),
    ],
)
def test_a_zoom_between_two_powers_of_ten_has_true_labels(visitor, path, chart, start, end):
    plot = visitor.open(path).plot(chart)
    plot.scroll_into_view_if_needed()
    first_labels = plot.locator(".ytick").all_text_contents()
    visitor.drag_point(chart, start, end)
    ticks = plot.evaluate("plot => plot._fullLayout.yaxis._vals.map(tick => [10 ** tick.x, tick.text])")
    assert len({text for _, text in ticks}) == 4
    for place, text in ticks:
        assert 200 < place < 800
        assert float(text) == pytest.approx(place)
    visitor.page.locator(f'[data-chart="{chart}"]').get_by_role("button", name="Zoom out").click()
    visitor.settle()
    assert plot.locator(".ytick").all_text_contents() == first_labels


@pytest.mark.parametrize(
    ("path", "chart", "start", "end", "power"),
    [
        ("/kernels?view=trick&n=20", "work", (4, 9.5e6), (7, 1.05e6), "6"),
        ("/bias_variance?data=moons&C_range=0.000001_0.0001", "validation", (0.3, 6.5e-6), (3, 3.3e-6), "−6"),
    ],
)
def test_a_close_zoom_writes_long_numbers_with_powers_of_ten(visitor, path, chart, start, end, power):
    visitor.open(path).drag_point(chart, start, end)
    ticks = visitor.plot(chart).evaluate("plot => plot._fullLayout.yaxis._vals.filter(tick => tick.text)")
    assert len(ticks) == 4
    for tick in ticks:
        digits, _, rest = tick["text"].partition("×")
        assert rest == f"10<sup>{power}</sup>"
        assert float(f"{digits}e{power}".replace("−", "-")) == pytest.approx(10 ** tick["x"])


def test_no_line_of_a_caption_breaks_inside_a_setting(visitor):
    caption = visitor.open("/margin?view=outlier&data=moons").page.locator(".svm-caption")
    lines = caption.evaluate("""caption => {
      caption.style.width = "1px";
      const texts = document.createTreeWalker(caption, NodeFilter.SHOW_TEXT);
      const lines = {};
      while (texts.nextNode()) {
        [...texts.currentNode.data].forEach((character, index) => {
          const range = document.createRange();
          range.setStart(texts.currentNode, index);
          range.setEnd(texts.currentNode, index + 1);
          const line = Math.round(range.getBoundingClientRect().top);
          if (character !== " ") lines[line] = (lines[line] ?? "") + character;
        });
      }
      return Object.values(lines);
    }""")
    assert [line.rstrip(".,") for line in lines if "=" in line] == ["C=0.1", "C=100"]


def test_the_solvers_progress_changes_between_plain_and_logarithmic_ticks(visitor):
    labels = visitor.plot("progress").locator(".ytick")
    drawn = []
    for C in (0.01, 1000):
        visitor.open(f"/margin?view=solver&data=separable&steps=5&C={C}")
        drawn.append(labels.all_text_contents())
    assert "0" in drawn[0]
    assert "0" not in drawn[1]
    for C, expected in zip((0.01, 1000), drawn, strict=True):
        visitor.type("C", C)
        assert labels.all_text_contents() == expected


def test_the_solvers_steps_are_labelled_at_round_numbers(visitor):
    ticks = visitor.open("/margin?view=solver&C=1000&data=moons&steps=35").plot("progress").locator(".xtick")
    assert ticks.all_text_contents() == ["0", "10", "20", "30", "40"]


def test_the_frame_does_not_cut_off_a_points_number(visitor):
    number = visitor.open("/margin?view=solver&steps=9").page.locator(".textpoint").first
    assert number.evaluate("number => number.closest('[clip-path]') === null")


def test_a_long_number_fits_in_its_box(visitor):
    box = visitor.open("/?sigma=0.001234").page.get_by_label("σ, typed")
    assert box.input_value() == "0.001234"
    # `scrollWidth` and `clientWidth` round a fractional width differently, even where the text fits.
    text, room = box.evaluate("""box => {
      const { font, paddingLeft, paddingRight } = getComputedStyle(box);
      const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font });
      const padding = parseFloat(paddingLeft) + parseFloat(paddingRight);
      return [pen.measureText(box.value).width, box.clientWidth - padding];
    }""")
    assert text <= room


def test_presenting_on_a_small_projector(new_visitor):
    visitor = new_visitor(viewport={"width": 1280, "height": 720}).open("/cost?view=objectives&present=1")
    charts = visitor.page.locator('.svm-main > .svm-chart:not([data-size="strip"]) .svm-plot')
    assert min(charts.evaluate_all("plots => plots.map(plot => plot._fullLayout.yaxis._length)")) >= 180
    assert charts.first.evaluate("plot => plot._fullLayout.xaxis.tickfont.size") >= 18
    visitor.page.keyboard.press("Escape")
    expect(visitor.page.get_by_test_id("stSidebar")).to_be_visible()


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
