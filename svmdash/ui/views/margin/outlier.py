"""What one outlier does at a small C and at a large one."""

from svmdash.figures.margin.outlier import influence_figure
from svmdash.studies.margin.outlier import SMALL_C, Influence, influences
from svmdash.ui.controls.editing import editable, editing_controls
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.formulas import objective_formula
from svmdash.ui.controls.plane import framed, prepare
from svmdash.ui.prose import margin as prose
from svmdash.ui.stage.formula import Formula
from svmdash.ui.stage.numbers import number
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr


def outlier(workspace: Workspace, scene: Scene) -> None:
    C = scene.C(100)
    editing_controls(workspace, scene)
    plane = framed(scene, workspace.pair)
    prepare(scene, plane)
    small, chosen = influences(plane, C)
    about = tr("The boundary with and without the point that costs the most.")
    # On a phone the first chart is the one above the slider.
    for name, influence in (("large", chosen), ("small", small)):
        title = f"C = {influence.line.C:g}"
        scene.chart(name, influence_figure(plane, influence), about, title, 6, **editable(workspace, plane))

    scene.readouts = {
        tr("Turn at your C"): _turn(chosen),
        tr("Turn at C = {C:g}", C=SMALL_C): _turn(small),
        tr("Errors at your C"): f"{chosen.line.wrong.sum():,}",
    }
    if _has_direction(small) and _has_direction(chosen):
        scene.caption = tr(
            "The ringed point turns the boundary by **{small_turn}** at C = {small:g}, where its α is "
            "{small_alpha}, and by **{turn}** at C = {C:g}, where its α is {alpha}.",
            small=SMALL_C,
            small_turn=_turn(small),
            small_alpha=number(small.alpha),
            C=C,
            turn=_turn(chosen),
            alpha=number(chosen.alpha),
        )
    else:
        scene.caption = tr("**No straight boundary helps here**, so there is none to turn. Try other data.")
    explain(
        scene,
        prose.OUTLIER,
        objective_formula(chosen.line, tr("The objective in the first chart")),
        objective_formula(small.line, tr("The objective in the second chart")),
        Formula(tr("The limit on each point's push"), "0 ≤ αᵢ ≤ C"),
    )


def _has_direction(influence: Influence) -> bool:
    return not (influence.line.is_flat or influence.without.is_flat)


def _turn(influence: Influence) -> str:
    return f"{influence.turn:.0f}°" if _has_direction(influence) else "–"
