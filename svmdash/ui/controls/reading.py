"""Each guess about a file, with a control to correct it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.io.limits import MAX_TITLE_LINES
from svmdash.io.parse.splitting import WHITESPACE
from svmdash.ui.controls.label import label_menu
from svmdash.ui.controls.widgets import bound, menu
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import Upload
from svmdash.wording import tr

_ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "iso-8859-15", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255"),
    *("cp1256", "cp1257", "cp874", "mac_roman", "cp850", "gb18030", "big5", "cp932", "euc_jp", "cp949"),
)
_SEPARATORS = {
    ",": tr("Comma"),
    ";": tr("Semicolon"),
    "\t": tr("Tab"),
    "|": tr("Bar"),
    WHITESPACE: tr("Spaces"),
    ":": tr("Colon"),
}
_WIDTH = 150


def reading_controls(session: Session, upload: Upload, key: str = "reading") -> None:
    """Draw the controls for how a file's bytes become cells."""
    table = upload.table

    def current(option: str) -> Any:
        return getattr(table, option) if table is not None else upload.reading.get(option)

    def correct(option: str) -> Callable[[Any], None]:
        return lambda value: session.adopt(upload.reread(**{option: value}))

    def offer(label: str, option: str, names: Mapping[Any, str]) -> None:
        value = current(option)
        unusual = {} if value is None or value in names else {value: str(value)}
        menu(label, {**unusual, **names}, value, correct(option), key=f"{key}-{option}", width=_WIDTH)

    with st.container(horizontal=True):
        if table is not None and table.sheets:
            offer(tr("Sheet"), "sheet", {name: name for name in table.sheets})
        else:
            offer(tr("Encoding"), "encoding", {name: name for name in _ENCODINGS})
            offer(tr("Separator"), "separator", _SEPARATORS)
            offer(tr("Decimal mark"), "decimal", {".": tr("Point"), ",": tr("Comma")})
        offer(tr("Header"), "header", {True: tr("First row"), False: tr("None")})
        bound(
            st.number_input,
            tr("Lines to skip"),
            current("skip") or 0,
            correct("skip"),
            key=f"{key}-skip",
            min_value=0,
            max_value=5 * MAX_TITLE_LINES,
            width=_WIDTH,
        )


def building_controls(session: Session, upload: Upload, data: Dataset) -> None:
    """Draw the controls for how the cells become a label and features."""
    with st.container(horizontal=True):
        with st.container(width=200):
            label_menu(session, upload, tr("Label to predict"))
        if data.schema.threshold is not None:
            bound(
                st.number_input,
                tr("Split at"),
                float(data.schema.threshold),
                lambda at: session.adopt(upload.rebuilt(threshold=at)),
                format="%g",
                width=_WIDTH,
            )
        if Kind.DATE in data.kinds.values():
            dayfirst = {"": None, "day": True, "month": False}
            orders = {"": tr("As the dates show"), "day": tr("Day first"), "month": tr("Month first")}
            chosen = next(
                name for name, value in dayfirst.items() if value is upload.building.get("dayfirst")
            )
            menu(
                tr("Dates"),
                orders,
                chosen,
                lambda order: session.adopt(upload.rebuilt(dayfirst=dayfirst[order])),
                width=180,
            )
