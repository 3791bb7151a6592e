"""The small files that stand for troubles that people report."""

import pandas as pd
import pytest

import svmdash
from svmdash.export.restoring import restore, with_table
from svmdash.export.settings import SavedSettings, read_settings, write_settings
from svmdash.io.loading import ContinuousLabelError


@pytest.fixture
def reported(real_data):
    return real_data / "reported"


@pytest.mark.parametrize(
    ("name", "column", "row", "value"),
    [
        ("eu_thousands.csv", "Miete", 0, 7896),
        ("below_limit.csv", "marker", 2, 0.25),
        ("birth_two_digit.csv", "born", 2, (pd.Timestamp("1943-01-24") - pd.Timestamp(0)).days),
        ("na_region.csv", "region", 1, "NA"),
        ("suffix_M.csv", "size", 0, 70_900_000),
        ("unit_cn.csv", "面积", 0, 193),
        ("unit_cn.csv", "总价", 0, 8_170_000),
        ("durations.csv", "finish_time", 0, 4137),
        ("zip.csv", "zip", 1, "07030"),
    ],
)
def test_cells(reported, name, column, row, value):
    assert svmdash.load(reported / name).features[column][row] == value


@pytest.mark.parametrize(
    ("name", "label", "sizes"),
    [
        ("yesno_label.csv", "label", [35, 55]),
        ("label_is_fraud.csv", "is_fraud", [44, 36]),
        ("label_first.csv", "happy", [44, 36]),
        ("export.csv", "left", [92, 108]),
        ("orange_ignore.tab", "kind", [30, 30]),
        ("sparse_first_short.libsvm", "label", [30, 31]),
    ],
)
def test_labels(reported, name, label, sizes):
    data = svmdash.load(reported / name)
    assert (data.labels.name, data.class_sizes.tolist()) == (label, sizes)
    assert "leak" not in data.features


def test_labels_that_cannot_be_used_as_they_are(reported):
    with pytest.raises(svmdash.InputError, match="“left” has only one class"):
        svmdash.load(reported / "oneclass.csv")
    with pytest.raises(ContinuousLabelError) as refusal:
        svmdash.load(reported / "exam.csv")
    assert svmdash.load(reported / "exam.csv", threshold=refusal.value.threshold).class_sizes.min() > 180
    assert len(svmdash.load(reported / "exam.csv", kinds={"exam_score": "category"}).classes) == 45
    assert svmdash.load(reported / "genes_counts.csv", transpose=True).class_sizes.tolist() == [6, 6]


@pytest.mark.parametrize(
    "name",
    ["comma_space.csv", "bool_feature.csv", "percent_cells.csv", "code_9999.csv", "zip.csv", "durations.csv"],
)
def test_a_raw_frame_gives_the_answers_of_the_features(reported, name):
    data = svmdash.load(reported / name)
    model = svmdash.fit(data)
    expected = model.decision_function(data.features)
    assert model.decision_function(pd.read_csv(reported / name)).tolist() == expected.tolist()


@pytest.mark.parametrize(("name", "separator"), [("na_region.csv", ","), ("eu_thousands.csv", ";")])
def test_a_frame_that_pandas_misread_is_refused(reported, name, separator):
    data = svmdash.load(reported / name)
    model = svmdash.fit(data)
    with pytest.raises(svmdash.InputError, match="pandas may have changed"):
        model.predict(pd.read_csv(reported / name, sep=separator))
    intact = pd.read_csv(reported / name, sep=separator, dtype=str, keep_default_na=False)
    assert model.predict(intact).tolist() == model.predict(data.features).tolist()


def test_second_files(reported):
    model = svmdash.fit(svmdash.load(reported / "export.csv", drop=["refund"]))
    answers = svmdash.predict(model, reported / "new_blankrow.csv")
    assert (
        answers["prediction"].tolist() == model.predict(pd.read_csv(reported / "new_blankrow.csv")).tolist()
    )
    assert len(answers) == 12

    data = svmdash.load(reported / "lab.tsv", decimal=",")
    model = svmdash.fit(data)
    expected = model.decision_function(data.features[:20]).round(4)
    assert svmdash.predict(model, reported / "lab_new.tsv")["score"].tolist() == pytest.approx(expected)

    model = svmdash.fit(svmdash.load(reported / "book.xlsx", sheet="2026"))
    wanted = pd.read_excel(reported / "book.xlsx", "To predict")
    answers = svmdash.predict(model, reported / "book.xlsx", sheet="To predict")
    assert answers["customer_id"].tolist() == wanted["customer_id"].tolist()


@pytest.mark.parametrize(
    ("name", "options"), [("book.xlsx", {"sheet": "2026"}), ("houses.csv", {"threshold": 1e6})]
)
def test_saved_settings_hold_the_reading(reported, name, options):
    data = svmdash.load(reported / name, **options)
    saved = read_settings(write_settings(with_table(SavedSettings({"C": 2}), data)))
    restored = restore(saved, reported / name)
    assert (restored.data.digest, restored.match) == (data.digest, "same")


def test_declared_validation_rows_are_not_trained_on(real_data):
    data = svmdash.load(real_data / "formats/ex6data3.mat")
    expected = pd.read_csv(real_data / "reference/ex6data3_val.csv").to_numpy()
    assert len(data) == 211
    assert data.validation.features.to_numpy() == pytest.approx(expected[:, :2])
    assert data.validation.labels.tolist() == expected[:, 2].tolist()


def test_the_course_spam_files_give_the_published_scores(real_data):
    train = svmdash.load(real_data / "formats/spamTrain.mat")
    model = svmdash.fit(train, kernel="linear", C=0.1, scaling="none", class_weight=None)
    truth = svmdash.load(real_data / "formats/spamTest.mat").labels
    assert model.score(train.features, train.labels) == pytest.approx(0.99825)
    answers = svmdash.predict(model, real_data / "formats/spamTest.mat")
    assert (answers["prediction"] == truth).mean() == pytest.approx(0.989)
