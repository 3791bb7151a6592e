"""One visitor: their settings, their data, and the work that they are waiting for."""

import asyncio
import gc
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from weakref import WeakSet

import numpy as np
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmdash.data.dataset import Dataset
from svmdash.data.shapes import SHAPES
from svmdash.errors import InputError
from svmdash.io.samples import sample
from svmdash.runtime import memory
from svmdash.runtime.progress import Progress
from svmdash.studies.plane.projection import REST, Edit, Plane, plane_of
from svmdash.ui.app.startup import release_free_memory, solver_ready
from svmdash.ui.state import cache, uploads
from svmdash.ui.state.cache import Key
from svmdash.ui.state.jobs import Jobs, Pending
from svmdash.ui.state.settings import ABOUT_ROWS, UPLOAD, Settings
from svmdash.ui.state.uploads import Upload

Result = TypeVar("Result")

_GRACE_SECONDS = 120
"""As long as Streamlit lets a dropped connection come back to its session."""
_TUNED = (
    "C",
    "sigma",
    "degree",
    "k",
    "kernel",
    "metric",
    "scaling",
    "weights",
    "C_range",
    "sigma_range",
    "shuffled",
)
_MAX_KEPT_FOR_THE_ABSENT = 200 * memory.MB
_sessions: WeakSet["Session"] = WeakSet()


class Session:
    def __init__(self) -> None:
        self.id = uuid.uuid4().hex
        self.settings = Settings()
        self.default_sample = "moons"
        self.jobs = Jobs()
        self.notices: list[str] = []
        self.history: list[tuple[Edit, ...]] = []
        """The hand-edited points before each edit, for undo."""
        self.scratch: dict[Hashable, Any] = {}
        """What views remember about the current data and keep out of links."""
        self.files: dict[str, Any] = {}
        """A test file, and rows to predict."""
        self.looks: Counter[str] = Counter()
        """At each test part."""
        self.handlers: dict[str, Callable[[Any], None]] = {}
        """For the controls and charts that are on the stage."""
        self.moving = False
        """Whether a drag is under way."""
        self.frame_is_stale = False
        """Whether the stage has changed something that the sidebar or the messages show."""
        self.upload: Upload | None = None
        """The latest that could be read."""
        self.draft: Upload | None = None
        """The latest, which may have a problem to put right."""
        self.has_new_upload = False
        self.close_session: Callable[[], object] = lambda: None
        """Widgets' callbacks hold on to an upload for as long as their session lives."""
        self._farewell: threading.Timer | None = None
        self._left_at = 0.0
        _sessions.add(self)
        if uploads.at_start:
            self.adopt(uploads.at_start)

    def update(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    def change_rows(self, **changes: Any) -> None:
        """An update after which hand-placed things would stand on other rows."""
        self.update(**ABOUT_ROWS | changes)
        self.history, self.scratch = [], {}

    def choose(self, name: str) -> None:
        """C and σ carry over between the 2-D samples, which share a scale."""
        alike = name in SHAPES and self.source in SHAPES
        fresh = {} if alike else {each: getattr(Settings, each) for each in _TUNED}
        self.change_rows(data=name, rows=None, noise=None, **fresh)
        self.files = {}

    def receive(self, name: str, content: bytes) -> None:
        others = [session for session in list(_sessions) if session is not self]
        # Those who have dropped off keep their uploads only while there is room to spare.
        spare = min(memory.budget() // 20, _MAX_KEPT_FOR_THE_ABSENT) - uploads.KEPT_AFTER_READING * len(
            content
        )
        for session in sorted((each for each in others if each._farewell), key=lambda each: -each._left_at):
            if (spare := spare - session.held_bytes) < 0:
                session._discard()
        try:
            uploads.check_room(len(content), sum(session.held_bytes for session in others))
        except InputError as error:
            self.notices.append(str(error))
        else:
            self.adopt(Upload(name, content).rebuilt())

    def adopt(self, draft: Upload) -> None:
        """Bad input loses nothing: until the draft can be read, the data in use stays."""
        self.draft, self.frame_is_stale = draft, True
        if draft.data is None:
            return
        is_new = (
            self.upload is None
            or self.upload.content is not draft.content
            or self.upload.label != draft.label
        )
        self.upload, self.has_new_upload = draft, is_new
        cache.forget(self.id)
        if is_new or self.source != UPLOAD:
            self.choose(UPLOAD)
        else:
            self.change_rows()

    @property
    def held_bytes(self) -> int:
        contents = {id(each.content): len(each.content) for each in (self.upload, self.draft) if each}
        return uploads.KEPT_AFTER_READING * sum(contents.values())

    def arrive(self) -> None:
        if self._farewell:
            self._farewell.cancel()
            self._farewell = None

    def leave(self) -> None:
        self.jobs.drop_all()
        cache.forget(self.id)
        self._left_at = time.monotonic()
        release_free_memory()
        if self.draft or self.files:
            self._farewell = threading.Timer(_GRACE_SECONDS, self._discard)
            self._farewell.daemon = True
            self._farewell.start()

    def _discard(self) -> None:
        self.arrive()
        self.upload = self.draft = None
        self.scratch, self.files, self.handlers = {}, {}, {}
        _sessions.discard(self)
        self.close_session()
        gc.collect()

    def _key(self, what: Hashable, private: bool) -> Key:
        return Key(self.id if private or self.source == UPLOAD or self.settings.points else None, what)

    def cached(self, what: Hashable, work: Callable[[], Result], private: bool = False) -> Result:
        """For work that is too quick to need a progress bar."""
        if (result := cache.recall(self._key(what, private))) is cache.MISSING:
            cache.keep(self._key(what, private), result := work())
        return result

    def need(
        self, what: Hashable, activity: str, work: Callable[[Progress], Result], private: bool = False
    ) -> Result:
        """The result, or else `Pending` while a job works on it."""
        self.need_solver()
        return self.jobs.result(self._key(what, private), activity, work)

    def need_solver(self) -> None:
        if not solver_ready.wait(0.15):
            raise Pending("Compiling the solver, which takes some seconds at the first launch")

    @property
    def source(self) -> str:
        name = self.settings.data
        return self.default_sample if name is None or (name == UPLOAD and self.upload is None) else name

    @property
    def original(self) -> Dataset:
        """Without hand edits."""
        if self.source == UPLOAD and self.upload and self.upload.data is not None:
            return self.upload.data
        shape = (self.settings.rows, self.settings.noise, self.settings.seed) if self.source in SHAPES else ()
        return self.cached(("sample", self.source, shape), lambda: sample(self.source, *shape))

    @property
    def plane(self) -> Plane:
        data, x, y = self.original, self.settings.x, self.settings.y
        return self.cached(("plane", data.digest, x, y), lambda: plane_of(data, x, y)).edited(
            self.settings.points
        )

    @property
    def data(self) -> Dataset:
        if not self.settings.points:
            return self.original
        plane = self.plane
        return self.cached(("edited", plane.digest), lambda: plane.dataset(f"{self.original.name}, edited"))

    @property
    def two_classes(self) -> tuple[int, int]:
        """The class that stands for y = 0, or REST, and the one for y = 1."""
        sizes, chosen = self.original.class_sizes, self.settings.classes
        if chosen and chosen[0] != chosen[1] and chosen[1] != REST and max(chosen) < len(sizes):
            return chosen
        negative, positive = np.sort(np.argsort(-sizes, kind="stable")[:2]).tolist()
        return negative, positive

    @property
    def pair(self) -> Plane:
        return self.plane.pair(*self.two_classes)


def _disconnect(connection: tuple[Session, str]) -> None:
    session, session_id = connection
    with suppress(RuntimeError):  # There is no loop when the cache is cleared from a script.
        close = runtime.get_instance().close_session
        session.close_session = partial(asyncio.get_running_loop().call_soon_threadsafe, close, session_id)
    session.leave()


@st.cache_resource(scope="session", on_release=_disconnect, show_spinner=False)
def _connection() -> tuple[Session, str]:
    """Streamlit releases this when the tab closes, long before it drops the session's state."""
    if "session" not in st.session_state:
        st.session_state.session = Session()
    st.session_state.session.arrive()
    context = get_script_run_ctx()
    return st.session_state.session, context.session_id if context else ""


def current_session() -> Session:
    return _connection()[0]
