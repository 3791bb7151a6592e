"""Wrong arguments to the public functions raise InputError."""

import numpy as np
import pytest

import svmdash

ROWS = b"a,b,label\n" + b"".join(b"%d.5,%d,%d\n" % (row, row * 7 % 11, row % 2) for row in range(30))
ARRAY = np.array([1, 2])


@pytest.fixture(scope="module")
def data():
    return svmdash.load(ROWS)


@pytest.mark.parametrize("probability", [ARRAY, "no"])
def test_probability_is_true_or_false(data, probability):
    with pytest.raises(svmdash.InputError, match="True or False"):
        svmdash.fit(data, probability=probability)


def test_an_array_is_no_metric_for_importance(data):
    with pytest.raises(svmdash.InputError, match="metric"):
        svmdash.importance(svmdash.fit(data), data, metric=ARRAY)


@pytest.mark.parametrize("keyword", ["scaling", "class_weight", "metric"])
def test_an_array_is_no_choice_for_a_sweep(data, keyword):
    with pytest.raises(svmdash.InputError, match=keyword):
        svmdash.sweep(data, **{keyword: ARRAY})


@pytest.mark.parametrize("function", [svmdash.fit, svmdash.sweep, svmdash.tune, svmdash.evaluate])
def test_progress_is_no_switch(data, function):
    with pytest.raises(svmdash.InputError, match="Progress"):
        function(data, progress=True)
