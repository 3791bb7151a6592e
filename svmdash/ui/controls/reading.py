"""Each guess about a file, with a control to correct it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from svmdash.data.schema import Kind
from svmdash.io.limits import MAX_TITLE_LINES
from svmdash.io.parse.splitting import WHITESPACE
from svmdash.ui.controls.label import label_menu
from svmdash.ui.controls.widgets import bound, menu
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import Upload

_ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "iso-8859-15", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255"),
    *("cp1256", "cp1257", "cp874", "mac_roman", "cp850", "gb18030", "big5", "cp932", "euc_jp", "cp949"),
)
_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", WHITESPACE: "Spaces", ":": "Colon"}


def reading_controls(session: Session, upload: Upload) -> None:
    table = upload.table

    def current(option: str) -> Any:
        return getattr(table, option) if table is not None else upload.reading.get(option)

    def correct(option: str) -> Callable[[Any], None]:
        return lambda value: session.adopt(upload.reread(**{option: value}))

    def offer(label: str, option: str, names: dict[Any, str]) -> None:
        guess = {} if current(option) is None else {current(option): str(current(option))}
        menu(label, guess | names, current(option), correct(option), width=150)

    with st.container(horizontal=True):
        if table is not None and table.sheets:
            offer("Sheet", "sheet", {name: name for name in table.sheets})
        else:
            offer("Encoding", "encoding", {name: name for name in _ENCODINGS})
            offer("Separator", "separator", _SEPARATORS)
            offer("Decimal mark", "decimal", {".": "Point", ",": "Comma"})
        offer("Header", "header", {True: "First row", False: "None"})
        bound(
            st.number_input,
            "Lines to skip",
            current("skip") or 0,
            correct("skip"),
            min_value=0,
            max_value=5 * MAX_TITLE_LINES,
            width=150,
        )
        if upload.data is None:
            return
        with st.container(width=200):
            label_menu(session, upload, "Label to predict")
        if (threshold := upload.data.schema.threshold) is not None:
            bound(
                st.number_input,
                "Split at",
                float(threshold),
                lambda at: session.adopt(upload.rebuilt(threshold=at)),
                format="%g",
                width=150,
            )
        if Kind.DATE in upload.data.kinds.values():
            orders = {"": "As the dates show", "day": "Day first", "month": "Month first"}
            chosen = {None: "", True: "day", False: "month"}[upload.building.get("dayfirst")]
            menu(
                "Dates",
                orders,
                chosen,
                lambda order: session.adopt(upload.rebuilt(dayfirst=order == "day" if order else None)),
                width=180,
            )
