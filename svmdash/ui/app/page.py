"""What every page has: a sidebar, a title, and views in tabs that compute only when open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import streamlit as st

from svmdash.ui.app.router import routed_page, script_of
from svmdash.ui.app.share import share_dialog
from svmdash.ui.app.sidebar import draft_problem, sidebar
from svmdash.ui.app.tour import arrive_on_tour, tour_card
from svmdash.ui.controls.widgets import say
from svmdash.ui.stage.component import Draw, stage
from svmdash.ui.state import address
from svmdash.ui.state.session import Session, current_session
from svmdash.wording import counted

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class View:
    name: str
    title: str
    draw: Draw
    sample: str = "moons"
    """Shown until the visitor chooses data."""
    two_classes: bool = False


@cache
def _style(present: bool, taken: float) -> str:
    """`taken` is the height, in rem, that a tour or a welcome takes from the main chart."""
    sheets = ["page.css", *["present.css"] * present]
    rules = "".join((_HERE / "styles" / name).read_text("utf-8") for name in sheets)
    return f"<style>{rules} html {{ --svm-taken: {taken}rem; }}</style>"


def show_page(views: Sequence[View], lead: Callable[[Session], None] | None = None) -> None:
    page, session = routed_page(), current_session()
    icon = (_HERE / "styles" / "icon.svg").read_text("utf-8")
    st.set_page_config(f"{address.PAGES[page]} · svmdash", icon, "wide", 256)
    st.logo((_HERE / "styles" / "logo.svg").read_text("utf-8"), size="medium", icon_image=icon)
    address.read(session)
    arrive_on_tour(session, page)
    has_new_upload, session.has_new_upload = session.has_new_upload, False
    if page == "home" and has_new_upload:
        st.switch_page(script_of("bias_variance"))

    view = next((each for each in views if each.name == session.settings.view), views[0])
    session.update(view=None if view is views[0] else view.name)
    session.default_sample = view.sample
    st.html(_style(session.settings.present, 5.5 if session.settings.tour else 2.5 if lead else 0))
    with st.sidebar:
        sidebar(session, view.two_classes)
    _heading(session, page)
    with st.container(key="messages"):
        if lead:
            lead(session)
        _messages(session, page)
    session.frame_is_stale, session.moving, session.notices = False, False, []
    with _open_tab(session, page, views, view):
        stage(f"{page}-{view.name}", view.draw)


def _heading(session: Session, page: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(address.QUESTIONS[page], anchor=False)
        presenting = session.settings.present
        sharing = st.button("Share", icon=":material/qr_code:", type="tertiary")
        label, icon = ("Exit", "close_fullscreen") if presenting else ("Present", "open_in_full")
        st.button(
            label,
            icon=f":material/{icon}:",
            type="tertiary",
            on_click=lambda: session.update(present=not presenting),
        )
    if sharing:
        share_dialog(session, page)


def _messages(session: Session, page: str) -> None:
    tour_card(session, page)
    for notice in session.notices:
        say(notice, "notice")
    draft_problem(session)
    if session.settings.points and page != "margin":
        with st.container(horizontal=True, vertical_alignment="center"):
            edits = counted(len(session.settings.points), "point")
            say(f"This is the 2-D view with {edits} edited by hand.")
            st.button("Use the original", type="tertiary", on_click=lambda: session.update(points=()))


def _open_tab(
    session: Session, page: str, views: Sequence[View], view: View
) -> st.delta_generator.DeltaGenerator:
    if len(views) == 1:
        return st.container()
    names, key = {each.title: each.name for each in views}, f"tabs-{page}"
    st.session_state[key] = view.title
    tabs = st.tabs(list(names), key=key, on_change=lambda: session.update(view=names[st.session_state[key]]))
    return tabs[views.index(view)]
