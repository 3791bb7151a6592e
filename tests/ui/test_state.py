"""Steps that once showed one thing and used another, or lost work."""

import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmdash.export.csv import csv_bytes
from svmdash.io.samples import mixed_table, sample
from svmdash.runtime import memory
from svmdash.runtime.progress import Progress
from svmdash.ui.app import tour
from svmdash.ui.state.runs import go_back, runs_of
from svmdash.ui.state.saved import receive_settings
from svmdash.ui.state.tuning import Tuning
from tests.ui.tab import Tab

SUBSCRIBERS = csv_bytes(mixed_table().head(150))


def edited(link="/margin?data=moons", count=3):
    tab = Tab(link)
    for number in range(count):
        tab.tap("margin", number / 100, 1)
    return tab


def test_a_point_added_to_a_views_own_sample_makes_that_the_table():
    tab = edited("/margin", 1)
    shown = tab.workspace.data
    assert len(shown) == len(sample("outlier")) + 1
    assert tab.go("cost").workspace.data.digest == shown.digest
    assert tab.reload().workspace.data.digest == shown.digest


def test_landmarks_stay_with_the_sample_that_they_were_placed_on():
    tab = Tab("/kernels").tap("landmarks", 1, 1)
    placed = tab.settings.landmarks
    assert tab.go("margin").settings.landmarks is None
    assert tab.go("kernels").settings.landmarks == placed


@pytest.mark.parametrize(
    "displace",
    [
        lambda tab: tab.choose("Noise", 0.31),
        lambda tab: tab.choose("Rows", 40),
        lambda tab: tab.open("/margin?data=moons&points=5_0_0_1"),
        lambda tab: tab.open("/?tour=8"),
    ],
    ids=["noise", "rows", "link", "tour"],
)
def test_edits_that_are_displaced_can_be_brought_back(displace):
    tab = edited()
    before = tab.workspace.data.digest
    assert displace(tab).workspace.data.digest != before
    tab.workspace.restore_edits()
    assert tab.workspace.data.digest == before


def test_edits_stay_with_their_table_through_the_tour_and_an_upload():
    tab = edited()
    before = tab.workspace.data.digest
    tour.go_to(tab.session, 1)
    tab.draw().upload(SUBSCRIBERS)
    assert tab.choose("Data", "moons").workspace.data.digest == before


def test_edits_come_back_with_the_reading_that_they_were_made_on():
    tab = Tab("/margin").upload(SUBSCRIBERS).tap("margin", 0, 0)
    before = tab.workspace.plane.digest
    assert tab.choose("Label", "plan").settings.points == ()
    assert not tab.controls["Undo"].enabled
    tab.send("C", "7").workspace.restore_edits()
    assert (tab.workspace.plane.digest, tab.sidebar["Label"][0], tab.settings.C) == (before, "outcome", None)


def test_an_edit_never_costs_an_upload_its_columns_or_its_groups():
    rng = np.random.default_rng(0)
    flat = pd.DataFrame(rng.normal(size=(80, 2)).round(3), columns=["a", "b"]).assign(label=["x", "y"] * 40)
    grouped = flat.assign(patient_id=[f"P{row % 20}" for row in range(80)])
    tables = [csv_bytes(flat), csv_bytes(grouped), SUBSCRIBERS]
    workspaces = [Tab("/margin").upload(table).tap("margin", 0, 0).workspace for table in tables]
    assert [len(each.data) - len(each.original) for each in workspaces] == [1, 0, 0]
    assert workspaces[1].data.group == "patient_id"


def test_back_does_not_put_one_labels_model_on_another():
    tab = Tab("/margin").upload(SUBSCRIBERS).send("C", "7").choose("Label", "plan").back()
    assert (tab.sidebar["Label"][0], tab.settings.C) == ("plan", None)


def test_a_model_off_the_grid_is_the_one_shown_and_the_one_tested():
    tab = Tab("/bias_variance?data=breast_cancer&view=curves&size=5").send("C", "3.3").send("sigma", "5000")
    assert (tab.controls["C"].value, tab.controls["sigma"].value) == (3.3, 5000)
    tuning = Tuning(tab.workspace)
    folds = [(fold.training_rows, fold.validation_rows) for fold in tuning.grid.folds]
    oracle = make_pipeline(StandardScaler(), SVC(C=3.3, gamma=1 / (2 * 5000**2)))
    expected = cross_val_score(oracle, tuning.train.features, tuning.train.labels, cv=folds).mean()
    for view in ("curves", "heatmap"):
        assert tab.go("bias_variance", view).scene.readouts["Validation"].startswith(f"{expected:.3f}")
    assert "with C = 3.3, σ = 5000." in " ".join(tab.go("model", "test").scene.notes)


@pytest.mark.parametrize("is_picked", [False, True])
@pytest.mark.parametrize("change", [("Zoom in", None), ("C_range", "200 to 900")], ids=["zoom", "range"])
def test_the_heatmap_and_the_model_page_name_one_model(change, is_picked):
    tab = Tab("/bias_variance?data=moons&size=6")
    if is_picked:
        tab.send("validation", {"kind": "step", "x": 1, "y": -2})
    charts = {chart.name: chart for chart in tab.send(*change).scene.charts}
    shown = tab.go("model", "predict").scene.readouts
    assert f"C = {shown['C']}, σ = {shown['σ']}" in charts["boundary"].title
    assert np.sqrt(np.prod(charts["validation"].frame, axis=0)) == pytest.approx(
        [float(shown["σ"]), float(shown["C"])], rel=0.1
    )


def test_a_zoom_does_not_change_what_scaling_is_worth():
    tab = Tab("/bias_variance?data=wine&view=scaling&size=5")
    before = tab.scene.readouts
    assert tab.go("bias_variance").send("Zoom in").go("bias_variance", "scaling").scene.readouts == before


def test_another_encoding_changes_only_the_letters():
    frame = mixed_table().head(90).rename(columns={"plan": "Größe", "age": "Höhe"})
    tab = Tab("/margin").upload(frame.to_csv(index=False).encode("cp1252"))
    tab.session.adopt(tab.workspace.upload.reread(encoding="cp1252").rebuilt(label="Größe", drop=["Höhe"]))
    before = tab.draw().send("C", "7").tap("margin", 0, 0).workspace.original, tab.settings
    tab.session.adopt(tab.workspace.upload.reread(encoding="cp1251"))
    after = tab.draw().workspace.original
    assert after.labels.name == "Größe".encode("cp1252").decode("cp1251")
    assert after.features.to_numpy().tolist()[:5] == before[0].features.to_numpy().tolist()[:5]
    assert tab.settings == before[1]


def test_choices_outlast_a_reading_that_fails():
    tab = Tab("/data").upload(SUBSCRIBERS).choose("Label", "plan")
    tab.session.adopt(tab.workspace.upload.reread(separator=";"))
    tab.session.adopt(tab.session.draft.reread(separator=","))
    assert (tab.session.draft, tab.workspace.data.labels.name) == (None, "plan")


def test_too_few_groups_are_refused_and_the_controls_stay():
    tab = Tab("/bias_variance?size=3").upload(SUBSCRIBERS)
    before = tab.scene.readouts
    options = {text: value for value, text in tab.controls["group"].options}
    tab.send("group", options["plan"])
    assert "3 groups" in str(tab.session.draft.problem)
    assert (tab.controls["group"].value, tab.scene.readouts) == (options["No groups"], before)


def test_a_links_settings_are_kept_for_an_upload_but_a_samples_model_is_not():
    tab = Tab("/bias_variance?data=moons&scaling=none&C_range=1_10&sigma_range=2_20&size=3&C=5&shuffled=1")
    settings = tab.upload(SUBSCRIBERS).settings
    assert (settings.scaling, settings.C_range, settings.sigma_range) == ("none", (1, 10), (2, 20))
    assert (settings.C, settings.shuffled) == (None, False)


def test_a_zoom_on_one_table_does_not_reach_the_next():
    tab = Tab("/bias_variance?data=moons").send("Zoom in").reload().upload(SUBSCRIBERS)
    assert tab.settings.C_range is None
    assert tab.choose("Data", "moons").settings.C_range is not None


def test_shuffled_labels_never_reach_the_zip():
    tab = Tab("/bias_variance?data=iris&shuffled=1&size=3")
    assert "Nothing was learned" in tab.scene.caption
    packed = tab.go("model", "export").download("svmdash-model.zip")
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        table = pd.read_csv(archive.open("table.csv"))
    assert table["class"].tolist() == sample("iris").labels.tolist()


def test_a_look_is_a_distinct_model_on_a_distinct_table():
    def look():
        return int(tab.send("Score on the test part").scene.readouts["Looks at the test part"])

    tab = Tab("/model?view=test&size=3").upload(SUBSCRIBERS)
    assert [look(), look()] == [1, 1]
    tab.workspace.update(C=0.5)
    tab.draw()
    assert look() == 2
    assert "Test accuracy" in tab.send("Use the search's best").scene.readouts
    tab.session.adopt(tab.workspace.upload.rebuilt(drop=["age"]))
    tab.draw()
    assert look() == 3
    tab.upload(SUBSCRIBERS, "the same under another name.csv")
    assert look() == 3
    tab.upload(csv_bytes(mixed_table().tail(150)))
    assert look() == 1


def test_back_reaches_an_address_with_no_settings():
    tab = Tab("/cost")
    before = tab.scene.readouts
    assert tab.send("C", "10").scene.readouts != before
    assert tab.back().scene.readouts == before


def test_a_reload_and_a_duplicated_tab_keep_the_score_to_publish():
    tab = Tab("/model?view=evaluate&size=3&kernel=linear").upload(SUBSCRIBERS).go("model", "evaluate")
    before = tab.send("Estimate the score").scene.readouts
    assert "Score" in before
    assert tab.reload().scene.readouts == before
    tab.session = tab.session.copy("another connection")
    assert tab.reload().scene.readouts == before
    assert "Score" not in tab.send("folds", "3").scene.readouts


def test_a_duplicated_tab_has_the_runs_and_then_goes_its_own_way():
    tab = Tab("/bias_variance?data=moons&rows=60&size=3&kernel=gaussian").send("kernel", "linear")
    first = tab.workspace
    before = [(run.model, run.cell, run.settings) for run in runs_of(first)]
    tab.session = tab.session.copy("another connection")
    assert [(run.model, run.cell, run.settings) for run in runs_of(tab.workspace)] == before
    assert len(runs_of(tab.reload().send("kernel", "polynomial").workspace)) == 3
    assert [(run.model, run.cell, run.settings) for run in runs_of(first)] == before


def test_edits_and_runs_wait_while_the_server_is_too_busy_to_read_their_table(monkeypatch):
    tab = Tab("/bias_variance?kernel=gaussian").upload(SUBSCRIBERS)
    run = runs_of(tab.workspace)[0]
    before = tab.go("margin").tap("margin", 0, 0).workspace.plane.digest
    settings = tab.choose("Label", "plan").send("C", "7").settings
    monkeypatch.setattr(memory, "PATIENCE_SECONDS", 0)
    with memory.reserved(memory.budget(), Progress()):
        tab.session.restore_edits()
        assert "busy" in tab.session.notices.pop()
        go_back(tab.session, run)
        assert "busy" in str(tab.session.draft.problem)
    assert tab.settings == settings
    tab.session.restore_edits()
    assert tab.workspace.plane.digest == before


def series_that_ends_in_one_class():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 2)).cumsum(axis=0), columns=["a", "b"])
    labels = np.repeat(["up", "down"] * 3, [25, 30, 35, 30, 30, 50])
    return csv_bytes(frame.assign(date=pd.date_range("2024-01-01", periods=200), label=labels))


@pytest.mark.parametrize(("has_test_size", "test_rows"), [(True, 80), (False, 40)])
def test_saved_settings_bring_back_the_split_that_they_were_chosen_on(has_test_size, test_rows):
    table = series_that_ends_in_one_class()
    tab = Tab("/model?view=export").upload(table).go("model", "export")
    assert len(Tuning(tab.workspace).test) == 80
    saved = json.loads(zipfile.ZipFile(io.BytesIO(tab.download("svmdash-model.zip"))).read("settings.json"))
    if not has_test_size:
        del saved["tuning"]["test_size"]  # Version 0.3.0 always held back a fifth, and did not write it.
    later = Tab("/data").upload(table)
    receive_settings(later.session, json.dumps(saved).encode())
    assert saved["model"]["C"] == later.settings.C
    assert len(Tuning(later.workspace).test) == test_rows


def test_the_test_report_says_what_dependent_rows_are_worth():
    tab = Tab("/data").upload(series_that_ends_in_one_class()).go("model", "test")
    # One of 79 pairs of neighbours differs, where 37 would by chance.
    assert "worth about 1 independent row." in tab.send("Score on the test part").scene.caption
    tab = Tab("/model?data=moons&view=test")
    assert "independent" not in tab.send("Score on the test part").scene.caption
