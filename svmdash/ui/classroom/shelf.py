"""Where lessons are kept: the one that the server offers, and those that teachers are writing."""

import os
import re
import threading
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from cachetools import TTLCache

from svmdash.errors import InputError
from svmdash.ui.classroom.lesson import MAX_BYTES, WORDS, Lesson, Step, read_lesson, write_lesson
from svmdash.wording import Message, quoted, tr

VARIABLE = "SVMDASH_LESSON"
_PACKAGE = Path(__file__).parents[2]
BUILT_IN = _PACKAGE / "tour.toml"
_DRAFT_SECONDS = 12 * 3600

_drafts: TTLCache[str, Lesson] = TTLCache(
    25 * MAX_BYTES, _DRAFT_SECONDS, getsizeof=lambda lesson: len(write_lesson(lesson))
)
_lock = threading.Lock()


def served_lesson() -> Lesson:
    """Return the server's lesson as its file now stands, so that a teacher's edit shows at once."""
    path = Path(os.environ.get(VARIABLE) or BUILT_IN)
    try:
        return _remembered(path.read_bytes(), path.name, path == BUILT_IN)
    except OSError as error:
        raise InputError(tr("The lesson {file} cannot be opened.", file=quoted(path.name))) from error


@lru_cache(maxsize=1)
def _remembered(content: bytes, name: str, is_built_in: bool) -> Lesson:
    lesson = read_lesson(content, name)
    return Lesson(tuple(_translatable(step) for step in lesson.steps)) if is_built_in else lesson


def _translatable(step: Step) -> Step:
    """Return a step of our own tour with its words as messages. A teacher's words are never translated."""

    def message(text: str) -> str:
        # The words are no template, so they stay as they are if they look like one.
        return Message(text, None, {}) if text and not re.search(r"[{}]|\*\*", text) else text

    words: dict[str, Any] = {name: message(getattr(step, name)) for name in WORDS}
    return replace(step, **words, options=[message(option) for option in step.options])


def draft_of(badge: str) -> Lesson:
    """Return the lesson that a visitor is writing, which has no steps at first."""
    with _lock:
        return _drafts.get(badge, Lesson())


def keep_draft(badge: str, lesson: Lesson) -> None:
    """Keep a visitor's lesson, unless it has outgrown what a file may hold."""
    if lesson.steps:
        read_lesson(write_lesson(lesson), "lesson.toml")
    with _lock:
        _drafts[badge] = lesson


def lesson_for(badge: str) -> Lesson:
    """Return a visitor's tour: their own lesson if they have one, and otherwise the server's."""
    draft = draft_of(badge)
    return draft if draft.steps else served_lesson()
