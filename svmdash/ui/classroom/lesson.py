"""A lesson, and its stored form: a TOML file of steps. docs/workshop.md describes the format."""

import tomllib
from dataclasses import asdict, dataclass, field, fields
from typing import Any
from urllib.parse import parse_qsl, urlencode

import tomli_w

from svmdash.errors import InputError
from svmdash.ui.app.pages import PAGES
from svmdash.ui.state.setting_groups.frame import FrameSettings
from svmdash.ui.state.settings import Settings, read_setting, to_query, write_setting
from svmdash.wording import comma_separated, quoted, tr

VERSION = 1
MAX_BYTES = 200_000
MAX_STEPS = 100
MAX_OPTIONS = 8
WORDS = ("title", "predict", "answer", "attempt", "explain")
"""With its options, these fields of a step are what a learner reads."""
_SETTINGS = {each.name for each in fields(Settings)}
_OF_THE_FRAME = {each.name for each in fields(FrameSettings)}
"""A step sets up what is inside the frame. These are passed over, as a copied address often has them."""


@dataclass(frozen=True)
class Step:
    """A page that is set up, with a question about it. Making a step checks it."""

    title: str = ""
    page: str = ""
    setup: str = ""
    predict: str = ""
    options: list[str] = field(default_factory=list)
    answer: str = ""
    attempt: str = ""
    outcome: str = ""
    explain: str = ""
    claims: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._check_types()
        if not self.title.strip():
            raise InputError(tr("It needs a title."))
        if self.page not in PAGES:
            raise InputError(tr("Its page must be one of {pages}.", pages=comma_separated(list(PAGES))))
        if len(self.options) > MAX_OPTIONS:
            raise InputError(tr("It may have at most {count} options.", count=MAX_OPTIONS))
        if len(set(self.options)) < len(self.options) or not all(map(str.strip, self.options)):
            raise InputError(tr("Its options must differ from each other, and none may be blank."))
        if self.answer and self.answer not in self.options:
            raise InputError(tr("Its answer, {answer}, is none of its options.", answer=quoted(self.answer)))
        settings_in(self.setup)
        settings_in(self.outcome)

    def _check_types(self) -> None:
        for each in fields(self):
            if each.type is str and not isinstance(getattr(self, each.name), str):
                raise InputError(tr("Its {field} must be text in quotation marks.", field=each.name))
        if not isinstance(self.options, list) or not all(isinstance(each, str) for each in self.options):
            raise InputError(tr('Its options must be a list of texts, such as ["Yes", "No"].'))
        if not isinstance(self.claims, dict):
            raise InputError(tr("Its claims must be a table."))


@dataclass(frozen=True)
class Lesson:
    steps: tuple[Step, ...] = ()


def settings_in(query: str) -> dict[str, Any]:
    """Return the settings that a step's `setup` or `outcome` names. A blank one goes back to its default."""
    values = {}
    for name, text in parse_qsl(query, keep_blank_values=True):
        if text and name not in _SETTINGS:
            raise InputError(tr("There is no setting called {name}.", name=quoted(name)))
        if name in _SETTINGS - _OF_THE_FRAME:
            values[name] = read_setting(name, text) if text else getattr(Settings(), name)
    return values


def as_setup(settings: Settings) -> str:
    """Return settings as a step holds them. Like a link, that is nothing about an upload's contents."""
    return urlencode({name: text for name, text in to_query(settings).items() if name not in _OF_THE_FRAME})


def as_outcome(step: Step, settings: Settings) -> str:
    """Return the changes that lead from a step's setup to these settings."""
    before = settings_in(step.setup)
    # A setting that went back to its default has to be spelled out too.
    defaults = {name: getattr(Settings(), name) for name in before}
    after = defaults | settings_in(as_setup(settings))
    changed = {name: value for name, value in after.items() if value != before.get(name)}
    return urlencode(
        {name: "" if value is None else write_setting(name, value) for name, value in changed.items()}
    )


def read_lesson(content: bytes, name: str) -> Lesson:
    """Return the lesson in a file. A mistake raises an InputError that names the file and the step."""
    try:
        return _lesson_in(content)
    except InputError as error:
        raise InputError(tr("{file}: {problem}", file=quoted(name), problem=str(error))) from error


def _lesson_in(content: bytes) -> Lesson:
    if len(content) > MAX_BYTES:
        raise InputError(tr("A lesson may have at most {size:,} kB.", size=MAX_BYTES // 1000))
    document = _document_in(content)
    version = document.get("version", 1)
    if version != VERSION:
        raise InputError(
            tr(
                "This lesson has version {version}, and this svmdash reads version {known}. Upgrade svmdash.",
                version=quoted(version),
                known=VERSION,
            )
        )
    entries = document.get("step")
    if not entries or not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise InputError(tr("A lesson needs at least one step, which begins with the line [[step]]."))
    if len(entries) > MAX_STEPS:
        raise InputError(tr("A lesson may have at most {count} steps.", count=MAX_STEPS))
    return Lesson(tuple(_step_in(entry, number) for number, entry in enumerate(entries, 1)))


def _document_in(content: bytes) -> dict[str, Any]:
    try:
        text = content.decode("utf-8-sig")
        return tomllib.loads(text)
    except UnicodeDecodeError as error:
        raise InputError(tr("A lesson is a TOML file, saved as UTF-8 text.")) from error
    except (ValueError, RecursionError) as error:
        if number := _first_unreadable_step(text):
            problem = tr("Step {number} is not valid TOML: {reason}.", number=number, reason=str(error))
        else:
            problem = tr("This is not valid TOML: {reason}.", reason=str(error))
        raise InputError(problem) from error


def _first_unreadable_step(text: str) -> int:
    """Return the number of the first step that is not TOML by itself, or 0 if the fault is elsewhere."""
    for number, piece in enumerate(f"\n{text}".split("\n[[step]]")):
        try:
            tomllib.loads(piece)
        except (ValueError, RecursionError):
            return number
    return 0


def _step_in(entry: dict[str, Any], number: int) -> Step:
    try:
        if unknown := sorted(entry.keys() - {each.name for each in fields(Step)}):
            raise InputError(tr("A step has no field called {name}.", name=quoted(unknown[0])))
        return Step(**entry)
    except InputError as error:
        title = quoted(entry.get("title", ""))
        raise InputError(
            tr("Step {number}, {title}: {problem}", number=number, title=title, problem=str(error))
        ) from error


def write_lesson(lesson: Lesson) -> bytes:
    """Return a lesson as a file. Each step is a section of its own, which is easy to edit by hand."""
    sections = [tomli_w.dumps({"version": VERSION})]
    for step in lesson.steps:
        written = {name: value for name, value in asdict(step).items() if value and name != "claims"}
        section = "[[step]]\n" + tomli_w.dumps(written)
        if step.claims:
            section += "[step.claims]\n" + tomli_w.dumps(step.claims)
        sections.append(section)
    return "\n".join(sections).encode()
