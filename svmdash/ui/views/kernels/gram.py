"""The Gram matrix."""

import numpy as np

from svmdash.figures.kernels.gram import feature_vector_figure, gram_figure, seen_from_figure
from svmdash.figures.theme import indexed
from svmdash.studies.kernels.gram import arranged, gram_of, nearest_neighbour, position_of
from svmdash.ui.controls.chart_choice import chart_choice
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.formulas import gaussian_formula
from svmdash.ui.controls.plane import prepare, sigma_slider
from svmdash.ui.prose import kernels as prose
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.formula import Formula
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr


def gram_matrix(workspace: Workspace, scene: Scene) -> None:
    chart_choice(scene, "gram")
    plane = workspace.results.quick(arranged, workspace.pair)
    sigma = sigma_slider(scene, plane)
    numbers = plane.row_numbers.tolist()
    asked = workspace.settings.row
    position = position_of(plane, asked) if asked else len(plane) // 4
    row = numbers[position]
    span = (min(numbers), max(numbers))
    scene.slider("row", tr("Row"), span, row, 1, tr("of the table"), stops=sorted(numbers), whole=True)
    prepare(scene, plane)
    if asked and asked != row:
        scene.notes.append(
            tr("Row {asked:,} is not in this picture, so row {row:,} is shown.", asked=asked, row=row)
        )
    gram = gram_of(plane, sigma)

    def pick_row(gesture: Gesture) -> None:
        workspace.update(row=numbers[int(np.clip(round(gesture.y), 0, len(plane) - 1))])

    def pick_point(gesture: Gesture) -> None:
        if gesture.mark is not None:
            workspace.update(row=gesture.mark)

    features = gram.matrix[position]
    scene.chart(
        "gram",
        gram_figure(plane, gram.matrix, position),
        tr("The Gram matrix."),
        span=6,
        size="short",
        on=pick_row,
    )
    figure = seen_from_figure(plane, features, position)
    marks = marks_at(plane.in_units(plane.points), numbers)
    about = tr("The points that are similar to the chosen one.")
    scene.chart("rows", figure, about, span=6, size="short", on=pick_point, marks=marks)
    scene.chart(
        "vector", feature_vector_figure(plane, features), tr("The chosen row's features."), size="strip"
    )

    scene.readouts = {
        tr("Mean k within a class"): f"{gram.within_classes:.3f}",
        tr("Mean k between classes"): f"{gram.between_classes:.3f}",
    }
    neighbour, distance = nearest_neighbour(plane, position)
    title = tr("Row {row:,} and the nearest other point, row {other:,}", row=row, other=numbers[neighbour])
    nearest = gaussian_formula(title, distance, sigma)
    scene.caption = tr(
        "**Row {row:,} becomes {count} features**: its similarity to each of these rows. It is 1 for "
        "itself, and {value} for the nearest other point.",
        row=row,
        count=len(plane),
        value=nearest.result,
    )
    vector = Formula(
        tr("The features of one row, after a 1 for the intercept"),
        f"f = (1, f₁, …, {indexed('f', len(plane))})",
    )
    explain(
        scene, prose.GRAM, Formula(tr("One entry of the Gram matrix"), "Kᵢⱼ = k(xᵢ, xⱼ)"), nearest, vector
    )
