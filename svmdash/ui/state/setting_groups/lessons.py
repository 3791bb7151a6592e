"""The settings of the pages that teach."""

from dataclasses import dataclass

from svmdash.io.limits import MAX_CLASSES
from svmdash.studies.cost.convexity import LAST_STEP
from svmdash.studies.kernels.feature_maps import TERMS
from svmdash.studies.kernels.histograms import HISTOGRAM_KERNELS
from svmdash.studies.kernels.landmarks import MAX_WEIGHT
from svmdash.studies.kernels.trick import REACH, STARTING_POINTS
from svmdash.studies.margin.solver import MAX_STEPS, Pick
from svmdash.studies.plane.projection import MAX_COORDINATE, MAX_DRAWN_ROWS, Edit
from svmdash.ui.state.codecs import SWITCH, TEXT, number, one_of, record, several, whole
from svmdash.ui.state.setting_groups.fields import COLUMN, Place, Scope, setting

MAX_LANDMARKS = 8
MAX_EDITS = 500
MAX_COPIES = 200
MAX_TRICK_COLUMNS = 1000
_COORDINATE = number(-MAX_COORDINATE, MAX_COORDINATE)
_PLACE = record(_COORDINATE, _COORDINATE)
_CLASS = whole(-1, MAX_CLASSES - 1)
_ROW = whole(0, 10**6)
_EDIT = record(_ROW, _COORDINATE, _COORDINATE, _CLASS, make=Edit)
_PICK = record(whole(0, MAX_STEPS), _ROW, _ROW, make=Pick)
_NEAR_ZERO = record(number(-REACH, REACH), number(-REACH, REACH))


@dataclass(frozen=True)
class LessonSettings:
    # The 2-D view, and what is placed on it.
    x: int | None = setting(Scope.ROWS, COLUMN)
    y: int | None = setting(Scope.ROWS, COLUMN)
    classes: tuple[int, int] | None = setting(Scope.ROWS, record(_CLASS, _CLASS))
    points: tuple[Edit, ...] = setting(Scope.ROWS, several(_EDIT, 0, MAX_EDITS), ())
    line: tuple[Place, ...] | None = setting(Scope.ROWS, several(_PLACE, 2, 2))
    far: Place | None = setting(Scope.ROWS, _PLACE)
    landmarks: tuple[Place, ...] | None = setting(Scope.ROWS, several(_PLACE, 1, MAX_LANDMARKS))
    theta: tuple[float, ...] | None = setting(
        Scope.ROWS, several(number(-MAX_WEIGHT, MAX_WEIGHT), 2, MAX_LANDMARKS + 1)
    )
    probe: Place | None = setting(Scope.ROWS, _PLACE)
    row: int | None = setting(Scope.ROWS, whole(1, 10**8))
    other_row: int | None = setting(Scope.ROWS, whole(1, 10**8))
    first: str | None = setting(Scope.ROWS, TEXT)
    second: str | None = setting(Scope.ROWS, TEXT)
    picks: tuple[Pick, ...] = setting(Scope.ROWS, several(_PICK, 0, MAX_STEPS), ())
    held: int | None = setting(Scope.ROWS, _ROW)
    """This is the first point of a pair that is being picked."""

    # The controls of single lessons.
    scorer: str = setting(Scope.VISIT, one_of(["svm", "logistic"]), "svm")
    copies: int = setting(Scope.VISIT, whole(0, MAX_COPIES), 50)
    step: int = setting(Scope.VISIT, whole(0, LAST_STEP), LAST_STEP)
    solid: bool = setting(Scope.VISIT, SWITCH, False)
    tool: str = setting(Scope.VISIT, one_of(["add0", "add1", "relabel", "delete"]), "add1")
    reveal: bool = setting(Scope.VISIT, SWITCH, False)
    lift: float = setting(Scope.VISIT, number(0, 1), 1.0)
    terms: tuple[str, ...] = setting(Scope.VISIT, several(one_of(TERMS), 1, len(TERMS)), ("x1", "x2"))
    count: int = setting(Scope.VISIT, whole(1, MAX_DRAWN_ROWS), 3)
    bins: str = setting(Scope.VISIT, one_of(HISTOGRAM_KERNELS), "intersection")
    steps: int = setting(Scope.VISIT, whole(0, MAX_STEPS), 0)
    vectors: tuple[Place, ...] = setting(Scope.VISIT, several(_NEAR_ZERO, 2, 2), STARTING_POINTS)
    n: int = setting(Scope.VISIT, whole(2, MAX_TRICK_COLUMNS), 10)
