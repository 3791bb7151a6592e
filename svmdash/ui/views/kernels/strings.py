"""The kernel that compares two strings."""

from svmdash.data.dataset import Dataset
from svmdash.figures.kernels.strings import substrings_figure
from svmdash.figures.theme import ACCENT, colour_of, literal
from svmdash.studies.kernels.strings import (
    SUBSTRINGS_SHOWN,
    SharedSubstrings,
    shared_substrings,
    substring_weights,
    two_examples,
)
from svmdash.studies.plane.projection import REST, pair_names
from svmdash.ui.controls.chart_choice import chart_choice
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.plane import unfinished
from svmdash.ui.controls.stand_in import stand_in
from svmdash.ui.controls.text_column import choose_text
from svmdash.ui.prose import kernels as prose
from svmdash.ui.stage.formula import Formula
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, quoted, tr, trn

_LONGEST_STRING = 1000


def strings(workspace: Workspace, scene: Scene) -> None:
    chart_choice(scene, "strings")
    settings = workspace.settings
    data = workspace.data
    classes = workspace.two_classes
    column = choose_text(scene, data)
    if column is None:
        why = tr(
            "No column of the current data is read as text. The Data page can change how a column is read."
        )
        data = stand_in(workspace, scene, "dna", why)
        classes = (0, 1)
        column = str(data.features.columns[0])
    examples = workspace.results.quick(
        two_examples, data, column, classes[1] if classes[0] == REST else classes[0]
    )
    first = _string(scene, "first", tr("First string"), settings.first, examples[0])
    second = _string(scene, "second", tr("Second string"), settings.second, examples[1])
    length = settings.k or 4
    scene.slider("k", tr("Substring length"), (1, 12), length, 1, whole=True)
    C = scene.C()

    shared = shared_substrings(first, second, length)
    figure = None
    about = tr("The two strings share no substring of this length.")
    if len(shared.parts):
        figure = substrings_figure(shared.parts[:SUBSTRINGS_SHOWN], tr("part of the similarity"), ACCENT)
        about = tr("The substrings that both strings hold.")
    scene.chart("shared", figure, about, tr("What your two strings share"), 6)
    scene.readouts = {
        tr("Shared substrings"): f"{len(shared.parts):,}",
        tr("Similarity k"): f"{shared.value:.3f}",
    }
    scene.caption = trn(
        "The two strings share **{count:,} substring**, and their similarity is {value:.3f}.",
        "The two strings share **{count:,} substrings**, and their similarity is {value:.3f}.",
        len(shared.parts),
        value=shared.value,
    )
    scene.caption = joined([scene.caption, _show_weights(scene, data, column, classes, length, C)])
    explain(scene, prose.STRINGS, _cosine_formula(shared))


def _string(scene: Scene, name: str, label: str, typed: str | None, example: str) -> str:
    if typed is None and len(example) > _LONGEST_STRING:
        scene.notes.append(
            tr(
                "{label}: only the first {count:,} characters of the row are used.",
                label=label,
                count=_LONGEST_STRING,
            )
        )
    return scene.text(name, label, example[:_LONGEST_STRING] if typed is None else typed)


def _show_weights(
    scene: Scene, data: Dataset, column: str, classes: tuple[int, int], length: int, C: float
) -> str:
    """Draw the fitted model's largest weights, and return a sentence about them."""
    fit = scene.workspace.results.background(
        tr("Fitting"), substring_weights, data, column, classes, length, C
    )
    if fit.fitted_rows < fit.available_rows:
        scene.notes.append(
            tr(
                "The model is fitted on a sample of {fitted:,} of the {total:,} rows.",
                fitted=fit.fitted_rows,
                total=fit.available_rows,
            )
        )
    title = tr("The SVM's largest weights")
    if not fit.finished:
        scene.chart("weights", None, tr("The solver did not finish."), title, 6)
        return unfinished(C)
    names = pair_names(data.classes, *classes)
    colours = [colour_of(classes[int(weight > 0)]) for weight in fit.strongest]
    scale = tr("← {first} · weight · {second} →", first=literal(names[0], 14), second=literal(names[1], 14))
    about = tr("The substrings with the largest weights.")
    scene.chart("weights", substrings_figure(fit.strongest, scale, colours), about, title, 6)
    return tr(
        "The SVM's largest weight is for **{substring}**, which counts towards class {name}.",
        substring=quoted(fit.strongest.index[0].replace(" ", "␣")),
        name=quoted(names[int(fit.strongest.iloc[0] > 0)]),
    )


def _cosine_formula(shared: SharedSubstrings) -> Formula:
    title = tr("The string kernel, where x and x′ are the two strings' counts of each substring")
    numbers = ""
    if shared.dot_product:
        numbers = f"[{shared.dot_product:,}]/[√[{shared.first_squares:,}] × √[{shared.second_squares:,}]]"
    return Formula(title, "k(x, x′) = [x · x′]/[‖x‖ × ‖x′‖]", numbers, f"{shared.value:.3f}")
