"""Properties of the reader: every form reads the same, and damage never gives a traceback."""

import csv
import io

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.io.loading import load
from tests.io.files import HEADER, LINES, workbook

FORMS = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t| "),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
        "line_end": st.sampled_from(["\n", "\r\n", "\r"]),
        "missing": st.sampled_from(["", "NA", "?", "n/a", "NULL", "#N/A", "NaN"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "quirks": st.sets(
            st.sampled_from(
                [
                    *("decimal comma", "sep line", "title", "no header", "repeated header"),
                    *("blank row", "blank column", "trailing separator", "label case"),
                ]
            )
        ),
    }
)


def random_table(seed):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(20, 60))
    table = pd.DataFrame(
        {
            "größe": rng.normal(size=count).round(2),
            "count": rng.integers(-50, 900, count).astype(float),
            "town": np.resize(["Zürich", "San José, CR", "Oslo"], count),
            "class": rng.permutation(np.resize(["None", "mild", "NA"], count)),
        }
    )
    table.loc[rng.integers(0, count, 2), "größe"] = np.nan
    return table


def written(table, separator, encoding, line_end, missing, quoting, quirks):
    def cell(value):
        if isinstance(value, str):
            return value
        if np.isnan(value):
            return missing or ("NA" if separator == " " else "")
        return f"{value:g}".replace(".", "," if "decimal comma" in quirks else ".")

    rows = [[cell(value) for value in row] for row in table.itertuples(index=False)]
    if "label case" in quirks:
        rows[-1][-1] = f" {rows[-1][-1].swapcase()} "
    if "no header" not in quirks:
        if "repeated header" in quirks:
            rows.insert(9, list(table))
        rows.insert(0, list(table))
    if "blank column" in quirks and separator != " ":
        rows = [[row[0], "", *row[1:]] for row in rows]
    if "trailing separator" in quirks and separator != " ":
        rows = [[*row, ""] for row in rows]
    if "blank row" in quirks:
        rows.insert(5, [])
    if "title" in quirks:
        rows = [["Survey of 2024"], [], *rows]
    text = io.StringIO()
    if "sep line" in quirks:
        text.write(f"sep={separator}{line_end}")
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    return text.getvalue().encode(encoding)


@settings(max_examples=200)
@given(st.integers(0, 10**6), FORMS)
def test_every_written_form_reads_back_the_same(seed, form):
    table = random_table(seed)
    data = load(written(table, **form))
    features = data.features.set_axis(table.columns[:-1], axis=1) if "no header" in form["quirks"] else None
    pd.testing.assert_frame_equal(data.features if features is None else features, table.iloc[:, :-1])
    assert data.labels.tolist() == table["class"].tolist()


DAMAGE = st.lists(
    st.tuples(
        st.floats(0, 1), st.binary(max_size=3) | st.sampled_from([b'"', b"\n", b",", b"\t", b"'", b"#"])
    ),
    max_size=6,
)


def damaged(content, kept, damage):
    content = bytearray(content[: int(kept * len(content))])
    for place, junk in damage:
        content[int(place * len(content)) : int(place * len(content)) + 1] = junk
    return bytes(content)


def assert_dataset_or_input_error(content):
    try:
        data = load(content)
    except InputError:
        return
    assert len(data.classes) >= 2
    assert data.class_sizes.min() >= 3
    assert data.features.index.equals(data.labels.index)
    assert not np.isinf(data.features[data.columns_of(Kind.NUMBER)].to_numpy()).any()


@settings(max_examples=200)
@given(st.integers(0, 99), FORMS, st.floats(0, 1) | st.just(1), DAMAGE)
def test_damaged_text_gives_a_dataset_or_an_input_error(seed, form, kept, damage):
    assert_dataset_or_input_error(damaged(written(random_table(seed), **form), kept, damage))


@given(st.floats(0, 1) | st.just(1), DAMAGE)
def test_damaged_workbook_gives_a_dataset_or_an_input_error(kept, damage):
    content = workbook(data=[line.split(",") for line in (HEADER, *LINES)])
    assert_dataset_or_input_error(damaged(content, kept, damage))


@settings(max_examples=200)
@given(st.text(alphabet="ab01.,;\t \n\"'#-/é", max_size=40))
def test_scraps_give_a_dataset_or_an_input_error(text):
    assert_dataset_or_input_error(text.encode())
