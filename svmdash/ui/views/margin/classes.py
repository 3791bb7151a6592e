"""SVMs for more than two classes."""

from typing import Any

import numpy as np

from svmdash.figures.margin.classes import scores_figure, votes_figure
from svmdash.studies.margin.classes import (
    Election,
    hold_election,
    largest_classes,
    score_regions,
    starting_probe,
    tied_place,
    vote_regions,
)
from svmdash.studies.plane.projection import plane_of
from svmdash.ui.controls.explaining import explain
from svmdash.ui.controls.formulas import score_formula
from svmdash.ui.controls.plane import framed, prepare
from svmdash.ui.controls.stand_in import stand_in
from svmdash.ui.prose import margin as prose
from svmdash.ui.stage.encoding import marks_at
from svmdash.ui.stage.formula import Formula
from svmdash.ui.stage.parts import Gesture
from svmdash.ui.stage.scene import Scene
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import comma_separated, joined, quoted, tr


def more_classes(workspace: Workspace, scene: Scene) -> None:
    C = scene.C(3)
    whole = workspace.plane
    if len(np.unique(whole.codes)) < 3:
        data = stand_in(workspace, scene, "three_classes", tr("The current data has only two classes."))
        whole = workspace.results.quick(plane_of, data)
    plane = workspace.results.quick(largest_classes, whole)
    prepare(scene, plane)
    election = workspace.results.quick(hold_election, plane, C)
    count = len(election.codes)
    if count < len(np.unique(whole.codes)):
        scene.notes.append(
            tr("Only the {count} largest classes are used, to keep the picture clear.", count=count)
        )
    regions = vote_regions(election, plane)
    tie = tied_place(regions, plane)
    scene.button(tr("Move the probe to a tie"), lambda: workspace.update(probe=tie), tie is not None)
    probe = plane.points_at(workspace.settings.probe or starting_probe(plane))
    plane = framed(scene, plane, probe)

    def move(gesture: Gesture) -> None:
        if gesture.kind != "delete":
            workspace.update(probe=plane.place_at(gesture.x, gesture.y))

    options: dict[str, Any] = {
        "span": 6,
        "on": move,
        "marks": marks_at(plane.in_units(probe[None])),
        "drag": True,
    }
    about = tr("The boundary of each pair of classes, and the class that wins the vote in each region.")
    scene.chart(
        "votes", votes_figure(plane, election, regions, probe), about, tr("One-against-one"), **options
    )
    figure = scores_figure(plane, election, score_regions(election, plane), probe)
    about = tr(
        "The boundary of each class against the rest, and the class with the largest z in each region."
    )
    scene.chart("scores", figure, about, tr("One-against-the-rest"), **options)

    names = [quoted(name) for name in plane.classes]
    for code, votes in election.votes(probe).items():
        scene.readouts[tr("Votes for {name}", name=names[code])] = f"{votes}"
    scene.readouts[tr("Class with the largest z")] = names[election.largest_z(probe)]
    scene.caption = _outcome(election, probe, names)
    pairs = Formula(
        tr("The number of SVMs for one-against-one"),
        "[K(K − 1)]/[2]",
        f"[{count} × {count - 1}]/[2]",
        f"{len(election.pairs)}",
    )
    explain(scene, prose.CLASSES, pairs, *_scores(election, probe, names))


def _outcome(election: Election, probe: np.ndarray, names: list[str]) -> str:
    leaders = election.leaders(probe)
    if len(leaders) > 1:
        vote = tr(
            "At the probe ★ the vote is **a tie** between classes {names}, so the first, {name}, is "
            "predicted.",
            names=comma_separated([names[code] for code in leaders]),
            name=names[leaders[0]],
        )
    else:
        vote = tr(
            "At the probe ★, **class {name} wins** with {votes} of the {total} votes.",
            name=names[leaders[0]],
            votes=election.votes(probe)[leaders[0]],
            total=len(election.pairs),
        )
    return joined(
        [vote, tr("One-against-the-rest predicts class {name}.", name=names[election.largest_z(probe)])]
    )


def _scores(election: Election, probe: np.ndarray, names: list[str]) -> list[Formula]:
    formulas = []
    for ((first, last), line), choice in zip(election.pairs.items(), election.choices(probe), strict=True):
        title = tr(
            "Class {last} against class {first}: a vote for {choice}",
            last=names[last],
            first=names[first],
            choice=names[choice],
        )
        formulas.append(score_formula(title, line, probe))
    for code, line in election.against_the_rest.items():
        formulas.append(score_formula(tr("Class {name} against the rest", name=names[code]), line, probe))
    return formulas
