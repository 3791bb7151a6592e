"""The live chart that the app opens on."""

from svmdash.figures.plane import boundary_figure
from svmdash.studies.plane.boundary import PlaneFits
from svmdash.svm.kernels import GAUSSIAN
from svmdash.ui.app.pages import PAGES, QUESTIONS
from svmdash.ui.app.router import script_of
from svmdash.ui.app.tour import go_to
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.formulas import KERNEL_SCORE, gaussian_formula
from svmdash.ui.controls.plane import prepare, sigma_slider, unfinished
from svmdash.ui.controls.widgets import say
from svmdash.ui.prose import home as prose
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.session import Session
from svmdash.ui.state.workspace import Workspace
from svmdash.ui.translating import shown, st
from svmdash.wording import tr


def playground(workspace: Workspace, scene: Scene) -> None:
    C = scene.C()
    plane = workspace.plane
    sigma = sigma_slider(scene, plane)
    prepare(scene, plane)
    fit = PlaneFits(plane, GAUSSIAN, sigma).fit(C)
    about = tr("The points, and a Gaussian SVM's boundary between their classes.")
    scene.chart("boundary", boundary_figure(plane, fit), about)
    scene.caption = unfinished(C)
    if fit.finished:
        errors = int((fit.predicted != plane.codes).sum())
        support = int((fit.alpha > 0).sum())
        scene.readouts = {tr("Support vectors"): f"{support:,}", tr("Errors"): f"{errors:,}"}
        scene.caption = tr(
            "The **{support:,} outlined points** are the support vectors: only they decide the boundary. "
            "It gets {errors:,} of the {total:,} points wrong.",
            support=support,
            errors=errors,
            total=len(plane),
        )
    distance = float(f"{plane.unit:.1g}")
    title = tr("The Gaussian kernel, for two points at a distance of {distance:g}", distance=distance)
    explain(scene, prose.PLAYGROUND, KERNEL_SCORE, gaussian_formula(title, distance, sigma))


def welcome(session: Session) -> None:
    say(
        tr(
            "An SVM separates classes with as wide a margin as it can. Move things to see how it works, "
            "then tune one on your own table."
        ),
        "lead",
    )
    with st.container(horizontal=True):
        st.button(
            tr("Learn: take the tour"),
            type="primary",
            icon=":material/school:",
            on_click=go_to,
            args=(session, 1),
        )
        if st.button(tr("Bring your data"), icon=":material/upload_file:"):
            st.switch_page(script_of("data"))


def ways_in() -> None:
    pages = list(QUESTIONS)[1:]
    st.space()
    for row in (pages[:3], pages[3:]):
        for column, page in zip(st.columns(3), row, strict=True):
            column.page_link(
                script_of(page),
                label=f"**{shown(PAGES[page])}** · {shown(QUESTIONS[page])}",
                icon=":material/arrow_forward:",
            )
