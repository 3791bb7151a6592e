"""Features from landmarks: a few placed by hand, then every row."""

from functools import partial

import numpy as np

from svmdash.errors import InputError
from svmdash.figures import kernels as figures
from svmdash.figures.kernels import indexed
from svmdash.figures.plane import boundary_figure
from svmdash.studies.kernels import feature_maps
from svmdash.studies.kernels.feature_maps import LECTURE_THETA, Holdout, similarities
from svmdash.studies.plane.linear import fit_line
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.numbers import bold, weighted_sum
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.results import need_solver
from svmdash.ui.state.setting_groups.fields import Place
from svmdash.ui.state.setting_groups.lessons import MAX_LANDMARKS
from svmdash.ui.state.settings import read_setting
from svmdash.ui.state.workspace import Workspace

_PROBE = -1
_MAX_ROWS_AS_LANDMARKS, _MAX_GRAM_ROWS = 600, 120


def _starting(workspace: Workspace) -> np.ndarray:
    plane = workspace.pair
    return workspace.results.quick(feature_maps.starting_landmarks, plane)


def _placed(workspace: Workspace) -> tuple[list[Place], list[float]]:
    """The landmarks, and a θ with an entry for each after θ₀."""
    landmarks = workspace.settings.landmarks or [(x, y) for x, y in _starting(workspace).tolist()]
    theta = [*(workspace.settings.theta or LECTURE_THETA), *[0.0] * MAX_LANDMARKS]
    return list(landmarks), theta[: len(landmarks) + 1]


def _arrange(workspace: Workspace, gesture: Gesture) -> None:
    (landmarks, theta), place, mark = (
        _placed(workspace),
        workspace.pair.scaled(gesture.x, gesture.y),
        gesture.mark,
    )
    if mark == _PROBE:
        workspace.update(probe=place if gesture.kind == "drag" else workspace.settings.probe)
        return
    if mark is None:
        if len(landmarks) == MAX_LANDMARKS:
            raise InputError(f"There is room for {MAX_LANDMARKS} landmarks here. Click one to remove it.")
        landmarks, theta = [*landmarks, place], [*theta, 1.0]
    elif mark < len(landmarks) and gesture.kind == "drag":
        landmarks[mark] = place
    elif mark < len(landmarks) > 1:
        del landmarks[mark], theta[mark + 1]
    workspace.update(landmarks=tuple(landmarks), theta=tuple(theta))


def _set_weight(workspace: Workspace, position: int, text: str) -> None:
    theta = _placed(workspace)[1]
    try:
        theta[position] = read_setting("theta", f"0~{text}")[1]
    except InputError as error:
        raise InputError("θ must be a number, such as −0.5.") from error
    workspace.update(theta=tuple(theta))


def _learn(workspace: Workspace, sigma: float) -> None:
    plane = workspace.pair
    features = similarities(np.array(_placed(workspace)[0]), sigma, plane.points).astype(float)
    line = fit_line(features, plane.signs, workspace.settings.C or 1)
    workspace.update(theta=tuple(np.clip([line.intercept, *line.theta], -1e6, 1e6).round(2).tolist()))


def by_hand(workspace: Workspace, scene: Scene) -> None:
    sigma, plane = scene.sigma(), workspace.pair
    landmarks, theta = map(np.array, _placed(workspace))
    reach = float(max(3, 5 * np.ceil(np.abs(theta).max() / 5) * (np.abs(theta).max() > 3)))
    for j, weight in enumerate(theta.tolist()):
        on = partial(_set_weight, workspace, j)
        scene.slider(f"theta{j}", indexed("θ", j), (-reach, reach), weight, 0.05, on=on, compact=True)
    scene.button("Learn θ", lambda: _learn(workspace, sigma), primary=True)
    scene.button("Start again", lambda: workspace.update(landmarks=None, theta=None, probe=None))
    solid = scene.switch("solid", "Show the bumps in 3-D")
    need_solver()

    probe = np.array(workspace.settings.probe or _starting(workspace)[0] + (0.1, 0.42))
    boundary = feature_maps.landmark_boundary(plane, landmarks, sigma, theta)
    marks = marks_at(plane.in_units(np.vstack([landmarks, probe])), [*range(len(landmarks)), _PROBE])
    figure, about = (
        figures.landmark_figure(plane, boundary, landmarks, sigma, probe),
        "Landmarks, a probe and the boundary.",
    )
    scene.chart("landmarks", figure, about, span=8, on=partial(_arrange, workspace), marks=marks, drag=True)
    bumps = (
        figures.bumps_solid_figure(plane, landmarks, sigma)
        if solid
        else figures.bumps_figure(landmarks, sigma, probe, 3.0)
    )
    scene.chart("bumps", bumps, "Each feature as a bump around its landmark.", span=4)

    features = similarities(landmarks, sigma, probe[None])[0]
    z = theta[0] + theta[1:] @ features
    shown = f"{z:.2f}".replace("-", "−")
    scene.readouts = {
        "Errors": f"{np.count_nonzero(boundary.predicted != plane.codes):,}",
        "Probe's z": shown,
    }
    total = weighted_sum(theta[0], theta[1:], [f"×\u202f{value:.2f}" for value in features])
    verdict = bold(f"class {plane.classes[int(z >= 0)]}")
    scene.caption = f"At the probe ★, z = θ₀ + Σ θⱼfⱼ = {total} = {shown}, so it is {verdict}."
    scene.notes.append(
        "fⱼ = exp(−‖x − lⱼ‖² / 2σ²). Drag the probe or a landmark; click to add a landmark, or click one to "
        "remove it."
    )
    scene.plane_note(plane)


def every_row(workspace: Workspace, scene: Scene) -> None:
    plane = workspace.pair.at_most(_MAX_ROWS_AS_LANDMARKS)
    holdout = workspace.results.quick(Holdout.of, plane)
    training, m = holdout.training, len(holdout.training)
    count = int(
        scene.slider("count", "Landmarks", (min(3, m - 1), m), min(workspace.settings.count, m), whole=True)
    )
    C, sigma = scene.C(), scene.sigma()
    scene.button("Use every row", lambda: workspace.update(count=m), count < m)
    if not len(holdout.validation):
        raise InputError("There are too few rows to hold some back for validation. Add rows.")
    need_solver()
    lecture, true = (
        feature_maps.lecture_model(holdout, count, sigma, C),
        feature_maps.kernel_model(holdout, sigma, C),
    )
    figure = figures.lecture_figure(training, lecture.boundary, holdout.candidates[:count])
    scene.chart("lecture", figure, "A linear SVM on landmark features.", "Landmark model: penalty θᵀθ", 6)
    figure = boundary_figure(training, true.boundary, shrink=0.85)
    scene.chart("kernel", figure, "The kernel SVM on the same rows.", "Kernel SVM: penalty θᵀKθ", 6)
    # The curve takes a dozen fits, so while a slider moves the last one stays up.
    key, counts = ("by count", plane.digest), np.unique(np.geomspace(min(3, m), m, 12).round().astype(int))
    if not scene.session.moving or key not in workspace.scratch:
        workspace.scratch[key] = workspace.results.quick(
            feature_maps.lecture_scores, holdout, counts, sigma, C
        )
        workspace.scratch[key, "figure"] = figures.count_figure(
            counts, workspace.scratch[key], count, lecture.score, true.score
        )
    scene.chart(
        "counts",
        workspace.scratch[key, "figure"],
        "Validation accuracy by the number of landmarks.",
        size="more",
    )
    scene.readouts = {
        "Landmark model's score": f"{lecture.score:.3f}",
        "Its weights": f"{lecture.weights:,}",
        "Kernel SVM's score": f"{true.score:.3f}",
        "Its support vectors": f"{true.weights:,}",
    }
    scene.caption = (
        f"With {bold(f'{count:,} of {m:,} training rows')} as landmarks, the model scores "
        f"{lecture.score:.3f} on {len(holdout.validation):,} held-back rows. Even with all of them it is not "
        f"the kernel SVM, whose penalty differs and which keeps only {true.weights:,} weights."
    )
    scene.plane_note(plane)


def gram_matrix(workspace: Workspace, scene: Scene) -> None:
    plane, sigma = workspace.pair.at_most(_MAX_GRAM_ROWS), scene.sigma()
    plane, m = plane.take(np.argsort(plane.points[:, 0])), len(plane)
    row = (
        int(scene.slider("row", "Row", (1, m), min(workspace.settings.row or m // 4 + 1, m), 1, whole=True))
        - 1
    )
    need_solver()
    gram = similarities(plane.points, sigma, plane.points)

    def pick_row(gesture: Gesture) -> None:
        workspace.update(row=int(np.clip(round(gesture.y), 0, m - 1)) + 1)

    def pick_point(gesture: Gesture) -> None:
        workspace.update(row=workspace.settings.row if gesture.mark is None else gesture.mark + 1)

    scene.chart(
        "gram", figures.gram_figure(plane, gram, row), "The Gram matrix.", span=6, size="short", on=pick_row
    )
    figure, marks = figures.seen_from_figure(plane, gram[row], row), marks_at(plane.in_units(plane.points))
    scene.chart("rows", figure, "What the chosen row sees.", span=6, size="short", on=pick_point, marks=marks)
    scene.chart(
        "vector", figures.feature_vector_figure(plane, gram[row]), "The chosen row's features.", size="strip"
    )
    same = (plane.codes[:, None] == plane.codes) & ~np.eye(m, dtype=bool)
    within, between = gram[same].mean() if same.any() else 0, gram[plane.codes[:, None] != plane.codes].mean()
    vector = f"f = (1, f₁, …, {indexed('f', m)})"
    scene.readouts = {"Mean k within a class": f"{within:.3f}", "Mean k between classes": f"{between:.3f}"}
    scene.caption = (
        f"Row {row + 1} becomes {bold(vector)}, its line of the Gram matrix, with 1 for itself. "
        "A tiny σ leaves only the diagonal, and a huge one makes all rows alike; in between, the classes "
        "show as blocks."
    )
    scene.plane_note(plane)
