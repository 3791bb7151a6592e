"""The column that the lessons' text kernels read."""

from svmdash.data.dataset import Dataset
from svmdash.studies.kernels.strings import message_column
from svmdash.ui.controls.tuning import text_menu
from svmdash.ui.stage.scene import Scene
from svmdash.wording import quoted, tr


def choose_text(scene: Scene, data: Dataset) -> str | None:
    """Return the chosen text column, or else a column of short messages, and say so."""
    column = text_menu(scene.workspace, scene, data)
    if column is None:
        column = scene.workspace.results.quick(message_column, data)
        if column is not None:
            scene.notes.append(
                tr(
                    "The column {name} holds categories. Here the text kernels read it as text.",
                    name=quoted(column),
                )
            )
    return column
