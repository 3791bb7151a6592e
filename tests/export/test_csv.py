import csv
import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from svmdash.export.csv import csv_bytes
from svmdash.io.loading import load


def cells(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_formulas_are_inert_and_numbers_stay_numbers():
    frame = pd.DataFrame(
        {"=sum": [-1.5, 2.0], "text": ["-1+2", "-1.22"], "kind": pd.Categorical(["@a", "\t=b"])},
        index=pd.Index(["+r", "s"], name="-i"),
    )
    assert cells(csv_bytes(frame, index=True)) == [
        ["'-i", "'=sum", "text", "kind"],
        ["'+r", "-1.5", "'-1+2", "'@a"],
        ["s", "2.0", "-1.22", "'\t=b"],
    ]
    assert frame["text"].iloc[0] == "-1+2"


def test_every_level_of_a_header_is_inert():
    frame = pd.DataFrame([[1]], columns=pd.MultiIndex.from_tuples([("=a", "+b")]))
    assert cells(csv_bytes(frame)) == [["'=a"], ["'+b"], ["1"]]


AWKWARD = st.sampled_from(["+", "-", "=x", "'=x", "@home", "-a'", "'tis", 'é, "q"', "=1;2", "plain"])


@given(
    st.lists(AWKWARD, min_size=2, max_size=4, unique=True),
    st.lists(AWKWARD, min_size=2, max_size=2, unique=True),
)
def test_loading_gives_the_names_and_labels_back(classes, names):
    labels = classes * 3
    frame = pd.DataFrame({names[0]: [row - 2.5 for row in range(len(labels))], names[1]: labels})
    # The header is stated, as "-,+" could as well be a row with a blank cell.
    data = load(csv_bytes(frame), 1, header=True)
    assert [*data.features, data.labels.name] == names
    assert data.labels.tolist() == labels


def test_a_formula_after_a_semicolon_is_inert():
    texts = ["a;=1+1", 'b; "@x', "c;'=d;+e", "plain; words"]
    content = csv_bytes(pd.DataFrame({"text": texts * 3, "label": ["u", "v"] * 6}))
    assert [row[0] for row in cells(content)[1:5]] == ["a;'=1+1", "b;' \"@x", "c;''=d;'+e", "plain; words"]
    assert load(content).features["text"].tolist() == texts * 3
