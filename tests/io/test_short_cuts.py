"""Each quick look at a column's bytes agrees with the plain way of asking."""

import re

import numpy as np
import pyarrow as pa
from hypothesis import example, given
from hypothesis import strategies as st

from svmdash.data.counting import tally_whole_numbers
from svmdash.io.grammar.words import NO_NUMBER, spelling_key, tidy
from svmdash.io.parse.cells import equal_to, may_be_zero_padded, spelling_keys, tidied, without
from svmdash.io.parse.numbers import as_floats

CELL = st.text("0017.,-' =aNAé—\t\xa0", max_size=4) | st.sampled_from(NO_NUMBER).map(str.upper)


@given(st.lists(CELL, max_size=8), st.integers(0, 2))
@example(["x", "1.0", "1.", "0", "7", "007", ""], 1)
@example(["0", "7", "0.5"], 0)
def test_the_quick_looks_agree_with_python(texts, start):
    cells = pa.array(texts, pa.string())[start:]
    texts = texts[start:]
    present = [None if text.lower() in NO_NUMBER else text for text in texts]
    assert without(cells, NO_NUMBER).to_pylist() == present
    assert tidied(cells).to_pylist() == [tidy(text) for text in texts]
    assert spelling_keys(cells).to_pylist() == [spelling_key(text) for text in texts]
    assert equal_to(cells, "NA").tolist() == [text == "NA" for text in texts]
    assert may_be_zero_padded(cells) or not any(re.match(r"0\d", text) for text in texts)


def test_a_long_column_of_digits_keeps_its_values():
    for texts in (["007", "12"], ["9" * 15, "0"], ["9" * 20, "1"], ["-0", "1e3"]):
        assert as_floats(pa.array(texts * 3000)).tolist() == [float(text) for text in texts] * 3000


@given(st.lists(st.integers(-4, 6) | st.sampled_from([0.5, np.nan, np.inf]), max_size=12))
@example([3, -1, 3, 0, 0])
def test_counting_agrees_with_unique(numbers):
    tally = tally_whole_numbers(np.array(numbers))
    assert (tally is not None) == (
        bool(numbers) and all(isinstance(each, int) and abs(each) < len(numbers) for each in numbers)
    )
    if tally is not None:
        values, codes, sizes = np.unique(numbers, return_inverse=True, return_counts=True)
        assert [each.tolist() for each in tally] == [codes.tolist(), sizes.tolist(), values.tolist()]
