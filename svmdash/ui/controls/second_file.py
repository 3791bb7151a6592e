"""A test file, or rows to predict."""

import uuid
from dataclasses import dataclass, field

from svmdash.errors import InputError
from svmdash.io.table import Table
from svmdash.ui.state.session import Session
from svmdash.ui.state.uploads import read_upload, uploader


@dataclass(frozen=True, eq=False)
class SecondFile:
    table: Table
    mapping: dict[str, object] = field(default_factory=dict)
    """From each of its labels that is no class to the class that it means."""
    id: str = field(default_factory=lambda: uuid.uuid4().hex)


def second_file_uploader(session: Session, slot: str, label: str) -> None:
    """What it receives goes to `session.files[slot]`."""

    def receive(name: str, content: bytes) -> None:
        try:
            session.files[slot] = SecondFile(read_upload(name, content))
        except InputError as error:
            session.notices.append(str(error))

    uploader(label, slot, receive)
