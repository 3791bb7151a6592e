"""The app's search, splits and second files give what the Python API gives."""

import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest

import svmdash
from svmdash.export.csv import csv_bytes
from svmdash.io.samples import sample
from svmdash.ui.controls.second_file import receive_second_file
from svmdash.ui.state import address, runs
from svmdash.ui.state.looks import Look
from svmdash.ui.state.saved import receive_settings
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.uploads import NEW_ROWS, VALIDATION_FILE
from tests.ui.tab import Tab

COURSE_VALUES = "0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30"


def needle_in_noise(count=200, seed=0):
    """Two of twelve columns decide the label, so learned weights beat the plain Gaussian kernel."""
    frame = pd.DataFrame(np.random.default_rng(seed).normal(size=(count, 12)).round(3)).add_prefix("c")
    return csv_bytes(frame.assign(label=np.where(frame["c3"] * frame["c7"] > 0, "same", "differ")))


def add_file(tab, slot, content):
    receive_second_file(tab.session, slot, "second.csv", content)
    return tab.draw()


def test_the_winner_of_the_search_is_chosen_until_the_visitor_picks():
    content = needle_in_noise()
    train = svmdash.load(content).split()[0]
    best = svmdash.tune(train).best
    assert best["scaling"] != "standard"
    tab = Tab("/bias_variance").upload(content)
    charts = {chart.name: chart for chart in tab.scene.charts}
    assert Tuning(tab.workspace).chosen_settings == best
    assert "The search chose" in tab.scene.caption
    assert set(json.loads(charts["weights"].figure)["layout"]["yaxis"]["ticktext"][:2]) == {"c3", "c7"}

    picked = Tuning(
        tab.send("validation", {"kind": "step", "x": 1, "y": 0}).reload().workspace
    ).chosen_settings
    assert picked | {"sigma": best["sigma"]} == best != picked
    assert Tuning(tab.tap("candidates", 0.5, 0).workspace).chosen_settings == svmdash.sweep(train).best
    assert Tuning(tab.send("Select the best").workspace).chosen_settings == best


def test_a_link_gets_the_candidate_that_it_names_even_if_the_search_tries_others():
    tab = Tab("/bias_variance?data=iris&candidate=laplacian_ranks&C=10&sigma=5")
    chosen = Tuning(tab.workspace).chosen_settings
    assert [chosen[name] for name in ("kernel", "scaling", "C", "sigma")] == ["laplacian", "ranks", 10, 5]


def test_the_test_part_has_the_size_and_seed_that_were_set():
    tab = Tab("/bias_variance?data=moons&size=3").send("test_size", "0.3").send("split_seed", "4")
    expected = tab.workspace.data.split(seed=4, test_size=0.3)[1]
    assert Tuning(tab.workspace).test.digest == expected.digest
    assert "90 more rows are held back" in " ".join(tab.scene.notes)


def test_lists_ranges_and_the_guides_grid():
    tab = (
        Tab("/bias_variance?data=moons&rows=60&size=3")
        .send("C_range", "10, 0.1 3")
        .send("sigma_range", "1e-1 - 10")
    )
    grid = Tuning(tab.workspace).grid
    assert (grid.Cs.tolist(), grid.values.tolist()) == ([0.1, 3, 10], [0.1, 1, 10])
    with pytest.raises(svmdash.InputError, match="Type a range"):
        tab.send("C_range", "5 to 1")
    table = Tuning(tab.send("guide", "1").workspace).grid.table()
    np.testing.assert_allclose(np.log2(np.unique(table["C"])), np.arange(-5, 16, 2))
    np.testing.assert_allclose(np.log2(np.unique(table["gamma"])), np.arange(-15, 4, 2))
    axis = json.loads(tab.send("gamma", "1").scene.charts[0].figure)["layout"]["xaxis"]
    assert axis["title"]["text"] == "γ"
    gammas = [float(text.replace("10<sup>−", "1e-").removesuffix("</sup>")) for text in axis["ticktext"]]
    np.testing.assert_allclose(1 / (2 * np.array(axis["tickvals"]) ** 2), gammas)


@pytest.mark.parametrize("name", ["formats/ex6data3.mat", "reference/ex6data3_train.csv"])
def test_the_courses_exercise_tunes_on_its_own_validation_part(real_data, name):
    tab = Tab("/bias_variance?scaling=none").upload((real_data / name).read_bytes())
    if name.endswith(".csv"):
        add_file(tab, VALIDATION_FILE, (real_data / "reference/ex6data3_val.csv").read_bytes())
    tab.send("C_range", COURSE_VALUES).send("sigma_range", COURSE_VALUES)
    assert tab.scene.readouts["Validation"] == "0.965"
    for view in ("curves", "resamples", "scaling"):
        assert not tab.go("bias_variance", view).scene.problem
    assert not tab.go("model").scene.problem


def test_a_class_that_is_never_predicted_is_named():
    tab = Tab("/bias_variance?data=imbalanced&weights=none&C=0.01&sigma=10")
    assert "It never predicts “1”" in tab.scene.caption


def test_the_score_to_publish_is_that_of_evaluate():
    tab = Tab("/model?view=evaluate&data=moons&rows=60&size=3").send("Estimate the score")
    expected = svmdash.evaluate(tab.workspace.data, kernel="gaussian", size=3)
    assert tab.scene.readouts["95% interval"] == f"{expected.low:.3f} to {expected.high:.3f}"


@pytest.mark.parametrize(
    ("table", "drop", "new", "rows"),
    [("export.csv", ["refund"], "new_blankrow.csv", 12), ("lab.tsv", [], "lab_new.tsv", None)],
)
def test_the_app_predicts_as_the_library_does(real_data, table, drop, new, rows):
    folder = real_data / "reported"
    tab = Tab("/model?view=predict&size=3").upload((folder / table).read_bytes())
    tab.session.adopt(tab.workspace.upload.rebuilt(drop=drop))
    shown = pd.read_csv(
        io.BytesIO(add_file(tab, NEW_ROWS, (folder / new).read_bytes()).download("predictions.csv"))
    )
    model = svmdash.fit(svmdash.load(folder / table, drop=drop), **Tuning(tab.workspace).chosen_settings)
    expected = svmdash.predict(model, folder / new)
    assert shown["score"].tolist() == expected["score"].tolist()
    assert rows in (None, len(shown))


def test_a_bad_second_file_does_not_replace_a_good_one():
    tab = add_file(
        Tab("/model?view=predict&size=3").upload(needle_in_noise()), NEW_ROWS, needle_in_noise(7, 1)
    )
    assert "7 rows" in add_file(tab, NEW_ROWS, b"").scene.caption
    assert "empty" in tab.session.notices[-1]


@pytest.mark.parametrize("settings_first", [False, True])
@pytest.mark.parametrize(("name", "reading"), [("book.xlsx", {"sheet": "2026"}), ("houses.csv", {})])
def test_a_zip_restores_the_reading_and_the_model_in_either_order(real_data, name, reading, settings_first):
    content = (real_data / "reported" / name).read_bytes()
    tab = Tab("/model?view=export&size=4&test_size=0.3").upload(content, name)
    if draft := tab.session.draft:
        tab.session.adopt(draft.rebuilt(label=draft.problem.column, threshold=draft.problem.threshold))
    tab.session.adopt(tab.workspace.upload.reread(**reading))
    tab.workspace.update(C=7)
    packed = tab.draw().download("svmdash-model.zip")

    later = Tab("/model?view=export")
    if not settings_first:
        later.upload(content, name)
    receive_settings(later.session, packed)
    if settings_first:
        later.upload(content, name)
    assert later.session.notices[-1] == "Restored the settings."
    assert later.workspace.data.digest == tab.workspace.data.digest
    again = later.draw().download("svmdash-model.zip")
    saved = [zipfile.ZipFile(io.BytesIO(each)).read("settings.json") for each in (packed, again)]
    assert json.loads(saved[0]) == json.loads(saved[1])


def test_settings_for_another_table_are_noticed_and_change_nothing():
    packed = Tab("/model?view=export&size=3").upload(needle_in_noise()).download("svmdash-model.zip")
    tab = Tab("/data").upload(
        b"a,b,label\n" + b"".join(b"%d,%d,%s\n" % (n % 7, n % 5, b"xy"[n % 2 : n % 2 + 1]) for n in range(30))
    )
    before = tab.settings, tab.workspace.upload
    receive_settings(tab.session, packed)
    assert "made for another table" in tab.session.notices[-1]
    assert (tab.settings, tab.workspace.upload) == before


@pytest.mark.parametrize("change", [("size", "4"), ("C_range", "1 to 100"), ("guide", "1")])
def test_another_grid_keeps_the_kernel_that_is_shown(change):
    tab = Tab("/bias_variance").upload(needle_in_noise())
    before = Tuning(tab.workspace).grid.spec
    assert before.preprocessing.learns_weights
    assert Tuning(tab.send(*change).workspace).grid.spec == before


def test_a_validation_file_of_training_rows_is_refused_and_a_good_one_can_come_twice():
    tab = Tab("/model?size=3").upload(needle_in_noise())
    assert "200 of the 200" in add_file(tab, VALIDATION_FILE, needle_in_noise()).scene.problem
    add_file(tab, VALIDATION_FILE, needle_in_noise(60, 1))
    add_file(tab, VALIDATION_FILE, needle_in_noise(60, 1))
    for C in (2, 5, None):
        tab.workspace.update(C=C)
        assert not tab.draw().scene.problem


def test_a_threshold_keeps_its_class_when_the_split_changes():
    tab = Tab("/model?view=costs&data=moons&size=3").send("threshold", "0.2")
    assert tab.settings.positive == int(tab.controls["positive"].value)


def test_a_samples_zip_is_not_restored_onto_another_table():
    packed = Tab("/model?view=export&data=moons&size=3").download("svmdash-model.zip")
    tab = Tab("/data").upload(needle_in_noise())
    receive_settings(tab.session, packed)
    assert "made for another table" in tab.session.notices[-1]
    assert tab.settings.C is None


def test_the_zip_follows_a_corrected_day_order_that_leaves_the_training_values_alone():
    days = [f"{n % 12 + 1:02}/{n % 12 + 1:02}/2020,{n * 37 % 50 / 7},{'ab'[n % 12 < 6]}" for n in range(96)]
    content = "\n".join(["when,size,label", *days]).encode()
    tab = Tab("/model?view=export&size=3").upload(content)
    for dayfirst in (False, True):
        tab.session.adopt((tab.session.draft or tab.workspace.upload).rebuilt(dayfirst=dayfirst))
        packed = zipfile.ZipFile(io.BytesIO(tab.draw().download("svmdash-model.zip")))
        assert json.loads(packed.read("settings.json"))["table"]["dayfirst"] is dayfirst


def test_results_of_a_samples_validation_file_go_with_the_file():
    rows = sample("moons", seed=5)
    tab = Tab("/model?data=moons&size=3")
    add_file(tab, VALIDATION_FILE, csv_bytes(rows.features.join(rows.labels)))
    assert Tuning(tab.workspace).results.owner == tab.workspace.second_files[VALIDATION_FILE].file.id


def test_an_address_of_a_removed_table_leaves_the_table_in_use_alone():
    tab = Tab("/bias_variance?size=3").upload(needle_in_noise(80)).upload(needle_in_noise(90, 1))
    tab.workspace.update(C=1000.0, sigma=0.01)
    query = address.record(tab.session, "bias_variance")
    tab.session.remove(tab.workspace)
    address.follow(tab.session, "bias_variance", query, lambda view: "moons")
    assert (len(tab.workspace.data), tab.settings.C) == (80, None)


def test_the_same_rule_for_the_other_class_is_no_new_look():
    tab = Tab("/model?view=test&data=moons&size=3&threshold=0.3&positive=1").send("Score on the test part")
    tab.workspace.update(positive=0, threshold=0.7)
    assert Look(tab.session, Tuning(tab.workspace), None).is_taken


def test_going_back_to_a_run_keeps_the_costs():
    tab = Tab("/model?data=moons&size=3")
    tab.workspace.update(C=3.0, costs=(1.0, 5.0))
    runs.go_back(tab.draw().session, runs.runs_of(tab.workspace)[0])
    assert (tab.settings.C, tab.settings.costs) == (None, (1.0, 5.0))


def test_a_cell_picked_on_shuffled_labels_goes_with_them():
    tab = Tab("/bias_variance?data=moons&size=3").send("shuffled", "1")
    assert tab.send("validation", {"kind": "step", "x": 0, "y": 1}).settings.C is not None
    assert tab.send("shuffled", "0").settings.C is None


def test_a_models_zip_is_understood_by_the_main_uploader():
    packed = Tab("/model?view=export&data=moons&size=3&C=7").download("svmdash-model.zip")
    assert Tab("/data?data=moons").upload(packed, "svmdash-model.zip").settings.C == 7
