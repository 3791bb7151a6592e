"""Every choice that a visitor can make, and its spelling in the address. None means the page's default."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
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
from svmdash.ui.state.codecs import SWITCH, TEXT, Codec, number, one_of, record, require, several, whole
from svmdash.wording import tr

UPLOAD = "upload"
MAX_LANDMARKS = 8
MAX_EDITS = 500
Place = tuple[float, float]


class Scope(Enum):
    """What a setting is about, which decides where it follows the visitor."""

    VISIT = auto()
    """It follows the visitor to every table."""
    DATA = auto()
    SAMPLE = auto()
    """It decides which rows a generated sample has."""
    SEARCH = auto()
    """It says how to tune. It stays with its table, unless a link gave it."""
    MODEL = auto()
    """It is part of the model that the visitor picked, and stays with its table."""
    ROWS = auto()
    """It points at rows or columns, so it goes when they change. It is never in an upload's link."""


POSITIVE = number(SMALLEST_SETTING, LARGEST_SETTING, tr("a number greater than 0, such as 1"))
_RANGE = record(POSITIVE, POSITIVE, make=lambda low, high: require((low, high), low < high))
_COORDINATE = number(-1e4, 1e4)
_PLACE = record(_COORDINATE, _COORDINATE)
_CLASS = whole(-1, MAX_CLASSES - 1)
_COLUMN = whole(0, MAX_COLUMNS)
_EDIT = record(whole(0, 10**6), _COORDINATE, _COORDINATE, _CLASS, make=Edit)


def _setting(scope: Scope, codec: Codec, default: Any = None) -> Any:
    return field(default=default, metadata={"codec": codec, "scope": scope})


@dataclass(frozen=True)
class Settings:
    # What is open.
    view: str | None = _setting(Scope.VISIT, TEXT)
    data: str | None = _setting(Scope.DATA, one_of([*SAMPLES, UPLOAD]))
    rows: int | None = _setting(Scope.SAMPLE, whole(20, MAX_DRAWN_ROWS))
    noise: float | None = _setting(Scope.SAMPLE, number(0, 1.5))
    seed: int = _setting(Scope.SAMPLE, whole(0, 10**9), 0)

    # The model, and the search for it.
    kernel: str | None = _setting(Scope.SEARCH, one_of(KERNELS))
    C: float | None = _setting(Scope.MODEL, POSITIVE)
    sigma: float | None = _setting(Scope.MODEL, POSITIVE)
    degree: int | None = _setting(Scope.MODEL, whole(1, 10))
    k: int | None = _setting(Scope.MODEL, whole(1, 12))
    metric: str = _setting(Scope.SEARCH, one_of(["auto", *METRICS]), "auto")
    scaling: str = _setting(Scope.SEARCH, one_of(["auto", *SCALINGS]), "auto")
    weights: str = _setting(Scope.SEARCH, one_of(["auto", "balanced", "none"]), "auto")
    folds: int = _setting(Scope.SEARCH, whole(2, 10), 5)
    size: int = _setting(Scope.SEARCH, whole(3, 21), 11)
    C_range: Place | None = _setting(Scope.SEARCH, _RANGE)
    sigma_range: Place | None = _setting(Scope.SEARCH, _RANGE)
    shuffled: bool = _setting(Scope.MODEL, SWITCH, False)

    # Columns, rows and what is placed among them.
    x: int | None = _setting(Scope.ROWS, _COLUMN)
    y: int | None = _setting(Scope.ROWS, _COLUMN)
    classes: tuple[int, int] | None = _setting(Scope.ROWS, record(_CLASS, _CLASS))
    column: int | None = _setting(Scope.ROWS, _COLUMN)
    text: int | None = _setting(Scope.ROWS, _COLUMN)
    points: tuple[Edit, ...] = _setting(Scope.ROWS, several(_EDIT, 0, MAX_EDITS), ())
    line: tuple[Place, ...] | None = _setting(Scope.ROWS, several(_PLACE, 2, 2))
    far: Place | None = _setting(Scope.ROWS, _PLACE)
    landmarks: tuple[Place, ...] | None = _setting(Scope.ROWS, several(_PLACE, 1, MAX_LANDMARKS))
    theta: tuple[float, ...] | None = _setting(Scope.ROWS, several(number(-1e6, 1e6), 2, MAX_LANDMARKS + 1))
    probe: Place | None = _setting(Scope.ROWS, _PLACE)
    row: int | None = _setting(Scope.ROWS, whole(1, 10**6))
    other_row: int | None = _setting(Scope.ROWS, whole(1, 10**6))
    first: str | None = _setting(Scope.ROWS, TEXT)
    second: str | None = _setting(Scope.ROWS, TEXT)

    # The controls of single lessons.
    scorer: str = _setting(Scope.VISIT, one_of(["svm", "logistic"]), "svm")
    copies: int = _setting(Scope.VISIT, whole(0, 200), 50)
    step: int = _setting(Scope.VISIT, whole(0, 219), 219)
    solid: bool = _setting(Scope.VISIT, SWITCH, False)
    tool: str = _setting(Scope.VISIT, one_of(["add0", "add1", "relabel", "delete"]), "add1")
    reveal: bool = _setting(Scope.VISIT, SWITCH, False)
    lift: float = _setting(Scope.VISIT, number(0, 1), 1.0)
    terms: tuple[str, ...] = _setting(Scope.VISIT, several(one_of(TERMS), 1, len(TERMS)), ("x1", "x2"))
    count: int = _setting(Scope.VISIT, whole(1, MAX_DRAWN_ROWS), 3)
    bins: str = _setting(Scope.VISIT, one_of(["intersection", "chi2"]), "intersection")

    # The frame around every page.
    present: bool = _setting(Scope.VISIT, SWITCH, False)
    tour: int | None = _setting(Scope.VISIT, whole(1, 999))
    explained: bool = _setting(Scope.VISIT, SWITCH, False)


_FIELDS = {each.name: each for each in fields(Settings)}


def values_of(settings: Settings, *scopes: Scope) -> dict[str, Any]:
    return {
        name: getattr(settings, name) for name, each in _FIELDS.items() if each.metadata["scope"] in scopes
    }


def defaults_of(*scopes: Scope) -> dict[str, Any]:
    return values_of(Settings(), *scopes)


def read_setting(name: str, text: str, label: str | None = None) -> Any:
    """Return the value that a text stands for. An error calls the setting by its `label`, if it has one."""
    codec = _FIELDS[name].metadata["codec"]
    try:
        return codec.read(text)
    except ValueError as error:
        raise InputError(tr("{name} must be {wanted}.", name=label or name, wanted=codec.wanted)) from error


def write_setting(name: str, value: Any) -> str:
    return _FIELDS[name].metadata["codec"].write(value)


def from_query(query: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """Return the settings that an address names, and a note on each that could not be used."""
    values = {}
    notes: list[str] = []
    for name in query:
        if name in _FIELDS:
            try:
                values[name] = read_setting(name, query[name])
            except InputError as error:
                notes.append(tr("In this link, {problem} Its default is used.", problem=str(error)))
    return values, notes


def to_query(settings: Settings) -> dict[str, str]:
    private = defaults_of(Scope.ROWS) if settings.data == UPLOAD else {}
    query = {}
    for name, each in _FIELDS.items():
        value = getattr(settings, name)
        if name not in private and value != each.default:
            query[name] = write_setting(name, value)
    return query
