import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmdash import InputError, load


def noise(rows, seed=0):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(rng.normal(size=(rows, 3)), columns=list("abc")).assign(label=rng.choice(2, rows))


def test_copies_stay_together_beside_one_huge_set_of_copies():
    distinct = noise(100)
    blank = noise(200).assign(a=0.0, b=0.0, c=0.0)
    data = load(pd.concat([distinct] * 3 + [blank], ignore_index=True))
    for count in (2, 5, 10):
        parts = data.parts(count, seed=1)
        assert (parts[:300].reshape(3, 100) == parts[:100]).all()
        assert len(set(parts[300:])) == count
    train, test = data.split()
    assert set(train.features["a"]) & set(test.features["a"]) == {0.0}


@given(size=st.floats(0.05, 0.5), seed=st.integers(0, 1000))
def test_the_test_part_has_its_share_of_every_class(size, seed):
    data = load(noise(300).assign(label=np.repeat([0, 1, 2], [200, 60, 40])))
    train, test = data.split(seed=seed, test_size=size)
    assert sorted([*train.labels.index, *test.labels.index]) == list(range(300))
    assert test.class_sizes == pytest.approx(size * data.class_sizes, abs=1.5)


@pytest.mark.parametrize(
    "wrong", [{"seed": -1}, {"seed": 1.5}, {"seed": None}, {"test_size": 20}, {"test_size": float("nan")}]
)
def test_wrong_arguments_are_refused(wrong):
    with pytest.raises(InputError):
        load(noise(20)).split(**wrong)


def test_validation_rows_follow_the_training_part():
    data, other = load(noise(100)), load(noise(30, seed=1))
    train, test = data.with_validation(other).split()
    both, [(fitted, held)] = train.validation_split()
    assert np.array_equal(both.features.iloc[fitted], train.features)
    assert np.array_equal(both.features.iloc[held], other.features)
    assert test.validation is None
    assert data.with_validation(other).digest != data.digest
    with pytest.raises(InputError, match="“c”"):
        data.with_validation(load(noise(30).drop(columns="c")))
    with pytest.raises(InputError, match="“7”"):
        data.with_validation(load(noise(30).replace({"label": {1: 7}})))
