"""The zip, and restoring the settings in it."""

from svmdash.export.bundle import bundle
from svmdash.ui.controls.chosen_model import show_chosen_model
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.widgets import download, uploader
from svmdash.ui.prose import tables as prose
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.saved import receive_settings, saved_settings
from svmdash.ui.state.tuning import Tuning
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr


def export(workspace: Workspace, scene: Scene) -> None:
    def restoring() -> None:
        hint = tr("A zip from this page, or the settings.json in it. Its table may come before or after it.")
        uploader(
            tr("Restore saved settings"),
            "settings-file",
            lambda _, content: receive_settings(scene.session, content),
            help=hint,
        )

    scene.below.append(restoring)
    tuning = Tuning(workspace)
    show_chosen_model(tuning, scene)
    data = tuning.data
    scene.caption = tr(
        "One zip, with the model **fitted again on all {rows:,} rows**. Any test score that you saw came "
        "from the same settings, fitted on the training part.",
        rows=len(data),
    )
    scene.formulas = [
        tr("**model.py** fits the model again, with pandas and scikit-learn alone."),
        tr("**model.skops** is the fitted model, where scikit-learn alone can open it."),
        tr("**table.csv** is the cleaned table."),
        tr("**settings.json** restores these settings here."),
    ]
    packed = workspace.results.background(tr("Packing"), bundle, data, saved_settings(tuning))
    scene.above.append(
        lambda: download(tr("Download the zip"), "svmdash-model.zip", lambda: packed, type="primary")
    )
    explain(scene, prose.EXPORT)
