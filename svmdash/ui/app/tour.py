"""The guided tour: predict, try, then read why. Its steps come from a lesson."""

from collections.abc import Sequence
from dataclasses import replace

from svmdash.errors import InputError
from svmdash.ui.app import cards
from svmdash.ui.classroom.lesson import Step, settings_in
from svmdash.ui.classroom.shelf import lesson_for, served_lesson
from svmdash.ui.classroom.steps import set_up, show_why
from svmdash.ui.state.session import Session
from svmdash.ui.state.setting_groups.fields import Scope
from svmdash.ui.state.setting_groups.table import UPLOAD
from svmdash.ui.state.settings import Settings, values_of
from svmdash.ui.translating import st
from svmdash.wording import tr, trn


def read_steps() -> list[Step]:
    """Return the steps of the lesson that the server offers."""
    return list(served_lesson().steps)


def _step(session: Session, number: int) -> Step | None:
    """Return a step. If there is none, say why and leave the tour."""
    try:
        steps = lesson_for(session.badge).steps
        if number <= len(steps):
            return steps[number - 1]
        problem: str = trn(
            "The tour has {count} step, so there is no step {number}.",
            "The tour has {count} steps, so there is no step {number}.",
            len(steps),
            number=number,
        )
    except InputError as error:
        problem = str(error)
    session.notices.append(problem)
    leave(session)
    return None


def leave(session: Session) -> None:
    session.workspace.update(tour=None, explained=False)
    session.tour_guesses = {}
    session.tour_steps = {}


def go_to(session: Session, number: int) -> None:
    """Open a step: as the learner left it if they have been there, and otherwise as it begins."""
    step = _step(session, number)
    if step is not None:
        settings = _as_left(session, number) or Settings(**settings_in(step.setup))
        set_up(session, step.page, replace(settings, tour=number))


def _as_left(session: Session, number: int) -> Settings | None:
    settings = session.tour_steps.get(number)
    if settings is None or settings.data != UPLOAD:
        return settings
    if not session.uploaded:
        return None
    # What stood on one upload's rows must reach no other table, least of all a sample, whose link shows it.
    return replace(settings, **values_of(session.uploaded[-1].settings, Scope.ROWS))


def follow_link(session: Session) -> None:
    """Set up the step that a link names. A link that also names its data is already set up."""
    number = session.settings.tour
    if number is not None and _step(session, number) and session.settings.data is None:
        go_to(session, number)


def tour_card(session: Session, page: str, views: Sequence[str]) -> None:
    number = session.settings.tour
    step = _step(session, number) if number else None
    if not number or step is None:
        return
    count = len(lesson_for(session.badge).steps)
    guess = session.tour_guesses.get(number)
    explained = session.settings.explained
    is_here = page == step.page

    def move(to: int) -> None:
        if is_here:
            session.tour_steps[number] = session.settings
        go_to(session, to)

    with cards.card():
        text = cards.words_of(step, guess, explained) if is_here else tr("This step is on another page.")
        cards.show_words(cards.heading_of(step, number, count), text)
        with cards.row_of_buttons():
            if not is_here:
                st.button(tr("Return to it"), type="primary", on_click=move, args=(number,))
            elif step.options and guess is None and not explained:
                cards.option_buttons(step, number, lambda said: session.tour_guesses.update({number: said}))
            elif cards.has_a_why(step) and not explained:
                st.button(tr("Show me why"), type="primary", on_click=show_why, args=(session, step))
            st.space("stretch")
            st.button(tr("Back"), type="tertiary", disabled=number == 1, on_click=move, args=(number - 1,))
            if number < count:
                st.button(
                    tr("Next"), type="primary" if explained else "tertiary", on_click=move, args=(number + 1,)
                )
            ending = tr("Leave the tour") if number < count else tr("Finish")
            st.button(ending, type="tertiary", on_click=leave, args=(session,))
    if is_here:
        cards.check_view(step, views)
