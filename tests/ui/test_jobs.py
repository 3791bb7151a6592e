import contextlib
import threading

import numpy as np
import pandas as pd
import pytest

from svmdash.export.csv import csv_bytes
from svmdash.io.samples import mixed_table
from svmdash.ui.state import cache
from svmdash.ui.state.cache import Key
from svmdash.ui.state.jobs import Errands, Pending
from svmdash.ui.state.session import Visit


def test_visitors_share_a_job_and_the_last_one_out_stops_it():
    watches, release = [], threading.Event()

    def work(watch):
        watches.append(watch)
        release.wait()

    first, second = Errands(), Errands()
    for errands in (first, second):
        with pytest.raises(Pending):
            errands.result(Key(None, "shared"), "Working", work)
        errands.drop_unasked()
    first.drop_unasked()
    assert [watch.flag[0] for watch in watches] == [0]
    second.drop_all()
    assert watches[0].flag[0] == 1
    release.set()


def test_a_result_is_computed_once_for_everybody():
    runs = []
    for errands in (Errands(), Errands()):
        while True:
            with contextlib.suppress(Pending):
                assert errands.result(Key(None, "once"), "Working", lambda _: runs.append(1) or 7) == 7
                break
        errands.drop_all()
    assert runs == [1]


def test_the_store_is_bounded_in_bytes():
    third = cache._results.maxsize // 3
    for number in range(4):
        cache.keep(Key("someone", number), [np.empty(third, np.uint8)])
    assert [cache.recall(Key("someone", number)) is cache.MISSING for number in range(4)] == [
        True,
        True,
        False,
        False,
    ]
    cache.forget("someone")


def test_an_uploads_results_are_its_visitors_alone_and_go_when_they_do():
    ann, ben = Visit(), Visit()
    for visit in (ann, ben):
        visit.receive("rows.csv", csv_bytes(mixed_table()))
    assert [visit.cached("answer", lambda visit=visit: visit.id) for visit in (ann, ben)] == [ann.id, ben.id]
    ann.leave()
    assert ann.cached("answer", lambda: "gone") == "gone"
    ann.arrive()


def test_a_departed_visitors_upload_makes_way(monkeypatch):
    monkeypatch.setenv("SVMDASH_MEMORY_MB", "64")
    content, ann, ben = csv_bytes(pd.concat([mixed_table()] * 20)), Visit(), Visit()
    ann.receive("rows.csv", content)
    ann.leave()
    assert ann.upload is not None
    ben.receive("rows.csv", content)
    assert (ann.upload, ben.source) == (None, "upload")


def test_a_file_too_large_for_the_host_is_refused(monkeypatch):
    monkeypatch.setenv("SVMDASH_MEMORY_MB", "64")
    visit = Visit()
    visit.receive("big.csv", bytes(20_000_000))
    assert visit.draft is None
    assert "this one is 20 MB" in visit.notices[0]
