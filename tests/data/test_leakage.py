import numpy as np
import pandas as pd

from svmdash.data.leakage import count_duplicate_rows, find_leaking_columns
from svmdash.io.loading import load


def test_duplicates_need_the_same_label_too():
    assert count_duplicate_rows(load(pd.DataFrame({"x": [1, 1, 1, 1, 2, 3], "label": list("aaabbb")}))) == 2


def test_only_true_giveaways_are_found_in_a_sorted_imbalanced_table_of_repeated_rows():
    rng = np.random.default_rng(0)
    label = np.repeat([0, 1], [380, 20])
    frame = pd.DataFrame(
        {
            "leak": label * 10 + rng.normal(size=400),
            "coded": np.where(label, "refund", rng.choice(["kept", "swapped"], 400)),
            "blank when well": np.where(label, rng.normal(size=400), np.nan),
            "useful": label + rng.normal(size=400),
            "mostly zero": rng.random(400) < 0.01,
            "remark": [f"a different remark, number {row}" for row in range(400)],
            "label": label,
        }
    )
    found = find_leaking_columns(load(pd.concat([frame, frame])))
    assert {each.column for each in found} == {"leak", "coded", "blank when well"}


def test_equal_values_in_a_long_imbalanced_table_are_no_giveaway():
    rng = np.random.default_rng(0)
    rows = 100_000
    frame = pd.DataFrame(
        {
            "coin": rng.choice(["heads", "tails"], rows),
            "x": rng.normal(size=rows),
            "label": rng.random(rows) < 0.01,
        }
    )
    assert find_leaking_columns(load(frame)) == []
