import contextlib
import threading

import numpy as np
import pandas as pd
import pytest

from svmdash.export.csv import csv_bytes
from svmdash.io.samples import mixed_table
from svmdash.ui.state import cache
from svmdash.ui.state.cache import Key
from svmdash.ui.state.jobs import Jobs, Pending
from svmdash.ui.state.session import Session


def test_visitors_share_a_job_and_the_last_one_out_stops_it():
    watches, release = [], threading.Event()

    def work(progress):
        watches.append(progress)
        release.wait()

    first, second = Jobs(), Jobs()
    for jobs in (first, second):
        with pytest.raises(Pending):
            jobs.result(Key(None, "shared"), "Working", work)
        jobs.drop_unasked()
    first.drop_unasked()
    assert [progress.flag[0] for progress in watches] == [0]
    second.drop_all()
    assert watches[0].flag[0] == 1
    release.set()


def test_a_result_is_computed_once_for_everybody():
    runs = []
    for jobs in (Jobs(), Jobs()):
        while True:
            with contextlib.suppress(Pending):
                assert jobs.result(Key(None, "once"), "Working", lambda _: runs.append(1) or 7) == 7
                break
        jobs.drop_all()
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
    ann, ben = Session(), Session()
    for session in (ann, ben):
        session.receive("rows.csv", csv_bytes(mixed_table()))
    assert [session.cached("answer", lambda session=session: session.id) for session in (ann, ben)] == [
        ann.id,
        ben.id,
    ]
    ann.leave()
    assert ann.cached("answer", lambda: "gone") == "gone"
    ann.arrive()


def test_a_departed_visitors_upload_makes_way(monkeypatch):
    monkeypatch.setenv("SVMDASH_MEMORY_MB", "64")
    content, ann, ben = csv_bytes(pd.concat([mixed_table()] * 20)), Session(), Session()
    ann.receive("rows.csv", content)
    ann.leave()
    assert ann.upload is not None
    ben.receive("rows.csv", content)
    assert (ann.upload, ben.source) == (None, "upload")


def test_a_file_too_large_for_the_host_is_refused(monkeypatch):
    monkeypatch.setenv("SVMDASH_MEMORY_MB", "64")
    session = Session()
    session.receive("big.csv", bytes(20_000_000))
    assert session.draft is None
    assert "this one is 20 MB" in session.notices[0]
