"""A cell as a date, with or without a time, in days since 1970."""

import math
import re
from collections.abc import Iterable
from datetime import date

from svmdash.data.schema import Rule

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]*"
DATE_PATTERN = (
    r"(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(\d{{4}}|\d\d?|{_MONTH})(?:st|nd|rd|th)?(?:[-/. 年]|\. )"
    rf"(\d\d?|{_MONTH})(?:st|nd|rd|th)?(?:[-/. 月]|[.,] )(\d{{4}}|\d\d?)日?"
    r"(?:(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)?"
    r" ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?)?$"
)
MICROSECONDS_A_DAY = 86_400e6
_DATE = re.compile(DATE_PATTERN, re.ASCII)
_EPOCH = date(1970, 1, 1).toordinal()


def date_parts(text: str) -> tuple[str, ...] | None:
    """Return the three parts of a date as written, then those of its time and zone."""
    found = _DATE.match(text.lower())
    return found.groups("") if found else None


def read_date(text: str, rule: Rule) -> float:
    """Return a cell's day, or NaN. The rule settles dates such as 01/02/43."""
    parts = date_parts(text)
    if parts is None:
        return math.nan
    first, second, third, hour, minute, seconds, half, sign, zone_hours, zone_minutes = parts
    if first.isdigit() and int(first) > 31:
        year, month, day = first, second, third
    elif first.isdigit() and (second.isalpha() or rule.get("dayfirst")):
        day, month, year = first, second, third
    else:
        month, day, year = first, second, third
    last_year = rule.get("last_year", 2068)
    full_year = int(year) if len(year) == 4 else last_year - (last_year - int(year)) % 100
    try:
        month_number = MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month)
        days = date(full_year, month_number, int(day)).toordinal() - _EPOCH
    except ValueError:
        return math.nan
    if not hour:
        return float(days)
    hours = int(hour) % 12 + (12 if half == "pm" else 0) if half else int(hour)
    zone = 60 * int(zone_hours or 0) + int(zone_minutes or 0)
    minutes = 60 * hours + int(minute) + (zone if sign == "-" else -zone)
    time = 60 * minutes + float(seconds.replace(",", ".") or 0)
    return (days * MICROSECONDS_A_DAY + time * 1e6) / MICROSECONDS_A_DAY


def shown_dayfirst(texts: Iterable[str]) -> bool | None:
    """Return whether the day comes first; None where the cells fit both orders, or some fit only each."""
    day_first = month_first = False
    for start in {text[:7] for text in texts}:
        if found := re.match(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]", start):
            day_first = day_first or int(found[1]) > 12
            month_first = month_first or int(found[2]) > 12
    return None if day_first == month_first else day_first
