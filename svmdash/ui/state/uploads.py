"""An uploaded file, and the choices that it is read with. It lives in memory, in one visitor's session."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.io.loading import build_dataset, guess_label
from svmdash.io.table import Table, file_content, read_table
from svmdash.runtime import memory
from svmdash.runtime.memory import MB
from svmdash.runtime.progress import Progress

_PEAK_WHILE_READING = 8
KEPT_AFTER_READING = 4
"""As multiples of the file's size."""


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    content: bytes = field(repr=False)
    reading: dict[str, Any] = field(default_factory=dict)
    """Keywords of `read_table`."""
    building: dict[str, Any] = field(default_factory=dict)
    """Keywords of `build_dataset`."""
    table: Table | None = None
    data: Dataset | None = None
    problem: InputError | None = None

    @property
    def label(self) -> str | None:
        if self.data is not None:
            return str(self.data.labels.name)
        try:
            return self.building.get("label") or (guess_label(self.table) if self.table else None)
        except InputError:
            return None

    def reread(self, **reading: Any) -> "Upload":
        """Columns may change, so choices about them start afresh."""
        return Upload(self.name, self.content, self.reading | reading).rebuilt()

    def rebuilt(self, **building: Any) -> "Upload":
        upload = replace(self, building=self.building | building, data=None, problem=None)
        try:
            table = self.table or read_upload(self.name, self.content, **self.reading)
            upload = replace(upload, table=table)
            return replace(upload, data=build_dataset(table, **upload.building))
        except InputError as error:
            error.__cause__ = error.__context__ = None
            return replace(upload, problem=error.with_traceback(None))


def check_room(size: int, held: int = 0) -> None:
    """`held` is what other visitors' uploads take."""
    if _PEAK_WHILE_READING * size + held > memory.budget():
        room = max(memory.budget() - held, 0) / _PEAK_WHILE_READING / MB
        raise InputError(
            f"This server has memory for a file of {room:.0f} MB at the moment, and this one is "
            f"{size / MB:.0f} MB. Upload a sample of its rows, or run svmdash on your own computer."
        )


def read_upload(name: str, content: bytes, **reading: Any) -> Table:
    check_room(len(content))
    with memory.reserved(_PEAK_WHILE_READING * len(content), Progress()):
        return read_table(content, name=name, **reading)


at_start: Upload | None = None
"""The file named on the command line."""


def open_at_start(path: Path) -> None:
    global at_start
    at_start = Upload(path.name, file_content(path)).rebuilt()
    if at_start.table is None and at_start.problem is not None:
        raise at_start.problem


def uploader(label: str, key: str, receive: Callable[[str, bytes], None], **options: Any) -> None:
    """Hands each file over once and empties itself, so that Streamlit keeps no second copy."""
    counts = st.session_state.setdefault("files_handed_over", Counter())
    widget = f"{key}-{counts[key]}"

    def hand_over() -> None:
        # Any further use of st.session_state could end this run for a newer one, half way through.
        if not isinstance(file := st.session_state[widget], UploadedFile):
            return
        receive(file.name, file.getvalue())
        if (context := get_script_run_ctx()) and hasattr(context.uploaded_file_mgr, "remove_file"):
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
        counts[key] += 1

    st.file_uploader(label, key=widget, on_change=hand_over, **options)
