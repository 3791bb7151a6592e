"""One table in every format gives one Dataset, and one answer from the app, `predict` and model.py."""

import copy
import gzip
import io
import os
import pickle
import runpy
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

import svmdash
from svmdash.export.csv import dataset_csv
from svmdash.export.script import script_for
from svmdash.io.new_rows import read_new_rows
from svmdash.io.second_table import read_second_table
from svmdash.models import plan
from svmdash.models.predict import predict_table
from svmdash.models.raw_frames import schema_in
from svmdash.runtime.progress import Progress
from tests.io.files import assert_same


def random_table(seed, is_numeric):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"x1": rng.normal(size=40).round(3), "x2": rng.integers(-900, 9000, 40) / 2})
    if not is_numeric:
        table.loc[rng.integers(0, 40, 3), "x2"] = np.nan
        table["town"] = rng.choice(["Zürich", "San José", "Oslo", None], 40)
    return table.assign(label=rng.permutation(np.arange(40) % 2))


def in_memory(write):
    write(content := io.BytesIO())
    return content.getvalue()


def zipped(content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("table.csv", content)
    return packed.getvalue()


def arff(table):
    kinds = {"town": "{Zürich,'San José',Oslo}", "label": "{0,1}"}
    head = "".join(f"@attribute {name} {kinds.get(name, 'numeric')}\n" for name in table)
    rows = table.to_csv(index=False, header=False, na_rep="?").replace("San José", "'San José'")
    return f"@relation t\n{head}@data\n{rows}".encode()


def orange(table):
    kinds = ["d" if name in ("town", "label") else "c" for name in table]
    roles = ["class" if name == "label" else "" for name in table]
    head = "".join("\t".join(row) + "\n" for row in (table.columns, kinds, roles))
    return (head + table.to_csv(index=False, header=False, sep="\t", na_rep="?")).encode()


def dressed(table):
    cells = table["x2"].map(lambda value: f"{value:,.1f} kg", na_action="ignore")
    return table.assign(x2=cells).to_csv(index=False, na_rep="N/A").encode()


def arrays(table):
    return table.iloc[:, :-1].to_numpy(), table["label"].to_numpy()


WRITERS = {
    "csv": lambda table: table.to_csv(index=False).encode(),
    "european": lambda table: b"Report\n\n" + table.to_csv(index=False, sep=";", decimal=",").encode(),
    "utf-16": lambda table: table.to_csv(index=False, sep="\t", na_rep="?").encode("utf-16"),
    "spaced": lambda table: table.to_csv(index=False, na_rep="NA").replace(",", ", ").encode(),
    "dressed": dressed,
    "gzip": lambda table: gzip.compress(table.to_csv(index=False).encode()),
    "zip": lambda table: zipped(table.to_csv(index=False)),
    "xlsx": lambda table: in_memory(lambda file: table.to_excel(file, index=False)),
    "parquet": lambda table: in_memory(table.to_parquet),
    "arff": arff,
    "orange": orange,
    "libsvm": lambda table: in_memory(
        lambda file: dump_svmlight_file(*arrays(table), file, zero_based=False)
    ),
    "matlab": lambda table: in_memory(
        lambda file: savemat(file, dict(zip("Xy", arrays(table), strict=True)))
    ),
}


def script_in(folder, model, data):
    (folder / "table.csv").write_bytes(dataset_csv(data))
    (folder / "model.py").write_text(script_for(model, data, None), "utf-8")
    return runpy.run_path(str(folder / "model.py"))


@pytest.mark.parametrize("form", WRITERS)
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6))
def test_every_format_gives_the_same_dataset_and_the_same_predictions(form, seed, tmp_path):
    table, further = (random_table(each, form in ("libsvm", "matlab")) for each in (seed, seed + 1))
    data = svmdash.load(WRITERS[form](table))
    assert_same(replace_label_name(data), svmdash.load(table))
    model = svmdash.fit(data, C=10, sigma=1, class_weight=None)
    expected = model.decision_function(svmdash.load(further).features)
    (path := tmp_path / "further").write_bytes(WRITERS[form](further))

    in_the_app = predict_table(model, data, read_second_table(data.schema, path), Progress()).table
    script = script_in(tmp_path, model, data)
    np.testing.assert_allclose(script["model"].decision_function(script["read"](path)), expected, atol=1e-9)
    for answers in (in_the_app, svmdash.predict(model, path), svmdash.predict(model, further)):
        np.testing.assert_allclose(answers["score"], expected, atol=1e-4)
        assert answers["prediction"].tolist() == (expected > 0).astype(int).tolist()


def replace_label_name(data):
    return replace(data, labels=data.labels.rename("label"))


@pytest.mark.parametrize(
    ("training", "further"),
    [
        ("messy/Telco-Customer-Churn.csv",) * 2,
        ("reference/adult.csv", "messy/adult.test"),
        ("messy/titanic_train.csv", "formats/titanic_test.csv"),
        *[(f"messy/{name}",) * 2 for name in ("iris4_decimal_comma.csv", "seeds_dataset.txt", "Heart.csv")],
        *[
            (f"messy/{name}",) * 2
            for name in ("watermelon_gbk.csv", "promoters.data", "kaggle_breast_cancer_data.csv")
        ],
        *[(f"formats/{name}",) * 2 for name in ("labor.arff", "heart_scale", "zoo.tab", "ex6data2.mat")],
    ],
)
def test_the_script_reads_real_files_as_the_app_does(real_data, training, further, tmp_path):
    data = svmdash.load(real_data / training)
    data = data.take(np.random.default_rng(0).permutation(len(data))[:150])
    model = svmdash.fit(data, class_weight=None)
    schema = schema_in(model)
    expected = read_new_rows(schema, read_second_table(schema, real_data / further)).features
    rows = script_in(tmp_path, model, data)["read"](real_data / further)
    pd.testing.assert_frame_equal(rows[expected.columns], expected)


TRAINING = "id,size,town,label\n" + "".join(
    f"P{row * 7},{row % 9}0%,{('Oslo', 'Lima')[row % 2]},{('größer', '=less')[row % 2]}\n"
    for row in range(20)
)
FURTHER = "town,id,size\nLima,Q1,10%\n,,\nOSLO,=Q3,?\n"


def test_predictions_keep_blank_rows_and_stand_beside_the_identifier(tmp_path):
    data = svmdash.load(TRAINING.encode())
    model = svmdash.fit(data)
    answers = svmdash.predict(model, FURTHER.encode())
    assert answers.columns.tolist() == ["prediction", "score", "id"]
    assert answers["id"].tolist() == ["Q1", "", "=Q3"]
    assert answers["prediction"][[0, 2]].tolist() == ["=less", "größer"]

    script_in(tmp_path, model, data)
    (tmp_path / "new.csv").write_text(FURTHER)
    command = [sys.executable, "model.py", "new.csv"]
    printed = subprocess.run(
        command,
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    lines = printed.stdout.decode("utf-8").splitlines()
    assert (len(lines), lines[0], lines[1], lines[3]) == (4, "prediction,id", "'=less,Q1", "größer,'=Q3")


def test_an_all_blank_category_column_is_predicted():
    model = svmdash.fit(svmdash.load(TRAINING.encode()))
    frame = pd.DataFrame({"size": ["10%", "80%"], "town": np.nan}, index=["p", "q"])
    answers = svmdash.predict(model, frame)
    assert answers.index.tolist() == ["p", "q"]
    assert answers["prediction"].tolist() == model.predict(frame).tolist()
    with pytest.raises(svmdash.InputError, match="“town”"):
        model.predict(frame[["size"]])


UNPICKLE_WITHOUT_SVMDASH = """
import pickle, sys

class Absent:
    def find_spec(name, *_):
        if name == "svmdash":
            raise ModuleNotFoundError(name=name)

sys.meta_path.insert(0, Absent)
model, X, y = pickle.load(open("saved", "rb"))
assert type(model).__name__ == "Pipeline" and model.score(X, y) == 1
"""


def test_a_pickled_model_keeps_its_reading_and_opens_without_svmdash(tmp_path):
    data = svmdash.load(TRAINING.encode())
    model = svmdash.fit(data)
    raw = pd.read_csv(io.StringIO(TRAINING))
    for same in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model), copy.copy(model)):
        assert same.predict(raw).tolist() == data.labels.tolist()
    (tmp_path / "saved").write_bytes(pickle.dumps((model, data.features, data.labels)))
    subprocess.run([sys.executable, "-c", UNPICKLE_WITHOUT_SVMDASH], cwd=tmp_path, check=True)


@pytest.mark.parametrize("route", ["exact", "merged", "linear"])
def test_the_script_has_the_probabilities_and_costs_of_the_model(route, tmp_path, monkeypatch):
    if route != "exact":
        monkeypatch.setattr(plan, "MAX_EXACT_ROWS", 10)
        monkeypatch.setattr(plan, "_MAX_WORK", 0 if route == "linear" else 1e12)
    table = random_table(0, is_numeric=False)
    data = svmdash.load(table)
    plain = svmdash.fit(data, class_weight=None)
    model = svmdash.fit(data, class_weight=None, costs={1: 20})
    assert model.route_ == route
    assert model.predict(table).tolist() != plain.predict(table).tolist()
    answers = svmdash.predict(model, table)
    rebuilt = script_in(tmp_path, model, data)["model"]
    assert (
        answers["prediction"].tolist()
        == model.predict(table).tolist()
        == rebuilt.predict(data.features).tolist()
    )
    np.testing.assert_allclose(answers[["P(0)", "P(1)"]], rebuilt.predict_proba(data.features), atol=1e-6)


@pytest.mark.parametrize(("other", "rows"), [("val", 12), ("test", 4)])
def test_the_script_reads_the_same_matrices_of_a_matlab_file_as_the_app(other, rows, tmp_path):
    features, labels = np.random.default_rng(0).normal(size=(30, 2)), np.arange(30)[:, None] % 2
    data = svmdash.load(in_memory(lambda file: savemat(file, {"X": features, "y": labels})))
    model = svmdash.fit(data, C=1, sigma=1)
    parts = {"X": features[:4], "y": labels[:4], f"X{other}": features[4:12], f"y{other}": labels[4:12]}
    savemat(path := tmp_path / "further.mat", parts)
    assert len(svmdash.predict(model, path)) == rows
    np.testing.assert_allclose(script_in(tmp_path, model, data)["read"](path), features[:rows])
