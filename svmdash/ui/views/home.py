"""The live chart that the app opens on."""

import streamlit as st

from svmdash.figures.plane import boundary_figure
from svmdash.studies.plane.boundary import PlaneFits
from svmdash.svm.kernels import GAUSSIAN
from svmdash.ui.app.pages import PAGES, QUESTIONS
from svmdash.ui.app.router import script_of
from svmdash.ui.app.tour import go_to
from svmdash.ui.controls.widgets import say
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.results import need_solver
from svmdash.ui.state.session import Session
from svmdash.ui.state.workspace import Workspace


def playground(workspace: Workspace, scene: Scene) -> None:
    C, sigma, plane = scene.C(), scene.sigma(), workspace.plane
    need_solver()
    fit = PlaneFits(plane, GAUSSIAN, sigma).fit(C)
    errors, support = int((fit.predicted != plane.codes).sum()), int((fit.alpha > 0).sum())
    scene.chart(
        "boundary",
        boundary_figure(plane, fit),
        "The rows, and a Gaussian SVM's boundary between their classes.",
    )
    scene.readouts = {"Support vectors": f"{support:,}", "Errors": f"{errors:,}"}
    scene.caption = (
        f"The {bold(f'{support:,} outlined rows')} hold this boundary up, and it gets {errors:,} of "
        f"{len(plane):,} wrong. Drag σ down to see it memorise the rows, or C down to see it give up."
    )
    scene.plane_note(plane)


def welcome(session: Session) -> None:
    say(
        "An SVM splits classes with the widest margin that it can afford. See how by moving things, "
        "then tune one on your own table.",
        "lead",
    )
    with st.container(horizontal=True):
        st.button(
            "Learn: take the tour",
            type="primary",
            icon=":material/school:",
            on_click=go_to,
            args=(session, 1),
        )
        if st.button("Bring your data", icon=":material/upload_file:"):
            st.switch_page(script_of("data"))


def ways_in() -> None:
    pages = list(QUESTIONS)[1:]
    for row in (pages[:3], pages[3:]):
        for column, page in zip(st.columns(3), row, strict=True):
            column.page_link(
                script_of(page),
                label=f"**{PAGES[page]}** · {QUESTIONS[page]}",
                icon=":material/arrow_forward:",
            )
