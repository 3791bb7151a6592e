"""The keywords of `load` that are about columns: checked, and with every column found by its name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, cast

from svmdash.data.schema import Kind, SpecialReading
from svmdash.errors import InputError
from svmdash.io.parse.names import name_key
from svmdash.io.table import Table
from svmdash.wording import listed, quoted, tr


@dataclass(frozen=True)
class TableChoices:
    label: str | None
    kinds: dict[str, Kind]
    drop: list[str]
    threshold: float | None
    group: str | bool | None
    time: str | bool | None
    dayfirst: bool | None
    last_year: int | None
    missing: dict[str, list[Any]]
    merge_spellings: bool

    def keywords(self) -> dict[str, Any]:
        """Return the choices that are not defaults, as plain values that JSON can hold."""
        chosen = {each.name: getattr(self, each.name) for each in fields(self)}
        chosen["kinds"] = {name: kind.value for name, kind in self.kinds.items()}
        if self.merge_spellings:
            del chosen["merge_spellings"]
        return {name: value for name, value in chosen.items() if value not in (None, {}, [])}


def checked_choices(
    table: Table,
    *,
    label: Any,
    kinds: Any,
    drop: Any,
    threshold: Any,
    group: Any,
    time: Any,
    dayfirst: Any,
    last_year: Any,
    missing: Any,
    merge_spellings: Any,
) -> TableChoices:
    if threshold is not None and not _is_number(threshold):
        raise InputError(tr("The threshold must be a finite number."))
    if last_year is not None and not (isinstance(last_year, Integral) and 1000 <= int(last_year) <= 9999):
        raise InputError(tr("{keyword} must be a year of four digits.", keyword="last_year"))
    if dayfirst is not None and not isinstance(dayfirst, bool):
        raise InputError(tr("{keyword} must be True or False.", keyword="dayfirst"))
    if not isinstance(merge_spellings, bool):
        raise InputError(tr("{keyword} must be True or False.", keyword="merge_spellings"))
    dropped = [drop] if isinstance(drop, str) else () if drop is None else drop
    if not isinstance(dropped, Iterable) or isinstance(dropped, bytes):
        raise InputError(tr("{keyword} must be a list of columns.", keyword="drop"))

    def column_or_flag(value: Any, keyword: str) -> str | bool | None:
        return value if value is None or isinstance(value, bool) else find_column(table, value, keyword)

    return TableChoices(
        label=None if label is None else find_column(table, label, "label"),
        kinds={name: _as_kind(kind) for name, kind in _by_column(table, kinds, "kinds").items()},
        drop=[find_column(table, name, "drop") for name in dropped],
        threshold=None if threshold is None else float(threshold),
        group=column_or_flag(group, "group"),
        time=column_or_flag(time, "time"),
        dayfirst=dayfirst,
        last_year=None if last_year is None else int(last_year),
        missing={name: _as_codes(codes) for name, codes in _by_column(table, missing, "missing").items()},
        merge_spellings=merge_spellings,
    )


def overruled(keywords: Mapping[str, Any], special: SpecialReading) -> dict[str, Any]:
    """Return keywords of `load` with one special reading overruled, and the other choices kept."""
    changed = dict(keywords)
    for name, value in special.overrule.items():
        changed[name] = {**(changed.get(name) or {}), **value} if isinstance(value, Mapping) else value
    return changed


def find_column(table: Table, column: object, keyword: str) -> str:
    """Return a column by its name, its position, or a name that differs only in case or punctuation."""
    if isinstance(column, str) and column in table.cells:
        return column
    names = table.columns
    if isinstance(column, bool) or not isinstance(column, str | Real):
        raise InputError(tr("In {keyword}, give a column by its name or its position.", keyword=keyword))
    if isinstance(column, Integral) and -len(names) <= int(column) < len(names):
        return names[int(column)]
    alike = [name for name in names if name_key(name) == name_key(str(column))]
    if len(alike) != 1 or not (isinstance(column, str) or alike == [str(column)]):
        raise InputError(
            tr(
                "The table has no column {column}, which {keyword} names. Choose one of {names}, or a "
                "position from 0 to {last}.",
                column=quoted(column),
                keyword=keyword,
                names=listed(names),
                last=len(names) - 1,
            )
        )
    return alike[0]


def _by_column(table: Table, mapping: Any, keyword: str) -> dict[str, Any]:
    if mapping is None:
        return {}
    if not isinstance(mapping, Mapping):
        raise InputError(tr("{keyword} must be a dictionary with columns as its keys.", keyword=keyword))
    return {find_column(table, name, keyword): value for name, value in mapping.items()}


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and -1e308 < cast(float, value) < 1e308


def _as_kind(kind: Any) -> Kind:
    if not isinstance(kind, str) or kind not in list(Kind):
        raise InputError(
            tr(
                "{kind} is not a kind of column. Use one of: {kinds}.",
                kind=quoted(kind),
                kinds=", ".join(Kind),
            )
        )
    return Kind(kind)


def _as_codes(codes: Any) -> list[Any]:
    codes = codes if isinstance(codes, list | tuple | set) else [codes]
    if not all(isinstance(code, str) or _is_number(code) for code in codes):
        raise InputError(tr("In {keyword}, give each column a list of numbers or words.", keyword="missing"))
    return [
        code if isinstance(code, str) else int(code) if code == int(code) else float(code) for code in codes
    ]
