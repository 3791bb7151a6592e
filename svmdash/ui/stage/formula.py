"""Formulas with their current numbers, in a one-line notation that web/formula.js typesets as MathML.

The notation is ordinary Unicode mathematics, such as `½ Σ θⱼ²`. Square brackets group, and are not shown:
`[a]/[b]` is a fraction, `a^[b]` a power, `a_[b]` a subscript and `√[a]` a root.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from svmdash.ui.stage.numbers import number

_DIGITS = range(3, 16)


@dataclass(frozen=True)
class Formula:
    """It is shown as `symbols = numbers = result`, without the parts that are empty."""

    title: str
    symbols: str
    numbers: str = ""
    result: str = ""


def worked(
    title: str,
    symbols: str,
    template: str,
    values: Sequence[float],
    compute: Callable[..., float],
    show: Callable[[float], str] = number,
) -> Formula:
    """Return a formula whose printed numbers give its printed result.

    `template` has a `{}` for each of `values`, and `compute` does the same arithmetic on them. The values are
    printed with the fewest digits that leave the result, as `show` prints it, unchanged.
    """
    result = show(compute(*values))
    for digits in _DIGITS:
        rounded = [_rounded(float(value), digits) for value in values]
        if show(compute(*rounded)) == result:
            break
    return Formula(title, symbols, filled(template, rounded), result)


def sum_of_products(
    title: str,
    symbols: str,
    pairs: Sequence[tuple[float, float]],
    start: float | None = None,
    show: Callable[[float], str] = number,
) -> Formula:
    """Return the formula `start + a × b + …`, with a product for each pair."""
    starts = [] if start is None else [start]

    def compute(*values: float) -> float:
        factors = values[len(starts) :]
        return sum(values[: len(starts)]) + sum(
            a * b for a, b in zip(factors[::2], factors[1::2], strict=True)
        )

    template = " + ".join(["{}"] * len(starts) + ["{} × {}"] * len(pairs))
    return worked(
        title, symbols, template, [*starts, *(each for pair in pairs for each in pair)], compute, show
    )


def _rounded(value: float, digits: int) -> float:
    if 100 <= abs(value) < 1e9:
        digits = max(digits, len(str(round(abs(value)))))
    return float(f"{value:.{digits}g}")


def filled(template: str, values: Sequence[float]) -> str:
    """Return a template with numbers in it. They keep all their digits, so round them first."""
    text = template.format(*(_printed(value) for value in values))
    # A negative number needs no brackets at the start or after a plus sign, unless it is raised to a power.
    negative = r"\(−([\d.,e−]+)\)(?![²³^])"
    text = re.sub(r"\+ " + negative, r"− \1", text)
    return re.sub(r"(^|[(\[]|, |= )" + negative, r"\1−\2", text)


def _printed(value: float) -> str:
    size = abs(value)
    text = f"{size:,.15g}" if size < 1e9 else re.sub(r"\.?0*e", "e", f"{size:.14e}")
    text = re.sub(r"e\+?(-?)0*", r"e\1", text).replace("-", "−")
    return f"(−{text})" if value < 0 else text
