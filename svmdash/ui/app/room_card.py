"""The card above the page in a live room, as the teacher sees it and as a student does."""

from collections.abc import Sequence
from functools import partial

from svmdash.export.csv import csv_bytes
from svmdash.ui.app import cards
from svmdash.ui.app.links import link_to, show_link, show_qr_code, warn_if_private
from svmdash.ui.classroom.lesson import Step
from svmdash.ui.classroom.room import Room, Seat
from svmdash.ui.classroom.steps import is_at, leave_room, rejoin, show_why
from svmdash.ui.controls.widgets import download, say
from svmdash.ui.state.session import Session
from svmdash.ui.translating import st
from svmdash.wording import joined, tr, trn

_COUNT_SECONDS = 1


def room_card(session: Session, room: Room, seat: Seat, views: Sequence[str]) -> None:
    number = room.number
    step = room.step_at(number)
    is_teacher = room.is_opener(session.badge)
    with cards.card():
        if step is None and is_teacher:
            _teachers_lobby(session, room)
        elif step is None:
            _students_lobby(session)
        elif is_teacher:
            _teachers_step(session, room, step, number, is_at(session, seat.page, step))
        elif seat.is_following:
            _students_step(session, room, step, number)
        else:
            _students_way_back(session, room, step, number)
    if step and is_teacher and seat.page == step.page:
        cards.check_view(step, views)


def _teachers_lobby(session: Session, room: Room) -> None:
    picture, words = st.columns([2, 3], vertical_alignment="center", gap="medium")
    link = link_to("home", {"room": room.code})
    with picture:
        show_qr_code(link)
    with words:
        cards.show_words(tr("Your room is open."), tr("Students scan this code, or type the link."))
        show_link(link, key="room")
        warn_if_private()
        _head_count(room)
        with cards.row_of_buttons():
            st.button(tr("Start the lesson"), type="primary", on_click=room.show, args=(session.badge, 1))
            st.button(tr("Close the room"), type="tertiary", on_click=room.close, args=(session.badge,))


def _teachers_step(session: Session, room: Room, step: Step, number: int, is_here: bool) -> None:
    badge = session.badge
    count = len(room.lesson.steps)
    explained = session.settings.explained
    cards.show_words(cards.heading_of(step, number, count), cards.words_of(step, None, explained))
    if step.options and room.is_revealed:
        cards.show_tally(room.tally(number), step.answer if explained else "")
    elif step.options:
        cards.show_tally(dict.fromkeys(step.options), "")
    with cards.row_of_buttons():
        if not is_here:
            st.button(tr("Return to the step"), type="primary", on_click=rejoin, args=(session, room))
        elif not room.is_revealed:
            st.button(tr("Reveal the answers"), type="primary", on_click=room.reveal, args=(badge,))
        else:
            if cards.has_a_why(step) and not explained:
                st.button(tr("Show why"), type="primary", on_click=show_why, args=(session, step))
            st.button(tr("Hide the answers"), type="tertiary", on_click=room.hide, args=(badge,))
        with st.container():
            _head_count(room)
        move = partial(room.show, badge)
        st.button(tr("Back"), type="tertiary", disabled=number == 1, on_click=move, args=(number - 1,))
        st.button(tr("Next"), disabled=number == count, on_click=move, args=(number + 1,))
        _room_menu(session, room)


def _room_menu(session: Session, room: Room) -> None:
    with st.popover(tr("Room {code}", code=room.code), icon=":material/qr_code:", type="tertiary"):
        link = link_to("home", {"room": room.code})
        show_qr_code(link)
        show_link(link, key="room")
        with cards.row_of_buttons():
            download(
                tr("Download the answers"), "answers.csv", lambda: csv_bytes(room.answers(session.language))
            )
            st.button(tr("Close the room"), type="tertiary", on_click=room.close, args=(session.badge,))
        say(tr("Closing the room forgets its answers."))


@st.fragment(run_every=_COUNT_SECONDS)
def _head_count(room: Room) -> None:
    counts = [trn("{count} student is here.", "{count} students are here.", room.student_count)]
    if room.step and room.step.options:
        answered = sum(room.tally(room.number).values())
        counts.append(trn("{count} has answered.", "{count} have answered.", answered))
    if drawn := sum(map(len, room.drawn_lines().values())):
        counts.append(trn("{count} has drawn a line.", "{count} have drawn a line.", drawn))
    say(joined(counts))


def _students_lobby(session: Session) -> None:
    cards.show_words(tr("You are in the room."), tr("Try things out until your teacher starts the lesson."))
    st.button(tr("Leave"), type="tertiary", on_click=leave_room, args=(session,))


def _students_step(session: Session, room: Room, step: Step, number: int) -> None:
    guess = room.vote_of(session)
    explained = session.settings.explained and room.is_revealed
    heading = cards.heading_of(step, number, len(room.lesson.steps))
    text = cards.words_of(step, guess, explained)
    if guess is not None and not explained:
        text = joined([step.predict, text])  # The class is still talking about the question.
    cards.show_words(heading, text)
    if step.options and room.is_revealed:
        cards.show_tally(room.tally(number), step.answer if explained else "")
    with cards.row_of_buttons():
        if not room.is_revealed and guess is None:
            cards.option_buttons(step, number, partial(room.vote, session, number))
        elif room.is_revealed and cards.has_a_why(step) and not explained:
            st.button(tr("Show me why"), type="primary", on_click=show_why, args=(session, step))
        st.space("stretch")
        st.button(tr("Restart"), type="tertiary", on_click=rejoin, args=(session, room))
        st.button(tr("Leave"), type="tertiary", on_click=leave_room, args=(session,))


def _students_way_back(session: Session, room: Room, step: Step, number: int) -> None:
    heading = cards.heading_of(step, number, len(room.lesson.steps))
    cards.show_words(heading, tr("The class is at this step, and you are exploring by yourself."))
    with cards.row_of_buttons():
        st.button(tr("Rejoin the class"), type="primary", on_click=rejoin, args=(session, room))
        st.space("stretch")
        st.button(tr("Leave"), type="tertiary", on_click=leave_room, args=(session,))
