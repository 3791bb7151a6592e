"""The report and the zip, and restoring the settings in the zip."""

from collections.abc import Callable

from svmdash.export.bundle import bundle, with_report
from svmdash.export.report.document import report_html
from svmdash.studies.model.findings import Findings, Search, gather_findings
from svmdash.ui.controls.chosen_model import fitted, probabilities_switch, show_chosen_model
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.second_file import labelled_file
from svmdash.ui.controls.widgets import download, uploader
from svmdash.ui.prose import tables as prose
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.looks import Look
from svmdash.ui.state.saved import receive_settings, saved_settings
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.uploads import TEST_FILE
from svmdash.ui.state.workspace import Workspace
from svmdash.ui.translating import st
from svmdash.wording import joined, tr


def export(workspace: Workspace, scene: Scene) -> None:
    scene.below.append(lambda: _restoring(scene))
    tuning = Tuning(workspace)
    look = Look(scene.session, tuning, labelled_file(scene, TEST_FILE))
    is_tested = len(look.rows) > 0 and scene.switch("with_test", tr("Put the test scores in the report"))
    probability = probabilities_switch(tuning, scene)
    show_chosen_model(tuning, scene)
    data = tuning.data
    contents = tr(
        "The **report** is one page to read, print or forward. It holds none of your rows. The **zip** holds "
        "the report, your table, and the model **fitted again on all {rows:,} rows**.",
        rows=len(data),
    )
    warning = tr("With the test scores, a download counts as a look at the test part.")
    scene.caption = joined([contents, warning if is_tested and not look.is_taken else ""])
    scene.formulas = list(prose.ZIP_CONTENTS)
    findings = _findings(tuning, look if is_tested else None)
    language = scene.session.language
    packed = None
    with scene.meanwhile():
        model = fitted(tuning, scene, data, probability)
        packed = workspace.results.background(
            tr("Packing"), bundle, data, saved_settings(tuning), model=model
        )

    def handed_over(make: Callable[[], bytes]) -> Callable[[], bytes]:
        def content() -> bytes:
            if is_tested:
                look.take()
            return make()

        return content

    def buttons() -> None:
        with st.container(horizontal=True):
            report = handed_over(lambda: report_html(findings, language).encode())
            download(tr("Download the report"), "svmdash-report.html", report, type="primary")
            if packed is not None:
                archive = handed_over(lambda: with_report(packed, findings, language))
                download(tr("Download the zip"), "svmdash-model.zip", archive)

    scene.above.append(buttons)
    explain(scene, prose.EXPORT)


def _findings(tuning: Tuning, look: Look | None) -> Findings:
    search = Search(
        grid=tuning.grid,
        trials=tuning.winner.trials if tuning.searches and not tuning.is_picked else (),
        chosen_grid=tuning.chosen.grid,
        chosen_cell=tuning.chosen.cell,
        is_picked=tuning.is_picked,
        seed=tuning.settings.split_seed,
    )
    return gather_findings(tuning.analysis, tuning.data, search, look.tested() if look else None)


def _restoring(scene: Scene) -> None:
    uploader(
        tr("Restore saved settings"),
        "settings-file",
        lambda _, content: receive_settings(scene.session, content),
        help=tr("A zip from this page, or the settings.json in it. Its table may come before or after it."),
    )
