"""The guided tour: predict, try, then read why. Its steps are in tour.toml."""

import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from svmdash.errors import InputError
from svmdash.ui.app.router import script_of
from svmdash.ui.state.address import PAGES
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import Settings, from_query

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
    """Read afresh each time, so that a teacher's edit shows at once."""
    try:
        steps = [Step(**each) for each in tomllib.loads(STEPS_FILE.read_text("utf-8-sig"))["step"]]
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"tour.toml cannot be read: {error}.") from error
    for step in steps:
        if step.page not in PAGES or step.answer not in step.options:
            raise InputError(
                f"In tour.toml, “{step.title}” has an unknown page, or an answer that is no option."
            )
    return steps


def _settings_in(query: str) -> dict[str, Any]:
    return from_query(dict(parse_qsl(query)))[0]


def go_to(session: Session, number: int | None) -> None:
    session.update(tour=number)
    st.session_state.pop("tour_step", None)


def _current_step(session: Session) -> tuple[Step, int] | None:
    """And how many steps there are."""
    if (number := session.settings.tour) is None:
        return None
    try:
        steps = read_steps()
        if number > len(steps):
            raise InputError(f"The tour has {len(steps)} steps, so there is no step {number}.")
    except InputError as error:
        session.notices.append(str(error))
        go_to(session, None)
        return None
    return steps[number - 1], len(steps)


def arrive_on_tour(session: Session, page: str) -> None:
    """Set the page up for a step that has just begun. A link that names its data is already set up."""
    number = session.settings.tour
    if not (found := _current_step(session)) or st.session_state.get("tour_step") == number:
        return
    if st.session_state.get("tour_begun") or session.settings.data is None:
        session.change_rows()
        session.settings = replace(
            Settings(**_settings_in(found[0].setup)), tour=number, present=session.settings.present
        )
    st.session_state.update(tour_step=number, tour_explained=False, tour_guess=None)
    if found[0].page != page:
        st.switch_page(script_of(found[0].page))


def tour_card(session: Session, page: str) -> None:
    st.session_state.tour_begun = True
    if not (found := _current_step(session)):
        return
    (step, count), number = found, session.settings.tour or 1
    guess, explained = st.session_state.get("tour_guess"), st.session_state.get("tour_explained")

    def show() -> None:
        session.update(**_settings_in(step.outcome))
        st.session_state.tour_explained = True

    with st.container(border=True, key="tour", gap="xsmall"):
        if page != step.page:
            text = "This step is on another page."
        elif guess is None:
            text = step.predict
        elif not explained:
            text = f"You said “{guess}”. {step.attempt}"
        else:
            text = f"{'Right.' if guess == step.answer else f'The answer is “{step.answer}”.'} {step.explain}"
        st.markdown(f"**{number} of {count} · {step.title}.** {text}")
        with st.container(horizontal=True, vertical_alignment="center"):
            if page != step.page:
                st.button("Return to it", type="primary", on_click=go_to, args=(session, number))
            elif guess is None:
                for option in step.options:
                    st.button(option, on_click=st.session_state.update, kwargs={"tour_guess": option})
            elif not explained:
                st.button("Show me why", type="primary", on_click=show)
            st.space("stretch")
            st.button(
                "Back", type="tertiary", disabled=number == 1, on_click=go_to, args=(session, number - 1)
            )
            if number < count:
                st.button(
                    "Next",
                    type="primary" if explained else "tertiary",
                    on_click=go_to,
                    args=(session, number + 1),
                )
            st.button(
                "Leave the tour" if number < count else "Finish",
                type="tertiary",
                on_click=go_to,
                args=(session, None),
            )
