"""What a column is taken to hold, and the values read from it."""

import numpy as np
import pandas as pd
import pytest

from svmdash.io.loading import load

NAN = float("nan")


def loaded(cells, name="v", separator=",", **options):
    frame = pd.DataFrame({name: cells, "other": np.sin(np.arange(len(cells))).round(5)})
    frame["label"] = np.arange(len(cells)) * 2 // len(cells)
    return load(frame.to_csv(index=False, sep=separator).encode(), **options)


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("", range(12), "identifier"),
        ("Unnamed: 0", [5, 3, 90, 2, 41, 7], "identifier"),
        ("patientID", [i // 3 * 11 for i in range(90)], "identifier"),
        ("n", range(1, 41), "identifier"),
        ("code", [f"A-{i * 37}" for i in range(20)], "identifier"),
        ("dose", range(1, 13), "number"),
        ("salary", range(30_000, 90_000, 517), "number"),
        ("acid", np.linspace(0, 1, 50), "number"),
        ("v", ["0", "1", "2", "3+"] * 9, "category"),
        ("v", ["x", ""] * 5, "category"),
        ("v", [f"a remark that is number {i}" for i in range(12)], "text"),
        ("v", ["1.2.10", "1.3.11"] * 5, "category"),
        ("v", [4, 4, None] * 3, "constant"),
        ("v", ["", "NA", "?"] * 3, "empty"),
    ],
)
def test_kind(name, cells, kind):
    data = loaded(list(cells), name)
    assert next(iter(data.kinds.values())) == kind
    assert len(data.extras.columns) == (kind in ("identifier", "constant", "empty"))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12", "2,000"], [1234.5, 12, 2000]),
        (["1.234,5", "0,25", "2.000"], [1234.5, 0.25, 2000]),
        (["1 234,5", "1’000", "−3"], [1234.5, 1000, -3]),
        (["$1,200.50", "($3)", "-$4"], [1200.5, -3, -4]),
        (["12%", "7.5 %", "+1e2"], [12, 7.5, 100]),
        (["５．１", "2.", ".5"], [5.1, 2, 0.5]),
        (["1", "None", "2"], [1, NAN, 2]),
    ],
)
def test_written_numbers(cells, values):
    np.testing.assert_array_equal(loaded(cells * 2).features["v"], values * 2)


def test_consecutive_measurements_are_no_identifier():
    frame = pd.DataFrame({"age": range(20, 70), "label": ["a", "b"] * 25})
    assert load(frame.to_csv(index=False).encode()).kinds == {"age": "number"}


def test_an_ambiguous_mark_is_reported_and_can_be_set():
    cells = ["1,234", "2,500", "900"] * 2
    assert loaded(cells).features["v"][0] == 1234
    assert any("set the decimal mark" in note for note in loaded(cells).notes)
    assert loaded(cells, decimal=",").features["v"][0] == 1.234


def test_stray_words_and_infinities_are_counted():
    data = loaded([*np.arange(20) / 3, "broken", "see note", "-inf"])
    assert data.features["v"].isna().sum() == 3
    assert any("2 cells with no number" in note for note in data.notes)
    assert any("1 infinite cell" in note for note in data.notes)


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d.%m.%Y",
        "%m/%d/%y",
        "%d-%b-%Y",
        "%B %d, %Y",
        "%m/%d/%Y %I:%M %p",
        "%Y-%m-%dT%H:%M:%SZ",
    ],
)
def test_dates_become_days(form):
    days = pd.date_range("2024-01-03", periods=8, freq="5D")
    assert loaded(days.strftime(form)).features["v"].tolist() == list(range(19725, 19765, 5))


def test_times_and_zones_are_fractions_of_a_day():
    assert loaded(["1970-01-02 18:00+06:00", "2 Jan 1970 6:00 PM"] * 3).features["v"][:2].tolist() == [
        1.5,
        1.75,
    ]


def test_ambiguous_dates_wait_for_dayfirst():
    cells = ["01/02/1970", "03/01/1970"] * 3
    assert "v" in loaded(cells).extras
    assert any("whether the day comes first" in note for note in loaded(cells).notes)
    assert loaded(cells, dayfirst=True).features["v"][0] == 31
    assert loaded(cells, dayfirst=False).features["v"][0] == 1


def test_categories_merge_spellings_but_not_short_codes():
    values = loaded(["Red", "Red", "red ", "Aa", "aa", "None", "?"]).features["v"]
    assert values.fillna("blank").tolist() == ["Red", "Red", "Red", "Aa", "aa", "None", "blank"]


def test_kinds_drop_and_group():
    cells = [10, 20, 30] * 2
    assert loaded(cells, kinds={"v": "category"}).features["v"][0] == "10"
    assert list(loaded(cells, drop=["v"]).features) == ["other"]
    grouped = loaded(cells, group="v")
    assert list(grouped.features) == ["other"]
    assert grouped.groups.tolist() == [0, 1, 2] * 2
