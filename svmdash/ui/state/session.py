"""One browser tab's lifetime: its tables, the one in use, and the work that it is waiting for."""

import re
import secrets
import time
from collections.abc import Callable, Hashable
from typing import Any

from cachetools import LRUCache

from svmdash.data.shapes import SHAPES
from svmdash.errors import InputError
from svmdash.export.settings import SavedSettings
from svmdash.io.samples import SAMPLES
from svmdash.languages import ENGLISH
from svmdash.runtime import memory
from svmdash.runtime.turns import Turns
from svmdash.ui import compat
from svmdash.ui.state import uploads
from svmdash.ui.state.files import HeldFile, registry
from svmdash.ui.state.jobs import Jobs
from svmdash.ui.state.setting_groups.fields import Place, Scope
from svmdash.ui.state.setting_groups.table import UPLOAD
from svmdash.ui.state.settings import Settings, values_of
from svmdash.ui.state.uploads import Upload
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import quoted, tr

MAX_UPLOADS = 5
_MAX_ADDRESSES = 200
FIRST_SAMPLE = "moons"
_HELD_ONCE_READ = 3
"""An unread file counts as this multiple of its size, so that no job plans on that memory."""
_reading_turns = Turns(at_once=1)
"""Reading is mostly Python, so a crowd of readers would keep the interpreter from everybody's pages."""


def badge_in(token: str) -> str | None:
    """Return the badge in a token that a tab has kept, if it has one."""
    found = re.match(r"([0-9a-f]{32})\.", token)
    return found[1] if found else None


class Session:
    def __init__(self, connection: str = "", badge: str | None = None) -> None:
        self.badge = badge or secrets.token_hex(16)
        """A room knows its teacher by this secret, which outlasts the session."""
        self.voter = self.badge
        """A room counts its students by this. The tabs of one browser share it, once they have answered."""
        self.token = f"{self.badge}.{secrets.token_urlsafe()}"
        """The tab keeps this, and shows it after a reload. It never goes in an address."""
        self.connection = connection
        self.last_seen = time.monotonic()
        self.jobs = Jobs()
        self.workspace = Workspace(FIRST_SAMPLE, self.jobs)
        self.workspaces = {self.workspace.id: self.workspace}
        """Every table that was opened, the most recently used last."""
        self.draft: Upload | None = None
        """An upload, or a correction of one, that cannot be used until its problem is put right."""
        self._arriving: HeldFile | None = None
        self.waiting_settings: SavedSettings | None = None
        """Saved settings that came before their table."""
        self.browser_language = ENGLISH
        self.notices: list[str] = []
        self.has_new_upload = False
        self.from_link: dict[str, Any] = {}
        """The settings that the visitor's link gave for whatever table they open."""
        self.addresses: LRUCache[Hashable, tuple[str, Settings, int]] = LRUCache(_MAX_ADDRESSES)
        """The table and the settings behind each address that this tab has shown."""
        self.looks: dict[Hashable, frozenset[Hashable]] = {}
        """For each set of test rows, the models that were scored on it."""
        self.tour_guesses: dict[int, str] = {}
        self.tour_steps: dict[int, Settings] = {}
        """Each step of the tour as the learner left it."""
        self.class_lines: tuple[tuple[Place, ...], ...] = ()
        """The lines that a room's students drew on "Beat the solver", once the teacher reveals them."""
        self.destination: str | None = None
        """A page to switch to, which a callback cannot do itself."""
        self.handlers: dict[str, Callable[[Any], None]] = {}
        self.handled_batch: str | None = None
        self.moving = False
        """Whether a drag is under way."""
        registry.add(self.token, self)
        if uploads.at_start:
            self.adopt(uploads.at_start)

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    @property
    def language(self) -> str:
        return self.settings.lang or self.browser_language

    @property
    def uploaded(self) -> list[Workspace]:
        return [each for each in list(self.workspaces.values()) if each.upload]

    @property
    def files(self) -> dict[HeldFile, int]:
        draft = self.draft
        arriving = self._arriving
        held = {arriving: _HELD_ONCE_READ * arriving.unpacked_size} if arriving else {}
        if draft:
            held[draft.file] = draft.nbytes
        for workspace in list(self.workspaces.values()):
            held |= workspace.files
        return held

    @property
    def is_connected(self) -> bool:
        return compat.is_connected(self.connection)

    def choose(self, name: str) -> None:
        """Open a sample or an earlier upload, as the visitor left it."""
        before = self.workspace
        is_new = name not in self.workspaces
        workspace = self.switch_to(name)
        carried = values_of(before.settings, Scope.VISIT)
        if workspace.source in SHAPES and before.source in SHAPES:
            # The 2-D samples share a scale, so the same model can be compared across them.
            carried |= values_of(before.settings, Scope.SEARCH, Scope.MODEL)
        elif is_new:
            carried |= self._still_from_link(before.settings)
        workspace.update(**carried | {"data": workspace.source})

    def suggest(self, name: str) -> None:
        """Show the sample that suits a view, unless the visitor has chosen their data."""
        if self.settings.data is None and self.workspace.id != name:
            carried = values_of(self.settings, Scope.VISIT, Scope.SAMPLE, Scope.SEARCH, Scope.MODEL)
            workspace = self.switch_to(name)
            if workspace.settings.points:
                carried = values_of(self.settings, Scope.VISIT)
            workspace.update(**carried, data=None)

    def switch_to(self, name: str) -> Workspace:
        if name in SAMPLES and name not in self.workspaces:
            self.workspaces[name] = Workspace(name, self.jobs)
        self.workspace = self.workspaces[name] = self.workspaces.pop(name)
        return self.workspace

    def receive(self, name: str, content: bytes) -> None:
        self.draft = None
        try:
            self._arriving = file = registry.admit(name, content)
            registry.held()
            with memory.file_to_read(), _reading_turns.take(file.unpacked_size):
                self.adopt(Upload(file).reread())
        except InputError as error:
            self.notices.append(str(error))
        finally:
            self._arriving = None
            registry.held()

    def adopt(self, upload: Upload) -> None:
        """Use a new upload or a correction. Bad input loses nothing: until it can be read, it is a draft."""
        if upload.data is None:
            self.draft = upload
            return
        self.draft = None
        if memory.is_tight() and upload is not uploads.at_start:
            upload = upload.trimmed()
        if upload.file.id in self.workspaces:
            self.workspaces[upload.file.id].correct(upload)
            self.choose(upload.file.id)
            return
        before = self.settings
        self.workspaces[upload.file.id] = Workspace(upload, self.jobs)
        carried = values_of(before, Scope.VISIT) | self._still_from_link(before)
        self.switch_to(upload.file.id).settings = Settings(**carried, data=UPLOAD)
        self.has_new_upload = True
        for oldest in self.uploaded[:-MAX_UPLOADS]:
            self.remove(oldest)
            self.notices.append(
                tr(
                    "The Data menu keeps {count} tables, so {name} was removed from it.",
                    count=MAX_UPLOADS,
                    name=quoted(oldest.original.name),
                )
            )

    def restore_edits(self) -> None:
        try:
            self.workspace.restore_edits()
        except InputError as error:
            self.notices.append(str(error))

    def remove(self, workspace: Workspace) -> None:
        """Let go of an upload. If it is in use, the table before it comes back."""
        del self.workspaces[workspace.id]
        if self.draft and self.draft.file.id == workspace.id:
            self.draft = None
        if workspace is self.workspace:
            self.choose(next(reversed(self.workspaces), FIRST_SAMPLE))

    def _still_from_link(self, settings: Settings) -> dict[str, Any]:
        return {name: value for name, value in self.from_link.items() if getattr(settings, name) == value}

    def copy(self, connection: str) -> "Session":
        """Return a session for a duplicated tab, which goes its own way from here."""
        twin = Session(connection, self.badge)
        twin.workspaces = {name: each.copy(twin.jobs) for name, each in list(self.workspaces.items())}
        twin.workspace = twin.workspaces[self.workspace.id]
        twin.voter = self.voter
        twin.draft = self.draft
        twin.has_new_upload = False
        twin.from_link = self.from_link
        twin.addresses.update(self.addresses)
        twin.looks = dict(self.looks)
        twin.tour_guesses = dict(self.tour_guesses)
        return twin

    def leave(self) -> None:
        """Stop the tab's work. Its tables and results stay for a while, in case it comes back."""
        self.jobs.drop_all()
        self.last_seen = time.monotonic()

    def discard(self) -> None:
        self.jobs.drop_all()
        self.workspace = Workspace(FIRST_SAMPLE, self.jobs)
        self.workspaces = {self.workspace.id: self.workspace}
        self.draft = None
        self.handlers = {}
        compat.close_if_disconnected(self.connection)
