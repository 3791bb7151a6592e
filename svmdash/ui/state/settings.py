"""Every choice that a visitor can make, and its spelling in the address. None means the page's default."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from svmdash.data.preprocessing import SCALINGS
from svmdash.errors import InputError
from svmdash.io.limits import MAX_CLASSES, MAX_COLUMNS
from svmdash.io.samples import SAMPLES
from svmdash.studies.kernels.feature_maps import TERMS
from svmdash.studies.plane.projection import MAX_DRAWN_ROWS, Edit
from svmdash.svm.kernels import KERNELS
from svmdash.tuning.metrics import METRICS
from svmdash.tuning.spec import LARGEST_SETTING, SMALLEST_SETTING

UPLOAD = "upload"
MAX_LANDMARKS, MAX_EDITS = 8, 500
Place = tuple[float, float]


@dataclass(frozen=True)
class Codec:
    wanted: str
    read: Callable[[str], Any]
    """Raises ValueError for anything else."""
    write: Callable[[Any], str] = str


def _require(value: Any, holds: bool) -> Any:
    if not holds:
        raise ValueError(value)
    return value


def _number(low: float, high: float, whole: bool = False) -> Codec:
    def read(text: str) -> float:
        value = float(text.replace("−", "-"))
        _require(value, low <= value <= high and (not whole or value == math.floor(value)))
        return int(value) if whole else value

    wanted = f"a {'whole ' * whole}number from {low:g} to {high:g}"
    return Codec(wanted, read, lambda value: repr(value if whole else float(value)).removesuffix(".0"))


def _whole(low: int, high: int) -> Codec:
    return _number(low, high, whole=True)


def _one_of(names: Collection[str]) -> Codec:
    return Codec(f"one of {', '.join(names)}", lambda text: _require(text, text in names))


def _record(*parts: Codec, make: Callable[..., Any] = lambda *values: values) -> Codec:
    return Codec(
        f"{len(parts)} values joined by _",
        lambda text: make(*(part.read(each) for part, each in zip(parts, text.split("_"), strict=True))),
        lambda values: "_".join(part.write(each) for part, each in zip(parts, values, strict=True)),
    )


def _several(part: Codec, fewest: int, most: int) -> Codec:
    def read(text: str) -> tuple[Any, ...]:
        pieces = text.split("~") if text else []
        return tuple(map(part.read, _require(pieces, fewest <= len(pieces) <= most)))

    return Codec(
        f"{fewest} to {most} values joined by ~", read, lambda values: "~".join(map(part.write, values))
    )


_POSITIVE = _number(SMALLEST_SETTING, LARGEST_SETTING)
_POSITIVE = Codec("a number greater than 0, such as 1", _POSITIVE.read, _POSITIVE.write)
_RANGE = _record(_POSITIVE, _POSITIVE, make=lambda low, high: _require((low, high), low < high))
_SWITCH = Codec("0 or 1", lambda text: _require(text == "1", text in ("0", "1")), lambda on: str(int(on)))
_TEXT = Codec("at most 1,000 characters", lambda text: _require(text, len(text) <= 1000))
_COORDINATE = _number(-1e4, 1e4)
_PLACE = _record(_COORDINATE, _COORDINATE)
_CLASS = _whole(-1, MAX_CLASSES - 1)
_EDIT = _record(_whole(0, 10**6), _COORDINATE, _COORDINATE, _CLASS, make=Edit)


def _setting(codec: Codec, default: Any = None, about_rows: bool = False) -> Any:
    """A setting `about_rows` is forgotten when the data changes, and is never linked for an upload."""
    return field(default=default, metadata={"codec": codec, "about_rows": about_rows})


@dataclass(frozen=True)
class Settings:
    view: str | None = _setting(_TEXT)
    data: str | None = _setting(_one_of([*SAMPLES, UPLOAD]))
    rows: int | None = _setting(_whole(20, MAX_DRAWN_ROWS))
    noise: float | None = _setting(_number(0, 1.5))
    seed: int = _setting(_whole(0, 10**9), 0)

    kernel: str | None = _setting(_one_of(KERNELS))
    C: float | None = _setting(_POSITIVE)
    sigma: float | None = _setting(_POSITIVE)
    degree: int | None = _setting(_whole(1, 10))
    k: int | None = _setting(_whole(1, 12))

    metric: str = _setting(_one_of(["auto", *METRICS]), "auto")
    scaling: str = _setting(_one_of(["auto", *SCALINGS]), "auto")
    weights: str = _setting(_one_of(["auto", "balanced", "none"]), "auto")
    folds: int = _setting(_whole(2, 10), 5)
    size: int = _setting(_whole(3, 21), 11)
    C_range: Place | None = _setting(_RANGE)
    sigma_range: Place | None = _setting(_RANGE)
    shuffled: bool = _setting(_SWITCH, False)

    x: int | None = _setting(_whole(0, MAX_COLUMNS), about_rows=True)
    y: int | None = _setting(_whole(0, MAX_COLUMNS), about_rows=True)
    classes: tuple[int, int] | None = _setting(_record(_CLASS, _CLASS), about_rows=True)
    column: int | None = _setting(_whole(0, MAX_COLUMNS), about_rows=True)
    text: int | None = _setting(_whole(0, MAX_COLUMNS), about_rows=True)
    points: tuple[Edit, ...] = _setting(_several(_EDIT, 0, MAX_EDITS), (), about_rows=True)
    line: tuple[Place, ...] | None = _setting(_several(_PLACE, 2, 2), about_rows=True)
    far: Place | None = _setting(_PLACE, about_rows=True)
    landmarks: tuple[Place, ...] | None = _setting(_several(_PLACE, 1, MAX_LANDMARKS), about_rows=True)
    theta: tuple[float, ...] | None = _setting(
        _several(_number(-1e6, 1e6), 2, MAX_LANDMARKS + 1), about_rows=True
    )
    probe: Place | None = _setting(_PLACE, about_rows=True)
    row: int | None = _setting(_whole(1, 10**6), about_rows=True)
    other_row: int | None = _setting(_whole(1, 10**6), about_rows=True)
    first: str | None = _setting(_TEXT, about_rows=True)
    second: str | None = _setting(_TEXT, about_rows=True)

    scorer: str = _setting(_one_of(["svm", "logistic"]), "svm")
    copies: int = _setting(_whole(0, 200), 50)
    step: int = _setting(_whole(0, 219), 219)
    solid: bool = _setting(_SWITCH, False)
    tool: str = _setting(_one_of(["add0", "add1", "relabel", "delete"]), "add1")
    reveal: bool = _setting(_SWITCH, False)
    lift: float = _setting(_number(0, 1), 1.0)
    terms: tuple[str, ...] = _setting(_several(_one_of(TERMS), 1, len(TERMS)), ("x1", "x2"))
    count: int = _setting(_whole(1, MAX_DRAWN_ROWS), 3)
    bins: str = _setting(_one_of(["intersection", "chi2"]), "intersection")

    present: bool = _setting(_SWITCH, False)
    tour: int | None = _setting(_whole(1, 999))


_FIELDS = {each.name: each for each in fields(Settings)}
ABOUT_ROWS = {name: each.default for name, each in _FIELDS.items() if each.metadata["about_rows"]}


def read_setting(name: str, text: str) -> Any:
    codec = _FIELDS[name].metadata["codec"]
    try:
        return codec.read(text)
    except ValueError as error:
        raise InputError(f"{'σ' if name == 'sigma' else name} must be {codec.wanted}.") from error


def write_setting(name: str, value: Any) -> str:
    return _FIELDS[name].metadata["codec"].write(value)


def from_query(query: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The settings that an address names, and a note on each that could not be used."""
    values, notes = {}, []
    for name in [name for name in query if name in _FIELDS]:
        try:
            values[name] = read_setting(name, query[name])
        except InputError as error:
            notes.append(f"In this link, {error} Its default is used.")
    return values, notes


def to_query(settings: Settings) -> dict[str, str]:
    private = ABOUT_ROWS if settings.data == UPLOAD else {}
    chosen = {name: getattr(settings, name) for name in _FIELDS if name not in private}
    return {
        name: write_setting(name, value) for name, value in chosen.items() if value != _FIELDS[name].default
    }
