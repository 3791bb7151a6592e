"""The uploader of a second file, with the controls for how it is read."""

from dataclasses import replace
from functools import partial
from typing import Any

from svmdash.data.dataset import Dataset
from svmdash.errors import InputError
from svmdash.io.new_rows import UnmatchedLabelsError
from svmdash.io.table import Table
from svmdash.ui.controls.reading import reading_controls
from svmdash.ui.controls.widgets import uploader
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.files import registry
from svmdash.ui.state.second_files import labelled_rows, read_for, second_table
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import SecondFile
from svmdash.ui.translating import st
from svmdash.wording import quoted, tr

_MAX_MAPPED_LABELS = 12
_SKIP = "skip"


def receive_second_file(session: Session, slot: str, name: str, content: bytes) -> None:
    workspace = session.workspace
    try:
        file = registry.admit(name, content)
        if slot in workspace.second_files:
            read_for(workspace.data, file, {})  # A bad file must not replace a good one.
    except InputError as error:
        session.notices.append(tr("{name}: {problem}", name=quoted(name), problem=str(error)))
        return
    workspace.second_files[slot] = SecondFile(file)
    workspace.update(data=workspace.source)


def second_file_controls(scene: Scene, slot: str, label: str, above: bool = False) -> Table | None:
    """Add the uploader and the reading controls for one slot. Return the file's cells, if there is a file."""
    workspace = scene.workspace
    second = workspace.second_files.get(slot)
    table = None

    def correct(**reading: Any) -> None:
        if now := workspace.second_files.get(slot):
            workspace.second_files[slot] = replace(now, reading={**now.reading, **reading})

    def remove() -> None:
        workspace.second_files.pop(slot, None)

    def draw() -> None:
        if second is None:
            uploader(label, slot, partial(receive_second_file, scene.session, slot))
            return
        with st.container(horizontal=True, vertical_alignment="bottom"):
            uploader(label, slot, partial(receive_second_file, scene.session, slot))
            with st.popover(tr("How it was read"), key=f"{slot}-reading"):
                st.text(second.file.name)
                reading_controls(table, second.reading, correct, key=slot)
            st.button(tr("Remove the file"), key=f"{slot}-remove", on_click=remove)

    (scene.above if above else scene.below).append(draw)
    if second is not None:
        table = second_table(workspace, second)
    return table


def labelled_file(scene: Scene, slot: str) -> Dataset | None:
    """Return the labelled rows in a slot. Labels that match no class get menus, to say what they mean."""
    workspace = scene.workspace
    second = workspace.second_files.get(slot)
    if second is None:
        return None
    classes = workspace.data.classes.tolist()
    options = {"": tr("Choose…")} | {str(code): str(name) for code, name in enumerate(classes)}
    options[_SKIP] = tr("Skip those rows")

    def settle(label: str, text: str) -> None:
        now = workspace.second_files[slot]
        mapping = {each: meaning for each, meaning in now.mapping.items() if each != label}
        if text:
            mapping[label] = None if text == _SKIP else classes[int(text)]
        workspace.second_files[slot] = replace(now, mapping=mapping)

    def offer(label: str, value: str) -> None:
        title = tr("{label} means", label=quoted(label))
        scene.choice(f"{slot} {label}", title, options, value, partial(settle, label), menu=True)

    for label, meaning in second.mapping.items():
        offer(label, str(classes.index(meaning)) if meaning in classes else _SKIP if meaning is None else "")
    try:
        rows = labelled_rows(workspace, second)
    except UnmatchedLabelsError as error:
        for label in error.unmatched[:_MAX_MAPPED_LABELS]:
            offer(label, "")
        raise
    scene.notes += rows.notes
    return rows
