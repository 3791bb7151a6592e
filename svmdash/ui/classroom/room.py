"""A live room: the step that its teacher shows, who is in it, and what they predicted."""

import secrets
import threading
import time
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from svmdash.errors import InputError
from svmdash.languages import ENGLISH, in_language
from svmdash.ui.classroom.lesson import Lesson, Step, settings_in
from svmdash.ui.state.session import Session
from svmdash.ui.state.setting_groups.fields import Place, Scope
from svmdash.ui.state.settings import values_of
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr

MAX_ROOMS = 20
MAX_STUDENTS = 300
ABSENCE_SECONDS = 30 * 60
"""A room waits this long for a teacher who has lost their connection."""
LIFETIME_SECONDS = 12 * 3600
LOBBY = 0
"""This is the number of the step while the class is still arriving."""
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # They spell no words, and look like no digits.
_CODE_LENGTH = 6

Line = tuple[Place, ...]


@dataclass(eq=False)
class Seat:
    """One browser tab in a room."""

    session: Session
    number: int | None = None
    """The step that was last set up in this tab."""
    revision: int = -1
    """The state of the room that this tab has drawn."""
    woken_at: float = 0
    page: str = ""
    is_following: bool = True


class Room:
    """People are known by random numbers alone, and a room keeps nothing of their tables."""

    def __init__(self, code: str, lesson: Lesson, opener: str) -> None:
        self.code = code
        self.lesson = lesson
        self.number = LOBBY
        self.revision = 0
        """This goes up whenever the students' pages must be drawn again."""
        self.opened_at = time.monotonic()
        self.teacher_seen_at = self.opened_at
        self.is_closed = False
        self.rehearsed: set[tuple[int, str]] = set()
        """These steps have been drawn ahead of time, each in a language, since the room last moved."""
        self._opener = opener
        self._seats: dict[str, Seat] = {}
        self._votes: dict[int, dict[str, str]] = {}
        self._revealed: set[int] = set()
        self._lines: dict[int, dict[Hashable, tuple[Line, ...]]] = {}
        self._lock = threading.RLock()

    @property
    def step(self) -> Step | None:
        return self.step_at(self.number)

    def step_at(self, number: int) -> Step | None:
        return None if number == LOBBY else self.lesson.steps[number - 1]

    @property
    def is_revealed(self) -> bool:
        return self.number in self._revealed

    @property
    def seats(self) -> list[Seat]:
        with self._lock:
            return list(self._seats.values())

    @property
    def student_count(self) -> int:
        present = [seat.session for seat in self.seats if seat.session.is_connected]
        return len({session.voter for session in present if not self.is_opener(session.badge)})

    def is_opener(self, badge: str) -> bool:
        return secrets.compare_digest(badge, self._opener)

    def seat_of(self, session: Session) -> Seat:
        """Return a tab's seat, which is a new one if it has just come in."""
        with self._lock:
            if session.token not in self._seats:
                students = sum(not self.is_opener(seat.session.badge) for seat in self._seats.values())
                if students >= MAX_STUDENTS and not self.is_opener(session.badge):
                    raise InputError(tr("This room is full: it holds {count} students.", count=MAX_STUDENTS))
                self._seats[session.token] = Seat(session)
            return self._seats[session.token]

    def vacate(self, session: Session) -> None:
        with self._lock:
            self._seats.pop(session.token, None)

    def show(self, badge: str, number: int) -> None:
        with self._lock:
            self._steer(badge)
            self.number = min(max(number, 1), len(self.lesson.steps))
            self.rehearsed = set()

    def reveal(self, badge: str) -> None:
        """Show the tally, and the students' lines as they stand now. No more predictions are taken."""
        with self._lock:
            self._steer(badge)
            self._lines = {self.number: self.drawn_lines()}
            self._revealed.add(self.number)

    def hide(self, badge: str) -> None:
        with self._lock:
            self._steer(badge)
            self._revealed.discard(self.number)

    def close(self, badge: str) -> None:
        with self._lock:
            self._steer(badge)
            self.is_closed = True

    def _steer(self, badge: str) -> None:
        if not self.is_opener(badge):
            raise InputError(tr("Only the teacher who opened this room can steer it."))
        self.revision += 1

    def vote(self, session: Session, number: int, option: str) -> None:
        """Count a student's first prediction for a step, unless its answers are out."""
        step = self.step_at(number)
        if step is None or option not in step.options or self.is_opener(session.badge):
            return
        with self._lock:
            votes = self._votes.setdefault(number, {})
            if number not in self._revealed and len(votes) < MAX_STUDENTS:
                votes.setdefault(session.voter, option)

    def vote_of(self, session: Session) -> str | None:
        return self._votes.get(self.number, {}).get(session.voter)

    def tally(self, number: int) -> dict[str, int]:
        step = self.step_at(number)
        with self._lock:
            counts = Counter(self._votes.get(number, {}).values())
        return {option: counts[option] for option in step.options} if step else {}

    def answers(self, language: str = ENGLISH) -> pd.DataFrame:
        """Return every step's tally, with a row for each option."""
        rows = [
            (number, step.title, step.predict, option, option == step.answer if step.answer else None, count)
            for number, step in enumerate(self.lesson.steps, 1)
            for option, count in self.tally(number).items()
        ]
        columns = ["step", "title", "question", "option", "right", "students"]
        return pd.DataFrame(in_language(rows, language), columns=columns)

    def drawn_lines(self) -> dict[Hashable, tuple[Line, ...]]:
        """Return a line for each student who has drawn one on a sample, by the points that it is drawn on."""
        given = settings_in(self.step.setup).get("line") if self.step else None
        by_student = {}
        for seat in self.seats:
            workspace = seat.session.workspace
            line = workspace.settings.line
            if line and line != given and not workspace.upload and not self.is_opener(seat.session.badge):
                by_student[seat.session.voter] = _points_of(workspace), line
        lines: dict[Hashable, tuple[Line, ...]] = {}
        for points, line in by_student.values():
            lines[points] = (*lines.get(points, ()), line)
        return lines

    def lines_on(self, workspace: Workspace) -> tuple[Line, ...]:
        """Return the revealed lines that were drawn on the points that a workspace shows."""
        if not self.is_revealed:
            return ()
        return self._lines.get(self.number, {}).get(_points_of(workspace), ())

    def has_expired(self, now: float) -> bool:
        return now - self.teacher_seen_at > ABSENCE_SECONDS or now - self.opened_at > LIFETIME_SECONDS


def _points_of(workspace: Workspace) -> Hashable:
    settings = workspace.settings
    sample = tuple(values_of(settings, Scope.SAMPLE).values())
    return workspace.id, sample, settings.x, settings.y, settings.classes, settings.points


class Rooms:
    """Every room of this server. They are kept in memory only."""

    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._lock = threading.RLock()

    def all(self) -> list[Room]:
        with self._lock:
            return list(self._rooms.values())

    def find(self, code: str | None) -> Room | None:
        room = self._rooms.get(code or "")
        return None if room is None or room.is_closed else room

    def opened_by(self, badge: str) -> Room | None:
        return next((room for room in self.all() if room.is_opener(badge) and not room.is_closed), None)

    def open(self, lesson: Lesson, badge: str) -> Room:
        """Return a new room, or the one that this teacher already has."""
        with self._lock:
            if room := self.opened_by(badge):
                return room
            if len(self._rooms) >= MAX_ROOMS:
                raise InputError(
                    tr(
                        "This server has {count} rooms open, which is its limit. Try again later, or run "
                        "svmdash on your own computer.",
                        count=MAX_ROOMS,
                    )
                )
            code = _new_code()
            while code in self._rooms:
                code = _new_code()
            self._rooms[code] = Room(code, lesson, badge)
            return self._rooms[code]

    def remove(self, room: Room) -> None:
        with self._lock:
            self._rooms.pop(room.code, None)


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


rooms = Rooms()
