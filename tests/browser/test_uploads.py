"""Files as they come, and whose they stay."""

import io

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from svmdash.export.csv import csv_bytes


def table(count=80, seed=0, **columns):
    rng = np.random.default_rng(seed)
    labels = np.resize(["cat", "dog"], count)
    frame = pd.DataFrame(
        {"a": rng.normal(size=count) + (labels == "cat"), "b": rng.normal(size=count)}
    ).round(3)
    return frame.assign(**{"label": labels} | columns)


def has_heatmap(visitor):
    return np.isfinite(np.array(visitor.heatmap(), float)).all() and "Best cell" in visitor.readouts


def test_every_messy_file_gives_a_heatmap(visitor, real_data):
    visitor.open("/bias_variance")
    for path in sorted((real_data / "messy").iterdir()):
        if path.name != "truth.json":
            visitor.upload(path)
            assert not visitor.page.locator(".svm-problem:visible").all_inner_texts(), path.name
            assert has_heatmap(visitor), path.name


def test_awkward_tables_reach_a_heatmap(visitor):
    rows = np.arange(80)
    cases = {
        "Set aside 2 rows, as a class needs": table(label=np.where(rows < 2, "emu", table()["label"])),
        "infinite": table(b=np.where(rows == 3, np.inf, table()["b"])),
        "as constant": table(b=7),
        "1 row with no label": table(label=np.where(rows == 5, "", table()["label"])),
        "3 classes": table(label=np.resize([-1.22, 0, 1.22], 80)),
    }
    visitor.open("/data")
    for note, frame in cases.items():
        assert note in visitor.upload("rows.csv", csv_bytes(frame)).text
        assert has_heatmap(visitor.go("Tune")), note
        visitor.go("Data")


def test_bad_input_is_named_and_loses_nothing(visitor):
    before = visitor.open("/bias_variance").upload("good.csv", csv_bytes(table())).heatmap()
    for message, content in {
        "empty": b"",
        "picture": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        "only one class": csv_bytes(table(label="cat")),
        "no usable column": csv_bytes(table(a=1, b=2)),
        "looks continuous": csv_bytes(table(label=np.linspace(0, 1, 80) ** 2)),
    }.items():
        visitor.upload("bad.csv", content)
        assert message in visitor.page.locator(".svm-problem:visible").inner_text()
        assert visitor.heatmap() == before
    assert has_heatmap(visitor.press("Split at the threshold"))
    assert visitor.heatmap() != before


def test_guesses_can_be_corrected_and_a_giveaway_dropped(visitor):
    frame = table(leak=np.resize(["x", "y"], 80), site=np.arange(80) // 4 % 7)
    visitor.open("/data").upload("rows.csv", csv_bytes(pd.concat([frame, frame[:5]])))
    assert (visitor.number("Features"), visitor.number("Duplicate rows")) == (4, 5)
    assert "“leak” alone predicts" in visitor.text
    assert visitor.press("Drop it").number("Features") == 3
    assert visitor.choose("Label", "site").number("Classes") == 7
    assert "only one column" in visitor.choose("Separator", "Semicolon").text
    assert visitor.press("Undo this change").number("Classes") == 7
    visitor.choose("Label", "label")
    visitor.tab("Columns").page.get_by_label("Kind", exact=True).select_option("category")
    assert visitor.settle().readouts["Kind"] == "category"
    visitor.tab("Overview").choose("Keep together", "site").go("Tune")
    assert has_heatmap(visitor)
    assert "2 features" in visitor.text


def test_two_visitors_see_only_their_own_file(new_visitor):
    ann, ben = (new_visitor().open("/data") for _ in range(2))
    ann.upload("rows.csv", csv_bytes(table(60, label=np.resize(["apple", "pear"], 60))))
    ben.upload("rows.csv", csv_bytes(table(90, label=np.resize(["oak", "elm"], 90))))
    for visitor, rows, own, other in ((ann, 60, "apple", "oak"), (ben, 90, "oak", "apple")):
        assert visitor.go("Margin").go("Data").number("Rows") == rows
        assert own in visitor.text
        assert other not in visitor.text
    link = ann.go("Margin").click("margin", 0, 0).press("Share").page.locator("code").inner_text()
    assert link.endswith("/margin?data=upload")
    stranger = new_visitor().open(link)
    assert "A sample stands in" in stranger.text
    assert "apple" not in stranger.text


@pytest.mark.parametrize("page", ["Margin", "Tune", "Data"])
def test_users_text_stays_text(visitor, page):
    labels = np.resize(["<a href='x'>go</a>", "=%{x} $1$"], 80)
    frame = table(label=labels).rename(columns={"a": "<b>a</b> :smile:", "b": "![i](/nope.png)"})
    visitor.open("/data").upload("**<img src=nope.png>**.csv", frame.to_csv(index=False).encode()).go(page)
    shown = visitor.page.locator(".svm-plot text").all_text_contents()
    assert {*labels, *frame.columns[:2]} <= set(shown)
    assert not [url for url in visitor.requests if "nope" in url]
    if page == "Margin":
        saved = pd.read_csv(io.BytesIO(visitor.download("Download these points")))
        assert set(saved["label"]) == {labels[0], "'" + labels[1]}


def test_a_file_dropped_while_the_page_is_busy_arrives(visitor):
    visitor.page.goto(visitor.root + "/bias_variance?data=long&size=21&seed=5")
    visitor.page.locator(".svm-halt", has_text="Stop").wait_for()
    assert has_heatmap(visitor.upload("rows.csv", csv_bytes(table())))
    assert "80 rows" in visitor.text


def test_a_refused_correction_says_why_beside_its_control(visitor):
    visitor.open("/data").upload("rows.csv", csv_bytes(table(site=np.arange(80) % 3)))
    assert visitor.choose("Keep together", "site").chosen("Keep together") == "No groups"
    expect(visitor.page.get_by_text("too few to split").last).to_be_in_viewport(timeout=2000)
