"""Files of every format, and the reported readings, uploaded with no option set."""

from svmdash.wording import quoted

READINGS = {
    "formats/credit-g.arff": (1000, 2, "class"),
    "formats/diabetes.arff": (768, 2, "class"),
    "formats/glass.arff": (214, 6, "Type"),
    "formats/hypothyroid.arff": (3772, 4, "Class"),
    "formats/labor.arff": (57, 2, "class"),
    "formats/soybean.arff": (683, 19, "class"),
    "formats/vote.arff": (435, 2, "Class"),
    "formats/weather.numeric.arff": (14, 2, "play"),
    "formats/ReutersCorn-test.arff": (604, 2, "class-att"),
    "formats/heart_scale": (270, 2, "label"),
    "formats/ex6data1.mat": (51, 2, "y"),
    "formats/ex6data2.mat": (863, 2, "y"),
    "formats/ex6data3.mat": (211, 2, "y"),
    "formats/spamTrain.mat": (4000, 2, "y"),
    "formats/spamTest.mat": (1000, 2, "y"),
    "formats/zoo.tab": (101, 7, "type"),
    "formats/heart_disease.tab": (303, 2, "diameter narrowing"),
    "reported/eu_thousands.csv": (40, 2, "Klasse"),
    "reported/code_9999.csv": (150, 2, "class"),
    "reported/below_limit.csv": (100, 2, "diagnosis"),
    "reported/birth_two_digit.csv": (100, 2, "class"),
    "reported/na_region.csv": (100, 2, "class"),
    "reported/suffix_M.csv": (100, 2, "class"),
    "reported/unit_cn.csv": (100, 2, "类别"),
    "reported/durations.csv": (100, 2, "class"),
    "reported/zip.csv": (200, 2, "class"),
    "reported/yesno_label.csv": (90, 2, "label"),
    "reported/label_is_fraud.csv": (80, 2, "is_fraud"),
    "reported/label_first.csv": (80, 2, "happy"),
    "reported/orange_ignore.tab": (60, 2, "kind"),
    "reported/sparse_first_short.libsvm": (61, 2, "label"),
    "reported/lab.tsv": (120, 2, "result"),
    "reported/book.xlsx": (300, 2, "churn"),
    "reported/export.csv": (200, 2, "left"),
}


def assert_shows(visitor, rows, classes, label):
    assert not visitor.page.locator(".svm-problem:visible").all_inner_texts()
    assert (visitor.number("Rows"), visitor.number("Classes")) == (rows, classes)
    assert quoted(label) in visitor.caption


def test_every_file_has_its_rows_classes_and_label(visitor, real_data):
    visitor.open("/data")
    for name, reading in READINGS.items():
        assert_shows(visitor.upload(real_data / name), *reading)
    assert visitor.text.count("“refund” alone predicts") == 1

    assert "“left” has only one class" in visitor.upload(real_data / "reported/oneclass.csv").text
    assert_shows(visitor.press("Dismiss"), *READINGS["reported/export.csv"])
    visitor.upload(real_data / "reported/exam.csv")
    assert_shows(visitor.press("Split at the threshold"), 400, 2, "exam_score")
    visitor.upload(real_data / "reported/genes_counts.csv")
    assert_shows(visitor.press("Transpose the table"), 12, 2, "class")

    visitor.upload(real_data / "messy/titanic_train.csv").go("Model").tab("Predict new rows")
    visitor.upload(real_data / "formats/titanic_test.csv", label="Rows to predict")
    assert len(visitor.download("predictions").splitlines()) == 1 + 418
