"""Costs, reasons, runs and the report in the app give what the Python API and the exported script give."""

import io
import json
import re
import subprocess
import sys
import zipfile
from gettext import NullTranslations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

import svmdash
from svmdash.export.csv import csv_bytes
from svmdash.export.report import document
from svmdash.export.report.command import write_report
from svmdash.export.settings import SavedSettings, read_settings, write_settings
from svmdash.ui.controls.second_file import receive_second_file
from svmdash.ui.state.runs import runs_of
from svmdash.ui.state.saved import receive_settings
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.uploads import NEW_ROWS
from tests.ui.tab import Tab

LOOK = "Score on the test part"


def customers(count=300, seed=0, classes=("stays", "leaves")):
    """Short tenure and a monthly plan make a customer leave. The rare class sorts first."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "customer_id": [f"C{seed}-{number:04d}X" for number in rng.permutation(count)],
            "tenure": rng.integers(0, 72, count),
            "noise": rng.normal(size=count).round(5),
            "plan": rng.choice(["monthly", "yearly"], count),
        }
    )
    risk = -frame["tenure"] / 20 + 1.5 * (frame["plan"] == "monthly") + rng.normal(0, 0.8, count)
    cuts = np.quantile(risk, np.linspace(0.75, 0.25, len(classes) - 1))
    return csv_bytes(frame.assign(churn=np.array(classes)[np.searchsorted(np.sort(cuts), risk)]))


def opened(view, content=None):
    return Tab(f"/model?view={view}&kernel=gaussian&size=3").upload(content or customers())


def figure_of(tab, name):
    return json.loads(next(chart.figure for chart in tab.scene.charts if chart.name == name))


def with_new_rows(tab, content):
    receive_second_file(tab.session, NEW_ROWS, "new.csv", content)
    return tab.draw()


def test_typed_costs_move_the_threshold_and_stay_out_of_the_link():
    tab = opened("costs")
    assert tab.controls["positive"].value == "0"
    before = float(tab.scene.readouts["Recall"])
    tab.send("cost_0", "5")
    assert tab.controls["threshold"].value == pytest.approx(1 / 6, abs=1e-4)
    assert float(tab.scene.readouts["Recall"]) > before
    (_, missed), (alarms, _) = figure_of(tab, "confusion")["data"][0]["text"]
    assert float(tab.scene.readouts["Total cost"]) == 5 * missed + alarms
    assert tab.history[-1][1]["costs"] == "5~1"
    assert "leaves" not in str(tab.history)
    with pytest.raises(svmdash.InputError, match="greater than 0"):
        tab.send("cost_0", "-1")


def test_the_svms_own_threshold_gives_its_own_predictions():
    tab = opened("costs")
    before = figure_of(tab, "confusion")
    tab.send("threshold", str(tab.controls["threshold"].value))
    assert figure_of(tab, "confusion") == before
    tab.send("cost", {"kind": "drag", "x": 0.1, "y": 3, "mark": 0})
    dragged = figure_of(tab, "confusion")
    assert dragged != before
    assert figure_of(tab.send("positive", "1"), "confusion") == dragged


def test_each_rule_is_tested_as_fit_gives_it_and_is_another_look():
    tab = opened("test").send(LOOK)
    assert "Guessing gives 0.750" in tab.scene.caption
    assert "“leaves” as the positive class" in " ".join(tab.scene.notes)
    tab.go("model", "costs").send("cost_0", "5").send("threshold", "0.25").go("model", "test")
    assert "Test accuracy" not in tab.scene.readouts
    assert tab.send(LOOK).scene.readouts["Looks at the test part"] == "2"
    tuning = Tuning(tab.workspace)
    model = svmdash.fit(tuning.train, **tuning.chosen_settings, probability=True)
    flagged = model.predict_proba(tuning.test.features)[:, 0] > 0.25
    expected = confusion_matrix(tuning.test.labels, np.where(flagged, "leaves", "stays"))
    assert figure_of(tab, "confusion")["data"][0]["text"] == expected.tolist()
    assert float(tab.scene.readouts["Total cost"]) == 5 * expected[0, 1] + expected[1, 0]


def test_a_class_that_the_tested_model_never_predicts_is_named():
    tab = Tab("/model?view=test&data=imbalanced&weights=none&C=0.01&sigma=10&size=3").send(LOOK)
    assert "It never predicts “1”" in tab.scene.caption


@pytest.mark.parametrize(
    ("classes", "choices"),
    [
        (("stays", "leaves"), {}),
        (("stays", "leaves"), {"cost_0": "5", "threshold": "0.3"}),
        ((0, 1, 2), {"cost_2": "6"}),
    ],
)
def test_the_script_and_a_restored_zip_decide_as_the_app_does(classes, choices, tmp_path):
    content, new = customers(classes=classes), customers(80, 1, classes)
    tab = opened("costs", content)
    for name, value in choices.items():
        tab.send(name, value)
    answered = with_new_rows(tab.go("model", "predict"), new).download("predictions.csv")
    shown = pd.read_csv(io.BytesIO(answered))
    packed = tab.go("model", "export").download("svmdash-model.zip")
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path)
    (tmp_path / "new.csv").write_bytes(new)
    printed = subprocess.check_output([sys.executable, "model.py", "new.csv"], cwd=tmp_path)
    scripted = pd.read_csv(io.BytesIO(printed))
    assert scripted["prediction"].tolist() == shown["prediction"].tolist()
    columns = [f"P({name})" for name in classes]
    np.testing.assert_allclose(scripted[columns], shown[columns], atol=1e-9)
    assert (tmp_path / "model.skops").exists() == (not choices)

    later = Tab("/model?view=predict").upload(content)
    receive_settings(later.session, packed)
    assert Tuning(later.workspace).decision == Tuning(tab.workspace).decision
    assert with_new_rows(later, new).download("predictions.csv") == answered


def test_costs_that_were_saved_from_python_are_restored_by_class_name():
    tab = opened("costs")
    receive_settings(tab.session, write_settings(SavedSettings({"C": 1, "sigma": 1, "costs": {"stays": 3}})))
    assert tab.settings.costs == (1, 3)


def test_predictions_can_be_ranked():
    tab = with_new_rows(opened("predict"), customers(40, 1)).send("ranked", "1")
    shown = pd.read_csv(io.BytesIO(tab.download("predictions.csv")))
    assert shown["P(leaves)"].is_monotonic_decreasing
    assert shown["customer_id"].nunique() == 40


def test_what_matters_finds_the_planted_columns_and_takes_no_look():
    tab = opened("reasons")
    assert figure_of(tab, "importance")["layout"]["yaxis"]["ticktext"] == ["tenure", "plan", "noise"]
    assert "noise" not in tab.scene.caption
    curve = figure_of(tab, "effect")["data"][0]["y"]
    assert curve[0] > curve[-1] + 0.3
    assert figure_of(tab.tap("importance", 0, 1), "effect")["layout"]["yaxis"]["ticktext"][0] == "monthly"
    assert not tab.session.looks


def test_one_row_is_found_by_its_identifier_and_can_be_changed():
    tab = opened("reasons").send("reasons", "row").send("case", "c0-0007x")
    tuning = Tuning(tab.workspace)
    row = tuning.data.features[tuning.data.extras["customer_id"] == "C0-0007X"]
    model = svmdash.fit(tuning.train, **tuning.chosen_settings, probability=True)
    changed = row.assign(tenure=1.0, plan="monthly")
    monthly = next(code for code, name in tab.controls["value_2"].options if name == "monthly")
    for expected in (row, changed):
        shown = tab.scene.readouts
        assert float(shown["Score"].replace("−", "-")) == pytest.approx(
            model.decision_function(expected)[0], abs=0.006
        )
        assert float(shown["Probability"]) == pytest.approx(model.predict_proba(expected).max(), abs=6e-4)
        tab.send("value_0", "1").send("value_2", monthly)
    assert not {"case", "what_if"} & set(tab.history[-1][1])
    with pytest.raises(svmdash.InputError, match="There is no row"):
        tab.send("case", "nobody")
    assert "C1-0003X" in with_new_rows(tab, customers(9, 1)).send("case", "C1-0003X").scene.caption


def test_runs_are_kept_and_bring_back_their_columns_and_settings():
    tab = opened("costs")
    first = Tuning(tab.workspace).chosen_settings
    tab.go("bias_variance")
    for C in (0.5, 2, 7):
        tab.workspace.update(C=C)
        tab.draw()
    tab.session.adopt(tab.workspace.upload.rebuilt(drop=["tenure"]))
    tab.go("model")
    runs = runs_of(tab.workspace)
    assert [run.columns for run in runs] == [3, 3, 2]
    assert runs[0].scores["roc_auc"] > runs[2].scores["roc_auc"]
    assert "regimes" not in [chart.name for chart in tab.scene.charts]
    assert Tuning(tab.send("run", "2").workspace).chosen_settings["C"] == 7
    assert "tenure" in tab.workspace.data.features
    assert Tuning(tab.tap("runs", 0.5, 0).workspace).chosen_settings == first
    assert len(runs_of(tab.workspace)) == 3


def test_the_report_holds_no_rows_and_its_test_scores_are_a_look():
    tab = opened("export").send("with_test", "0")
    assert b"Scores on the test rows" not in tab.download("svmdash-report.html")
    tab.send("with_test", "1")
    assert not tab.session.looks
    report = tab.download("svmdash-report.html").decode()
    archive = zipfile.ZipFile(io.BytesIO(tab.download("svmdash-model.zip")))
    assert archive.read("report.html").decode() == report
    assert read_settings(archive.read("settings.json")).model["probability"]
    readouts = tab.go("model", "test").scene.readouts
    assert readouts["Looks at the test part"] == "1"
    scores = pd.read_csv(archive.open("scores.csv")).set_index(["part", "metric"])["score"]
    assert f"{scores['test', 'accuracy']:.3f}" == readouts["Test accuracy"]
    assert "C0-" not in report
    assert not [value for value in tab.workspace.data.features["noise"] if f"{value:.5f}" in report]


def test_every_word_of_the_report_can_be_translated(monkeypatch):
    class Blanking(NullTranslations):
        def gettext(self, message):
            return "".join(re.findall(r"\{.*?\}", message)) + "·"

        def ngettext(self, singular, plural, count):
            return self.gettext(plural)

    monkeypatch.setattr(document, "translations_for", lambda _: Blanking())
    report = opened("export").download("svmdash-report.html").decode()
    words = set(re.findall("[A-Za-z]{2,}", re.sub("<.*?>", " ", report.partition("<body>")[2])))
    own = {"rows", "csv", "churn", "leaves", "stays", "tenure", "noise", "plan", "monthly", "yearly"}
    assert words <= own | {"customer", "id"}


def test_the_command_writes_the_apps_report(tmp_path, capsys):
    (tmp_path / "rows.csv").write_bytes(customers(120))
    write_report(tmp_path / "rows.csv", None, tmp_path / "out.html")
    expected = Tab("/model?view=export").upload(customers(120)).download("svmdash-report.html")
    assert (tmp_path / "out.html").read_text("utf-8") == expected.decode()
    assert "Shuffling each column" in capsys.readouterr().err
    for out in ("rows.csv", "nowhere/out.html"):
        with pytest.raises(svmdash.InputError):
            write_report(tmp_path / "rows.csv", None, tmp_path / out)
    assert (tmp_path / "rows.csv").read_bytes() == customers(120)
