"""The guided tour: predict, try, then read why. Its steps are in tour.toml."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from svmdash.errors import InputError
from svmdash.ui.app.pages import PAGES
from svmdash.ui.state.session import Session
from svmdash.ui.state.setting_groups.table import UPLOAD
from svmdash.ui.state.settings import Settings, from_query
from svmdash.wording import joined, quoted, tr

STEPS_FILE = Path(__file__).parents[2] / "tour.toml"


@dataclass(frozen=True)
class Step:
    title: str
    page: str
    setup: str
    predict: str
    options: list[str]
    answer: str
    attempt: str
    outcome: str
    explain: str
    claims: dict[str, str] = field(default_factory=dict)


def read_steps() -> list[Step]:
    """Return the steps as the file now stands, so that a teacher's edit shows at once."""
    return _steps_in(STEPS_FILE.read_bytes())


@lru_cache(maxsize=1)
def _steps_in(content: bytes) -> list[Step]:
    try:
        steps = [Step(**each) for each in tomllib.loads(content.decode("utf-8-sig"))["step"]]
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(tr("tour.toml cannot be read: {problem}.", problem=str(error))) from error
    for step in steps:
        if step.page not in PAGES or step.answer not in step.options:
            raise InputError(
                tr(
                    "In tour.toml, {step} has an unknown page, or an answer that is no option.",
                    step=quoted(step.title),
                )
            )
    return steps


def _settings_in(query: str) -> dict[str, Any]:
    return from_query(dict(parse_qsl(query)))[0]


def _step(session: Session, number: int) -> Step | None:
    """Return a step. If there is none, say why and leave the tour."""
    try:
        steps = read_steps()
        if number <= len(steps):
            return steps[number - 1]
        problem: str = tr(
            "The tour has {count} steps, so there is no step {number}.", count=len(steps), number=number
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
    if step is None:
        return
    settings = session.tour_steps.get(number) or Settings(**_settings_in(step.setup))
    _set_up(session, vars(settings) | {"tour": number, "present": session.settings.present})
    session.destination = step.page


def _set_up(session: Session, values: dict[str, Any]) -> None:
    name = values["data"]
    if name == UPLOAD:
        name = session.uploaded[-1].id if session.uploaded else None
    workspace = session.switch_to(name or "moons")
    workspace.replace_settings(replace(Settings(**values), data=name and workspace.source))


def follow_link(session: Session) -> None:
    """Set up the step that a link names. A link that also names its data is already set up."""
    number = session.settings.tour
    if number is not None and _step(session, number) and session.settings.data is None:
        go_to(session, number)


def show_why(session: Session, step: Step) -> None:
    outcome = _settings_in(step.outcome)
    if outcome.get("data", UPLOAD) != UPLOAD:
        session.choose(outcome["data"])
    outcome.pop("data", None)
    session.workspace.update(**outcome | {"explained": True})


def tour_card(session: Session, page: str) -> None:
    number = session.settings.tour
    step = _step(session, number) if number else None
    if not number or step is None:
        return
    count = len(read_steps())
    guess = session.tour_guesses.get(number)
    explained = session.settings.explained

    def move(to: int) -> None:
        if page == step.page:
            session.tour_steps[number] = session.settings
        go_to(session, to)

    with st.container(border=True, key="tour", gap="xsmall"):
        heading = tr("{number} of {count} · {title}.", number=number, count=count, title=step.title)
        text = _words(step, guess, explained) if page == step.page else tr("This step is on another page.")
        st.markdown(f"**{heading}** {text}")
        with st.container(horizontal=True, vertical_alignment="center"):
            if page != step.page:
                st.button(tr("Return to it"), type="primary", on_click=move, args=(number,))
            elif guess is None and not explained:
                for option in step.options:
                    st.button(option, on_click=session.tour_guesses.update, args=({number: option},))
            elif not explained:
                st.button(tr("Show me why"), type="primary", on_click=show_why, args=(session, step))
            st.space("stretch")
            st.button(tr("Back"), type="tertiary", disabled=number == 1, on_click=move, args=(number - 1,))
            if number < count:
                st.button(
                    tr("Next"), type="primary" if explained else "tertiary", on_click=move, args=(number + 1,)
                )
            ending = tr("Leave the tour") if number < count else tr("Finish")
            st.button(ending, type="tertiary", on_click=leave, args=(session,))


def _words(step: Step, guess: str | None, explained: bool) -> str:
    if explained and guess == step.answer:
        return joined([tr("Right."), step.explain])
    if explained:
        return joined([tr("The answer is “{answer}”.", answer=step.answer), step.explain])
    if guess is None:
        return step.predict
    return joined([tr("You said “{guess}”.", guess=guess), step.attempt])
