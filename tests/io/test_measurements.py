"""Measurements stay measurements, codes stay codes, and each such reading can be overruled."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmdash.io.choices import overruled
from svmdash.io.grammar.rules import cell_reader
from svmdash.io.loading import load
from svmdash.io.parse import numbers
from svmdash.io.values import read_values

NAN = float("nan")


def table(cells, separator=","):
    cells = list(cells) * 4
    frame = pd.DataFrame({"v": cells, "other": np.sin(np.arange(len(cells))).round(5)})
    return frame.assign(label=np.resize(["a", "b"], len(cells))).to_csv(index=False, sep=separator).encode()


def day(text):
    return (pd.Timestamp(text) - pd.Timestamp(0)).days


@pytest.mark.parametrize(
    ("cells", "values", "topic"),
    [
        (["70.9M", "201k", "1.5B"], [70_900_000, 201_000, 1.5e9], "unit"),
        (["$1.2M", "$300k", "$95"], [1_200_000, 300_000, 95], "unit"),
        (["817万", "1.2亿", "35万"], [8_170_000, 1.2e8, 350_000], "unit"),
        (["193平米", "41.5平米", "70平米"], [193, 41.5, 70], "unit"),
        (["2 kg", "500 g", "1.5kg"], [2, 0.5, 1.5], "unit"),
        (["5 km", "12km", "7 km"], [5, 12, 7], "unit"),
        (["1 year", "3 years", "6 months"], [1, 3, 0.5], "unit"),
        (["80 m²", "95 m²", "7 m²"], [80, 95, 7], "unit"),
        (["-3.5°C", "12°C", "7 °C"], [-3.5, 12, 7], "unit"),
        (["<0.5", "0.5", "3.1", "8.4", ">10"], [0.25, 0.5, 3.1, 8.4, 10], "limit"),
        (["1:08:57", "39:31", "0:00:01.5"], [4137, 2371, 1.5], "clock"),
        (["09:30", "23:05", "0:10"], [34_200, 83_100, 600], "clock"),
        (["45:10", "3:05", "12:00"], [2710, 185, 720], "clock"),
        (["12:15 AM", "1:00 pm", "12:00 PM"], [900, 46_800, 43_200], "clock"),
        (["1h 30m", "45m", "2h"], [5400, 2700, 7200], "clock"),
        (["7.896", "889", "12.000", "523"], [7896, 889, 12_000, 523], "decimal"),
        (["7.896 €", "889 €", "12.000 €", "523 €"], [7896, 889, 12_000, 523], "decimal"),
        (["0.3", "-9999", "1.7", "-0.8"], [0.3, NAN, 1.7, -0.8], "missing"),
        (["34", "999", "71", "18"], [34, NAN, 71, 18], "missing"),
        (
            ["24-Jan-43", "02-Oct-89", "01-May-02"],
            [day("1943-01-24"), day("1989-10-02"), day("2002-05-01")],
            "short_year",
        ),
        (["02139", "94110", "07030"], ["02139", "94110", "07030"], "leading_zeros"),
        (["EU", "NA", "AS"], ["EU", "NA", "AS"], "missing"),
        (["Y", "Yes", "n", "no"], ["Yes", "Yes", "no", "no"], "spellings"),
    ],
)
def test_a_special_reading_is_noted_and_can_be_overruled(cells, values, topic):
    data = load(table(cells))
    expected = pd.Series(values, dtype=data.features["v"].dtype, name="v")
    pd.testing.assert_series_equal(data.features["v"][: len(cells)], expected)
    special = next(each for each in data.schema.special if each.topic == topic)
    assert special.column == "v"
    assert special.note in data.notes
    other = load(table(cells), **overruled({"label": "label"}, special))
    assert not other.features["v"].equals(data.features["v"])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.250", "3.605", "2"], [1.25, 3.605, 2]),
        (["101.125", "250", "340.375"], [101.125, 250, 340.375]),
        (["1.234.567", "889", "7.896"], [1_234_567, 889, 7896]),
        (["999", "420", "130", "870"], [999, 420, 130, 870]),
        (["0", "0", "0", "999"], [0, 0, 0, 999]),
        (["0", "10", "0.5"], [0, 10, 0.5]),
        (["1st", "2nd", "4th", "5th"], ["1st", "2nd", "4th", "5th"]),
        (["12A", "7C", "3F"], ["12A", "7C", "3F"]),
        (["<=50K", ">50K"], ["<=50K", ">50K"]),
        (["M", "F", "NA"], ["M", "F", None]),
        (["T", "t"], ["T", "t"]),
    ],
)
def test_look_alikes_are_left_as_written(cells, values):
    column = load(table(cells)).features["v"][: len(cells)]
    pd.testing.assert_series_equal(column, pd.Series(values, dtype=column.dtype, name="v"))


def test_a_column_can_be_given_its_own_codes():
    assert load(table([3, -1, 5]), missing={"v": [-1]}).features["v"].isna().sum() == 4
    assert load(table(["p", "q", "x"]), missing={"v": "x"}).features["v"].isna().sum() == 4


PIECES = [
    *"0123456789",
    "12",
    "345",
    ",",
    ".",
    " ",
    "-",
    "$",
    "€",
    "%",
    "kg",
    "g",
    "k",
    "<",
    ":",
    "e",
    "(",
    ")",
]
CELLS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join).map(str.strip)
DATES = st.builds(
    lambda moment, form: moment.strftime(form),
    st.datetimes(pd.Timestamp("1931-01-01"), pd.Timestamp("2030-01-01")),
    st.sampled_from(["%Y-%m-%d", "%Y-%m-%d %H:%M:%S", "%d/%m/%y %H:%M", "%b %d, %Y %I:%M %p", "%d.%m.%Y"]),
)


@settings(max_examples=200)
@given(st.lists(CELLS, min_size=1, max_size=8), st.sampled_from(".,"), st.sampled_from(["", "kg", "$", "s"]))
def test_the_short_ways_through_arrow_agree_with_the_grammar(cells, decimal, unit):
    rule = {"kind": "number", "decimal": decimal, "unit": unit}
    expected = list(map(cell_reader(rule), cells))
    np.testing.assert_array_equal(read_values("v", pa.array(cells), rule)[0], expected)
    many = numbers._MANY_CELLS + 1
    np.testing.assert_array_equal(
        read_values("v", pa.array(cells[:1] * many + cells), rule)[0][many:], expected
    )


@given(st.lists(DATES | st.sampled_from(["", "?", "19725.5"]), min_size=1, max_size=4))
def test_dates_through_arrow_agree_with_the_grammar(cells):
    rule = {"kind": "date", "dayfirst": True, "last_year": 2030}
    expected = list(map(cell_reader(rule), cells))
    np.testing.assert_array_equal(read_values("v", pa.array(cells), rule)[0], expected)
