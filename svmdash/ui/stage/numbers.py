"""Numbers as captions and read-outs print them."""

from collections.abc import Sequence

import numpy as np


def bold(text: object) -> str:
    """For captions, which are never read as markup and so may hold users' text."""
    return f"\x02{text}\x02"


def number(value: float) -> str:
    text = (
        "∞"
        if np.isinf(value)
        else f"{value:,.0f}"
        if 1000 <= abs(value) < 1e9
        else f"{value:#.3g}".rstrip(".")
    )
    return ("0" if abs(value) < 1e-12 else text).replace("-", "−")


def weighted_sum(intercept: float, weights: Sequence[float] | np.ndarray, names: Sequence[str]) -> str:
    terms = [
        f" {'−' if weight < 0 else '+'} {abs(weight):.2f}\u202f{name}"
        for weight, name in zip(weights, names, strict=True)
    ]
    return f"{intercept:.2f}".replace("-", "−") + "".join(terms)
