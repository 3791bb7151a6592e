import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from svmdash.svm import compiled, pairwise
from svmdash.svm.gram_rows import COMPACT
from svmdash.svm.kernels import KERNELS
from svmdash.svm.smo import smo, working_set
from svmdash.svm.solver import solve_path
from svmdash.svm.voting import fit_one_vs_one

GO_ON = np.zeros(1, np.uint8)


def both_ways(work):
    """Return the results of the stand-ins and of the compiled loops."""
    compiled.compiling.set()
    try:
        meanwhile = work()
    finally:
        compiled.compiling.clear()
    return meanwhile, work()


@pytest.mark.parametrize("width", [2, 20])
@pytest.mark.parametrize("name", [name for name, kernel in KERNELS.items() if not kernel.reads_text])
def test_stand_ins_give_the_same_kernels(name, width):
    points = np.random.default_rng(0).random((40, width))
    np.testing.assert_allclose(*both_ways(lambda: KERNELS[name].matrix(points[:25], points, 2)), rtol=1e-5)


@pytest.mark.parametrize("sizes", [(30, 40), (20, 25, 25), (60, 5, 5)])
def test_stand_ins_give_the_same_fits(sizes):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(700, 2))
    points[:70, 0] += np.repeat(np.arange(len(sizes)), sizes)
    gram = KERNELS["gaussian"].gram(points[:70], points, 1)
    weights = rng.integers(0, 4, 70) * rng.uniform(0.5, 1, 70)
    starts = np.cumsum([0, *sizes])
    meanwhile, later = both_ways(
        lambda: fit_one_vs_one(gram, 700, starts, weights, np.array([1.0, 10]), True, GO_ON)
    )
    np.testing.assert_allclose(meanwhile.decision_values, later.decision_values, atol=0.02)
    assert np.mean(meanwhile.winners == later.winners) > 0.99
    assert meanwhile.finished.all()


@pytest.mark.parametrize("rare", [7, 11, 23])
def test_stand_ins_take_the_middle_of_a_range_of_intercepts(rare):
    """With balanced classes and a small C, every α is at its bound."""
    points = np.random.default_rng(0).normal(size=(100, 2))
    gram = KERNELS["gaussian"].gram(points, points, 3)
    weights = np.repeat([-50 / (100 - rare), 50 / rare], [100 - rare, rare])
    Cs = np.array([0.001, 0.003, 0.01])
    meanwhile, later = both_ways(lambda: solve_path(gram, weights, Cs, working_set(100), GO_ON))
    np.testing.assert_allclose(meanwhile.intercept, later.intercept, atol=1e-3)


def test_the_stand_in_solves_two_points_on_paper():
    gram = KERNELS["linear"].gram(np.array([[0.0], [2.0]]), np.array([[0.0], [2.0]]), None)
    path, _ = both_ways(lambda: solve_path(gram, np.array([-1.0, 1]), np.array([9.0]), working_set(2), GO_ON))
    np.testing.assert_allclose([*path.beta[0], *path.residual[0], *path.intercept], [-0.5, 0.5, -1, -1, -1])


def test_a_step_of_smo_runs_as_plain_python_too():
    gram = KERNELS["linear"].gram(np.array([[0.0], [2.0]]), np.array([[0.0], [2.0]]), None)

    def step():
        work = working_set(2)
        work.rows[:2] = 0, 1
        work.residual[:2] = -1, 1
        work.beta[:2] = 0
        work.lower[:2] = -9, 0
        work.upper[:2] = 0, 9
        work.diagonal[:2] = 0, 4
        smo(gram, work, 2, COMPACT, 1e-3, 1)
        return work.beta[:2].tolist()

    assert both_ways(step) == ([-0.5, 0.5], [-0.5, 0.5])


def test_a_change_to_a_callee_leaves_no_stale_code(tmp_path):
    folder = tmp_path / "loops"
    folder.mkdir()
    shutil.copy(Path(pairwise.__file__).with_name("compiled.py"), folder)
    caller = "from loops.compiled import compiled\nfrom loops.callee import f\n@compiled\ndef g(): return f()"
    (folder / "caller.py").write_text(caller)
    for answer in ("1", "22"):
        (folder / "callee.py").write_text(
            f"from loops.compiled import inner\n@inner\ndef f(): return {answer}"
        )
        command = [sys.executable, "-c", "from loops.caller import g; print(g())"]
        assert subprocess.check_output(command, cwd=tmp_path, text=True).strip() == answer
