"""Features from a few landmarks that are placed by hand."""

from functools import partial

import numpy as np

from svmdash.errors import InputError
from svmdash.figures.kernels.landmarks import bumps_figure, landmark_figure, solid_bumps_figure
from svmdash.figures.theme import indexed
from svmdash.studies.kernels.landmarks import LECTURE_THETA, landmark_boundary, learned_theta, starting_places
from svmdash.studies.plane.boundary import similarity_at
from svmdash.studies.plane.projection import Place
from svmdash.ui.controls.chart_choice import chart_choice
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.plane import framed, prepare, sigma_slider
from svmdash.ui.prose import kernels as prose
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.formula import Formula, sum_of_products, worked
from svmdash.ui.stage.numbers import decimals, number
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.setting_groups.lessons import MAX_LANDMARKS
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import comma_separated, quoted, tr

_PROBE = -1


def by_hand(workspace: Workspace, scene: Scene) -> None:
    chart_choice(scene, "landmarks")
    plane = workspace.pair
    sigma = sigma_slider(scene, plane)
    places, theta = _placed(workspace)
    _weight_controls(workspace, scene, theta, sigma)
    solid = scene.switch("solid", tr("Show the features in 3-D"))
    prepare(scene, plane)

    landmarks = plane.points_at(places)
    probe = plane.points_at(workspace.settings.probe or workspace.results.quick(starting_places, plane)[1])
    movable = np.vstack([landmarks, probe])
    plane = framed(scene, plane, movable)
    boundary = landmark_boundary(plane, landmarks, sigma, np.array(theta))
    figure = landmark_figure(plane, boundary, landmarks, sigma, probe)
    marks = marks_at(plane.in_units(movable), [*range(len(landmarks)), _PROBE])
    about = tr("Landmarks, a probe and the boundary.")
    scene.chart("landmarks", figure, about, span=8, on=partial(_arrange, workspace), marks=marks, drag=True)
    bumps = (
        solid_bumps_figure(plane, landmarks, sigma) if solid else bumps_figure(plane, landmarks, sigma, probe)
    )
    scene.chart("bumps", bumps, tr("Each feature's value around its landmark."), span=4)

    distances = np.linalg.norm(landmarks - probe, axis=1).tolist()
    pairs = [
        (weight, similarity_at(distance, sigma))
        for weight, distance in zip(theta[1:], distances, strict=True)
    ]
    score = sum_of_products(tr("The probe's decision score"), "z = θ₀ + Σ θⱼ fⱼ", pairs, theta[0], decimals)
    z = theta[0] + sum(weight * feature for weight, feature in pairs)
    scene.readouts = {
        tr("Errors"): f"{np.count_nonzero(boundary.predicted != plane.codes):,}",
        tr("Probe's z"): score.result,
    }
    scene.caption = tr(
        "At the probe ★ the features are {features}. Their weighted sum is z = {z}, so the prediction is "
        "**class {name}**.",
        features=comma_separated(
            [f"{indexed('f', j)} = {decimals(pair[1])}" for j, pair in enumerate(pairs, 1)]
        ),
        z=score.result,
        name=quoted(plane.classes[int(z >= 0)]),
    )
    features = [_feature_formula(j, probe, landmark, sigma) for j, landmark in enumerate(landmarks, 1)]
    explain(scene, prose.LANDMARKS, *features, score)


def _feature_formula(j: int, probe: np.ndarray, landmark: np.ndarray, sigma: float) -> Formula:
    def feature(x1: float, l1: float, x2: float, l2: float, sigma: float) -> float:
        return similarity_at(float(np.hypot(x1 - l1, x2 - l2)), sigma)

    title = tr(
        "The probe x = {probe} is at a distance of {distance} from {name} = {landmark}",
        probe=f"({number(probe[0])}, {number(probe[1])})",
        distance=number(float(np.linalg.norm(probe - landmark))),
        name=indexed("l", j),
        landmark=f"({number(landmark[0])}, {number(landmark[1])})",
    )
    symbols = f"{indexed('f', j)} = exp(−[‖x − {indexed('l', j)}‖²]/[2σ²])"
    template = "exp(−[({} − {})² + ({} − {})²]/[2 × {}²])"
    values = [probe[0], landmark[0], probe[1], landmark[1], sigma]
    return worked(title, symbols, template, values, feature, partial(decimals, places=3))


def _placed(workspace: Workspace) -> tuple[list[Place], list[float]]:
    """Return the landmarks, and a θ with an entry for each of them after θ₀."""
    places = workspace.settings.landmarks or workspace.results.quick(starting_places, workspace.pair)[0]
    theta = [*(workspace.settings.theta or LECTURE_THETA), *[0.0] * MAX_LANDMARKS]
    return list(places), theta[: len(places) + 1]


def _weight_controls(workspace: Workspace, scene: Scene, theta: list[float], sigma: float) -> None:
    def learn() -> None:
        plane = workspace.pair
        landmarks = plane.points_at(_placed(workspace)[0])
        workspace.update(theta=learned_theta(plane, landmarks, sigma, workspace.settings.C or 1))

    largest = max(abs(weight) for weight in theta)
    reach = 3.0 if largest <= 3 else 5 * float(np.ceil(largest / 5))
    for j, weight in enumerate(theta):
        on = partial(_set_weight, workspace, j)
        scene.slider(f"theta{j}", indexed("θ", j), (-reach, reach), weight, 0.05, on=on, compact=True)
    scene.button(tr("Learn θ"), learn, primary=True)
    scene.button(tr("Start again"), lambda: workspace.update(landmarks=None, theta=None, probe=None))
    if workspace.settings.C not in (None, 1):
        scene.notes.append(tr("Learn θ uses the C that you chose, {C:g}.", C=workspace.settings.C))


def _set_weight(workspace: Workspace, position: int, text: str) -> None:
    theta = _placed(workspace)[1]
    try:
        theta[position] = read_setting("theta", f"0~{text}")[1]
    except InputError as error:
        raise InputError(tr("θ must be a number, such as −0.5.")) from error
    workspace.update(theta=tuple(theta))


def _arrange(workspace: Workspace, gesture: Gesture) -> None:
    places, theta = _placed(workspace)
    place = workspace.pair.place_at(gesture.x, gesture.y)
    mark = gesture.mark
    if mark == _PROBE:
        if gesture.kind == "drag":
            workspace.update(probe=place)
        return
    if mark is None:
        if len(places) == MAX_LANDMARKS:
            raise InputError(
                tr("There is room for {count} landmarks here. Click one to remove it.", count=MAX_LANDMARKS)
            )
        places.append(place)
        theta.append(1.0)
    elif mark < len(places) and gesture.kind == "drag":
        places[mark] = place
    elif mark < len(places) and len(places) > 1:
        del places[mark], theta[mark + 1]
    workspace.update(landmarks=tuple(places), theta=tuple(theta))
