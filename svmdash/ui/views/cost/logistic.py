"""An SVM beside logistic regression."""

from functools import partial

from svmdash.figures.cost.logistic import class_figure, probability_figure
from svmdash.studies.cost.logistic import crowding, distance_moved, easy_place
from svmdash.studies.plane.logistic import probability
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.formulas import score_formula
from svmdash.ui.controls.plane import framed, prepare
from svmdash.ui.prose import cost as prose
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.formula import worked
from svmdash.ui.stage.numbers import decimals
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.setting_groups.lessons import MAX_COPIES
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import joined, quoted, tr


def against_logistic(workspace: Workspace, scene: Scene) -> None:
    copies = workspace.settings.copies
    scene.slider("copies", tr("Copies"), (0, MAX_COPIES), copies, 1, tr("of the point"), whole=True)
    C = scene.C()
    plane = workspace.pair
    prepare(scene, plane)
    point = plane.points_at(workspace.settings.far or workspace.results.quick(easy_place, plane))
    plane = framed(scene, plane, point)
    fits = crowding(plane, point, copies, C)

    def move(gesture: Gesture) -> None:
        if gesture.kind != "delete":
            workspace.update(far=plane.place_at(gesture.x, gesture.y))

    about = tr("The boundary with and without the copies of the ringed point.")
    for name, figure, title in (
        ("svm", class_figure(plane, fits, point), tr("An SVM gives a class")),
        ("logistic", probability_figure(plane, fits, point), tr("Logistic regression gives a probability")),
    ):
        scene.chart(
            name, figure, about, title, 6, on=move, marks=marks_at(plane.in_units(point[None])), drag=True
        )

    scene.readouts = {
        tr("SVM's θ moved"): decimals(distance_moved(fits.svm_before, fits.svm)),
        tr("Logistic θ moved"): decimals(distance_moved(fits.logistic_before, fits.logistic)),
    }
    score = score_formula(tr("The SVM's decision score of the ringed point"), fits.svm, point)
    chance = worked(
        tr("Logistic regression's probability of y = 1, from its own z"),
        "h = [1]/[1 + exp(−z)]",
        "[1]/[1 + exp(−{})]",
        [float(fits.logistic.scores(point))],
        probability,
        partial(decimals, places=3),
    )
    answers = tr(
        "For the ringed point, the SVM predicts **class {name}** (z = {z}), and logistic regression gives "
        "**h = {h}**.",
        name=quoted(plane.classes[int(fits.svm.scores(point) >= 0)]),
        z=score.result,
        h=chance.result,
    )
    if fits.svm_before.scores(point) >= 1:
        effect = tr("The point is past the margin, so its copies cost the SVM nothing.")
    else:
        effect = tr(
            "Without the copies its z is below 1, so they affect both models. Drag it further into its own "
            "side."
        )
    scene.caption = joined([answers, effect])
    explain(scene, prose.LOGISTIC, score, chance)
