"""A rehearsed step is what each student would have drawn, and holds nothing of anybody's."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from svmdash.ui.app.tour import read_steps
from svmdash.ui.classroom import rehearsal
from svmdash.ui.classroom.lesson import Lesson, Step
from svmdash.ui.classroom.rehearsal import as_rehearsed, rehearse, rehearse_next_step
from svmdash.ui.classroom.room import rooms
from svmdash.ui.classroom.steps import attend
from svmdash.ui.stage.scene import draw_scene
from svmdash.ui.state.runs import runs_of
from tests.ui.tab import Tab, open_view, views_of

PLAY = Step("Play", "home", "data=moons&C=3")
SHOWN = ("controls", "charts", "readouts", "caption", "notes", "formulas", "explanation", "problem")


class Student(Tab):
    def follow(self):
        """Take the room's step, and return the scene that the page shows."""
        attend(self.session, self.page)
        self.page = self.session.destination or self.page
        self.session.destination = None
        self.view = open_view(self.session, views_of(self.page))
        self.scene = draw_scene(self.session, as_rehearsed(self.view.draw))
        return self.scene


@pytest.fixture
def room():
    opened = rooms.open(Lesson((PLAY,)), "teacher")
    yield opened
    rooms.remove(opened)


def students_at_the_first_step(room, *links):
    students = [Student(f"/?room={room.code}&{link}") for link in links]
    rehearse(room, 1, "en")
    room.show("teacher", 1)
    return students


def test_every_step_of_the_tour_shows_what_the_student_would_have_drawn(room):
    room.lesson = Lesson(tuple(read_steps()))
    first, second = (Student(f"/?room={room.code}") for _ in range(2))
    shared = 0
    for number in range(1, len(room.lesson.steps) + 1):
        rehearse(room, number, "en")
        room.show("teacher", number)
        shown = first.follow()
        shared += shown.charts is second.follow().charts
        caught_up = first.follow() if shown.refresh_seconds else shown
        runs = list(runs_of(first.workspace))
        own = first.draw().scene
        assert (shown.status, caught_up.refresh_seconds) == (None, None)
        assert [repr(getattr(shown, name)) for name in SHOWN] == [repr(getattr(own, name)) for name in SHOWN]
        assert (shown.handlers.keys(), len(caught_up.below)) == (own.handlers.keys(), len(own.below))
        assert runs == runs_of(first.workspace)
    assert shared == len(room.lesson.steps)


def test_a_student_who_has_tried_other_models_gets_their_runs_on_catching_up(room):
    room.lesson = Lesson((Step("Which", "model", "data=moons"),))
    (student,) = students_at_the_first_step(room, "data=moons&C=3&sigma=1")
    student.go("model")
    assert student.follow().refresh_seconds
    assert "runs" in [chart.name for chart in student.follow().charts]


def test_a_look_at_the_test_part_is_each_students_own(room):
    room.lesson = Lesson((Step("Test", "model", "data=moons&view=test"),))
    first, second = students_at_the_first_step(room, "", "")
    assert first.follow().charts is not second.follow().charts


def test_a_control_of_a_rehearsed_scene_changes_only_its_own_tab(room):
    mover, other = students_at_the_first_step(room, "", "")
    assert mover.follow().charts is other.follow().charts
    mover.scene.handlers["C"]("100")
    assert (mover.settings.C, other.settings.C) == (100, 3)
    assert mover.follow().readouts != other.follow().readouts
    assert other.scene.readouts == other.draw().scene.readouts


def test_each_language_has_a_rehearsal_of_its_own(room):
    english, chinese = students_at_the_first_step(room, "", "lang=zh")
    assert english.follow().charts is not chinese.follow().charts
    with patch.object(rehearsal.threading, "Thread") as thread:
        room.lesson = Lesson((PLAY, PLAY))
        for _ in range(2):
            rehearse_next_step(room)
    started = sorted(call.kwargs["target"].args[1:] for call in thread.call_args_list)
    assert started == [(2, "en"), (2, "zh")]


def test_a_step_on_an_upload_shows_each_student_their_own(room):
    room.lesson = Lesson((replace(PLAY, setup="data=upload"),))
    owner, other = students_at_the_first_step(room, "", "")
    rows = b"".join(b"%d,%d,secret%d\n" % (row * 5 % 17, row * 7 % 11, row % 2) for row in range(40))
    owner.upload(b"x,y,kind\n" + rows)
    assert "secret" in owner.follow().charts[0].figure
    assert "secret" not in other.follow().charts[0].figure
