"""/bias_variance and /model."""

import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import svmdash
from svmdash.io.samples import sample


def test_an_upload_gives_the_heatmap_that_python_does(visitor, real_data):
    path = real_data / "reference/penguins.csv"
    grid = svmdash.tune(svmdash.load(path).split()[0])
    visitor.open("/").upload(path)
    assert "/bias_variance" in visitor.page.url
    np.testing.assert_allclose(visitor.heatmap(), grid.validation)
    np.testing.assert_allclose(visitor.heatmap("training"), grid.training)
    saved = pd.read_csv(io.BytesIO(visitor.download("Download the grid")))
    np.testing.assert_allclose(saved["validation_accuracy"], grid.validation.stack())


@pytest.mark.parametrize("source", ["sample", "many classes"])
def test_clicking_keys_zooming_and_stopping(visitor, real_data, source):
    if source == "sample":
        data = sample("moons")
        visitor.open("/bias_variance?data=moons")
    else:
        content = b"".join((real_data / "reference/letter.csv").read_bytes().splitlines(True)[:1200])
        data = svmdash.load(content)
        visitor.open("/bias_variance?kernel=gaussian").upload("letter.csv", content)
    grid = svmdash.sweep(data.split()[0])
    visitor.click("validation", grid.values[0], grid.Cs[-1])
    assert visitor.number("Validation") == pytest.approx(grid.validation.iloc[-1, 0], abs=5e-4)
    assert visitor.caption.startswith(("Overfits", "No better"))
    visitor.keys("validation", "ArrowDown", "ArrowDown", "ArrowRight")
    assert [float(visitor.query[name]) for name in ("C", "sigma")] == [grid.Cs[-3], grid.values[1]]
    assert visitor.number("Training") == pytest.approx(grid.training.iloc[-3, 1], abs=5e-4)

    zoomed = pd.read_csv(io.BytesIO(visitor.press("Zoom in").download("Download the grid")))
    assert grid.Cs[4] < zoomed["C"].min() < grid.Cs[-3] < zoomed["C"].max()
    assert visitor.go("Margin").page.get_by_label("C, typed").input_value() == f"{grid.Cs[-3]:g}"

    visitor.go("Tune").press("Grid settings")
    if source == "sample":
        visitor.page.goto(visitor.root + "/bias_variance?data=long&size=21&folds=10")
    else:
        visitor.page.get_by_role("slider", name="Values in a range", exact=True).press("End")
        visitor.settle().page.get_by_role("slider", name="Folds").press("End")
    visitor.page.locator(".svm-halt", has_text="Stop").click()
    assert "Stopped." in visitor.settle().text
    visitor.page.get_by_role("button", name="Resume").click()
    expect(visitor.page.get_by_role("progressbar", name="Progress")).to_be_visible()


def test_shuffled_labels_and_extending_the_grid(visitor):
    assert visitor.open("/bias_variance?data=moons&shuffled=1").caption.startswith("Nothing was learned")
    visitor.open("/bias_variance?data=spirals&C_range=0.1_1&sigma_range=0.6_2")
    assert "lies on an edge" in visitor.text
    before = visitor.number("Validation")
    assert visitor.press("Extend the grid").number("Validation") > before


def test_from_upload_to_zip_and_back(visitor, new_visitor, real_data):
    path = real_data / "messy/titanic_train.csv"
    data = svmdash.load(path)
    train, test = data.split()
    grid = svmdash.tune(train)
    best = grid.best
    visitor.open("/bias_variance").upload(path)
    assert visitor.heatmap()
    assert f"{grid.best_score:.3f}" in visitor.go("Model").caption

    assert "Test accuracy" not in visitor.tab("How good is it?").readouts
    expected = svmdash.fit(train, **best).score(test.features, test.labels)
    assert visitor.press("Score on the test part").number("Test accuracy") == pytest.approx(
        expected, abs=5e-4
    )
    assert visitor.number("Looks at the test part") == 1

    new = pd.read_csv(path).drop(columns="Survived").iloc[:, ::-1].assign(extra="=1+1")
    visitor.tab("Predict new rows").upload(
        "new.csv", new.drop(columns="Fare").to_csv().encode(), "Rows to predict"
    )
    assert "lack 1 column of the training table: “Fare”" in visitor.text
    visitor.upload("new.csv", new.to_csv(index=False).encode(), "Rows to predict")
    answered = pd.read_csv(io.BytesIO(visitor.download("Download the predictions")))
    assert answered["prediction"].tolist() == svmdash.fit(data, **best).predict(data.features).tolist()
    assert answered["Name"].tolist() == new["Name"].str.strip().tolist()
    assert set(answered["extra"]) == {"'=1+1"}

    archive = zipfile.ZipFile(io.BytesIO(visitor.tab("Take it away").download("Download the zip")))
    assert {"model.py", "model.skops", "table.csv"} <= set(archive.namelist())
    saved = json.loads(archive.read("settings.json"))
    assert saved["model"] == best | {"probability": True}

    saved["model"]["C"], saved["table"]["drop"] = 7, ["Sex"]
    later = new_visitor().open("/model?view=export").upload(path)
    later.upload("settings.json", json.dumps(saved).encode(), "Restore saved settings")
    assert (later.number("C"), later.number("σ")) == (7, best["sigma"])
    again = zipfile.ZipFile(io.BytesIO(later.download("Download the zip")))
    saved["source"]["columns"].remove("Sex")
    saved["source"]["digest"] = svmdash.load(path, drop=["Sex"]).digest
    assert json.loads(again.read("settings.json")) == saved


def test_a_test_file_whose_labels_end_in_a_dot(visitor, real_data):
    visitor.open("/model?view=test&kernel=gaussian&size=4").upload(real_data / "reference/adult.csv")
    visitor.upload(real_data / "messy/adult.test", label="Or test on")
    for menu in visitor.page.get_by_label("means").all()[::-1]:
        menu.select_option(label=menu.get_attribute("aria-label").split("”")[0].strip("“."))
        visitor.settle()
    assert visitor.press("Score on the test part").number("Test balanced accuracy") > 0.8
    assert "16,281 test rows" in visitor.caption


def test_unknown_test_labels_can_be_mapped(visitor):
    rows = pd.concat(
        [sample("moons", seed=1).features, sample("moons", seed=1).labels.map({0: "no", 1: "yes"})], axis=1
    )
    visitor.open("/model?view=test&data=moons").upload(
        "test.csv", rows.to_csv(index=False).encode(), "Or test on"
    )
    assert "labels that the training rows do not: “no”, “yes”" in visitor.text
    for word, label in (("no", "0"), ("yes", "1")):
        visitor.page.get_by_label(f"“{word}” means").select_option(label=label)
        visitor.settle()
    assert visitor.press("Score on the test part").number("Test accuracy") > 0.9
