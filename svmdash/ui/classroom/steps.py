"""Putting a tab in the state that a step describes, on a tour or in a room."""

from dataclasses import replace

from svmdash.errors import InputError
from svmdash.ui.classroom.lesson import Step, settings_in
from svmdash.ui.classroom.room import Room, Seat, rooms
from svmdash.ui.state.session import FIRST_SAMPLE, Session
from svmdash.ui.state.setting_groups.fields import Scope
from svmdash.ui.state.setting_groups.table import UPLOAD
from svmdash.ui.state.settings import Settings, defaults_of
from svmdash.wording import tr


def set_up(session: Session, page: str, settings: Settings) -> None:
    """Go to a page with these settings. "upload" means the visitor's own latest table, if there is one."""
    name = settings.data
    if name == UPLOAD:
        name = session.uploaded[-1].id if session.uploaded else None
    settings = replace(settings, present=session.settings.present, lang=session.settings.lang)
    workspace = session.switch_to(name or FIRST_SAMPLE)
    workspace.replace_settings(replace(settings, data=workspace.source if name else None))
    session.destination = page


def set_up_step(session: Session, room: Room, step: Step) -> None:
    set_up(session, step.page, Settings(**settings_in(step.setup), room=room.code))


def show_why(session: Session, step: Step) -> None:
    outcome = settings_in(step.outcome)
    data = outcome.pop("data", None)
    if data not in (None, UPLOAD):
        session.choose(data)
    elif _is_on_own_table(session, step):
        # The step's points and places belong to its sample.
        outcome = {name: value for name, value in outcome.items() if name not in defaults_of(Scope.ROWS)}
    session.workspace.update(**outcome, explained=True)


def rejoin(session: Session, room: Room) -> None:
    """Have the room's step set up afresh in this tab."""
    room.vacate(session)
    session.workspace.update(room=room.code, tour=None)


def leave_room(session: Session) -> None:
    session.workspace.update(room=None, explained=False)


def attend(session: Session, page: str) -> tuple[Room, Seat] | None:
    """Bring a tab up to date with the room that its address names. Return that room, and the tab's seat."""
    room = rooms.find(session.settings.room)
    for other in rooms.all():
        if other is not room:
            other.vacate(session)
    if session.settings.room is None:
        return None
    try:
        if room is None:
            raise InputError(tr("That room is closed. You can go on by yourself."))
        seat = room.seat_of(session)
    except InputError as error:
        session.notices.append(str(error))
        leave_room(session)
        return None

    # The revision is read first, so that a change during this run is never taken as drawn.
    revision = room.revision
    number = room.number
    step = room.step_at(number)
    if step and seat.number != number and seat.is_following:
        set_up_step(session, room, step)
        seat.number = number
    seat.revision = revision
    seat.page = session.destination or page
    seat.is_following = step is None or (seat.number == number and is_at(session, seat.page, step))
    if room.is_opener(session.badge):
        seat.is_following = True
    return room, seat


def is_at(session: Session, page: str, step: Step) -> bool:
    """Return whether a tab is on a step's page, and not at work on a table of its own."""
    return page == step.page and not _is_on_own_table(session, step)


def _is_on_own_table(session: Session, step: Step) -> bool:
    return session.workspace.upload is not None and settings_in(step.setup).get("data") != UPLOAD
