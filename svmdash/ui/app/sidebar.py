"""The data picker and the uploader, on every page."""

import streamlit as st

from svmdash.data.schema import Kind
from svmdash.data.shapes import SHAPES
from svmdash.io.infer.label import ContinuousLabelError
from svmdash.io.samples import SAMPLES
from svmdash.studies.plane.projection import MAX_DRAWN_ROWS, REST
from svmdash.ui.app.router import script_of
from svmdash.ui.controls.label import label_menu
from svmdash.ui.controls.widgets import bound, menu, say
from svmdash.ui.state.session import Session
from svmdash.ui.state.settings import UPLOAD
from svmdash.ui.state.uploads import uploader
from svmdash.wording import counted, quoted

_MAX_NOTES = 3


def sidebar(session: Session, needs_two_classes: bool) -> None:
    names = {name: about.title for name, about in SAMPLES.items()}
    menu(
        "Data",
        ({UPLOAD: session.upload.name} if session.upload else {}) | names,
        session.source,
        session.choose,
    )
    data = session.original
    if session.source in SAMPLES:
        say(SAMPLES[session.source].shows)
    if session.source in SHAPES:
        _shape_controls(session)
    else:
        shape = [counted(len(data), "row"), counted(data.features.shape[1], "feature")]
        say(" · ".join([*shape, counted(len(data.classes), "class")]))
    if session.source == UPLOAD and session.upload and session.draft is session.upload:
        label_menu(session, session.upload, "Label")
        for note in [each for each in data.notes if not each.startswith("Guessed that")][:_MAX_NOTES]:
            say(note)
        st.page_link(script_of("data"), label="See how it was read", icon=":material/table:")
    uploader(
        "Upload your own table",
        "upload",
        session.receive,
        help="CSV, TSV, text or Excel. It is kept in memory, for you alone.",
    )
    _view_controls(session, needs_two_classes)


def _shape_controls(session: Session) -> None:
    shape, settings = SHAPES[session.source], session.settings
    rows, noise = settings.rows or shape.rows, shape.noise if settings.noise is None else settings.noise
    sizes = sorted({20, 40, 60, 120, 200, 300, 500, 1000, MAX_DRAWN_ROWS, rows})
    bound(st.select_slider, "Rows", rows, lambda count: session.change_rows(rows=count), options=sizes)
    limits = {"min_value": 0.0, "max_value": 1.5, "step": 0.01}
    bound(
        st.slider, "Noise", float(noise), lambda level: session.change_rows(noise=round(level, 2)), **limits
    )
    st.button(
        "Draw new rows",
        on_click=lambda: session.change_rows(seed=settings.seed + 1),
        icon=":material/casino:",
    )


def _view_controls(session: Session, needs_two_classes: bool) -> None:
    data, settings = session.original, session.settings
    numbers = dict(enumerate(data.columns_of(Kind.NUMBER, Kind.DATE)))
    if len(numbers) >= 2 and data.features.shape[1] > 2:
        by_columns = settings.x in numbers and settings.y in numbers and settings.x != settings.y

        def project(columns: bool) -> None:
            session.change_rows(x=0 if columns else None, y=1 if columns else None, classes=settings.classes)

        def place(x: int | None, y: int | None) -> None:
            x, y = (settings.y, settings.x) if x == y else (x, y)
            session.change_rows(x=x, y=y, classes=settings.classes)

        menu("2-D view", {False: "Principal components", True: "Two columns"}, by_columns, project)
        if by_columns:
            menu("Across", numbers, settings.x, lambda x: place(x, settings.y))
            menu("Up", numbers, settings.y, lambda y: place(settings.x, y))
    if needs_two_classes and len(data.classes) > 2:
        classes, (negative, positive) = dict(enumerate(data.classes.tolist())), session.two_classes
        others = {REST: "All the rest"} | {code: name for code, name in classes.items() if code != positive}
        menu(
            "Class",
            classes,
            positive,
            lambda code: session.update(classes=(positive if code == negative else negative, code)),
        )
        menu("Against", others, negative, lambda code: session.update(classes=(code, positive)))


def draft_problem(session: Session) -> None:
    """Why the latest upload is not in use, with the quickest ways to put that right."""
    draft = session.draft
    if draft is None or (problem := draft.problem) is None:
        return
    say(f"{quoted(draft.name)}: {problem} The data in use is unchanged.", "problem")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label_menu(session, draft, "Label column")
        if isinstance(problem, ContinuousLabelError):
            at = st.number_input("Threshold", value=float(problem.threshold), format="%g")
            split = {"label": problem.column, "threshold": at}
            st.button(
                "Split at the threshold",
                type="primary",
                on_click=lambda: session.adopt(draft.rebuilt(**split)),
            )
        st.button("Dismiss", on_click=lambda: setattr(session, "draft", session.upload))
