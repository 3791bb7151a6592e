"""How often the 95% interval of `evaluate` holds chance, on random labels.

`python -m benchmarks.coverage --quick` evaluates a small sweep in place of the whole of `tune`.
"""

import sys

import numpy as np
import pandas as pd

import svmdash
from benchmarks.common import print_table

TRIALS = 100
ROWS = 80


def trial(seed: int, settings: dict) -> svmdash.Evaluation:
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(ROWS, 5))).add_prefix("x").assign(y=rng.permutation(ROWS) % 2)
    return svmdash.evaluate(svmdash.load(frame, "y"), seed=seed, **settings)


def main(quick: bool = False) -> None:
    settings = {"C": [0.3, 3, 100], "sigma": [0.5, 1.5, 5], "cv": 3} if quick else {}
    estimates = [trial(seed, settings) for seed in range(TRIALS)]
    covered = sum(each.low <= 0.5 <= each.high for each in estimates)
    score = np.mean([each.score for each in estimates])
    width = np.mean([each.high - each.low for each in estimates])
    header = ["Trials", "Intervals that hold 0.5", "Mean score", "Mean width"]
    print_table(header, [[TRIALS, covered, f"{score:.3f}", f"{width:.3f}"]])


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
