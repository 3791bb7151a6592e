"""Numbers as captions and read-outs print them."""

import numpy as np


def number(value: float) -> str:
    """Return a number with three significant digits, or with all its digits before the decimal point."""
    if abs(value) < 1e-12:
        return "0"
    if np.isinf(value):
        text = "∞"
    elif 999.5 <= abs(value) < 1e9:
        text = f"{value:,.0f}"
    else:
        text = f"{value:#.3g}".rstrip(".")
    return text.replace("-", "−")


def decimals(value: float, places: int = 2) -> str:
    """Return a number with a fixed count of decimal places."""
    return f"{value:z,.{places}f}".replace("-", "−")
