"""The kernels that compare two histograms."""

from functools import partial

import numpy as np

from svmdash.figures.kernels.histograms import bins_figure
from svmdash.figures.theme import ACCENT
from svmdash.studies.kernels.histograms import (
    HISTOGRAM_KERNELS,
    MIN_BINS,
    Histograms,
    bin_by_bin,
    histograms_of,
    mean_similarities,
    similarity_from_sum,
)
from svmdash.svm.kernels import Kernel
from svmdash.ui.controls.chart_choice import chart_choice
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.stand_in import stand_in
from svmdash.ui.prose import kernels as prose
from svmdash.ui.stage.formula import Formula, worked
from svmdash.ui.stage.numbers import number
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, quoted, tr

_OBSTACLES = {
    "few columns": tr(
        "The current data has fewer than {count} columns of numbers, too few for a histogram.", count=MIN_BINS
    ),
    "negative values": tr("The current data has negative values, and a count cannot be negative."),
}


def histograms(workspace: Workspace, scene: Scene) -> None:
    chart_choice(scene, "histograms")
    settings = workspace.settings
    table = workspace.results.quick(histograms_of, workspace.data)
    if table.obstacle:
        table = workspace.results.quick(
            histograms_of, stand_in(workspace, scene, "digits", _OBSTACLES[table.obstacle])
        )
    titles = {name: kernel.title for name, kernel in HISTOGRAM_KERNELS.items()}
    kernel = HISTOGRAM_KERNELS[scene.choice("bins", tr("Kernel"), titles, settings.bins)]
    size = len(table.data)
    first_row = min(settings.row or 4, size)
    second_row = min(settings.other_row or 9, size)
    scene.slider("row", tr("First row"), (1, size), first_row, 1, whole=True)
    scene.slider("other_row", tr("Second row"), (1, size), second_row, 1, whole=True)
    sigma = scene.sigma(float(f"{np.sqrt(len(table.columns)) / 4:.1g}")) if kernel.has_sigma else 1

    first = table.bins(first_row - 1)
    second = table.bins(second_row - 1)
    for name, row, bins in (("first", first_row, first), ("second", second_row, second)):
        title = tr("Row {row:,}: class {name}", row=row, name=quoted(table.data.labels.iloc[row - 1]))
        scene.chart(name, bins_figure(bins, table.image_side), tr("The bins of one row."), title, 4, "tile")
    parts = bin_by_bin(kernel, first, second)
    title = tr("Each bin's part of χ²") if kernel.has_sigma else tr("Each bin's minimum")
    about = tr("What each bin adds to the kernel's sum.")
    scene.chart("parts", bins_figure(parts, table.image_side, ACCENT), about, title, 4, "tile")

    formulas = _formulas(kernel, float(parts.sum()), sigma)
    value = formulas[-1].result
    scene.readouts = {tr("Sum over bins"): number(parts.sum()), tr("Similarity k"): value}
    summary = tr("The similarity of these two rows is **k = {value}**.", value=value)
    scene.caption = joined([summary, _typical(table, kernel, first_row, sigma)])
    scene.notes.append(tr("Each bin is scaled to run from 0 to 1 over the table, and a blank counts as 0."))
    if table.image_side:
        scene.notes.append(
            tr("The bins are drawn as a picture of {side} × {side} pixels.", side=table.image_side)
        )
    explain(scene, prose.HISTOGRAMS, *formulas)


def _formulas(kernel: Kernel, total: float, sigma: float) -> list[Formula]:
    if not kernel.has_sigma:
        return [Formula(tr("The intersection kernel"), "k(x, x′) = Σ min(xⱼ, x′ⱼ)", result=number(total))]
    distance = Formula(tr("The chi-square distance"), "χ² = Σ [(xⱼ − x′ⱼ)²]/[xⱼ + x′ⱼ]", result=number(total))
    similarity = worked(
        tr("The chi-square kernel"),
        "k(x, x′) = exp(−[χ²]/[2σ²])",
        "exp(−[{}]/[2 × {}²])",
        [total, sigma],
        partial(similarity_from_sum, kernel),
    )
    return [distance, similarity]


def _typical(table: Histograms, kernel: Kernel, row: int, sigma: float) -> str:
    means = mean_similarities(table, kernel, row - 1, sigma)
    if means is None:
        return ""
    return tr(
        "Over {count:,} rows of the table, row {row:,} has a mean k of {own} with its own class, and "
        "{other} with the other classes.",
        count=len(table.sample),
        row=row,
        own=number(means[0]),
        other=number(means[1]),
    )
