"""The kernel that compares two strings."""

import pandas as pd

from svmdash.data.schema import Kind
from svmdash.figures.kernels import substrings_figure
from svmdash.figures.theme import ACCENT, colour_of, literal
from svmdash.studies.kernels.similarity import shared_substrings, substring_weights
from svmdash.studies.plane.projection import REST
from svmdash.tuning.spec import model_spec
from svmdash.ui.controls import tuning
from svmdash.ui.controls.stand_in import stand_in
from svmdash.ui.stage.scene import Scene, bold
from svmdash.ui.state.session import Session
from svmdash.wording import counted, quoted

_SUBSTRINGS_SHOWN = 14


def strings(session: Session, scene: Scene) -> None:
    data, (negative, positive) = session.data, session.two_classes
    if not data.columns_of(Kind.TEXT):
        data, negative, positive = stand_in(session, scene, "dna", "has no text column"), 0, 1
    column = tuning.text_column(session, scene, data) or model_spec(data, "string").text or ""
    examples = data.features[column].fillna("")[
        data.codes == negative if negative != REST else data.codes == positive
    ]
    typed = [getattr(session.settings, name) for name in ("first", "second")]
    first, second = (
        scene.text(
            name,
            f"{name.title()} string",
            examples.iloc[number % len(examples)][:1000] if text is None else text,
        )
        for number, (name, text) in enumerate(zip(("first", "second"), typed, strict=True))
    )
    k, C = (
        int(scene.slider("k", "k", (1, 12), session.settings.k or 4, 1, "substring length", whole=True)),
        session.settings.C or 1,
    )
    session.need_solver()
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

    def extremes(_: object) -> pd.Series:
        weights = substring_weights(data, column, negative, positive, k, C)
        return weights[weights.abs().nlargest(_SUBSTRINGS_SHOWN).index]

    weights = session.need(("substrings", data.digest, column, negative, positive, k, C), "Fitting", extremes)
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
