"""Over seeded random settings, printed numbers give the printed result, and captions agree with the fit."""

import math
import re
from decimal import Decimal
from urllib.parse import urlencode

import numpy as np
import pytest

from svmdash.ui.stage.formula import sum_of_products, worked
from svmdash.wording import BOLD
from tests.ui.tab import Tab, views_by_page

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

VIEWS = [(page, view.name) for page, views in views_by_page().items() for view in views]
TUNED_PAGES = ("bias_variance", "data", "model")
FUNCTIONS = {"exp": math.exp, "log": math.log, "sqrt": math.sqrt, "factorial": math.factorial, "max": max}
SPELLINGS = {"−": "-", "×": "*", "²": "**2", "^": "**", "[": "(", "]": ")", "√": "sqrt"}


def calculated(text):
    """Work out a formula's numbers, as a student with a calculator would."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    text = re.sub(r"(\d+)!", r"factorial(\1)", text)
    return eval(text.translate(str.maketrans(SPELLINGS)), {"__builtins__": {}, **FUNCTIONS})


def assert_adds_up(formula):
    printed = Decimal(formula.result.rstrip("%").replace(",", "").replace("−", "-"))
    value = calculated(formula.numbers) * (100 if formula.result.endswith("%") else 1)
    half_a_unit = 1e-12 if formula.result == "0" else 10.0 ** printed.as_tuple().exponent / 2
    assert abs(value - float(printed)) <= half_a_unit * 1.002, formula


def random_link(page, view, seed):
    rng = np.random.default_rng(seed)

    def places(count):
        return "~".join(f"{x}_{y}" for x, y in rng.uniform(-2, 2, (count, 2)).round(2))

    settings = {
        "view": view,
        "data": rng.choice(["overlapping", "moons", "separable", "three_classes", "iris", "outlier"]),
        "rows": rng.integers(20, 90),
        "seed": seed,
        "x": 0,
        "y": 1,
        "scaling": rng.choice(["auto", "none", "minmax"]),
        "C": f"{10 ** rng.uniform(-2, 5):.3g}",
        "sigma": f"{10 ** rng.uniform(-1, 1):.3g}",
        "scorer": rng.choice(["svm", "logistic"]),
        "bins": rng.choice(["chi2", "intersection"]),
        "steps": rng.integers(15),
        "degree": rng.integers(1, 11),
        "n": rng.integers(2, 200),
        "k": rng.integers(1, 4),
        "row": rng.integers(1, 20),
        "far": places(1),
        "probe": places(1),
        "line": places(2),
        "vectors": places(2),
        "theta": "~".join(map(str, rng.uniform(-3, 3, 4).round(2))),
    }
    if page in TUNED_PAGES or view == "gallery":
        settings |= {
            "rows": rng.integers(80, 120),
            "C": f"{10 ** rng.uniform(-1, 2):.3g}",
            "degree": rng.integers(1, 4),
            "size": 3,
            "kernel": rng.choice(["gaussian", "linear", "laplacian"]),
            "metric": rng.choice(["accuracy", "balanced_accuracy", "f1_macro"]),
            "folds": rng.integers(2, 7),
            "reasons": ["row", "columns"][seed % 2],
            "data": ["moons", "iris", "overlapping"][seed % 3],
        }
        if settings["data"] != "iris":
            settings["costs"] = "~".join(map(str, rng.uniform(0.1, 30, 2).round(2)))
    return f"/{page}?{urlencode(settings)}"


def numbers_in(text):
    found = re.findall(r"−?\d[\d,]*(?:\.\d+)?(?:e[−+]\d+)?", text.replace(BOLD, ""))
    return [float(each.replace(",", "").replace("−", "-")) for each in found]


def readout(scene, label):
    return numbers_in(scene.readouts[label])[0]


def check_geometry(scene, plane):
    if "support vectors" in scene.caption:
        support, on, inside, wrong, others, _ = numbers_in(scene.caption)
        assert (support, wrong) == (on + inside + wrong, readout(scene, "Errors"))
        assert support + others == len(plane)


def check_beat(scene, plane):
    assert readout(scene, "Your objective") >= readout(scene, "Solver's objective")
    assert ("wrong side" in scene.caption) == (readout(scene, "Smallest p") <= 0)
    if "wrong side" not in scene.caption:
        assert readout(scene, "Smallest p") * readout(scene, "‖θ‖ it needs") == pytest.approx(1, abs=0.011)


def check_logistic(scene, plane):
    if "cost the SVM nothing" in scene.caption:
        assert numbers_in(scene.explanation.formulas[0].result)[0] >= 1


def check_outlier(scene, plane):
    if "turns the boundary" in scene.caption:
        _, small_C, small_alpha, _, C, alpha = numbers_in(scene.caption)
        assert small_alpha <= small_C
        assert alpha <= C


def check_solver(scene, plane):
    objective = readout(scene, "Objective")
    gap = readout(scene, "Duality gap")
    assert gap >= 0
    assert gap == pytest.approx(objective - readout(scene, "Dual value"), abs=0.0011)
    if "training is finished" in scene.caption:
        assert gap <= 1e-4 * objective + 0.0005


def check_classes(scene, plane):
    votes = {label.removeprefix("Votes for "): int(text) for label, text in list(scene.readouts.items())[:-1]}
    leaders = [name for name, count in votes.items() if count == max(votes.values())]
    assert sum(votes.values()) == 3
    assert (f"class {leaders[0]} wins" if len(leaders) == 1 else "a tie") in scene.caption


def check_trick(scene, plane):
    assert scene.readouts["φ(x) · φ(x′)"] == scene.readouts["k(x, x′)"]


CLAIMS = {
    "geometry": check_geometry,
    "beat": check_beat,
    "logistic": check_logistic,
    "outlier": check_outlier,
    "solver": check_solver,
    "classes": check_classes,
    "trick": check_trick,
}


@pytest.mark.parametrize(("page", "view"), VIEWS)
def test_formulas_add_up_and_captions_hold(page, view):
    is_slow = page in TUNED_PAGES or view in ("convexity", "gallery")
    for seed in range(3 if is_slow else 12):
        tab = Tab(random_link(page, view, seed))
        assert not tab.scene.problem
        assert not tab.session.notices
        for formula in tab.scene.explanation.formulas:
            if formula.numbers:
                assert_adds_up(formula)
        if view in CLAIMS:
            CLAIMS[view](tab.scene, tab.workspace.pair)
        tab.session.leave()
        if not tab.scene.explanation.formulas:
            assert page in ("data", "model")
            break


def test_digits_are_added_until_a_sum_is_right():
    formula = worked("", "", "{} × {} + {}", [100, 21.0132, 4.6127], lambda C, cost, rest: C * cost + rest)
    assert (formula.numbers, formula.result) == ("100 × 21.01 + 4.613", "2,106")
    formula = sum_of_products("", "", [(-2, -3), (1.5e-7, 1e7)], -0.5)
    assert (formula.numbers, formula.result) == ("−0.5 − 2 × (−3) + 1.5e−7 × 10,000,000", "7.00")


def test_the_printed_polynomial_is_the_drawn_curve():
    # Unscaled, the second column is so large that the weights of cubes are tiny.
    tab = Tab("/kernels?view=terms&data=wine&x=0&y=12&scaling=none&terms=x1~x2~x2x2~x2x2x2")
    text = tab.scene.explanation.formulas[0].symbols.removeprefix("z = ")
    plane = tab.workspace.pair
    wrong = 0
    for (first, second), code in zip(plane.points, plane.codes, strict=True):
        numbers = text.replace(" x₁", f"*({first})").replace(" x₂", f"*({second})").replace("³", "**3")
        wrong += (calculated(numbers) >= 0) != code
    assert wrong == readout(tab.scene, "Errors") < 10
