"""Telling students' tabs that their room has changed, so that none of them has to keep asking."""

import threading
import time
from functools import cache

from svmdash.ui import compat
from svmdash.ui.app.pages import url_path_of
from svmdash.ui.classroom.room import Room, Seat, rooms
from svmdash.ui.state.files import registry

_ROUND_SECONDS = 0.05


@cache
def start_herald() -> None:
    threading.Thread(target=_make_rounds, name="svmdash-rooms", daemon=True).start()


def _make_rounds() -> None:
    while True:
        time.sleep(_ROUND_SECONDS if rooms.all() else 1)
        visit_rooms(time.monotonic())


def visit_rooms(now: float) -> None:
    """Redraw each tab that is behind its room, and clear away what is over.

    A tab that is busy or has lost its connection is still behind in a later round, so it misses nothing.
    """
    for room in rooms.all():
        if room.has_expired(now):
            room.is_closed = True
        connected = [seat for seat in _taken_seats(room) if seat.session.is_connected]
        for seat in connected:
            if room.is_opener(seat.session.badge):
                room.teacher_seen_at = now
            if room.is_closed or seat.revision != room.revision:
                compat.rerun_if_idle(seat.session.connection, url_path_of(_page_for(room, seat)))
        if room.is_closed and not connected:
            rooms.remove(room)


def _taken_seats(room: Room) -> list[Seat]:
    for seat in room.seats:
        if registry.find(seat.session.token) is None:
            room.vacate(seat.session)
    return room.seats


def _page_for(room: Room, seat: Seat) -> str:
    """Return the page to run. Going straight to a new step's page saves a run on the old one."""
    step = room.step
    if step and seat.is_following and seat.number != room.number and not room.is_closed:
        return step.page
    return seat.page
