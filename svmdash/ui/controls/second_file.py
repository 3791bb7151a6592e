"""The uploader of a test file, or of rows to predict."""

from svmdash.errors import InputError
from svmdash.ui.controls.widgets import uploader
from svmdash.ui.state.files import registry
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import SecondFile, read_held


def receive_second_file(session: Session, slot: str, name: str, content: bytes) -> None:
    try:
        file = registry.admit(name, content)
        session.workspace.second_files[slot] = SecondFile(file, read_held(file))
    except InputError as error:
        session.notices.append(str(error))
    else:
        session.workspace.update(data=session.workspace.source)


def second_file_uploader(session: Session, slot: str, label: str) -> None:
    uploader(label, slot, lambda name, content: receive_second_file(session, slot, name, content))
