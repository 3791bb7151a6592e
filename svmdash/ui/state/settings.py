"""Every choice that a visitor can make, and its spelling in the address. None means the page's default."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from svmdash.errors import InputError
from svmdash.ui.state.setting_groups.fields import Scope
from svmdash.ui.state.setting_groups.frame import FrameSettings
from svmdash.ui.state.setting_groups.lessons import LessonSettings
from svmdash.ui.state.setting_groups.table import UPLOAD, TableSettings
from svmdash.ui.state.setting_groups.tuning import TuningSettings
from svmdash.wording import tr


@dataclass(frozen=True)
class Settings(FrameSettings, LessonSettings, TuningSettings, TableSettings):
    """An address lists the fields of the last group first."""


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
