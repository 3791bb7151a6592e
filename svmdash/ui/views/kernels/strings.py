"""The kernel that compares two strings."""

import pandas as pd

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.figures.kernels import substrings_figure
from svmdash.figures.theme import ACCENT, colour_of, literal
from svmdash.runtime.progress import Progress
from svmdash.studies.kernels.similarity import shared_substrings, substring_weights
from svmdash.studies.plane.projection import REST
from svmdash.ui.controls.stand_in import stand_in
from svmdash.ui.controls.tuning import text_menu
from svmdash.ui.stage.numbers import bold
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.results import need_solver
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import counted, quoted, tr

_SUBSTRINGS_SHOWN = 14


def strings(workspace: Workspace, scene: Scene) -> None:
    data, (negative, positive) = workspace.data, workspace.two_classes
    if not data.columns_of(Kind.TEXT):
        data, negative, positive = (
            stand_in(workspace, scene, "dna", tr("The current data has no text column.")),
            0,
            1,
        )
    column = text_menu(workspace, scene, data) or ""
    examples = data.features[column].fillna("")[
        data.codes == negative if negative != REST else data.codes == positive
    ]
    typed = [getattr(workspace.settings, name) for name in ("first", "second")]
    first, second = (
        scene.text(
            name,
            f"{name.title()} string",
            examples.iloc[number % len(examples)][:1000] if text is None else text,
        )
        for number, (name, text) in enumerate(zip(("first", "second"), typed, strict=True))
    )
    k, C = (
        int(scene.slider("k", "k", (1, 12), workspace.settings.k or 4, 1, "substring length", whole=True)),
        workspace.settings.C or 1,
    )
    need_solver()
    similarity = shared_substrings(first, second, k)
    figure = (
        substrings_figure(similarity.parts[:_SUBSTRINGS_SHOWN], "share of the similarity", ACCENT)
        if len(similarity.parts)
        else None
    )
    about = (
        "The substrings that both strings hold."
        if figure
        else f"The two strings share no substring of {k} characters."
    )
    scene.chart("shared", figure, about, "What your two strings share", 6)
    scene.readouts = {
        "Shared substrings": f"{len(similarity.parts):,}",
        "Similarity k": f"{similarity.value:.3f}",
    }
    scene.caption = (
        f"The strings share {bold(counted(len(similarity.parts), 'substring'))}, and the cosine of their "
        f"counts is {similarity.value:.3f}."
    )

    weights = workspace.results.background(tr("Fitting"), _strongest, data, column, negative, positive, k, C)
    names = ["the rest" if negative == REST else data.classes[negative], data.classes[positive]]
    colours = [colour_of(positive if weight > 0 else negative) for weight in weights]
    figure = substrings_figure(
        weights, f"← {literal(names[0], 14)} · weight · {literal(names[1], 14)} →", colours
    )
    scene.chart("weights", figure, "The substrings with the largest weights.", "What the model leans on", 6)
    top = weights.abs().idxmax()
    scene.caption += (
        f" Fitted at C = {C:g}, the model leans most on {bold(quoted(top))}, a sign of "
        f"{quoted(names[int(weights[top] > 0)])}."
    )


def _strongest(
    data: Dataset, column: str, negative: int, positive: int, k: int, C: float, progress: Progress
) -> pd.Series:
    weights = substring_weights(data, column, negative, positive, k, C)
    return weights[weights.abs().nlargest(_SUBSTRINGS_SHOWN).index]
