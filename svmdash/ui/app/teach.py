"""The dialog in which a teacher writes a lesson, and opens a room for it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from svmdash.errors import InputError
from svmdash.ui.app import tour
from svmdash.ui.app.cards import row_of_buttons
from svmdash.ui.app.pages import PAGES
from svmdash.ui.classroom.herald import start_herald
from svmdash.ui.classroom.lesson import Lesson, Step, as_outcome, as_setup, read_lesson, write_lesson
from svmdash.ui.classroom.room import rooms
from svmdash.ui.classroom.shelf import draft_of, keep_draft, lesson_for, served_lesson
from svmdash.ui.classroom.steps import rejoin
from svmdash.ui.controls.widgets import download, say, uploader
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import Settings
from svmdash.ui.translating import shown, st
from svmdash.wording import tr, trn

_MAX_CHARACTERS = 1000


class _Editor:
    """What one opening of the dialog has in hand. The lesson itself is on the shelf."""

    def __init__(self, session: Session, page: str) -> None:
        self.session = session
        self.page = page
        self.editing: int | None = None
        """The place of the step whose form is open. One past the last is a new step."""
        self.problem = ""
        self.before_removal: list[Step] = []

    @property
    def steps(self) -> list[Step]:
        return list(draft_of(self.session.badge).steps)

    @property
    def picture(self) -> Settings:
        return replace(self.session.settings, data=self.session.workspace.source)

    def attempt(self, action: Callable[..., object], *arguments: object) -> bool:
        """Do something that may be refused, and return whether it was done."""
        self.problem = ""
        try:
            action(*arguments)
        except InputError as error:
            self.problem = str(error)
        return not self.problem

    def keep(self, steps: Sequence[Step]) -> None:
        keep_draft(self.session.badge, Lesson(tuple(steps)))
        self.session.tour_guesses = {}
        self.session.tour_steps = {}
        self.editing = None
        self.before_removal = []

    def put(self, place: int, step: Step) -> None:
        steps = self.steps
        self.keep([*steps[:place], step, *steps[place + 1 :]])

    def remove(self, place: int) -> None:
        steps = self.steps
        self.keep(steps[:place] + steps[place + 1 :])
        self.before_removal = steps

    def move_up(self, place: int) -> None:
        steps = self.steps
        steps.insert(place - 1, steps.pop(place))
        self.keep(steps)

    def edit(self, place: int | None) -> None:
        self.editing = place
        self.problem = ""

    def append_file(self, name: str, content: bytes) -> None:
        self.attempt(lambda: self.keep([*self.steps, *read_lesson(content, name).steps]))

    def copy_the_tour(self) -> None:
        self.attempt(lambda: self.keep([Step(**shown(vars(step))) for step in served_lesson().steps]))

    def open_room(self) -> None:
        badge = self.session.badge
        start_herald()
        rejoin(self.session, rooms.open(lesson_for(badge), badge))


def teach_dialog(session: Session, page: str) -> None:
    st.dialog(tr("Teach a lesson"), width="medium")(_dialog)(_Editor(session, page))


def _dialog(editor: _Editor) -> None:
    if editor.editing is None:
        _overview(editor)
    else:
        _step_form(editor, editor.editing)
    if editor.problem:
        say(editor.problem, "problem")


def _overview(editor: _Editor) -> None:
    steps = editor.steps
    if steps:
        say(trn("Your lesson has {count} step.", "Your lesson has {count} steps.", len(steps)), "lead")
        with st.container(key="steps", gap=None):
            for place, step in enumerate(steps):
                _step_row(editor, place, step)
    else:
        say(tr("Set up any page, and add it here as a step with a question."), "lead")
    with row_of_buttons():
        st.button(
            tr("Add this page as a step"), icon=":material/add:", on_click=editor.edit, args=(len(steps),)
        )
        if steps:
            download(tr("Download the lesson"), "lesson.toml", write_lesson(Lesson(tuple(steps))))
            if st.button(tr("Try it"), icon=":material/play_arrow:"):
                tour.go_to(editor.session, 1)
                st.rerun()
        else:
            st.button(tr("Start from the tour"), icon=":material/school:", on_click=editor.copy_the_tour)
        if editor.before_removal:
            st.button(tr("Undo"), icon=":material/undo:", on_click=editor.keep, args=(editor.before_removal,))
    with st.expander(tr("Add the steps of a lesson file")):
        uploader(tr("Lesson file"), "lesson", editor.append_file, max_upload_size=1)
    _way_into_a_room(editor, has_steps=bool(steps))


def _step_row(editor: _Editor, place: int, step: Step) -> None:
    with row_of_buttons():
        say(tr("{number}. {title} · {page}", number=place + 1, title=step.title, page=PAGES[step.page]))
        st.button(tr("Edit"), f"edit-{place}", type="tertiary", on_click=editor.edit, args=(place,))
        st.button(
            tr("Move up"),
            f"up-{place}",
            type="tertiary",
            disabled=place == 0,
            on_click=editor.move_up,
            args=(place,),
        )
        st.button(tr("Remove"), f"remove-{place}", type="tertiary", on_click=editor.remove, args=(place,))


def _way_into_a_room(editor: _Editor, has_steps: bool) -> None:
    if rooms.opened_by(editor.session.badge):
        label = tr("Return to your room")
        about = tr("A room keeps the lesson that it was opened with.")
    else:
        label = tr("Open a room") if has_steps else tr("Open a room for the tour")
        about = tr("Students join with a QR code and follow your steps. You see what they predict.")
    with row_of_buttons():
        if st.button(label, type="primary", icon=":material/groups:") and editor.attempt(editor.open_room):
            st.rerun()
        say(about)


def _step_form(editor: _Editor, place: int) -> None:
    steps = editor.steps
    is_new = place >= len(steps)
    step = Step(shown(PAGES[editor.page]), editor.page, as_setup(editor.picture)) if is_new else steps[place]

    def line(label: str, value: str) -> str:
        return st.text_input(label, value, max_chars=max(_MAX_CHARACTERS, len(value))).strip()

    title = line(tr("Title"), step.title)
    predict = line(tr("Question"), step.predict)
    left, right = st.columns(2)
    with left:
        written = st.text_area(tr("Options, one on each line"), "\n".join(step.options))
    options = [option.strip() for option in written.splitlines() if option.strip()]
    chosen = options.index(step.answer) if step.answer in options else None
    with right:
        answer = st.selectbox(tr("Right answer"), options, chosen, placeholder=tr("No right answer"))
    attempt = line(tr("What students should try"), step.attempt)
    explain = line(tr("Why"), step.explain)
    changes = {} if is_new else _use_of_the_picture(editor, step)
    if editor.session.workspace.upload:
        say(tr("A lesson never holds your file. Students see their own upload here, or a sample."), "notice")

    def save() -> None:
        asked = replace(step, title=title, predict=predict, options=options, answer=answer or "")
        editor.put(place, replace(asked, attempt=attempt, explain=explain, **changes))

    with row_of_buttons():
        if st.button(tr("Save the step"), type="primary") and editor.attempt(save):
            st.rerun(scope="fragment")
        st.button(tr("Cancel"), type="tertiary", on_click=editor.edit, args=(None,))


def _use_of_the_picture(editor: _Editor, step: Step) -> dict[str, Any]:
    """Ask what the page, as it stands now, should be for a step. Return the fields that this changes."""
    uses: dict[str, dict[str, Any]] = {
        tr("Leave the step's settings as they are"): {},
        tr("Start the step like this"): {"page": editor.page, "setup": as_setup(editor.picture)},
    }
    if editor.page == step.page:
        uses[tr("Move to this on “Show me why”")] = {"outcome": as_outcome(step, editor.picture)}
    return uses[st.radio(tr("The page as it stands now"), list(uses), format_func=shown)]
