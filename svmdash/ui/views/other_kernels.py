"""All six kernels side by side, and those for histograms and strings at close quarters."""

import numpy as np
import pandas as pd

from svmdash.data.dataset import Dataset, Kind
from svmdash.data.samples import SAMPLES, sample
from svmdash.data.wording import counted, quoted
from svmdash.figures.kernels import bins_figure, substrings_figure
from svmdash.figures.plane import thumbnail
from svmdash.figures.theme import ACCENT, colour_of, literal
from svmdash.studies import gallery as exhibits
from svmdash.studies.likeness import bin_by_bin, shared_substrings, substring_weights
from svmdash.studies.metrics import METRICS
from svmdash.studies.plane import REST
from svmdash.studies.recipe import recipe_for
from svmdash.svm.kernels import KERNELS
from svmdash.ui.scene import Scene, bold, number
from svmdash.ui.views import tuning
from svmdash.ui.visit import Visit

_FEWEST_BINS, _MOST_BINS, _SUBSTRINGS_SHOWN = 8, 500, 14


def gallery(visit: Visit, scene: Scene) -> None:
    train, plane = tuning.parts(visit, scene)[0], visit.plane.at_most(500)
    metric = tuning.metric_of(visit, train)
    key = ("gallery", train.digest, plane.digest, metric)
    shown = visit.need(key, "Tuning", lambda watch: exhibits.gallery(train, plane, metric, watch))
    for each in shown:
        figure = thumbnail(*each.picture) if each.picture else None
        about = each.refusal or (
            "Its boundary." if figure else "It reads text, so it has no boundary on a plane."
        )
        title = each.kernel.title + ("" if each.refusal else f" · {each.score:.3f}")
        footer = (
            f"k = {each.kernel.formula}"
            if each.refusal
            else f"{each.settings} · {counted(each.support_vectors, 'support vector')}"
        )
        scene.chart(each.kernel.name, figure, about, title, 4, "tile", footer=footer)
    best = max(shown, key=lambda each: np.nan_to_num(each.score))
    scene.caption = (
        f"Each kernel is tuned by 5-fold validation on {min(len(train), exhibits.MOST_ROWS):,} training "
        f"rows. The {bold(best.kernel.title.lower())} kernel has the top {METRICS[metric]}, {best.score:.3f}."
    )
    scene.plane_note(plane)


def _stand_in(visit: Visit, scene: Scene, name: str, why: str) -> Dataset:
    if visit.source != name:
        scene.notes.append(f"The current data {why}, so this view shows the {SAMPLES[name].title} sample.")
    return visit.cached(("sample", name, ()), lambda: sample(name))


def histograms(visit: Visit, scene: Scene) -> None:
    data, settings = visit.data, visit.settings
    numbers = data.features[data.columns_of(Kind.NUMBER)]
    is_own = _FEWEST_BINS <= numbers.shape[1] <= _MOST_BINS and not (numbers < 0).any(axis=None)
    if not is_own:
        data = _stand_in(visit, scene, "digits", "is not a set of counts")
        numbers = data.features
    as_image = not is_own or visit.source == "digits"
    kernel = KERNELS[
        scene.choice(
            "bins", "Kernel", {name: KERNELS[name].title for name in ("intersection", "chi2")}, settings.bins
        )
    ]
    rows = [
        int(
            scene.slider(
                name, label, (1, len(data)), min(getattr(settings, name) or default, len(data)), 1, whole=True
            )
        )
        - 1
        for name, label, default in (("row", "First row", 4), ("other_row", "Second row", 9))
    ]
    sigma = scene.sigma(2) if kernel.axis else 1
    visit.need_solver()
    low, span = numbers.min(), numbers.max() - numbers.min()
    first, second = ((numbers.iloc[rows] - low) / span).fillna(0).to_numpy()
    likeness = bin_by_bin(kernel, first, second, sigma)
    for name, row, values in zip(("first", "second"), rows, (first, second), strict=True):
        title = f"Row {row + 1}: class {data.labels.iloc[row]}"
        scene.chart(name, bins_figure(values, 1, as_image), "One row's bins.", title, 4, "tile")
    title, total = (
        ("What each bin adds to χ²" if kernel.axis else "What each bin adds: the smaller"),
        likeness.parts.sum(),
    )
    scene.chart("parts", bins_figure(likeness.parts.to_numpy(), 1, as_image, ACCENT), title, title, 4, "tile")
    scene.readouts = {"Sum over bins": number(total), "Similarity k": number(likeness.value)}
    scene.formulas = [f"k = {kernel.formula} = {bold(number(likeness.value))}"]
    scene.caption = (
        "A difference counts for more in a faint bin than in a full one. The sum is a distance, which σ "
        "turns into a similarity."
        if kernel.axis
        else "Two histograms are as alike as the ink that they share. Pick two rows of one class, and the "
        "overlap grows."
    ) + " Bins are scaled to [0, 1], as neither kernel can take a negative value."


def strings(visit: Visit, scene: Scene) -> None:
    data, (negative, positive) = visit.data, visit.two_classes
    if not data.columns_of(Kind.TEXT):
        data, negative, positive = _stand_in(visit, scene, "dna", "has no text column"), 0, 1
    column = tuning.text_column(visit, scene, data) or recipe_for(data, "string").text or ""
    examples = data.features[column].fillna("")[
        data.codes == negative if negative != REST else data.codes == positive
    ]
    typed = [getattr(visit.settings, name) for name in ("first", "second")]
    first, second = (
        scene.text(
            name,
            f"{name.title()} string",
            examples.iloc[number % len(examples)][:1000] if text is None else text,
        )
        for number, (name, text) in enumerate(zip(("first", "second"), typed, strict=True))
    )
    k, C = (
        int(scene.slider("k", "k", (1, 12), visit.settings.k or 4, 1, "substring length", whole=True)),
        visit.settings.C or 1,
    )
    visit.need_solver()
    likeness = shared_substrings(first, second, k)
    figure = (
        substrings_figure(likeness.parts[:_SUBSTRINGS_SHOWN], "share of the similarity", ACCENT)
        if len(likeness.parts)
        else None
    )
    about = (
        "The substrings that both strings hold."
        if figure
        else f"The two strings share no substring of {k} characters."
    )
    scene.chart("shared", figure, about, "What your two strings share", 6)
    scene.readouts = {
        "Shared substrings": f"{len(likeness.parts):,}",
        "Similarity k": f"{likeness.value:.3f}",
    }
    scene.caption = (
        f"The strings share {bold(counted(len(likeness.parts), 'substring'))}, and the cosine of their "
        f"counts is {likeness.value:.3f}."
    )

    def extremes(_: object) -> pd.Series:
        weights = substring_weights(data, column, negative, positive, k, C)
        return weights[weights.abs().nlargest(_SUBSTRINGS_SHOWN).index]

    weights = visit.need(("substrings", data.digest, column, negative, positive, k, C), "Fitting", extremes)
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
