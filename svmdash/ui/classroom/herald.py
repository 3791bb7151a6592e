"""Telling students' tabs that their room has changed, so that none of them has to keep asking."""

import gc
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from svmdash.ui import compat
from svmdash.ui.app.pages import url_path_of
from svmdash.ui.classroom.rehearsal import rehearse_next_step
from svmdash.ui.classroom.room import Room, Seat, rooms
from svmdash.ui.state.files import registry

_ROUND_SECONDS = 0.05
_TURN_SECONDS = 0.06
"""A run that takes longer is probably waiting for a result, and holds nobody up."""
_RETRY_SECONDS = 0.25
_DELIVERY_SECONDS = 0.5
"""The last tabs' elements may still be on their way for this long."""
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


@cache
def start_herald() -> None:
    threading.Thread(target=_make_rounds, name="svmdash-rooms", daemon=True).start()


def _make_rounds() -> None:
    while True:
        time.sleep(_ROUND_SECONDS)
        visit_rooms(time.monotonic())
        for room in rooms.all():
            if _is_at_rest(room, time.monotonic()):
                rehearse_next_step(room)


def _is_at_rest(room: Room, now: float) -> bool:
    """Return whether every tab has the room's step, so that other work can delay none of them."""
    connected = [seat for seat in room.seats if seat.session.is_connected]
    return all(
        seat.revision == room.revision and now - seat.woken_at > _DELIVERY_SECONDS for seat in connected
    )


def visit_rooms(now: float) -> None:
    """Redraw the tabs that are behind their room, two at a time.

    Runs share one interpreter. The second keeps it busy between runs, and more would only fight over it.
    A tab that is busy or has lost its connection is still behind in a later round, so it misses nothing.
    """
    for room in rooms.all():
        if seats := _seats_behind(room, now):
            with _fewer_collections():
                _redraw(room, seats)


def _redraw(room: Room, seats: list[Seat]) -> None:
    earlier_run = None
    for seat in seats:
        seat.woken_at = time.monotonic()
        run = compat.rerun_if_idle(seat.session.connection, url_path_of(_page_for(room, seat)))
        if earlier_run:
            earlier_run.wait(_TURN_SECONDS)
        earlier_run = run
    time.sleep(_TURN_SECONDS)  # The last tab's elements go out before the garbage is collected.


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Put off collecting garbage, which would go through every tab's widgets several times in one round."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _seats_behind(room: Room, now: float) -> list[Seat]:
    """Return the seats that are due to be redrawn, and clear away a room that is over."""
    if room.has_expired(now):
        room.is_closed = True
    connected = [seat for seat in _taken_seats(room) if seat.session.is_connected]
    if any(room.is_opener(seat.session.badge) for seat in connected):
        room.teacher_seen_at = now
    if room.is_closed and not connected:
        rooms.remove(room)
    behind = [seat for seat in connected if room.is_closed or seat.revision != room.revision]
    return [seat for seat in behind if now - seat.woken_at > _RETRY_SECONDS]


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
