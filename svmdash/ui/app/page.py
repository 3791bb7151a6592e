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
from svmdash.ui.state.session import Visit, current_visit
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


def show_page(views: Sequence[View], lead: Callable[[Visit], None] | None = None) -> None:
    page, visit = routed_page(), current_visit()
    icon = (_HERE / "styles" / "icon.svg").read_text("utf-8")
    st.set_page_config(f"{address.PAGES[page]} · svmdash", icon, "wide", 256)
    st.logo((_HERE / "styles" / "logo.svg").read_text("utf-8"), size="medium", icon_image=icon)
    address.read(visit)
    arrive_on_tour(visit, page)
    has_new_upload, visit.has_new_upload = visit.has_new_upload, False
    if page == "home" and has_new_upload:
        st.switch_page(script_of("bias_variance"))

    view = next((each for each in views if each.name == visit.settings.view), views[0])
    visit.update(view=None if view is views[0] else view.name)
    visit.default_sample = view.sample
    st.html(_style(visit.settings.present, 5.5 if visit.settings.tour else 2.5 if lead else 0))
    with st.sidebar:
        sidebar(visit, view.two_classes)
    _heading(visit, page)
    with st.container(key="messages"):
        if lead:
            lead(visit)
        _messages(visit, page)
    visit.frame_is_stale, visit.moving, visit.notices = False, False, []
    with _open_tab(visit, page, views, view):
        stage(f"{page}-{view.name}", view.draw)


def _heading(visit: Visit, page: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(address.QUESTIONS[page], anchor=False)
        presenting = visit.settings.present
        sharing = st.button("Share", icon=":material/qr_code:", type="tertiary")
        label, icon = ("Exit", "close_fullscreen") if presenting else ("Present", "open_in_full")
        st.button(
            label,
            icon=f":material/{icon}:",
            type="tertiary",
            on_click=lambda: visit.update(present=not presenting),
        )
    if sharing:
        share_dialog(visit, page)


def _messages(visit: Visit, page: str) -> None:
    tour_card(visit, page)
    for notice in visit.notices:
        say(notice, "notice")
    draft_problem(visit)
    if visit.settings.points and page != "margin":
        with st.container(horizontal=True, vertical_alignment="center"):
            edits = counted(len(visit.settings.points), "point")
            say(f"This is the 2-D view with {edits} edited by hand.")
            st.button("Use the original", type="tertiary", on_click=lambda: visit.update(points=()))


def _open_tab(
    visit: Visit, page: str, views: Sequence[View], view: View
) -> st.delta_generator.DeltaGenerator:
    if len(views) == 1:
        return st.container()
    names, key = {each.title: each.name for each in views}, f"tabs-{page}"
    st.session_state[key] = view.title
    tabs = st.tabs(list(names), key=key, on_change=lambda: visit.update(view=names[st.session_state[key]]))
    return tabs[views.index(view)]
