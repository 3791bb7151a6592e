"""The kernel trick: a dot product of features that are never made."""

import numpy as np

from svmdash.figures.kernels.trick import points_figure, products_figure, work_figure
from svmdash.studies.kernels.trick import (
    MAX_DEGREE,
    REACH,
    feature_count,
    feature_map,
    kernel_multiplications,
    polynomial_kernel,
)
from svmdash.ui.controls.explaining import explain
from svmdash.ui.prose import kernels as prose
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.formula import Formula, sum_of_products, worked
from svmdash.ui.stage.numbers import decimals, number
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.setting_groups.lessons import MAX_TRICK_COLUMNS
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr

_MAX_PRINTED_PRODUCTS = 15
_MAX_PRINTED_COUNT = 10**12


def kernel_trick(workspace: Workspace, scene: Scene) -> None:
    degree = workspace.settings.degree or 2
    columns = workspace.settings.n
    scene.slider("degree", "d", (1, MAX_DEGREE), degree, 1, tr("degree"), whole=True)
    scene.slider("n", "n", (2, MAX_TRICK_COLUMNS), columns, hint=tr("columns to count for"), whole=True)
    points = np.array(workspace.settings.vectors)
    first, second = (feature_map(point, degree) for point in points)

    def move(gesture: Gesture) -> None:
        if gesture.kind == "drag":
            x, y = np.clip([gesture.x, gesture.y], -REACH, REACH).round(2).tolist()
            places = list(workspace.settings.vectors)
            places[1 if gesture.mark else 0] = (x, y)
            workspace.update(vectors=tuple(places))

    about = tr("Two points to drag.")
    scene.chart(
        "points",
        points_figure(points),
        about,
        tr("Two points"),
        4,
        on=move,
        marks=marks_at(points),
        drag=True,
    )
    about = tr("The product of the two points' values of each feature.")
    scene.chart(
        "products", products_figure(first * second, degree), about, tr("These add up to φ(x) · φ(x′)"), 4
    )
    about = tr("The multiplications that one dot product takes, for each degree.")
    scene.chart(
        "work", work_figure(columns, degree), about, tr("The work, for n = {count:,}", count=columns), 4
    )

    long_way = _long_way(first, second)
    short_way = _short_way(points, degree)
    count = _count(feature_count(columns, degree))
    scene.readouts = {
        "φ(x) · φ(x′)": long_way.result,
        "k(x, x′)": short_way.result,
        tr("Features"): count,
        tr("Multiplications for k"): f"{kernel_multiplications(columns, degree):,}",
    }
    scene.caption = tr(
        "The dot product of the {features} features is **{long_way}**. The kernel gives **{short_way}** "
        "from the two columns alone. With n = {columns:,} columns it replaces {count} features by {work:,} "
        "multiplications.",
        features=len(first),
        long_way=long_way.result,
        short_way=short_way.result,
        columns=columns,
        count=count,
        work=kernel_multiplications(columns, degree),
    )
    scene.notes.append(tr("This view uses no table. The two points always have two columns."))
    explain(
        scene,
        prose.TRICK,
        Formula(
            tr("The feature map for degree 2"), "φ(x) = (1, x₁, x₂, [x₁²]/[2], [x₂²]/[2], [x₁x₂]/[√[2]])"
        ),
        long_way,
        short_way,
        Formula(
            tr("The number of features"),
            "[(n + d)!]/[n! d!]",
            f"[{columns + degree:,}!]/[{columns:,}! × {degree}!]",
            count,
        ),
    )


def _long_way(first: np.ndarray, second: np.ndarray) -> Formula:
    pairs = list(zip(first.tolist(), second.tolist(), strict=True))
    title = tr("The long way: make all {count} features, and take their dot product", count=len(pairs))
    if len(pairs) > _MAX_PRINTED_PRODUCTS:
        return Formula(title, "φ(x) · φ(x′) = Σ φⱼ(x) φⱼ(x′)", result=_shown(float(first @ second)))
    return sum_of_products(title, "φ(x) · φ(x′)", pairs, show=_shown)


def _short_way(points: np.ndarray, degree: int) -> Formula:
    return worked(
        tr("The short way: the polynomial kernel"),
        "k(x, x′) = ([x · x′]/[2] + 1)ᵈ",
        f"([{{}} × {{}} + {{}} × {{}}]/[2] + 1)^[{degree}]",
        points.T.ravel().tolist(),
        lambda *values: polynomial_kernel(np.array(values[::2]), np.array(values[1::2]), degree),
        _shown,
    )


def _shown(value: float) -> str:
    """Round twice, so that the last bits of two equal results cannot send them different ways."""
    value = round(float(f"{value:.12g}"), 6)
    return decimals(value, 3) if abs(value) < 1000 else number(value)


def _count(count: int) -> str:
    return f"{count:,}" if count < _MAX_PRINTED_COUNT else number(float(count))
