"""The settings of the pages that read a table, tune a model and use it."""

from dataclasses import dataclass

from svmdash.data.dataset import MAX_TEST_SIZE
from svmdash.data.preprocessing import SCALINGS
from svmdash.io.limits import MAX_CLASSES
from svmdash.svm.kernels import KERNELS
from svmdash.tuning.metrics import METRICS
from svmdash.ui.state.codecs import SWITCH, TEXT, number, one_of, record, require, several, whole
from svmdash.ui.state.setting_groups.fields import COLUMN, POSITIVE, Place, Scope, setting

_RANGE = record(POSITIVE, POSITIVE, make=lambda low, high: require((low, high), low < high))
_VALUES = several(POSITIVE, 1, 30)
MIN_THRESHOLD = 1e-4
MAX_CHANGES = 50
_CHANGES = several(record(COLUMN, number(-1e300, 1e300)), 0, MAX_CHANGES)
_CANDIDATES = [f"{kernel}_{scaling}" for kernel in KERNELS for scaling in SCALINGS]


@dataclass(frozen=True)
class TuningSettings:
    kernel: str | None = setting(Scope.SEARCH, one_of(["auto", *KERNELS]))
    candidate: str | None = setting(Scope.MODEL, one_of(_CANDIDATES))
    C: float | None = setting(Scope.MODEL, POSITIVE)
    sigma: float | None = setting(Scope.MODEL, POSITIVE)
    degree: int | None = setting(Scope.MODEL, whole(1, 10))
    k: int | None = setting(Scope.MODEL, whole(1, 12))
    metric: str = setting(Scope.SEARCH, one_of(["auto", *METRICS]), "auto")
    scaling: str = setting(Scope.SEARCH, one_of(["auto", *SCALINGS]), "auto")
    weights: str = setting(Scope.SEARCH, one_of(["auto", "balanced", "none"]), "auto")
    folds: int = setting(Scope.SEARCH, whole(2, 10), 5)
    size: int = setting(Scope.SEARCH, whole(3, 21), 11)
    C_range: Place | None = setting(Scope.SEARCH, _RANGE)
    sigma_range: Place | None = setting(Scope.SEARCH, _RANGE)
    C_values: tuple[float, ...] | None = setting(Scope.SEARCH, _VALUES)
    sigma_values: tuple[float, ...] | None = setting(Scope.SEARCH, _VALUES)
    guide: bool = setting(Scope.SEARCH, SWITCH, False)
    gamma: bool = setting(Scope.VISIT, SWITCH, False)
    test_size: float | None = setting(Scope.SEARCH, number(0, MAX_TEST_SIZE))
    split_seed: int = setting(Scope.SEARCH, whole(0, 10**9), 0)
    shuffled: bool = setting(Scope.MODEL, SWITCH, False)
    column: int | None = setting(Scope.ROWS, COLUMN)
    text: int | None = setting(Scope.ROWS, COLUMN)
    # Classes go by position, as their names must not appear in an upload's link.
    positive: int | None = setting(Scope.MODEL, whole(0, MAX_CLASSES - 1))
    costs: tuple[float, ...] | None = setting(Scope.MODEL, several(POSITIVE, 2, MAX_CLASSES))
    threshold: float | None = setting(Scope.MODEL, number(MIN_THRESHOLD, 1 - MIN_THRESHOLD))
    probabilities: bool = setting(Scope.MODEL, SWITCH, True)
    ranked: bool = setting(Scope.VISIT, SWITCH, False)
    with_test: bool = setting(Scope.VISIT, SWITCH, True)
    reasons: str = setting(Scope.VISIT, one_of(["columns", "row"]), "columns")
    effect: int | None = setting(Scope.ROWS, COLUMN)
    case: int | None = setting(Scope.ROWS, whole(0, 10**9))
    what_if: tuple[tuple[int, float], ...] = setting(Scope.ROWS, _CHANGES, ())
    what_if_text: str | None = setting(Scope.ROWS, TEXT)
