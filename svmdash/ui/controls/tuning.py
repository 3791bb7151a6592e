"""The controls of a search: its kernel, its metric and the less common settings."""

import re
from functools import partial

from svmdash.data.dataset import MAX_TEST_SIZE, MIN_ROWS_FOR_A_TEST, Dataset
from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.svm.kernels import KERNELS
from svmdash.tuning.ranges import GRID_SIZE
from svmdash.ui.controls.building import split_options
from svmdash.ui.controls.second_file import labelled_file
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.tuning import DEFAULT_RANGES, UNPICKED, Tuning, text_column
from svmdash.ui.state.uploads import VALIDATION_FILE
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr

_SCALINGS = {
    "auto": tr("To suit the kernel"),
    "standard": tr("Standard"),
    "minmax": tr("Min-max"),
    "learned": tr("Learned weights"),
    "ranks": tr("Ranks, with learned weights"),
    "whitened": tr("Decorrelated, with learned weights"),
    "trees": tr("Weights from decision trees"),
    "combined": tr("Ranks and decorrelated columns"),
    "none": tr("None"),
}
_WEIGHTS = {"auto": tr("Balanced if needed"), "balanced": tr("Balanced"), "none": tr("None")}


def search_controls(tuning: Tuning, scene: Scene) -> None:
    """Add the search's controls. No problem with the data can hide those that might mend it."""
    workspace = tuning.workspace

    def set_kernel(name: str) -> None:
        workspace.update(kernel=read_setting("kernel", name), scaling="auto", **DEFAULT_RANGES, **UNPICKED)
        if name == "auto":
            workspace.update(size=GRID_SIZE, shuffled=False)

    kernels = {"auto": tr("Best of several")} | {name: each.title for name, each in KERNELS.items()}
    kernel = "auto" if tuning.searches else tuning.first_kernel.name
    scene.choice("kernel", tr("Kernel"), kernels, kernel, set_kernel, menu=True)
    metric = "auto"
    try:
        labelled_file(scene, VALIDATION_FILE)
        metric = tuning.metric
    finally:
        scene.choice("metric", tr("Metric"), tuning.metrics, metric, menu=True)
        if tuning.first_kernel.reads_text and not tuning.searches:
            text_menu(workspace, scene, workspace.data)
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
                "The labels are shuffled, on this page only, to show the scores that luck alone gives. Turn "
                "this off under Grid settings."
            )
        )
    if len(tuning.data) < MIN_ROWS_FOR_A_TEST:
        scene.notes.append(
            tr(
                "A table of under {count} rows has no test part, so the best score is optimistic.",
                count=MIN_ROWS_FOR_A_TEST,
            )
        )


def _grid_settings(tuning: Tuning, scene: Scene) -> None:
    workspace, settings = tuning.workspace, tuning.settings
    has_sigma = tuning.first_kernel.has_sigma
    has_validation_part = VALIDATION_FILE in workspace.second_files or workspace.data.validation is not None

    def set_scaling(name: str) -> None:
        workspace.update(scaling=read_setting("scaling", name), sigma_range=None, **UNPICKED)

    def set_size(text: str) -> None:
        size = read_setting("size", text, tr("Values in a range"))
        tuning.stay_with_this_kernel()
        workspace.update(size=size)

    def set_guide(text: str) -> None:
        tuning.stay_with_this_kernel()
        workspace.update(**DEFAULT_RANGES | UNPICKED | {"guide": read_setting("guide", text)})

    _values_entry(tuning, scene, "C", tr("Values of C"))
    if has_sigma:
        _values_entry(tuning, scene, "sigma", tr("Values of σ"))
    scene.slider("size", tr("Values in a range"), (3, 21), settings.size, 1, on=set_size, whole=True)
    scene.switch("guide", tr("Use the LIBSVM guide's grid"), on=set_guide)
    if has_sigma:
        scene.switch("gamma", tr("Show γ in place of σ"))
    scene.choice("scaling", tr("Scaling"), _SCALINGS, settings.scaling, set_scaling, menu=True)
    scene.choice("weights", tr("Class weights"), _WEIGHTS, settings.weights, menu=True)
    if not has_validation_part:
        scene.slider("folds", tr("Folds"), (2, 10), settings.folds, 1, whole=True)
    test_size = settings.test_size
    if test_size is None:
        test_size = 0 if has_validation_part else tuning.test_size
    scene.slider("test_size", tr("Share held back to test"), (0, MAX_TEST_SIZE), test_size, 0.05)
    scene.entry("split_seed", tr("Seed of the test part"), str(settings.split_seed))
    _split_menu(scene, "group", tr("Keep together"))
    _split_menu(scene, "time", tr("Time order"))
    if tuning.is_experiment:
        scene.switch("shuffled", tr("Shuffle the labels"), on=partial(_set_shuffled, tuning.workspace))


def _set_shuffled(workspace: Workspace, text: str) -> None:
    """A cell that was picked on shuffled labels goes when they do."""
    if text == "1":
        workspace.update(shuffled=True)
    else:
        workspace.update(shuffled=False, **UNPICKED)


def _values_entry(tuning: Tuning, scene: Scene, name: str, label: str) -> None:
    """Add a box that takes either a range or a list."""
    workspace = tuning.workspace
    range_name, list_name = f"{name}_range", f"{name}_values"

    def set_values(text: str) -> None:
        changes: dict[str, object] = {range_name: None, list_name: None}
        ends = re.split(r"\s*(?:to|到|\.\.\.?|…|–|~|(?<![eE])-)\s*", text)
        try:
            if len(ends) == 2:
                changes[range_name] = read_setting(range_name, "_".join(ends))
            elif text:
                changes[list_name] = read_setting(
                    list_name, "~".join(re.split(r"[\s,;，]+", text.strip(" ,;")))
                )
        except InputError as error:
            raise InputError(
                tr(
                    "Type a range such as “0.01 to 1000”, or a list such as “0.1, 1, 10”. Each value must be "
                    "greater than 0."
                )
            ) from error
        tuning.stay_with_this_kernel()
        workspace.update(**changes)

    ends, values = getattr(workspace.settings, range_name), getattr(workspace.settings, list_name)
    text = ", ".join(f"{value:g}" for value in values or ())
    if ends:
        text = tr("{low:g} to {high:g}", low=ends[0], high=ends[1])
    scene.entry(range_name, label, text, tr("0.1 to 100, or 1, 3, 10"), set_values)


def _split_menu(scene: Scene, role: str, label: str) -> None:
    workspace = scene.workspace
    upload = workspace.upload
    if upload is None or workspace.models_use_edits:
        return
    texts, chosen = split_options(workspace.original, role)
    values = list(texts)

    def set_role(position: str) -> None:
        scene.session.adopt(upload.rebuilt(**{role: values[int(position)]}))

    options = {str(position): text for position, text in enumerate(texts.values())}
    scene.choice(role, label, options, str(values.index(chosen)), set_role, menu=True)
