"""Labels, ticks and captions: they fit, they are in view, and they are true."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

# A text's box is taller than its letters, so boxes may meet by a few pixels.
CRAMPED_LABELS = """() => [...document.querySelectorAll(".svm-plot")].flatMap((plot) => {
  const box = (node) => node?.getBoundingClientRect();
  const left = box(plot.querySelector(".ytitle"))?.right ?? box(plot).left + 3;
  const bottom = box(plot.querySelector(".xtitle"))?.top ?? box(plot).bottom;
  const wide = [...plot.querySelectorAll(".ytick text")].filter((label) => box(label).left < left - 3);
  const deep = [...plot.querySelectorAll(".xtick text")].filter((label) => box(label).bottom > bottom + 3);
  return [...wide, ...deep].map((label) => label.textContent);
})"""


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
