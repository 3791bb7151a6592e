import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_wine

import svmdash
from svmdash import InputError, load

IDENTIFIERS = {
    "codes": lambda rng: [f"K-{number:03}" for number in range(50)],
    "consecutive": lambda rng: np.arange(1, 51),
    "long numbers": lambda rng: rng.choice(900_000, 50, replace=False) + 100_000,
    "words": lambda rng: ["".join(rng.choice(list("abcdefgh"), 7)) for _ in range(50)],
}


def visits(name="who", kind="codes", seed=0):
    rng = np.random.default_rng(seed)
    person = np.repeat(np.arange(50), rng.integers(2, 8, 50))
    values = rng.normal(size=(50, 4))[person] + 0.2 * rng.normal(size=(len(person), 4))
    frame = pd.DataFrame(values, columns=list("abcd")).assign(label=rng.choice(2, 50)[person])
    frame.insert(0, name, np.array(IDENTIFIERS[kind](rng))[person])
    return frame


def series(seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(400, 3)).cumsum(axis=0), columns=list("abc"))
    return frame.assign(label=np.repeat(np.arange(16) % 2, 25))


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("name", ["who", "Subject"])
@pytest.mark.parametrize("kind", IDENTIFIERS)
def test_an_identifier_that_repeats_is_the_group(kind, name, shuffled):
    frame = visits(name, kind)
    data = load(frame.sample(frac=1, random_state=0) if shuffled else frame, "label")
    train, test = data.split()
    assert (data.split_by, data.group, list(data.features)) == ("group", name, list("abcd"))
    assert len(test) > 30
    assert not set(train.extras[name]) & set(test.extras[name])
    assert any(name in note for note in data.notes)


@pytest.mark.parametrize("sorted_by", [None, "age", "city", "zone", "label"])
def test_categories_and_measurements_are_neither_group_nor_time(sorted_by):
    rng = np.random.default_rng(0)
    age = rng.integers(18, 70, 600)
    frame = pd.DataFrame(
        {
            "age": age,
            "city": rng.choice([f"{a}{b}ton" for a in "ABCDE" for b in "aeiou"], 600),
            "zone": rng.choice([f"Z{number}" for number in range(30)], 600),
            "subject": rng.choice(["maths", "art", "music", "history", "physics", "law"], 600),
            "pay": age + rng.normal(size=600),
            "label": age + 2 * rng.normal(size=600) > 45,
        }
    )
    data = load(frame.sort_values(sorted_by) if sorted_by else frame, "label")
    assert (data.split_by, data.features.shape[1]) == ("random", 5)


@pytest.mark.parametrize("table", [load_iris, load_wine])
def test_a_table_sorted_by_class_is_no_time_series(table):
    frame = table(as_frame=True).frame
    data = load(frame.assign(entered=pd.date_range("2024-01-01", periods=len(frame))), "target")
    assert data.split_by == load(frame, "target").split_by == "random"


@pytest.mark.parametrize(
    "clock", [pd.date_range("2024-01-01", periods=400), 1.7e9 + 60 * np.arange(400), np.arange(400) / 4, None]
)
def test_a_time_series_is_tested_on_its_last_rows(clock):
    data = load(series() if clock is None else series().assign(wann=clock), "label")
    train, test = data.split(seed=3)
    assert list(data.features) == list("abc")
    assert test.labels.index.tolist() == list(range(320, 400))
    assert np.array_equal(train.parts(4, seed=0), np.repeat([3, 2, 1, 0], 80))


@pytest.mark.parametrize("seed", range(4))
def test_two_features_that_drift_are_a_series_and_clusters_in_turn_are_not(seed):
    label = np.repeat(np.arange(8) % 2, 50)
    assert load(series(seed)[["a", "b"]].assign(label=label), "label").split_by == "time"
    centres = np.repeat([(number // 3, number % 3) for number in range(8)], 50, axis=0)
    clusters = pd.DataFrame(np.random.default_rng(seed).normal(centres, 0.2), columns=["a", "b"])
    assert load(clusters.assign(label=label), "label").split_by == "random"


def test_shuffled_rows_are_put_in_order_by_their_dates_but_not_by_dates_of_birth():
    frame = series().assign(when=pd.date_range("1960-01-01", periods=400, freq="30D"))
    frame = frame.sample(frac=1, random_state=0)
    test = load(frame, "label").split()[1]
    assert set(test.features["a"]) == set(frame.nlargest(80, "when")["a"])
    is_old = frame["when"].dt.year + np.random.default_rng(0).normal(size=400) < 1975
    assert "when" in load(frame.assign(label=is_old), "label").features


def test_a_serial_number_that_follows_the_classes_is_no_feature():
    frame = series().head(80).assign(label=np.repeat(["control", "case"], 40))
    frame.insert(0, "Vp", np.arange(101, 181))
    assert "Vp" not in load(frame, "label").features
    assert "Vp" in load(frame, "label", kinds={"Vp": "number"}).features


def test_every_guess_can_be_overruled():
    assert load(visits(), "label", group=False, time=False).split_by == "random"
    assert "who" in load(visits(), "label", kinds={"who": "category"}).features
    dated = series().assign(when=pd.date_range("2024-01-01", periods=400))
    assert "when" in load(dated, "label", time=False).features
    by_a = load(dated, "label", time="a")
    assert set(by_a.split()[1].extras["a"]) == set(dated["a"].nlargest(80))
    assert load(visits(), "label", time=True).split_by == "time"


def test_too_few_groups_are_refused_at_once_and_five_are_enough():
    with pytest.raises(InputError, match="4 groups"):
        load(series().assign(site=np.arange(400) % 4), "label", group="site")
    train = load(series().assign(site=np.arange(400) % 5), "label", group="site").split()[0]
    assert len(set(train.parts(5, seed=0))) == 4


def test_a_leaking_column_is_in_the_notes():
    frame = series().sample(frac=1, random_state=0)
    data = load(frame.assign(refund=np.where(frame["label"], "paid", "none")), "label")
    assert sum("“refund” alone predicts" in note for note in data.notes) == 1


@pytest.mark.parametrize("name", ["ex6data2", "ex6data3_train", "sonar", "penguins", "svmguide1_train"])
def test_real_sorted_tables_are_split_at_random(real_data, name):
    assert load(real_data / "reference" / f"{name}.csv").split_by == "random"


@pytest.mark.parametrize(
    ("name", "split_by", "features"),
    [
        ("visits", "group", ["visit", "m0", "m1", "m2", "m3"]),
        ("id_participant", "random", ["a", "b"]),
        ("timeseries", "time", ["a", "b"]),
    ],
)
def test_the_reported_leaks_are_closed(real_data, name, split_by, features):
    data = load(real_data / "reported" / f"{name}.csv")
    assert (data.split_by, list(data.features)) == (split_by, features)


@pytest.mark.parametrize(
    ("stretches", "test_rows"),
    [
        ([100, 100, 121, 79], 80),  # The last fifth has both classes.
        ([100, 100, 60, 60, 80], 140),
        ([100, 100, 45, 45, 110], 160),  # The two stretches are 38.75% of the rows.
        ([50, 50, 180, 120], 200),  # Half is the most.
        ([50, 50, 50, 250], 80),  # Half would add no class.
        ([240, 60, 100], 80),  # The second class would be left with no training rows.
        ([20, 220, 60, 100], 80),  # The first class would be left in one fold.
    ],
)
def test_the_test_part_of_a_series_reaches_back_for_a_second_class(stretches, test_rows):
    label = np.repeat(np.arange(len(stretches)) % 2, stretches)
    frame = series().assign(day=np.arange(400), label=label).sample(frac=1, random_state=0)
    data = load(frame, "label", time="day")
    assert sorted(data.split()[1].extras["day"].astype(int)) == list(range(400 - test_rows, 400))
    assert (f"the last {test_rows / 400:.0%} are held back" in " ".join(data.notes)) == (test_rows > 80)
    assert len(data.split(test_size=0.2)[1]) == 80


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("stretches", "rows_a_day", "test_rows", "share"),
    [
        ([100, 100, 60, 65, 75], 25, 150, 0.4),  # The last 80 rows have both classes, but 75 are held back.
        ([100, 100, 30, 50, 120], 25, 175, 0.45),  # A day with both classes does not end the stretch.
        ([100, 100, 60, 50, 90], 50, 100, 0.2),  # The last 80 rows may have one class, but 100 are held back.
    ],
)
def test_a_series_reaches_back_by_whole_moments(stretches, rows_a_day, test_rows, share, seed):
    label = np.repeat(np.arange(len(stretches)) % 2, stretches)
    frame = series().assign(day=np.arange(400) // rows_a_day, label=label).sample(frac=1, random_state=seed)
    data = load(frame, "label", time="day")
    test = data.split()[1]
    assert (data.default_test_size, len(test), len(test.classes)) == (share, test_rows, 2)
    assert ("has only the class" in " ".join(data.notes)) == (share > 0.2)


def test_a_test_part_of_whole_groups_with_both_classes_is_not_said_to_have_one():
    label = np.repeat([0, 1, 0, 1, 0], [100, 100, 60, 40, 100])
    frame = series().assign(day=np.arange(400), unit=np.arange(400) % 40, label=label)
    data = load(frame, "label", time="day", group="unit")
    assert data.split()[1].class_sizes.tolist() == [48, 32]
    assert "has only the class" not in " ".join(data.notes)


@pytest.mark.parametrize(
    ("label", "worth"),
    [
        (np.arange(400) % 2, 1),  # Each day has twenty rows of either class.
        # 9 of 399 neighbours differ, where 199.5 would by chance: (1 - κ) / (1 + κ) is 9/390.
        (np.arange(400) // 40 % 2, 9 / 390),
        # Each day has 36 and 4. In any order, 7.2 neighbours differ within a day and 0.82 between two.
        ((np.arange(400) // 40 + (np.arange(400) % 10 == 0)) % 2, 79.38 / (399 - 79.38)),
    ],
)
def test_the_files_order_within_a_moment_does_not_change_what_a_row_is_worth(label, worth):
    frame = series().assign(day=np.arange(400) // 40, label=label)
    for rows in (frame, frame.sort_values("label"), frame.sample(frac=1, random_state=0)):
        assert load(rows, "label", time="day").independence == pytest.approx(worth)


def test_the_reported_series_is_tested_on_both_classes_and_scores_near_chance(real_data):
    train, test = load(real_data / "reported" / "timeseries.csv").split()
    model = svmdash.fit(train, **svmdash.tune(train).best)
    assert len(test.classes) == 2
    assert model.score(test.features, test.labels) == pytest.approx(0.6, abs=0.1)


def test_a_counter_of_weeks_makes_a_series_even_when_each_class_has_its_own_era():
    label = np.repeat([0, 1, 0, 1, 0, 1], [150, 3, 40, 100, 3, 104])
    data = load(series().assign(week=np.arange(400), label=label), "label")
    assert (data.split_by, data.time) == ("time", "week")
