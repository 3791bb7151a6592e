"""A choice holds until the visitor changes it, and reaches only what it was made for."""

import io
import re
import zipfile

import numpy as np
import pandas as pd
import pytest

from svmdash.export.csv import csv_bytes
from svmdash.io.samples import sample
from tests.browser.test_uploads import has_heatmap, table


def model_named_in(visitor, selector):
    text = visitor.page.locator(selector).text_content()
    return re.search(r"C = ([\d.]*\d), σ = ([\d.]*\d)", text).groups()


def test_a_point_added_on_a_fresh_page_is_added_on_every_page(visitor):
    points = visitor.open("/margin").click("margin", 0.1, 0.4).query["points"]
    shown = visitor.go("Cost").readouts
    assert shown == visitor.open(f"/cost?data=outlier&points={points}").readouts


def test_edits_come_back_after_the_tour(visitor):
    before = visitor.open("/margin?data=moons&points=300_0_0_1~301_1_1_0").readouts
    visitor.go("Home").press("tour").press("Leave the tour")
    assert visitor.go("Margin").choose("Data", "Moons (edited)").readouts == before


@pytest.mark.parametrize("change", ["a typed width", "a zoom", "a narrow range"])
def test_the_heatmap_shows_the_model_that_is_tested(visitor, real_data, change):
    visitor.open("/bias_variance?kernel=gaussian").upload(real_data / "reference/sonar.csv")
    if change == "a typed width":
        visitor.tab("Curves").type("σ", 5000).tab("Heatmap")
    elif change == "a zoom":
        visitor.keys("validation", "ArrowLeft", "ArrowDown").press("Zoom in")
    else:
        box = visitor.keys("validation", "ArrowDown").press("Grid settings").page.get_by_label("Values of C")
        box.fill("200 to 900")
        box.press("Enter")
    shown = model_named_in(visitor.settle(), '[data-chart="boundary"]')
    assert model_named_in(visitor.go("Model").tab("How good is it?"), ".svm-stage") == shown


def test_a_zoom_does_not_change_what_scaling_is_worth(visitor, real_data):
    visitor.open("/bias_variance?kernel=gaussian").upload(real_data / "reference/svmguide2.csv")
    before = visitor.tab("What scaling is worth").readouts
    assert visitor.tab("Heatmap").press("Zoom in").tab("What scaling is worth").readouts == before


def test_another_encoding_keeps_the_label_and_the_dropped_column(visitor):
    frame = table(site=np.arange(80) // 4 % 7).assign(town=["Zürich"] * 40 + ["Genève"] * 40)
    visitor.open("/data").upload("rows.csv", frame.to_csv(index=False).encode("cp1252"))
    visitor.choose("Label", "site").tab("Columns").select("Column", "a")
    visitor.page.get_by_label("Let models use it").click()
    before = visitor.settle().tab("Overview").readouts
    assert (before["Classes"], before["Features"]) == ("7", "3")
    assert visitor.choose("Encoding", "cp1251").readouts == before


def test_too_few_groups_are_refused_and_grid_settings_stay(visitor, real_data):
    visitor.open("/bias_variance?kernel=gaussian&size=3").upload(real_data / "reference/penguins.csv")
    assert "3 groups" in visitor.press("Grid settings").select("Keep together", "island").text
    assert "Grid settings" in visitor.text
    assert has_heatmap(visitor)


def test_a_links_settings_are_kept_for_an_upload(visitor):
    asked = {"scaling": "none", "C_range": "1_10", "sigma_range": "2_20"}
    visitor.open("/bias_variance?size=3&" + "&".join(f"{name}={value}" for name, value in asked.items()))
    query = visitor.upload("rows.csv", csv_bytes(table())).query
    assert {name: query.get(name) for name in asked} == asked


def test_shuffled_labels_never_reach_the_zip(visitor):
    visitor.open("/bias_variance?data=iris&shuffled=1&size=3").go("Model").tab("Take it away")
    with zipfile.ZipFile(io.BytesIO(visitor.download("Download the zip"))) as archive:
        labels = pd.read_csv(archive.open("table.csv"))["class"]
    assert labels.tolist() == sample("iris").labels.tolist()


def test_reopening_a_report_is_no_further_look(visitor):
    visitor.open("/model?view=test&data=moons&size=3&kernel=gaussian").press("Score on the test part")
    visitor.choose("Data", "Iris").choose("Data", "Moons")
    button = visitor.page.get_by_role("button", name="Score on the test part")
    if button.is_enabled():
        button.click()
    assert visitor.settle().number("Looks at the test part") == 1
