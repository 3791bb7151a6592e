"""What the Tune page shows while the solver is being compiled."""

import time

import numpy as np
import pytest

import svmdash
from svmdash.io.samples import sample
from svmdash.runtime.progress import Progress
from svmdash.svm.compiled import compiling
from svmdash.ui.app.contents import open_view, views_of
from svmdash.ui.stage.scene import draw_scene
from svmdash.ui.state.results import solver_ready
from svmdash.ui.state.session import Session
from svmdash.ui.state.tuning import Tuning


@pytest.fixture(autouse=True)
def _nothing_is_compiled():
    solver_ready.clear()
    compiling.set()
    yield
    compiling.clear()
    solver_ready.set()


def heatmap(session):
    draw = open_view(session, views_of("bias_variance")).draw
    while (scene := draw_scene(session, draw)).status and "Compiling" not in scene.status.activity:
        time.sleep(0.02)
    return scene


def test_a_small_heatmap_is_drawn_meanwhile_and_again_by_the_solver():
    session = Session()
    session.workspace.update(rows=60, seed=71, size=3)
    assert "Validation" in heatmap(session).readouts
    meanwhile = Tuning(session.workspace).first_grid
    compiling.clear()
    solver_ready.set()
    assert heatmap(session).status is None
    later = Tuning(session.workspace).first_grid
    assert later is not meanwhile
    np.testing.assert_allclose(meanwhile.means, later.means, atol=0.025)


def test_a_large_heatmap_waits():
    session = Session()
    session.workspace.update(rows=1000)
    scene = heatmap(session)
    assert "Compiling" in scene.status.activity
    assert not scene.charts


@pytest.mark.parametrize("name", ["moons", "three_classes"])
def test_the_solver_can_take_over_half_way(name):
    class TakingOver(Progress):
        def check(self):
            if self.share_done > 0.3:
                compiling.clear()

    data = sample(name, 100)
    mixed = svmdash.sweep(data, C=[0.1, 1, 10], progress=TakingOver())
    assert not compiling.is_set()
    np.testing.assert_allclose(mixed.means, svmdash.sweep(data, C=[0.1, 1, 10]).means, atol=0.021)
