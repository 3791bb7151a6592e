"""Each format gives the cells that were written, and what it declares."""

import contextlib
import gzip
import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.loading import load
from svmdash.io.table import read_table
from tests.io.files import PLAIN, file
from tests.io.writers import WRITERS, mat, numbers, zipped


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_table_that_was_written(name):
    frame = numbers()
    content = WRITERS[name](frame)
    data = load(content)
    np.testing.assert_array_equal(data.features, frame.iloc[:, :-1])
    assert data.labels.astype(int).tolist() == frame["label"].tolist()
    table = read_table(content)
    again = read_table(content, **json.loads(json.dumps(table.options)))
    pd.testing.assert_frame_equal(again.frame(), table.frame())
    assert (again.format, again.declared) == (table.format, table.declared)


@pytest.mark.parametrize("name", WRITERS)
def test_truncated_and_garbled_files_give_a_dataset_or_an_input_error(name):
    content = WRITERS[name](numbers())
    places = st.integers(0, len(content) - 1)
    junk = st.binary(max_size=4) | st.sampled_from(
        [b"\n", b"'", b"{", b":", b"99999999", b"\xff\xff\xff\x7f"]
    )

    @settings(max_examples=8 if name == "mat" else 40, derandomize=True, deadline=None)
    @given(st.none() | places, st.lists(st.tuples(places, junk), max_size=4))
    def check(length, damage):
        garbled = bytearray(content[:length])
        for place, written in damage:
            garbled[place : place + max(len(written), 1)] = written
        with contextlib.suppress(InputError):
            assert isinstance(load(bytes(garbled)), Dataset)

    check()


@pytest.mark.parametrize(
    ("name", "rows", "label", "classes", "numeric", "categories"),
    [
        ("credit-g.arff", 1000, "class", 2, 7, 14),
        ("glass.arff", 214, "Type", 6, 9, 1),
        ("hypothyroid.arff", 3772, "Class", 4, 7, 23),
        ("labor.arff", 57, "class", 2, 8, 9),
        ("soybean.arff", 683, "class", 19, 0, 36),
        ("ReutersCorn-test.arff", 604, "class-att", 2, 0, 1),
        ("zoo.tab", 101, "type", 7, 0, 17),
        ("heart_disease.tab", 303, "diameter narrowing", 2, 6, 8),
        ("spamTest.mat", 1000, "y", 2, 1899, 0),
    ],
)
def test_published_files_declare_their_columns(real_data, name, rows, label, classes, numeric, categories):
    table = read_table(real_data / "formats" / name)
    kinds = list(table.declared.kinds.values())
    assert (len(table), table.declared.label, len(table.cells[label].unique())) == (rows, label, classes)
    assert (kinds.count(Kind.NUMBER), kinds.count(Kind.CATEGORY)) == (numeric, categories)


@pytest.mark.parametrize(
    ("name", "copies"),
    [("heart_scale", ["heart_scale"]), ("ex6data3.mat", ["ex6data3_train", "ex6data3_val"])],
)
def test_published_files_equal_their_csv_copies(real_data, name, copies):
    expected = pd.concat(pd.read_csv(real_data / "reference" / f"{copy}.csv") for copy in copies)
    np.testing.assert_allclose(read_table(real_data / "formats" / name).frame(), expected, rtol=1e-6)


def test_arff_header_forms_that_weka_accepts():
    table = read_table(
        file(
            "% it's a comment",
            "@RELATION\ttwo words",
            "@ATTRIBUTE\t'it\\'s'\t{ 'a b' , NA}",
            "@attribute count integer [0,9]",
            '@attribute day date "dd/MM/yyyy"',
            "@attribute class{yes,no}",
            "@attribute note string",
            "@DATA",
            "'a b',2.5,01/02/2020,yes,'one\\ntwo'",
            "% another",
            "NA,?,?,no,?",
        )
    )
    assert table.frame().iloc[0].tolist() == ["a b", 2.5, pd.Timestamp("2020-02-01"), "yes", "one\ntwo"]
    assert table.frame().iloc[1].dropna().to_dict() == {"it's": "NA", "class": "no"}
    assert list(table.declared.kinds.values()) == ["category", "number", "date", "category", "text"]
    assert table.declared.label == "class"


def test_sparse_arff_leaves_out_zeros_and_first_values():
    header = ["@relation r", "@attribute x real", "@attribute y {p,q}", "@data"]
    table = read_table(file(*header, "{0 3}", "{1 q}", "{}"))
    assert table.frame().to_dict("list") == {"x": [3, 0, 0], "y": ["p", "q", "p"]}


def test_a_second_libsvm_file_lines_up_with_the_first():
    first = read_table(file("# made by hand", "+1", "-1 1:2 3:4 # a remark"))
    assert first.frame().to_dict("list") == {"x1": [0, 2], "x2": [0, 0], "x3": [0, 4], "label": [1, -1]}
    shorter = read_table(file("1 1:5")).lined_up(first.columns)
    assert shorter.frame().to_dict("list") == {"x1": [5], "x2": [0], "x3": [0], "label": [1]}
    longer = read_table(file("2:5 4:1")).lined_up(first.columns)
    assert longer.frame().to_dict("list") == {"x1": [0], "x2": [5], "x3": [0]}
    assert "x4" in longer.notes[-1]


def test_times_of_day_are_not_libsvm():
    assert read_table(file("1 09:30", "2 10:05", "3 11:00", "4 12:45")).format == "text"


def test_matlab_parts_are_paired_by_name():
    ones = np.ones((4, 2))
    content = mat(X=ones, y=[1] * 4, Xval=2 * ones, yval=[2] * 4, Xtest=3 * ones, ytest=[3] * 4, C=1)
    table = read_table(content)
    assert table.frame()["x1"].tolist() == table.frame()["y"].tolist() == [1] * 4 + [2] * 4
    assert table.declared.validation_rows == range(4, 8)
    assert read_table(content, sheet="Xtest").frame().iloc[0].tolist() == [3, 3, 3]


def test_matlab_structs_words_and_sparse_samples_in_columns():
    species = np.array(["ash", "oak", "ash"], dtype=object)
    samples = scipy.sparse.csc_array([[1.0, 0, 3], [0, 5, 0]])
    table = read_table(mat(compressed=True, trees={"meas": samples, "species": species}))
    assert table.frame().to_dict("list") == {"x1": [1, 0, 3], "x2": [0, 5, 0], "y": ["ash", "oak", "ash"]}


def test_orange_roles():
    table = read_table(
        file("kind\tname\tleak\tsize", "oak ash\ts\tc\tc", "class\tmeta\ti\tunit=cm", "oak\tA\t1\t?")
    )
    declared = table.declared
    assert (declared.label, declared.meta, declared.ignored) == ("kind", ("name",), ("leak",))
    assert table.frame().iloc[0].tolist() == ["oak", "A", "1", ""]
    assert len(read_table(file("a\tb", "c\td", "\t", "1\tx", "2\ty"))) == 2
    assert read_table(file("a\tb", "c\td", "m\tc", "s\tt")).format == "text"


def test_frames_and_parquet_declare_their_types():
    frame = pd.DataFrame(
        {
            "level": pd.Categorical(["1", "2"] * 3),
            "flag": [True, False] * 3,
            "code": ["10", "20"] * 3,
            "day": pd.date_range("2020-01-01", periods=6).date,
            "charge": ["1.5", " ", "2", "2", "2", "2"],
            "count": range(6),
        }
    )
    for source in (frame, frame.to_parquet()):
        kinds = read_table(source).declared.kinds
        assert kinds == {"level": "category", "flag": "category", "code": "category", "day": "date"}


def saved_array():
    np.save(content := io.BytesIO(), np.eye(3))
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps([1]), "pickle"),
        (saved_array(), "NumPy"),
        (b"SQLite format 3\0", "SQLite"),
        (gzip.compress(b"X\n\0\0\0\3"), r"\.rds"),
        (b"MATLAB 7.3 MAT-file" + bytes(200), "-v7"),
        ('{"a": 1}'.encode("utf-16"), "JSON"),
        (zipped({"[Content_Types].xml": "x", "word/document.xml": "x"}), "Word"),
        (zipped({"train.csv": PLAIN, "test.csv": PLAIN}), "several files: “train.csv”, “test.csv”"),
        (file("1 1:1", "2 1:2", "1 3:1 2:1", "2 1:1"), "Line 3 "),
        (file("@relation r", "@attribute y {p,q}", "@data", "p", "", "r"), "Line 6 "),
        (file("@relation r", "@attribute bag relational"), "Line 2 "),
        (file("1 1:1", "2 2000000000:1"), "20,000 columns"),
        (b"1 19000:1\n" * 9000, "zeros included"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(content, message):
    with pytest.raises(InputError, match=message):
        read_table(content)


def test_limits_apply_to_the_unpacked_size(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    repeated = pd.DataFrame({"text": ["word " * 20] * 500})
    for content in (gzip.compress(PLAIN * 99), zipped({"a.csv": PLAIN * 99}), repeated.to_parquet()):
        with pytest.raises(InputError, match="unpacks"):
            read_table(content)
    with pytest.raises(InputError, match="zeros included"):
        read_table(mat(compressed=True, X=scipy.sparse.csc_array((1_000_000, 1000))))
