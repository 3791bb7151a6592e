import numpy as np
import pytest

import svmdash
from svmdash.runtime.progress import Progress
from svmdash.svm import voting
from svmdash.tuning.sweeper import Sweeper
from tests.oracles import blobs


@pytest.mark.parametrize("search", [svmdash.sweep, svmdash.tune])
def test_a_slow_grid_is_whole_from_its_first_exact_fit(monkeypatch, search):
    data = blobs(0, 1300, spread=1.5)
    progress = Progress()
    seen = []
    record = Sweeper._record

    def look_and_record(self, fits, fold, columns, diagonals):
        if len(self.grid.sample) == len(data):
            seen.extend([progress.peek()] * len(columns))
        record(self, fits, fold, columns, diagonals)

    monkeypatch.setattr(Sweeper, "_record", look_and_record)
    grid = search(data, cv=2, progress=progress)
    plain = grid.trials[0] if grid.trials else grid
    first = seen[0]
    assert first.rough_rows == 500
    assert first.provisional.all()
    assert not np.isnan(first.means).any()
    assert first.best_score == pytest.approx(plain.best_score, abs=0.06)

    halfway = seen[11]
    exact = halfway.validation.loc[:, ~halfway.provisional[0]]
    assert 0 < exact.shape[1] < 11
    assert first.values[first.top_cell[1]] in exact.columns
    np.testing.assert_array_equal(exact, plain.validation.loc[exact.index, exact.columns])
    assert not grid.provisional.any()
    np.testing.assert_array_equal(plain.means, svmdash.sweep(data, cv=2).means)


def test_many_classes_give_the_same_grid_in_short_turns(monkeypatch):
    data = blobs(0, 200, classes=6)
    whole = svmdash.sweep(data, size=3)
    monkeypatch.setattr(voting, "_WORK_OF_A_TURN", 1)
    np.testing.assert_array_equal(svmdash.sweep(data, size=3).means, whole.means)
