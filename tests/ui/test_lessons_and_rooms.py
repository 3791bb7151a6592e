"""Lesson files, and rooms without a browser."""

import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import DEFAULT, patch
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from svmdash.errors import InputError
from svmdash.ui import compat
from svmdash.ui.app import cards, share, tour
from svmdash.ui.app.share import embeddable_controls
from svmdash.ui.classroom import herald, shelf
from svmdash.ui.classroom import room as limits
from svmdash.ui.classroom.lesson import Lesson, Step, as_outcome, as_setup, read_lesson, write_lesson
from svmdash.ui.classroom.room import rooms
from svmdash.ui.classroom.steps import attend, rejoin, show_why
from svmdash.ui.controls.second_file import receive_second_file
from svmdash.ui.state.session import Session, badge_in
from svmdash.ui.state.settings import Settings, from_query, read_setting
from svmdash.ui.state.uploads import TEST_FILE
from tests.ui.tab import Tab

VERSION_1 = Path(__file__).with_name("fixtures") / "lesson_version_1.toml"
GOOD = '[[step]]\ntitle = "Fine"\npage = "home"\n'
LESSON = Lesson(
    (
        Step("One", "margin", "data=outlier&C=0.1", "Which?", ["A", "B"], "B"),
        Step("Two", "margin", "view=beat&data=separable"),
    )
)
TABLE = b"x,y,kind\n" + b"".join(b"%d,%d,k%d\n" % (row * 5 % 17, row * 7 % 11, row % 2) for row in range(40))


def test_a_version_1_lesson_still_sets_up_every_step(monkeypatch):
    monkeypatch.setenv(shelf.VARIABLE, str(VERSION_1))
    steps = tour.read_steps()
    assert len(steps) == 12
    assert (steps[0].title, steps[0].options, steps[0].answer) == ("The hinge", ["None", "Many"], "Many")
    tab = Tab()
    for number, step in enumerate(steps, 1):
        tour.go_to(tab.session, number)
        setup = dict(parse_qsl(step.setup))
        assert tab.draw().page == step.page
        assert tab.view.name == setup.pop("view", tab.view.name)
        assert {name: getattr(tab.settings, name) for name in setup} == {
            name: read_setting(name, text) for name, text in setup.items()
        }
        assert not tab.scene.problem


@settings(max_examples=50, derandomize=True, deadline=None)
@given(some.lists(some.text(min_size=1).filter(str.strip), min_size=2, max_size=5, unique=True))
def test_any_words_survive_a_file(texts):
    step = Step(texts[0], "cost", "C=2", texts[1], texts, texts[-1], claims={texts[0]: "rises"})
    lesson = Lesson((step, replace(step, claims={})))
    assert read_lesson(write_lesson(lesson), "a.toml") == lesson


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ('page = "nowhere"', "page must be"),
        ('page = "home"\nsetup = "C=-1"', "C must be"),
        ('page = "home"\noutcome = "sgima=1"', "“sgima”"),
        ('page = "home"\noptions = ["A"]\nanswer = "B"', "“B”"),
        ('page = "home"\noptions = ["A", "A"]', "must differ"),
        ('page = "home"\noptions = "AB"', "list of texts"),
        ('page = "home"\npredict = 3', "predict must be text"),
        ('page = "home"\nquestion = "?"', "“question”"),
        ('page = "home', "not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_step(mistake, named):
    with pytest.raises(InputError, match=f"“mine.toml”: Step 2.*{named}"):
        read_lesson(f'{GOOD}[[step]]\ntitle = "Bad"\n{mistake}\n{GOOD}'.encode(), "mine.toml")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"", "at least one step"),
        (b"step = [1]", "at least one step"),
        (b"\xff\xfe", "UTF-8"),
        (b"version = 2\n" + GOOD.encode(), "Upgrade"),
        (GOOD.encode() * 101, "at most 100 steps"),
        (b"#" * 200_001, "at most 200 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_lesson_is_refused(content, named):
    with pytest.raises(InputError, match=named):
        read_lesson(content, "mine.toml")


def test_a_step_holds_neither_the_frame_nor_an_uploads_rows():
    own = Settings(data="upload", C=2, first="private", x=3, room="BCDFGH", present=True)
    assert as_setup(own) == "data=upload&C=2"
    step = Step("T", "cost", "data=moons&C=1&scorer=logistic")
    assert dict(parse_qsl(as_outcome(step, Settings(data="moons", C=9)))) == {"C": "9", "scorer": "svm"}


class Member(Tab):
    def draw(self):
        attend(self.session, self.page)
        return super().draw()


@pytest.fixture
def room():
    with patch.object(compat, "is_connected", return_value=True):
        yield rooms.open(LESSON, "teacher")
    for each in rooms.all():
        rooms.remove(each)


def test_only_the_opener_steers(room):
    badge = Member(f"/?room={room.code}").session.badge
    for steer in (lambda: room.show(badge, 2), lambda: room.reveal(badge), lambda: room.close(badge)):
        with pytest.raises(InputError, match="Only the teacher"):
            steer()
    assert (room.step, room.is_revealed, room.is_closed) == (None, False, False)


def test_each_student_has_one_vote_until_the_answers_are_out(room):
    room.show("teacher", 1)
    session = Session()
    second_tab = Session()
    second_tab.voter = session.voter
    tabs = [session, session.copy(""), second_tab, Session(badge="teacher"), Session()]
    for tab, option in zip(tabs, "ABBBC", strict=True):
        room.vote(tab, 1, option)
    room.reveal("teacher")
    room.vote(Session(), 1, "B")
    assert room.tally(1) == {"A": 1, "B": 0}
    assert room.answers()["right"].tolist() == [False, True]
    assert badge_in(session.token) == session.badge
    assert badge_in("teacher.x") is None


def test_students_follow_unless_they_have_wandered_off(room):
    stayer, wanderer = Member(f"/?room={room.code.lower()}"), Member(f"/?room={room.code}")
    room.show("teacher", 1)
    assert (stayer.draw().page, stayer.settings.C) == (wanderer.draw().page, 0.1) == ("margin", 0.1)
    wanderer.go("kernels")
    room.show("teacher", 2)
    with patch.object(compat, "rerun_if_idle") as rerun:
        herald.visit_rooms(time.monotonic())
        assert [call.args[1] for call in rerun.call_args_list] == ["margin", "kernels"]
        assert (stayer.draw().view.name, wanderer.draw().page) == ("beat", "kernels")
        herald.visit_rooms(time.monotonic() + 1)
        assert rerun.call_count == 2
    rejoin(wanderer.session, room)
    assert wanderer.draw().view.name == "beat"


def test_lines_are_hidden_until_revealed_and_never_come_from_an_upload(room):
    room.show("teacher", 2)
    drawer, uploader, resampler, idler = (Member(f"/?room={room.code}") for _ in range(4))
    uploader.upload(TABLE)
    resampler.workspace.change_rows(seed=5)
    for number, each in enumerate((drawer, uploader, resampler)):
        each.workspace.update(line=((number, 0), (1, 1)))
    assert room.lines_on(idler.workspace) == ()
    room.reveal("teacher")
    assert room.lines_on(idler.workspace) == (((0, 0), (1, 1)),)
    assert room.lines_on(uploader.workspace) == ()


def test_rooms_are_bounded(room, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STUDENTS", 2)
    for _ in range(2):
        Member(f"/?room={room.code}")
    late = Member(f"/?room={room.code}")
    assert (late.settings.room, late.session.notices) == (None, ["This room is full: it holds 2 students."])
    assert rooms.open(LESSON, "teacher") is room
    for number in range(limits.MAX_ROOMS - 1):
        rooms.open(LESSON, str(number))
    with pytest.raises(InputError, match="its limit"):
        rooms.open(LESSON, "one more")


def test_a_room_expires_when_its_teacher_stays_away(room):
    student = Member(f"/?room={room.code}")
    herald.visit_rooms(room.opened_at + limits.ABSENCE_SECONDS - 1)
    assert rooms.find(room.code)
    herald.visit_rooms(room.opened_at + limits.ABSENCE_SECONDS + 1)
    assert student.draw().settings.room is None
    herald.visit_rooms(room.opened_at + limits.ABSENCE_SECONDS + 2)
    assert rooms.all() == []


def test_a_reload_keeps_a_students_work_on_a_step_that_names_no_data(room):
    room.lesson = Lesson((Step("One", "margin", "C=0.1"),))
    room.show("teacher", 1)
    student = Member(f"/?room={room.code}")
    student.workspace.update(C=7)
    assert student.draw().reload().settings.C == 7
    assert student.open(f"/?room={room.code}&from=chat").settings.C == 0.1


def test_a_reload_keeps_a_learners_work_on_a_step_that_names_no_data():
    tab = Tab()
    shelf.keep_draft(tab.session.badge, Lesson((Step("One", "margin", "C=0.1"),)))
    assert tab.open("/?tour=1").settings.C == 0.1
    tab.workspace.update(C=7)
    assert tab.draw().reload().settings.C == 7


@pytest.mark.parametrize("is_removed", [True, False])
def test_going_back_on_a_tour_carries_nothing_from_one_uploads_rows_to_another_table(is_removed):
    tab = Tab("/?tour=1").upload(TABLE)
    tab.workspace.update(first="private", probe=(1, 2))
    tab.session.tour_steps[1] = tab.settings
    if is_removed:
        tab.session.remove(tab.workspace)
    else:
        tab.upload(TABLE + b"3,3,k1\n", "other.csv")
    tour.go_to(tab.session, 1)
    assert (tab.draw().settings.first, tab.settings.probe) == (None, None)
    assert tab.settings.data == ("overlapping" if is_removed else "upload")


def test_a_steps_points_are_not_put_on_a_learners_own_table():
    tab = Tab("/margin").upload(TABLE)
    show_why(tab.session, Step("T", "margin", "data=moons", outcome="C=9&points=0_1_1_1"))
    assert (tab.settings.C, tab.settings.points) == (9, ())


def test_an_outcome_can_take_settings_back_to_their_defaults():
    step = Step("T", "margin", "view=outlier&data=moons&C=9&points=0_1_1_1")
    tab = Tab(f"/margin?{step.setup}")
    assert tab.settings.points
    show_why(tab.session, replace(step, outcome=as_outcome(step, Settings(data="moons"))))
    assert tab.settings == Settings(data="moons", explained=True)


@pytest.mark.parametrize(("title", "shown"), [("Why", "Why."), ("Why.", "Why."), ("Why?", "Why?")])
def test_a_heading_has_one_closing_mark(title, shown):
    assert cards.heading_of(Step(title, "home"), 1, 2) == f"1 of 2 · {shown}"


def test_the_tours_answers_are_downloaded_in_the_teachers_language(room):
    room.lesson = shelf.served_lesson()
    assert room.answers()["title"][0] == "The hinge cost"
    assert not room.answers("zh")["title"].map(str.isascii).any()


def test_an_embedding_link_names_no_label_of_a_second_file():
    tab = Tab("/model?view=export&size=3&kernel=linear").upload(TABLE)
    receive_second_file(tab.session, TEST_FILE, "more.csv", TABLE.replace(b"k1", b"private"))
    assert any("private" in name for name in tab.draw().controls)
    assert not any("private" in name for name in embeddable_controls(tab.scene))
    assert "C" in embeddable_controls(tab.go("margin").scene)


def test_an_embedding_link_opens_however_many_controls_its_view_has():
    controls = {f"cost_{code}": f"Class {code}" for code in range(100)}
    with patch.multiple(share, st=DEFAULT, say=DEFAULT, link_to=DEFAULT, show_link=DEFAULT) as used:
        used["st"].multiselect.side_effect = lambda label, names, default, **_: default
        used["link_to"].return_value = "link"
        share._offer_frame("model", Settings(), controls)
    values, notes = from_query(used["link_to"].call_args.args[1])
    assert (len(values["controls"]), notes) == (40, [])
    assert used["st"].multiselect.call_args.kwargs["max_selections"] == 40
