"""Tables of the reported kinds, under other names and with other values."""

import numpy as np
import pandas as pd
import pytest

import svmdash
from svmdash.io.table import read_table
from svmdash.models.testing import score_on_test
from svmdash.runtime.progress import Progress
from tests.io.writers import mat

ROWS = 60
NOISE = np.random.default_rng(0).normal(size=ROWS).round(2)


def csv(separator=",", **columns):
    frame = pd.DataFrame({name: np.resize(cells, ROWS) for name, cells in columns.items()})
    return frame.to_csv(index=False, sep=separator).encode()


def column(cells):
    return svmdash.load(csv(value=cells, noise=NOISE, label=["a", "b"])).features["value"].tolist()


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["<LOD", "0.8", "2.5", "BDL", "3.1"], [0.4, 0.8, 2.5, 0.4, 3.1]),
        (["5'10\"", "6'0\"", "5'3\""], [70, 72, 63]),
        (["PT4M13S", "PT1H2M", "PT9S"], [253, 3720, 9]),
        (["4.5 Lakh", "1.2 Crore", "80 Lakh"], [450_000, 12_000_000, 8_000_000]),
        ([-200, 1.5, 2.5, 3.5], [np.nan, 1.5, 2.5, 3.5]),
        ([-999, -888, 21, 22, 23, 24], [np.nan, np.nan, 21, 22, 23, 24]),
        ([-200, -150, -20, 30], [-200, -150, -20, 30]),
    ],
)
def test_measurements_stay_measurements(cells, values):
    np.testing.assert_array_equal(column(cells)[: len(values)], values)


@pytest.mark.parametrize("name", ["has_disease", "is_late", "hired"])
def test_the_only_yes_or_no_question_is_the_label_before_a_background_column(name):
    content = csv(amount=NOISE, **{name: [0, 1]}, payment_method=["card", "cash", "bank"])
    assert svmdash.load(content).labels.name == name


def test_a_last_column_with_one_answer_is_a_label_of_one_class():
    with pytest.raises(svmdash.InputError, match="“insured” has only one class"):
        svmdash.load(csv(rooms=[1, 2, 3], area=NOISE, insured=["no"]))


@pytest.mark.parametrize("top", [[",ALL,ALL,ALL,AML,AML,AML"], ["probe,a,b,c,d,e,f", "status,0,0,0,1,1,1"]])
def test_samples_in_columns_are_noticed(top):
    genes = [f"g{row}," + ",".join(map(str, values)) for row, values in enumerate(NOISE.reshape(-1, 6))]
    content = "\n".join([*top, *genes]).encode()
    assert read_table(content).looks_transposed
    assert svmdash.load(content, transpose=True).class_sizes.tolist() == [3, 3]


@pytest.mark.parametrize("phrase", ["some words ", "so, it goes ", 'a "line"\nof words and more words\n'])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_long_texts_with_the_label_last(phrase, separator):
    texts = [f"{phrase * (30_000 // len(phrase))}{row}" for row in range(ROWS)]
    data = svmdash.load(csv(separator, text=texts, label=["a", "b"]))
    assert data.features["text"].tolist() == texts


def test_one_hot_targets_in_a_matlab_file():
    classes = np.arange(20) % 3
    data = svmdash.load(mat(inputs=NOISE.reshape(3, 20), targets=np.eye(3)[classes].T))
    assert data.labels.tolist() == (classes + 1).tolist()


def test_declared_classes_of_one_or_two_rows_are_kept_and_can_be_modelled():
    lines = ["@relation r", "@attribute x numeric", "@attribute class {a,b,c,d}", "@data"]
    lines += [f"{value + 9 * (row % 2)},{'bd'[row % 2]}" for row, value in enumerate(NOISE)]
    data = svmdash.load("\n".join([*lines, "30,a", "40,c", "41,c"]).encode())
    assert data.class_sizes.tolist() == [1, 30, 2, 30]
    train, test = data.split()
    model = svmdash.fit(train, **svmdash.sweep(train).best, probability=True)
    assert score_on_test(model, test, Progress()).confusion.trace() == len(test)
