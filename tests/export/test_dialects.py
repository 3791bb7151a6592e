"""Each format as other programs write it: the same rows for `load`, `predict` and model.py."""

import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import pytest

import svmdash
from svmdash.io.new_rows import labelled_dataset
from svmdash.io.table import read_table
from tests.export.test_round_trip import in_memory, script_in
from tests.io.writers import mat

LABELS = np.arange(30) % 2
FEATURES = (np.random.default_rng(0).normal(size=(30, 2)) + LABELS[:, None]).round(3)
ARFF = "@relation r\n@attribute a real\n@attribute b real\n@attribute k {0,1}\n@data\n"


def lines(template, head=""):
    rows = (template.format(a=a, b=b, k=k) + "\n" for (a, b), k in zip(FEATURES, LABELS, strict=True))
    return (head + "".join(rows)).encode()


def zip_of(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


CSV = lines("{a},{b},{k}", "a,b,label\n")
DIALECTS = {
    "a .gz in a .zip": lambda: zip_of({"rows.csv.gz": gzip.compress(CSV)}),
    "a table called index": lambda: zip_of({"index.csv": CSV, "README.txt": "Rows."}),
    "ARFF with tabs": lambda: lines("{a}\t{b}\t{k}", ARFF),
    "ARFF with spaces": lambda: lines("{a} {b} '{k}'", ARFF),
    "ARFF with a last comma": lambda: lines("{a},{b},{k},", ARFF),
    "ARFF with remarks": lambda: lines("{a},{b},{k} % 1, 2", ARFF.replace("1}", "1} % {the class}")),
    "ARFF with values on two lines": lambda: lines("{a},{b},{k}", ARFF.replace("{0,", "{0,\n  ")),
    "KEEL": lambda: lines(
        "{a}, {k}, {b}",
        "@relation r\n@attribute a real [-3, 3]\n@attribute k {0, 1}\n@attribute b real [-3, 3]\n"
        "@inputs a, b\n@outputs k\n@data\n",
    ),
    "LIBSVM, indented": lambda: lines(" {k}  1:{a}  2:{b}"),
    "LIBSVM with queries": lambda: lines("{k} qid:1 1:{a} 2:{b}"),
    "Orange with no roles": lambda: lines("{a}\t{b}\t{k}", "a\tb\tk\nc\tc\td\n\t\t\n"),
    "Orange with one header row": lambda: lines("{k}\t{a}\t{b}\t{k}", "cD#k\tC#a\tb\ti#leak\n"),
    "MATLAB with samples in columns": lambda: mat(X=FEATURES.T, y=LABELS),
    "MATLAB with a struct": lambda: mat(data={"X": FEATURES, "y": LABELS}),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_dialect_gives_the_same_rows_everywhere(dialect, tmp_path):
    (path := tmp_path / "rows").write_bytes(DIALECTS[dialect]())
    data = svmdash.load(path)
    assert (data.features.to_numpy().tolist(), data.labels.tolist()) == (FEATURES.tolist(), LABELS.tolist())
    model = svmdash.fit(data, C=1, sigma=1)
    scores = svmdash.predict(model, path)["score"]
    np.testing.assert_allclose(scores, model.decision_function(data.features), atol=1e-4)
    rows = script_in(tmp_path, model, data)["read"](path)
    assert rows[data.features.columns].to_numpy().tolist() == FEATURES.tolist()


def test_the_script_reads_libsvm_rows_with_no_label(tmp_path):
    data = svmdash.load(lines("{k} 1:{a} 2:{b}"))
    (path := tmp_path / "rows").write_bytes(lines("1:{a} 2:{b}"))
    rows = script_in(tmp_path, svmdash.fit(data, C=1, sigma=1), data)["read"](path)
    assert rows.to_numpy().tolist() == FEATURES.tolist()


def test_the_script_reads_parquets_durations_bytes_and_named_index(tmp_path):
    frame = pd.DataFrame({"wait": pd.to_timedelta(LABELS + 1, "h"), "town": [b"Oslo", b"Lima"] * 15})
    frame = frame.assign(size=FEATURES[:, 0], label=LABELS).set_index("size")
    (path := tmp_path / "rows").write_bytes(in_memory(frame.to_parquet))
    data = svmdash.load(path)
    rows = script_in(tmp_path, svmdash.fit(data, C=1, sigma=1), data)["read"](path)
    pd.testing.assert_frame_equal(rows[["wait", "town", "size"]], data.features)


def test_a_second_matrix_is_turned_or_refused_and_never_cut(tmp_path):
    data = svmdash.load(mat(X=FEATURES.T, y=LABELS))
    model = svmdash.fit(data, C=1, sigma=1)
    read = script_in(tmp_path, model, data)["read"]
    (path := tmp_path / "rows").write_bytes(mat(X=FEATURES.T))
    scores = svmdash.predict(model, path)["score"]
    np.testing.assert_allclose(scores, model.decision_function(data.features), atol=1e-4)
    assert read(path).to_numpy().tolist() == FEATURES.tolist()

    path.write_bytes(mat(X=np.column_stack([LABELS, FEATURES])))
    with pytest.raises(svmdash.InputError, match="has 3 columns, where the training table has 2"):
        svmdash.predict(model, path)
    with pytest.raises(ValueError, match="Cannot find these columns"):
        read(path)


def test_a_declared_class_may_be_called_null():
    content = ARFF.replace("{0,1}", "{null,walk}") + "1,2,null\n2,1,walk\n" * 4 + "3,3,?\n"
    data = svmdash.load(content.encode())
    assert data.labels.tolist() == ["null", "walk"] * 4
    assert labelled_dataset(data, read_table(content.encode())).labels.tolist() == ["null", "walk"] * 4


def test_a_declared_date_pattern_settles_which_part_is_the_day():
    content = ARFF.replace("a real", "a date 'd/M/yy'") + "1/2/70,2,0\n3/1/70,1,1\n" * 4
    assert svmdash.load(content.encode()).features["a"].tolist()[:2] == [31, 2]


def test_a_name_with_a_hash_is_no_orange_flag():
    data = svmdash.load(lines("{a},{b},{k}", "C#years,b,label\n"))
    assert data.features.columns.tolist() == ["C#years", "b"]
