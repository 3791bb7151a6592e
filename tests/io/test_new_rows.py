import numpy as np
import pandas as pd
import pytest

from svmdash.errors import InputError
from svmdash.io.loading import load, read_table
from svmdash.io.new_rows import UnmatchedLabelsError, read_labelled_rows, read_new_rows
from svmdash.io.second_table import read_second_table

TRAINING = b"size,town,day,label\n" + b"1.5,Oslo,13/01/1970,yes\n2.5,Lima,01/02/1970,no\n" * 3


def table(*lines, **options):
    return read_table("\n".join(lines).encode(), **options)


def test_the_training_table_reads_as_it_did():
    train = load(TRAINING)
    rows = read_labelled_rows(train, read_table(TRAINING))
    pd.testing.assert_frame_equal(rows.features, train.features)
    pd.testing.assert_series_equal(rows.labels, train.labels)


def test_columns_match_by_name_and_every_row_keeps_its_place():
    new = table("Day,extra,town,size", "01/02/1970,q,OSLO,4", ",q,,", "02/01/1970,q,Pisa,5")
    expected = {"size": [4, np.nan, 5], "town": ["Oslo", None, "Pisa"], "day": [31, np.nan, 1]}
    pd.testing.assert_frame_equal(read_new_rows(load(TRAINING).schema, new).features, pd.DataFrame(expected))


@pytest.mark.parametrize("line", ["7,Lima,02/01/1970,no", "7,Lima,02/01/1970"])
def test_columns_match_by_position_without_a_header(line):
    assert read_new_rows(load(TRAINING).schema, table(line)).features.iloc[0].tolist() == [7, "Lima", 1]


def test_a_missing_column_and_an_unreadable_row_are_named():
    with pytest.raises(InputError, match="lack 1 column of the training table: “town”"):
        read_new_rows(load(TRAINING).schema, table("size,day", "1,2024-01-01"))
    with pytest.raises(InputError, match="Line 8 "):
        read_new_rows(load(TRAINING).schema, read_table(TRAINING + b"1,Oslo,Norway,01/01/1970,no"))


def test_labels_match_loosely_and_the_rest_need_a_mapping():
    new = table("size,town,day,label", "1,,,YES.", "2,,,", "3,,,nope", "4,,,no")
    with pytest.raises(UnmatchedLabelsError) as refusal:
        read_labelled_rows(load(TRAINING), new)
    assert refusal.value.unmatched == ("nope",)
    assert read_labelled_rows(load(TRAINING), new, {"nope": "no"}).labels.to_dict() == {
        0: "yes",
        2: "no",
        3: "no",
    }
    assert read_labelled_rows(load(TRAINING), new, {"nope": None}).labels.index.tolist() == [0, 3]


def test_numeric_and_threshold_labels():
    content = b"x,label\n" + b"1,1\n2,5\n" * 3
    new = table("x,label", "1,1.0", "2,5.")
    assert read_labelled_rows(load(content), new).labels.tolist() == [1, 5]
    assert read_labelled_rows(load(content, threshold=2), new).labels.tolist() == ["≤ 2", "> 2"]


def test_adult_test_file_matches_its_training_file(real_data):
    train = load(real_data / "reference/adult.csv")
    rows = read_labelled_rows(train, read_table(real_data / "messy/adult.test"))
    assert rows.labels.value_counts().to_dict() == {"<=50K": 12435, ">50K": 3846}
    assert rows.features.dtypes.equals(train.features.dtypes)
    assert rows.features.iloc[0, :3].tolist() == [25, "Private", 226802]


def features_of(training, new, **options):
    schema = load(training, **options).schema
    return read_new_rows(schema, read_second_table(schema, new)).features


@pytest.mark.parametrize(
    ("training", "options", "new", "value"),
    [
        ("3,605\t4,1", {}, "3,605", 3.605),
        ("3,605\t4,100", {"decimal": ","}, "3,605", 3.605),
        ("3,605\t4,100", {"decimal": ","}, "3.605", 3.605),
        ("3,605\t4,100", {}, "3,605", 3605),
        ("3.605\t4.1", {}, "3,605", 3.605),
        ("850.5\t420", {}, "1,200", 1200),
        ("7.896\t889\t523", {}, "2.000", 2000),
        ("2 kg\t3 kg", {}, "500 g", 0.5),
        ("45:10\t3:05", {}, "2:30", 150),
        ("1\t2\t3\t-999", {}, "-999", np.nan),
        ("01-Jan-43\t01-Jan-70", {}, "02-Jan-70", 1),
    ],
)
def test_a_second_file_is_read_as_the_first(training, options, new, value):
    rows = "".join(f"{cell}\t{'ab'[row % 2]}\n" for row, cell in enumerate(training.split("\t") * 6))
    features = features_of(f"v\tlabel\n{rows}".encode(), f"v\tnote\n{new}\tx\n".encode(), **options)
    np.testing.assert_array_equal(features["v"], [value])


@pytest.mark.parametrize("header", [["message"], []])
@pytest.mark.parametrize(
    "messages",
    [["Hi, call me", "WIN cash now, text back"], ["ok then", "", "see you at 5; bring 2, or 3"], ["hello"]],
)
def test_one_column_of_messages(header, messages):
    training = "label\tmessage\n" + "".join(
        f"{'ab'[i % 2]}\tthis is message {i} of many\n" for i in range(12)
    )
    features = features_of(training.encode(), "\n".join(header + messages).encode())
    assert features["message"].fillna("").tolist() == messages


def test_labels_that_are_alike_as_numbers_stay_apart():
    content = b"x,label\n" + b"1,1.1\n2,1.10\n" * 3
    assert read_labelled_rows(load(content), read_table(content)).labels.tolist() == ["1.1", "1.10"] * 3


def test_one_column_of_measurements():
    features = features_of(b"weight,label\n" + b"1 kg,a\n3 kg,b\n" * 3, b"weight\n2900 g\n1.1 kg")
    assert features["weight"].tolist() == pytest.approx([2.9, 1.1])


@pytest.mark.parametrize("header", [b"a,b,label\n", b""])
def test_a_header_with_other_names_is_not_predicted_as_a_row(header):
    with pytest.raises(InputError, match="lack 2 columns"):
        features_of(header + b"1,5,x\n3,7,y\n" * 4, b"p,q\n1,5\n3,7\n")
