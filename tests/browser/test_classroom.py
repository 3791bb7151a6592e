"""A teacher's own lesson, and a live room for it."""

import io
import time

import pandas as pd
from playwright.sync_api import expect

from svmdash.ui.classroom.lesson import read_lesson
from tests.browser.driver import serving
from tests.browser.hosts import PHONE, scanned, svmdash

MARKUP = "![x](http://127.0.0.1:9/x.png) <b>a</b> **b** `c` :smile: $d$"
SECRET_TABLE = b"height,weight,kind\n" + b"".join(
    b"%d,%d,secret%d\n" % (row, row * 7 % 11, row % 2) for row in range(40)
)


def card(visitor):
    return visitor.page.locator(".st-key-tour")


def button(visitor, name):
    return visitor.page.get_by_role("button", name=name, exact=True)


def tally(visitor):
    cells = "bars => bars.map(bar => [...bar.children].map(cell => cell.textContent))"
    return dict(visitor.page.locator(".svm-tally > div").evaluate_all(cells))


def add_step(teacher, texts, answer=None):
    teacher.press("Teach").press("Add this page as a step")
    for label, text in texts.items():
        teacher.page.get_by_label(label, exact=True).fill(text)
        teacher.page.keyboard.press("Tab")
    if answer:
        teacher.settle().choose("Right answer", answer)
    teacher.settle().press("Save the step")


def places_drawn(visitor):
    return visitor.plot("hand").evaluate("plot => plot.data.reduce((n, trace) => n + trace.x.length, 0)")


def reveal(teacher):
    # The head count's own runs can make the page look idle before the click has its answer.
    expect(button(teacher.press("Reveal the answers"), "Hide the answers")).to_be_visible()
    return teacher.settle()


def test_a_teacher_writes_a_lesson_and_runs_it_for_three_students(new_visitor):
    teacher = new_visitor().open("/margin?data=outlier&C=0.1")
    picture = teacher.readouts
    first = {
        "Title": "Raise C",
        "Question": f"What will the margin do? {MARKUP}",
        "Options, one on each line": f"Widen\nNarrow\n{MARKUP}",
        "Why": "Mistakes cost more.",
    }
    add_step(teacher, first, answer="Narrow")
    teacher.press("Close").type("C", 100).press("Teach").press("Edit")
    teacher.page.get_by_text("Move to this on").click()
    teacher.settle().press("Save the step").press("Close")
    teacher.open("/margin?view=beat&data=separable")
    add_step(teacher, {"Title": "Your line", "Question": "Can you beat the solver?"})
    steps = read_lesson(teacher.download("Download the lesson"), "lesson.toml").steps
    assert [(step.page, step.setup, step.outcome, step.answer) for step in steps] == [
        ("margin", "data=outlier&C=0.1", "C=100", "Narrow"),
        ("margin", "view=beat&data=separable", "", ""),
    ]

    link = scanned(teacher.press("Open a room"))
    students = [new_visitor(**options).open(link) for options in ({}, {}, PHONE)]
    expect(card(teacher)).to_contain_text("3 students are here.")
    teacher.press("Start the lesson")
    for student, guess in zip(students, ["Narrow", MARKUP, "Narrow"], strict=True):
        expect(card(student)).to_contain_text(first["Question"])
        assert student.settle().readouts == picture
        for steering in ("Next", "Back", "Reveal the answers", "Show me why", "Teach"):
            assert not button(student, steering).count()
        button(student, guess).click()
        expect(card(student)).to_contain_text("You said")

    # Neither a reload nor another tab gives a second vote, and the teacher's own address gives no power.
    assert "You said “Narrow”" in students[0].reload().text
    first_tab = students[0].page
    students[0].page = students[0].context.new_page()
    assert "You said “Narrow”" in students[0].open(link).text
    students[0].page.close()
    students[0].page = first_tab
    students[1].open(teacher.page.url + "&tour=2&explained=1")
    assert "1 of 2" in students[1].text
    assert "Mistakes cost more" not in students[1].text
    assert not button(students[1], "Next").count()

    expect(card(teacher)).to_contain_text("3 have answered.")
    assert set(tally(teacher).values()) == {"?"}
    assert tally(students[2]) == {}
    assert tally(reveal(teacher.reload())) == {"Widen": "0", "Narrow": "2", MARKUP: "1"}
    assert "Right. Mistakes cost more." in card(students[2].press("Show me why")).inner_text().replace(
        "\n", " "
    )
    assert students[2].number("Margin width") < float(picture["Margin width"])

    # One wanders off to a table of their own, is left in peace, and comes back.
    students[0].go("Data").upload("mine.csv", SECRET_TABLE)
    teacher.press("Next")
    expect(card(students[0])).to_contain_text("2 of 2")
    assert students[0].settle().query["data"] == "upload"
    students[0].press("Rejoin the class")
    for student, key in zip(students, ["Shift+ArrowUp", "Shift+ArrowDown", "ArrowUp"], strict=True):
        expect(card(student)).to_contain_text("Can you beat the solver?")
        student.settle().keys("hand", "n", key)
    expect(card(teacher)).to_contain_text("3 have drawn a line.")
    hidden = places_drawn(teacher)
    assert places_drawn(reveal(teacher)) > hidden

    answers = pd.read_csv(io.BytesIO(teacher.press("Room ").download("Download the answers")))
    assert answers[["step", "option", "students"]].to_numpy().tolist() == [
        [1, "Widen", 0],
        [1, "Narrow", 2],
        [1, MARKUP, 1],
    ]
    teacher.press("Close the room")
    expect(students[2].page.get_by_text("That room is closed.")).to_be_visible()
    for each in (teacher, *students):
        assert not [url for url in each.requests if "x.png" in url]
    assert "secret" not in teacher.text + students[1].text


def test_a_room_outlives_its_teachers_session(new_visitor, server_with_short_grace):
    root = server_with_short_grace.url
    teacher = new_visitor(root).open("/").press("Teach").press("Open a room for the tour")
    student = new_visitor(root).open(scanned(teacher))
    address = teacher.press("Start the lesson").page.url
    teacher.page.goto("about:blank")
    time.sleep(8)  # The grace is two seconds, and the server looks every five.
    teacher.open(address).press("Next")
    expect(card(student)).to_contain_text("2 of ")
    assert "Traceback" not in server_with_short_grace.log


def test_a_lesson_from_the_command_line_is_the_tour(new_visitor, tmp_path):
    lesson = tmp_path / "mine.toml"
    lesson.write_text('[[step]]\ntitle = "Mine"\npage = "margin"\nsetup = "data=rings"')
    with serving(*svmdash("--lesson", lesson)) as server:
        visitor = new_visitor(server.url).open("/?tour=1")
        assert "1 of 1 · Mine" in visitor.text
        assert visitor.query["data"] == "rings"


def test_neither_a_bad_file_nor_a_slip_loses_a_step(visitor):
    add_step(visitor.open("/margin"), {"Title": "Kept"})
    visitor.press("Add the steps of a lesson file")
    visitor.upload("bad.toml", b'[[step]]\ntitle = "Lost"\npage = "nowhere"', label="Lesson file")
    assert "Step 1, “Lost”: Its page must be" in visitor.text
    assert "1. Kept" in visitor.text
    dialog = visitor.page.get_by_role("dialog")
    for name, is_listed in (("Remove", False), ("Undo", True)):
        dialog.get_by_role("button", name=name).click()
        assert ("1. Kept" in visitor.settle().text) == is_listed
