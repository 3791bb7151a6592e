"""A cell as a measurement: [limit] [sign] [currency] digits [multiplier] [unit], or a length of time."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from svmdash.data.schema import Rule

CURRENCY = r"(?:US|HK|R|A|C)?[$£¥¢\u20a0-\u20bf]|USD|EUR|GBP|CHF|CNY|RMB|INR|Rs\.?"
MULTIPLIERS = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "mn": 1e6, "bn": 1e9, "million": 1e6, "billion": 1e9}
MULTIPLIERS_IN_INDIA = {"lakh": 1e5, "lac": 1e5, "crore": 1e7, "cr": 1e7}
MULTIPLIERS_BEFORE_A_UNIT = {"万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}
UNIT_SIZES: tuple[dict[str, float], ...] = (
    {"mg": 1, "g": 1e3, "kg": 1e6, "lb": 453_592.37, "oz": 28_349.523125},
    {"mm": 1, "cm": 10, "m": 1e3, "km": 1e6, "in": 25.4, "ft": 304.8},
    {"ml": 1, "cl": 10, "dl": 100, "l": 1e3},
    {"kb": 1, "mb": 2**10, "gb": 2**20, "tb": 2**30},
    {"ms": 0.001, "s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60}
    | {"h": 3600, "hr": 3600, "hour": 3600, "d": 86_400, "day": 86_400, "week": 604_800},
    {"month": 1, "year": 12, "yr": 12},
    {"$": 1, "usd": 1, "us$": 1},
    {"€": 1, "eur": 1},
)
"""The units in each of these can be converted into one another."""
LONGEST_QUANTITY = 60
UNDETECTED = (
    r"(?i:< ?(?:l?lo[dq]|m?dl)|bdl|blq|bql|below (?:lo[dq]|detection)|not detected|undetect(?:ed|able))"
)
"""A laboratory writes these for a result below its limit of detection."""

_PLAIN_SIGNS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Full-width forms.
    | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " ")
    | {"−": "-", "–": "-", "’": "'", "￥": "¥", "∞": "inf"}
)
_QUANTITY = re.compile(
    rf"(?P<limit>[<>≤≥~≈]=?)? ?(?P<sign>[(+-]?)(?:(?P<currency>{CURRENCY}) ?(?P<late_sign>[(+-]?))?"
    r"(?P<digits>\d+(?:[.,' ]\d+)*[.,]?|[.,]\d+|(?i:inf(?:inity)?$))(?P<exponent>[eE][+-]?\d+)?"
    r" ?(?P<unit>[^\d\s.,:;()+\-_#?<>=&|][^\d\s,:;()+\-_]{0,9}(?: [a-z]{1,2}\.?|(?<=m)[23])?)?(?P<end>[)-]?)"
)
_GROUPED = {
    ".": re.compile(r"[1-9]\d{0,2}(?:(?:[ ',]\d\d)*[ ',]\d{3})+(?:\.\d+)?"),
    ",": re.compile(r"[1-9]\d{0,2}(?:(?:[ '.]\d\d)*[ '.]\d{3})+(?:,\d+)?"),
}
_UNGROUPED = re.compile(r"\d*[.,]?\d*|(?i:inf(?:inity)?)")
EITHER_MARK = r"\D*[1-9]\d{0,2}[.,]\d{3}\D*"
_CLOCK = re.compile(r"(?i)(?:(\d+) days?,? )?(\d+):([0-5]\d)(?::([0-5]\d))?([.,]\d+)? ?(?:([ap])\.?m\.?)?")
_SPAN = re.compile(
    r"(?i)(?:PT(?=\d))?(?:(\d+) ?d[a-z]* ?)?(?:(\d+) ?h[a-z]* ?)?(?:(\d+) ?m[a-z]* ?)?(?:(\d+) ?s[a-z]*)?"
)
_FEET_AND_INCHES = re.compile(r"""(\d) ?(?:'|ft) ?(1[01]|0?\d) ?(?:"|''|in)?""")


class Quantity(NamedTuple):
    value: float
    unit: str = ""
    limit: str = ""
    """The sign before a value that is only a limit, such as the < of <0.5."""
    form: str = "number"
    """One of "number", "multiplied" and "clock"."""


def parse_quantity(text: str, decimal: str = ".", clock: int = 3600) -> Quantity | None:
    """Return what a cell measures, or None. `decimal` settles only cells such as 1,234."""
    if len(text) > LONGEST_QUANTITY:
        return None
    if not text.isascii():
        text = text.translate(_PLAIN_SIGNS)
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]  # This is how exports keep leading zeros in Excel.
    if height := _FEET_AND_INCHES.fullmatch(text):
        return Quantity(12.0 * int(height[1]) + int(height[2]), "in")
    found = _QUANTITY.fullmatch(text)
    if found is None:
        seconds = parse_seconds(text, clock)
        return None if seconds is None else Quantity(seconds, "s", form="clock")
    limit, sign, currency, late_sign, digits, exponent, unit, end = found.groups("")
    sign += late_sign
    plain = plain_digits(digits, decimal)
    if plain is None or ("(" in sign) != (end == ")") or (unit and end == "-"):
        return None
    value = float(plain + exponent)
    if "-" in sign or end:
        value = -value
    if not unit:
        return Quantity(value, currency.lower(), limit)
    multiplier, unit = split_multiplier(unit)
    if multiplier == 1:
        return Quantity(value, unit_key(currency + unit), limit)
    # Rounding makes 70.9M equal to 70900000, which the product in binary is not.
    return Quantity(float(f"{value * multiplier:.15g}"), unit_key(currency + unit), limit, "multiplied")


def plain_digits(digits: str, decimal: str) -> str | None:
    """Return digits as `float` takes them, or None if their marks fit no way of writing a number."""
    if digits.isdecimal():
        return digits
    if not _GROUPED[decimal].fullmatch(digits):
        if _UNGROUPED.fullmatch(digits):
            return digits.replace(",", ".")
        decimal = "." if decimal == "," else ","
        if not _GROUPED[decimal].fullmatch(digits):
            return None
    thousands = "." if decimal == "," else ","
    return digits.replace(thousands, "").replace(" ", "").replace("'", "").replace(",", ".")


def split_multiplier(suffix: str) -> tuple[float, str]:
    """Return the multiplier that follows a number, and the unit after it. The k of km is no multiplier."""
    if suffix in MULTIPLIERS:
        return MULTIPLIERS[suffix], ""
    if unit_key(suffix) in MULTIPLIERS_IN_INDIA:
        return MULTIPLIERS_IN_INDIA[unit_key(suffix)], ""
    if suffix[0] in MULTIPLIERS_BEFORE_A_UNIT:
        return MULTIPLIERS_BEFORE_A_UNIT[suffix[0]], suffix[1:]
    if suffix[0] in MULTIPLIERS and re.fullmatch(CURRENCY, suffix[1:]):
        return MULTIPLIERS[suffix[0]], suffix[1:]
    return 1, suffix


def unit_key(unit: str) -> str:
    unit = unit.lower().removesuffix(".")
    return unit.removesuffix("s") if len(unit) > 2 and "/" not in unit else unit


def parse_seconds(text: str, clock: int) -> float | None:
    """Return the seconds in 1:08:57, 9:30 pm or 1h 30m. `clock` is the seconds in the 12 of 12:30."""
    if found := _CLOCK.fullmatch(text):
        days, first, second, third, fraction, half = found.groups("")
        part = float("0" + fraction.replace(",", "."))
        if not third and not half and (fraction or clock == 60):
            return 60 * int(first) + int(second) + part
        hours = int(first) % 12 + (12 if half in "pP" else 0) if half else int(first)
        return 86_400 * int(days or 0) + 3600 * hours + 60 * int(second) + int(third or 0) + part
    if text and (found := _SPAN.fullmatch(text)):
        counts = zip(found.groups("0"), (86_400, 3600, 60, 1), strict=True)
        return float(sum(int(count) * size for count, size in counts))
    return None


def conversion(unit: str, wanted: str) -> float | None:
    """Return what to multiply by to get from one unit to another, or None if they measure unlike things."""
    if unit in ("", wanted) or (not wanted and re.fullmatch(f"(?i)%|{CURRENCY}", unit)):
        return 1
    return next((sizes[unit] / sizes[wanted] for sizes in UNIT_SIZES if {unit, wanted} <= sizes.keys()), None)


def read_number(text: str, rule: Rule) -> float:
    """Return a cell's value in its column's unit, or NaN."""
    quantity = parse_quantity(text, rule.get("decimal", "."), rule.get("clock", 3600))
    if quantity is None:
        return rule["undetected"] if "undetected" in rule and re.fullmatch(UNDETECTED, text) else math.nan
    factor = conversion(quantity.unit, rule.get("unit", ""))
    if factor is None:
        return math.nan
    if quantity.limit == "<" and quantity.value > 0:
        return quantity.value * factor / 2  # This is the usual stand-in below a limit of detection.
    return quantity.value * factor


def is_ambiguous(text: str) -> bool:
    """Return whether a cell is like 1,234, whose mark may be a decimal one or a thousands one."""
    return bool(re.fullmatch(EITHER_MARK, text))


def shown_decimal(texts: Iterable[str]) -> str | None:
    """Return the decimal mark that these cells show, if any of them can be read only one way."""
    votes = {".": 0, ",": 0}
    for text in texts:
        found = _QUANTITY.fullmatch(text.translate(_PLAIN_SIGNS)) if len(text) <= LONGEST_QUANTITY else None
        marks = re.findall("[.,]", found["digits"].rstrip(".,")) if found else []
        if not found or not marks or is_ambiguous(found["digits"]):
            continue
        if plain_digits(found["digits"], ".") is None:
            continue
        if len(marks) == 1 or marks[-1] != marks[0]:
            votes[marks[-1]] += 1
        else:  # A mark that comes twice is the thousands one.
            votes["." if marks[0] == "," else ","] += 1
    if votes["."] == votes[","]:
        return None
    return "." if votes["."] > votes[","] else ","
