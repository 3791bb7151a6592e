"""This runs the grid benchmark on tables that come with scikit-learn, so it needs no outside data."""

import pandas as pd
from sklearn import datasets

import svmdash
from benchmarks.grid import compare


def main() -> None:
    points, labels = datasets.make_moons(1000, noise=0.25, random_state=0)
    frames = {
        "wine": datasets.load_wine(as_frame=True).frame,
        "breast cancer": datasets.load_breast_cancer(as_frame=True).frame,
        "moons": pd.DataFrame(points, columns=["x1", "x2"]).assign(label=labels),
        "digits": datasets.load_digits(as_frame=True).frame.head(800),
    }
    compare({name: svmdash.load(frame, label=-1) for name, frame in frames.items()})
