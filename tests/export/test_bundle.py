import io
import json
import runpy
import subprocess
import sys
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import skops.io
from sklearn.tree import ExtraTreeRegressor

import svmdash
from svmdash import InputError
from svmdash.data.preprocessing import SCALINGS
from svmdash.export.bundle import bundle
from svmdash.export.csv import csv_bytes
from svmdash.export.settings import SavedSettings, read_settings
from svmdash.export.solution import needs_solution
from svmdash.models import plan
from svmdash.runtime.progress import Progress
from svmdash.svm.kernels import KERNELS

FIXTURES = Path(__file__).parent / "fixtures"
WITHOUT_SVMDASH = (
    "import runpy, sys; sys.modules.update(svmdash=None, numba=None); sys.argv.pop(0); "
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)


def awkward_rows(count, seed):
    rng = np.random.default_rng(seed)
    size, kind = rng.normal(size=count), rng.choice(["=A1", "None", "it's", None], count)
    level = size + (kind == "=A1") + 0.5 * rng.normal(size=count)
    return pd.DataFrame(
        {
            'say "hi"\nthen\\': np.where(rng.random(count) < 0.1, np.nan, size),
            "'); raise SystemExit #{x}": kind,
            "=day": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, count), "D"),
            "größe": [f"-{'big' if each > 0 else 'wee'} thing no. {rng.integers(999)}" for each in level],
            '"""label': np.select([level > 0.8, level < -0.3], ["+", "@low"], "NA"),
        }
    )


def run_script(folder, rows):
    command = [sys.executable, "-I", "-c", WITHOUT_SVMDASH, str(folder / "model.py"), str(rows)]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    printed = pd.read_csv(io.BytesIO(output), keep_default_na=False, dtype=str)["prediction"]
    assert not printed.str.match("[=+@]").any()
    return printed.str.removeprefix("'").tolist()


@pytest.mark.parametrize(
    ("kernel", "route"),
    [
        *[(kernel, "exact") for kernel in KERNELS],
        *[("gaussian", "merged"), ("gaussian", "linear"), ("intersection", "linear"), ("string", "linear")],
    ],
)
def test_the_script_and_the_saved_model_predict_as_the_app(kernel, route, tmp_path, monkeypatch):
    if route != "exact":
        monkeypatch.setattr(plan, "MAX_EXACT_ROWS", 10)
        monkeypatch.setattr(plan, "MAX_LANDMARKS", 60)
        monkeypatch.setattr(plan, "_MAX_WORK", 0 if route == "linear" else 1e12)
    data, new = (svmdash.load(awkward_rows(150, seed), -1, kinds={"größe": "text"}) for seed in (0, 1))
    best = svmdash.sweep(data, kernel=kernel, C=3, class_weight="balanced").best
    model = svmdash.fit(data, **best)
    expected = model.predict(new.features).tolist()
    assert model.route_ == route
    assert len(set(expected)) > 1

    zipfile.ZipFile(io.BytesIO(bundle(data, SavedSettings(best), Progress()))).extractall(tmp_path)
    (tmp_path / "new.csv").write_bytes(csv_bytes(awkward_rows(150, 1).iloc[:, ::-1]))
    assert run_script(tmp_path, tmp_path / "new.csv") == expected
    assert read_settings((tmp_path / "settings.json").read_bytes()).model == best
    saved = tmp_path / "model.skops"
    if kernel == "intersection":
        assert not saved.exists()
        assert "lacks this kernel" in (tmp_path / "README.txt").read_text()
    else:
        reopened = skops.io.load(saved, trusted=skops.io.get_untrusted_types(file=saved))
        assert reopened.predict(new.features).tolist() == expected


def test_version_1_files_still_open():
    folder = FIXTURES / "version_1"
    settings = read_settings((folder / "settings.json").read_bytes())
    assert settings.tuning == {"metric": "accuracy", "folds": 5}
    data = svmdash.load(folder / "table.csv", **settings.table)
    expected = svmdash.fit(data, **settings.model).predict(data.features).tolist()
    assert run_script(folder, folder / "table.csv") == expected


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "not an svmdash"),
        ({"version": 3}, "Update svmdash"),
        ({"model": {"C": "big"}}, "“C”"),
        ({"table": {"source": "other.csv"}}, "“source”"),
        ({"tuning": []}, "damaged"),
    ],
)
def test_damaged_settings_are_named(change, message):
    document = json.loads((FIXTURES / "version_1/settings.json").read_bytes())
    with pytest.raises(InputError, match=message):
        read_settings(json.dumps(document | change).encode())


@pytest.mark.parametrize("scaling", SCALINGS)
def test_every_scaling_is_in_the_script_and_the_saved_model(scaling, tmp_path):
    data = svmdash.load(awkward_rows(80, 0), -1, drop=["=day"])
    settings = {"kernel": "laplacian", "scaling": scaling, "C": 3}
    expected = svmdash.fit(data, **settings).decision_function(data.features)
    zipfile.ZipFile(io.BytesIO(bundle(data, SavedSettings(settings), Progress()))).extractall(tmp_path)
    saved = tmp_path / "model.skops"
    reopened = skops.io.load(saved, trusted=skops.io.get_untrusted_types(file=saved))
    assert "svmdash." not in (tmp_path / "model.py").read_text("utf-8").partition("import")[2]
    for model in (reopened, runpy.run_path(str(tmp_path / "model.py"))["model"]):
        np.testing.assert_allclose(model.decision_function(data.features), expected, atol=1e-9)


@pytest.mark.parametrize("scaling", ["ranks", "trees", "combined"])
def test_the_script_keeps_its_weights_where_trees_grow_differently(scaling, tmp_path, monkeypatch):
    data = svmdash.load(awkward_rows(80, 0), -1, drop=["=day"])
    settings = {"scaling": scaling, "C": 3}
    expected = svmdash.fit(data, **settings).decision_function(data.features)
    zipfile.ZipFile(io.BytesIO(bundle(data, SavedSettings(settings), Progress()))).extractall(tmp_path)
    monkeypatch.setattr("sklearn.tree.ExtraTreeRegressor", partial(ExtraTreeRegressor, max_depth=2))
    model = runpy.run_path(str(tmp_path / "model.py"))["model"]
    np.testing.assert_allclose(model.decision_function(data.features), expected, atol=1e-9)


def test_a_zip_with_costs_restores_them_and_its_script_follows_them(tmp_path):
    data = svmdash.load(awkward_rows(90, 0), -1, drop=["=day"])
    settings = {"C": 1, "costs": {"+": 8}}
    packed = bundle(data, SavedSettings(settings), Progress())
    zipfile.ZipFile(io.BytesIO(packed)).extractall(tmp_path)
    expected = svmdash.fit(data, **read_settings(packed).model).predict(data.features).tolist()
    assert expected != svmdash.fit(data, C=1).predict(data.features).tolist()
    assert run_script(tmp_path, tmp_path / "table.csv") == expected


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_script_has_the_apps_model_where_libsvm_gives_up(kernel, classes, tmp_path, monkeypatch, capsys):
    def with_one_step(*args):
        found = plan.plan_fit(*args)
        found.model.set_params(svm__max_iter=1)
        return found

    monkeypatch.setattr(sys.modules["svmdash.models.fit"], "plan_fit", with_one_step)
    rows = awkward_rows(90, 0)
    rows[rows.columns[-1]] = np.random.default_rng(0).integers(0, classes, len(rows))
    data = svmdash.load(rows, -1, drop=["=day"], kinds={"größe": "text"})
    settings = {"kernel": kernel, "C": 3, "class_weight": "balanced"}
    model = svmdash.fit(data, **settings)
    assert needs_solution(model)
    zipfile.ZipFile(io.BytesIO(bundle(data, SavedSettings(settings), Progress(), model))).extractall(tmp_path)
    expected = model.decision_function(data.features)
    loaded = runpy.run_path(str(tmp_path / "model.py"))["model"]
    np.testing.assert_allclose(loaded.decision_function(data.features), expected, atol=1e-9)
    assert not capsys.readouterr().err

    script = tmp_path / "model.py"
    script.write_text(script.read_text("utf-8").replace("C=3.0", "C=0.01"), "utf-8")
    refitted = runpy.run_path(str(script))["model"]
    assert not np.allclose(refitted.decision_function(data.features), expected, atol=0.01)
    assert "Fitting again" in capsys.readouterr().err
