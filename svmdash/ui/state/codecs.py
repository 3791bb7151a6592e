"""How values are spelled in an address."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from svmdash.wording import comma_separated, tr


@dataclass(frozen=True)
class Codec:
    wanted: str
    """This completes the sentence "It must be…"."""
    read: Callable[[str], Any]
    """It raises ValueError for anything else."""
    write: Callable[[Any], str] = str


def require(value: Any, holds: bool) -> Any:
    if not holds:
        raise ValueError(value)
    return value


def number(low: float, high: float, wanted: str | None = None) -> Codec:
    def read(text: str) -> float:
        value = float(text.replace("−", "-"))
        return require(value, low <= value <= high)

    wanted = wanted or tr("a number from {low:g} to {high:g}", low=low, high=high)
    return Codec(wanted, read, lambda value: repr(float(value)).removesuffix(".0"))


def whole(low: int, high: int) -> Codec:
    read_number = number(low, high).read

    def read(text: str) -> int:
        value = read_number(text)
        return require(int(value), value == math.floor(value))

    return Codec(tr("a whole number from {low:,} to {high:,}", low=low, high=high), read)


def one_of(names: Collection[str]) -> Codec:
    wanted = tr("one of {names}", names=comma_separated(list(names)))
    return Codec(wanted, lambda text: require(text, text in names))


def record(*parts: Codec, make: Callable[..., Any] = lambda *values: values) -> Codec:
    def read(text: str) -> Any:
        return make(*(part.read(each) for part, each in zip(parts, text.split("_"), strict=True)))

    def write(values: Any) -> str:
        return "_".join(part.write(each) for part, each in zip(parts, values, strict=True))

    return Codec(tr("{count} values joined by _", count=len(parts)), read, write)


def several(part: Codec, fewest: int, most: int) -> Codec:
    def read(text: str) -> tuple[Any, ...]:
        pieces = text.split("~") if text else []
        require(pieces, fewest <= len(pieces) <= most)
        return tuple(part.read(piece) for piece in pieces)

    wanted = tr("{fewest} to {most} values joined by ~", fewest=fewest, most=most)
    return Codec(wanted, read, lambda values: "~".join(part.write(each) for each in values))


SWITCH = Codec(tr("0 or 1"), lambda text: require(text == "1", text in ("0", "1")), lambda on: str(int(on)))
TEXT = Codec(tr("at most 1,000 characters"), lambda text: require(text, len(text) <= 1000))
