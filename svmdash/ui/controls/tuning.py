"""The controls of a search: its kernel, its metric and the less common settings."""

import re

from svmdash.data.dataset import MIN_ROWS_FOR_A_TEST, Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.svm.kernels import KERNELS
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.tuning import UNPICKED, Tuning, text_column
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr

_SCALINGS = {
    "auto": tr("To suit the kernel"),
    "standard": tr("Standard"),
    "minmax": tr("Min-max"),
    "learned": tr("Learned"),
    "none": tr("None"),
}
_WEIGHTS = {"auto": tr("Balanced if needed"), "balanced": tr("Balanced"), "none": tr("None")}


def search_controls(tuning: Tuning, scene: Scene) -> None:
    """Add the search's controls. They come before any result, so that no problem can hide them."""
    workspace = tuning.workspace

    def set_kernel(name: str) -> None:
        workspace.update(
            kernel=read_setting("kernel", name), scaling="auto", C_range=None, sigma_range=None, **UNPICKED
        )

    titles = {name: each.title for name, each in KERNELS.items()}
    try:
        scene.choice("kernel", tr("Kernel"), titles, tuning.kernel.name, set_kernel, menu=True)
        scene.choice("metric", tr("Metric"), tuning.metrics, tuning.metric, menu=True)
        if tuning.kernel.reads_text:
            text_menu(workspace, scene, tuning.data)
    finally:
        with scene.folded(tr("Grid settings")):
            _grid_settings(tuning, scene)
    data_notes(tuning, scene)


def text_menu(workspace: Workspace, scene: Scene, data: Dataset) -> str | None:
    """Return the text column in use, and offer the others if there are any."""
    names = data.columns_of(Kind.TEXT)
    chosen = text_column(data, workspace.settings.text)
    if chosen is not None and len(names) > 1:
        options = {str(position): name for position, name in enumerate(names)}
        scene.choice("text", tr("Text"), options, str(names.index(chosen)), menu=True)
    return chosen


def data_notes(tuning: Tuning, scene: Scene) -> None:
    if tuning.is_shuffled:
        scene.notes.append(
            tr(
                "The labels are shuffled, on this page only, to show what luck alone looks like. Turn that "
                "off under Grid settings."
            )
        )
    if len(tuning.data) < MIN_ROWS_FOR_A_TEST:
        scene.notes.append(
            tr(
                "Under {count} rows there is no test part, so the best score is optimistic.",
                count=MIN_ROWS_FOR_A_TEST,
            )
        )


def _grid_settings(tuning: Tuning, scene: Scene) -> None:
    workspace, settings = tuning.workspace, tuning.settings

    def set_scaling(name: str) -> None:
        workspace.update(scaling=read_setting("scaling", name), sigma_range=None, **UNPICKED)

    _range_entry(workspace, scene, "C_range", tr("Range of C"))
    if KERNELS[settings.kernel or "gaussian"].has_sigma:
        _range_entry(workspace, scene, "sigma_range", tr("Range of σ"))
    scene.slider("size", tr("Values on each axis"), (3, 21), settings.size, 1, whole=True)
    scene.slider("folds", tr("Folds"), (2, 10), settings.folds, 1, whole=True)
    scene.choice("scaling", tr("Scaling"), _SCALINGS, settings.scaling, set_scaling, menu=True)
    scene.choice("weights", tr("Class weights"), _WEIGHTS, settings.weights, menu=True)
    _group_menu(workspace, scene)
    if tuning.is_experiment:
        scene.switch("shuffled", tr("Shuffle the labels"))


def _range_entry(workspace: Workspace, scene: Scene, name: str, label: str) -> None:
    def set_range(text: str) -> None:
        ends = "_".join(re.sub(r"to|, |;|…|–", " ", text).split())
        try:
            workspace.update(**{name: read_setting(name, ends) if ends else None})
        except InputError as error:
            raise InputError(
                tr("A range is two numbers greater than 0, the smaller first, such as 0.01 to 1000.")
            ) from error

    ends = getattr(workspace.settings, name)
    text = "{:g} to {:g}".format(*ends) if ends else ""
    scene.entry(name, label, text, tr("automatic, or 0.1 to 100"), set_range)


def _group_menu(workspace: Workspace, scene: Scene) -> None:
    upload = workspace.upload
    if upload is None or workspace.settings.points:
        return
    columns = list(workspace.original.kinds)
    options = {"": tr("No groups")} | {str(position): name for position, name in enumerate(columns)}
    group = workspace.original.group

    def set_group(position: str) -> None:
        scene.session.adopt(upload.rebuilt(group=columns[int(position)] if position else None))

    shown = "" if group is None else str(columns.index(group))
    scene.choice("group", tr("Keep together"), options, shown, set_group, menu=True)
