"""Each guess about how a file is written, with a control to correct it."""

from collections.abc import Callable, Mapping
from typing import Any

from svmdash.io.formats.declared import Format
from svmdash.io.limits import MAX_TITLE_LINES
from svmdash.io.parse.splitting import WHITESPACE
from svmdash.io.table import Table
from svmdash.ui.controls.widgets import bound, menu
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import Upload
from svmdash.ui.translating import st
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
    "\n": tr("One column"),
}
WIDTH = 150


def upload_reading_controls(session: Session, upload: Upload, key: str) -> None:
    reading_controls(
        upload.table, upload.reading, lambda **reading: session.adopt(upload.reread(**reading)), key
    )


def reading_controls(
    table: Table | None, given: Mapping[str, Any], correct: Callable[..., None], key: str
) -> None:
    """Draw the controls that apply to a file's format. Without a table, they show what was `given`."""
    current = given if table is None else table.options
    file_format = Format.TEXT if table is None else table.format

    def offer(label: str, option: str, names: Mapping[Any, str]) -> None:
        value = current.get(option)
        unusual = {} if value is None or value in names else {value: str(value)}
        options = {"key": f"{key}-{option}", "width": WIDTH, "placeholder": tr("Automatic")}
        menu(label, {**unusual, **names}, value, lambda chosen: correct(**{option: chosen}), **options)

    with st.container(horizontal=True):
        if table is not None and table.sheets:
            offer(tr("Sheet"), "sheet", {name: name for name in table.sheets})
        if table is None or table.encoding:
            offer(tr("Encoding"), "encoding", {name: name for name in _ENCODINGS})
        if file_format == Format.TEXT:
            offer(tr("Separator"), "separator", _SEPARATORS)
            offer(tr("Decimal mark"), "decimal", {".": tr("Point"), ",": tr("Comma")})
        if file_format in (Format.TEXT, Format.WORKBOOK):
            offer(tr("Header"), "header", {True: tr("In the first row"), False: tr("None")})
            bound(
                st.number_input,
                tr("Lines to skip"),
                current.get("skip") or 0,
                lambda lines: correct(skip=lines),
                key=f"{key}-skip",
                min_value=0,
                max_value=5 * MAX_TITLE_LINES,
                width=WIDTH,
            )
            offer(tr("Each sample is"), "transpose", {False: tr("A row"), True: tr("A column")})
