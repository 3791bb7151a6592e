"""Tables to try without an upload: generated ones, and those that come with scikit-learn."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.data.shapes import SHAPES
from svmdash.io.loading import load
from svmdash.wording import tr

MOTIF = "TATAATG"


@dataclass(frozen=True)
class Sample:
    title: str
    shows: str
    make: Callable[[], pd.DataFrame] | None = None
    """This is None for the 2-D shapes, which take a size, a noise and a seed."""


def _bundled(loader: Callable[..., Any]) -> pd.DataFrame:
    bunch = loader(as_frame=True)
    return bunch["data"].assign(**{"class": np.asarray(bunch["target_names"])[bunch["target"]]})


def _dna() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    letters = rng.choice(list("ACGT"), (300, 40))
    for row in letters[::2]:
        start = rng.integers(len(row) - len(MOTIF))
        row[start : start + len(MOTIF)] = list(MOTIF)
    return pd.DataFrame({"sequence": ["".join(row) for row in letters], "class": ["motif", "random"] * 150})


def _wide() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    levels = rng.normal(size=(80, 2000))
    ill = np.arange(80) % 2
    levels[:, :150] += 0.7 * ill[:, None]
    return pd.DataFrame(levels.round(3)).add_prefix("gene ").assign(diagnosis=np.where(ill, "ill", "well"))


def _long() -> pd.DataFrame:
    rng = np.random.default_rng(0)
    readings = rng.normal(size=(60_000, 6))
    a, b, c = readings.T[:3]
    faulty = a * b + np.sin(2 * c) + 0.5 * rng.normal(size=len(a)) > 0
    return (
        pd.DataFrame(readings.round(3)).add_prefix("sensor ").assign(status=np.where(faulty, "fault", "fine"))
    )


def mixed_table() -> pd.DataFrame:
    """Return made-up subscribers, with each kind of column and a few blanks."""
    rng = np.random.default_rng(0)
    count = 600
    plan = rng.choice(["basic", "plus", "family"], count, p=[0.5, 0.3, 0.2])
    age = rng.integers(18, 80, count)
    hours = rng.gamma(3, 3, count).round(1)
    calls = rng.poisson(1.5, count)
    urge = ((age - 48) / 18) ** 2 - hours / 4 + 0.6 * calls + 0.9 * (plan == "basic") - 0.6
    return pd.DataFrame(
        {
            "customer id": [f"C{1000 + row}" for row in range(count)],
            "joined": (np.datetime64("2021-01-01") + rng.integers(0, 1400, count)).astype(str),
            "plan": plan,
            "region": rng.choice(["north", "south", "east", "west"], count),
            "age": age,
            "hours a week": np.where(rng.random(count) < 0.04, np.nan, hours),
            "support calls": calls,
            "outcome": np.where(urge + 0.5 * rng.normal(size=count) > 0, "left", "stayed"),
        }
    )


SAMPLES = {
    "separable": Sample(
        tr("Separable"), tr("Many lines separate these classes, and one has the widest margin.")
    ),
    "outlier": Sample(tr("One outlier"), tr("One point moves the line far when C is large.")),
    "overlapping": Sample(tr("Overlapping"), tr("No line is perfect, so some mistakes must be allowed.")),
    "moons": Sample(tr("Moons"), tr("The boundary is curved, so it is easy to underfit or to overfit.")),
    "rings": Sample(tr("Rings"), tr("No line separates the classes, but a plane does in three dimensions.")),
    "xor": Sample(tr("XOR"), tr("Neither feature separates the classes alone, but their product does.")),
    "spirals": Sample(tr("Spirals"), tr("Only a small σ can follow the turns.")),
    "imbalanced": Sample(
        tr("Imbalanced"), tr("Accuracy is high even for a model that ignores the rare class.")
    ),
    "three_classes": Sample(tr("Three classes"), tr("Each pair of classes gets its own SVM, and they vote.")),
    "iris": Sample(
        tr("Iris"),
        tr("Four measurements of 150 real flowers, of three species."),
        partial(_bundled, datasets.load_iris),
    ),
    "wine": Sample(
        tr("Wine"),
        tr("The columns have very different scales, so scaling matters."),
        partial(_bundled, datasets.load_wine),
    ),
    "breast_cancer": Sample(
        tr("Breast cancer"),
        tr("With 30 measurements, the classes are almost linearly separable."),
        partial(_bundled, datasets.load_breast_cancer),
    ),
    "digits": Sample(
        tr("Digits"),
        tr("Each row is an 8 × 8 image of a handwritten digit."),
        partial(_bundled, datasets.load_digits),
    ),
    "dna": Sample(
        tr("DNA"), tr("Half of these generated sequences contain the pattern {motif}.", motif=MOTIF), _dna
    ),
    "mixed": Sample(
        tr("Subscribers"),
        tr("This generated table has numbers, categories, dates and blank cells."),
        mixed_table,
    ),
    "wide": Sample(tr("Wide"), tr("This generated table has 2,000 features and only 80 rows."), _wide),
    "long": Sample(
        tr("Long"), tr("This generated table has 60,000 rows, so the search starts on a sample."), _long
    ),
}


def sample(name: str, rows: int | None = None, noise: float | None = None, seed: int = 0) -> Dataset:
    about = SAMPLES[name]
    if about.make is not None:
        frame = about.make()
        # Digits keep their blank corner pixels, so that a row is still an image.
        kinds = dict.fromkeys(frame.columns[:-1], Kind.NUMBER) if name == "digits" else None
        data = load(frame, -1, kinds=kinds, group=False, time=False)
        # A sample is not read from a file, so saved settings have nothing to say about reading it.
        return replace(data, name=about.title, schema=replace(data.schema, options={}))
    shape = SHAPES[name]
    points, labels = shape.draw(rows or shape.rows, shape.noise if noise is None else noise, seed)
    # Standardised, so that θ and σ on the teaching pages are in the units of the axes.
    features = pd.DataFrame(
        ((points - points.mean(axis=0)) / points.std(axis=0)).round(4), columns=["x₁", "x₂"]
    )
    return Dataset(features, pd.Series(labels, name="y"), dict.fromkeys(features, Kind.NUMBER), about.title)
