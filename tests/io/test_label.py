"""Choosing the label and reading its classes."""

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

from svmdash.errors import InputError
from svmdash.io.loading import ContinuousLabelError, load, read_table
from svmdash.io.new_rows import labelled_dataset


def loaded(labels, **options):
    return load(
        "\n".join(["x,label", *(f"{i}.5,{each}" for i, each in enumerate(labels))]).encode(), **options
    )


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["1", "1.0", "-1"], [-1, 1]),
        (["-1.22", "0", "1.22"], ["-1.22", "0", "1.22"]),
        (["Yes", "Yes", " yes", "NO"], ["NO", "Yes"]),
        (["None", "NA", "EU"], ["EU", "NA", "None"]),
        (["None", "1", "2"], ["1", "2", "None"]),
        (["+", "-", "?"], ["+", "-"]),
        (["0", "1", "NA"], [0, 1]),
    ],
)
def test_classes(labels, classes):
    data = loaded(labels * 3)
    assert data.classes.tolist() == classes
    assert SVC().fit(data.features, data.labels).classes_.tolist() == classes


def test_a_class_called_na_can_be_read_as_missing_in_a_second_file_too():
    labels = ["male", "female", "NA"] * 3
    (special,) = loaded(labels).schema.special
    data = loaded(labels, **special.overrule)
    assert data.labels.tolist() == ["male", "female"] * 3
    assert "Set aside 3 rows with no label." in data.notes
    second = read_table(b"x,label\n1,female\n2,NA\n3,male\n")
    assert labelled_dataset(data, second).labels.tolist() == ["female", "male"]


@pytest.mark.parametrize("code", [-9, "-9"])
def test_a_labels_own_code_for_missing_is_no_class(code):
    labels, missing = [0, 1, -9] * 3, {"label": [code]}
    frame = pd.DataFrame({"x": np.arange(9) / 2, "label": labels})
    for data in (loaded(labels, missing=missing), load(frame, missing=missing)):
        assert data.labels.tolist() == [0, 1] * 3


def test_blank_labels_and_tiny_classes_are_set_aside_and_counted():
    data = loaded(["a", "", "b", "rare", "a", "b", "rare", "a", "b"])
    assert data.labels.index.tolist() == [0, 2, 4, 5, 7, 8]
    assert data.features["x"].tolist() == [0.5, 2.5, 4.5, 5.5, 7.5, 8.5]
    assert "Set aside 1 row with no label." in data.notes
    assert any("2 rows, as a class needs at least 3 rows: “rare”" in note for note in data.notes)


def test_one_usable_class_is_refused():
    with pytest.raises(InputError, match="two classes of at least 3 rows"):
        loaded("aaaab")


@pytest.mark.parametrize("values", [np.arange(40) * 0.37, np.arange(400) // 3, np.arange(12) * 1000])
def test_a_continuous_label_is_offered_a_threshold_that_halves_it(values):
    with pytest.raises(ContinuousLabelError) as refusal:
        loaded(values)
    assert refusal.value.column == "label"
    data = loaded(values, threshold=refusal.value.threshold)
    assert data.labels.str.startswith(">").tolist() == (values > refusal.value.threshold).tolist()
    assert data.class_sizes.min() >= 0.45 * len(values)


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"x": "measured", "y": "measured", "colour": "word"}, "colour"),
        ({"a": "word", "Class": "flag", "b": "flag"}, "Class"),
        ({"id": "measured", "a": "flag", "b": "flag", "c": "measured"}, "a"),
        ({"sex": "word", "b": "measured", "c": "flag"}, "c"),
        ({"a": "measured", "is_fraud": "flag", "b": "flag", "c": "measured"}, "is_fraud"),
        ({"a": "measured", "b": "word", "remark": "same"}, "b"),
    ],
)
def test_guess(columns, label):
    values = {
        "measured": np.sqrt(np.arange(30)),
        "word": ["u", "v", "w"] * 10,
        "flag": [0, 1] * 15,
        "same": "ok",
    }
    assert load(pd.DataFrame({name: values[kind] for name, kind in columns.items()})).labels.name == label


def test_labels_that_are_codes_keep_their_spelling():
    assert loaded(["1.1", "1.10", "1.2"] * 3).classes.tolist() == ["1.1", "1.10", "1.2"]
    assert loaded(["01", "02", "10"] * 3).classes.tolist() == ["01", "02", "10"]
    assert loaded(["Y", "Yes", "n", "no"] * 3).classes.tolist() == ["Yes", "no"]
    assert len(loaded(["Y", "Yes", "n", "no"] * 3, merge_spellings=False).classes) == 4


@pytest.mark.parametrize("labels", [["1", "2"], ["a", "A"], ["?", "null"], [True, False], [3, 7]])
def test_a_frame_keeps_its_labels(labels):
    frame = pd.DataFrame({"x": np.sin(np.arange(8)), "label": labels * 4})
    assert load(frame).labels.tolist() == labels * 4


def test_runners_up_and_a_threshold_are_offered():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"x": rng.normal(size=90), "colour": ["u", "v"] * 45, "quality": rng.integers(3, 7, 90)}
    )
    schema = load(frame).schema
    assert (schema.label, schema.label_guessed, schema.other_labels) == ("quality", True, ("colour",))
    assert schema.threshold_offer == 4
    assert load(frame, threshold=4).classes.tolist() == ["> 4", "≤ 4"]
    chosen = load(frame, "colour").schema
    assert (chosen.label_guessed, chosen.other_labels, chosen.threshold_offer) == (False, ("quality",), None)
