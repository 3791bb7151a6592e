import contextlib
import threading

import numpy as np
import pytest

from svmdash.runtime import memory
from svmdash.runtime.progress import Progress
from svmdash.ui.state import cache
from svmdash.ui.state.cache import Key
from svmdash.ui.state.jobs import Jobs, Pending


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
    while not watches:
        release.wait(0.01)
    assert [progress.flag[0] for progress in watches] == [0]
    second.drop_all()
    assert watches[0].flag[0] == 1
    release.set()


def test_a_result_is_computed_once_for_everybody():
    runs = []
    for jobs in (Jobs(), Jobs()):
        with contextlib.suppress(Pending):
            jobs.result(Key(None, "once"), "Working", lambda _: runs.append(1) or 7)
        jobs.wait(60)
        assert jobs.result(Key(None, "once"), "Working", lambda _: runs.append(1) or 7) == 7
        jobs.drop_all()
    assert runs == [1]


def test_a_job_that_waits_for_memory_says_its_place():
    jobs = Jobs()

    def work(handle):
        with memory.reserved(memory.budget(), handle):
            return 1

    with memory.reserved(memory.budget(), Progress()):
        while True:
            with pytest.raises(Pending) as pending:
                jobs.result(Key(None, "queued"), "Working", work)
            if pending.value.activity != "Working":
                break
        jobs.drop_all()
    assert "number 1 in the queue" in pending.value.activity


def test_a_job_plans_again_if_tables_take_its_memory(monkeypatch):
    monkeypatch.setenv("SVMDASH_MEMORY_MB", "100")
    plans, jobs = [], Jobs()

    def work(handle):
        plans.append(memory.allowance())
        memory.set_held(40 * memory.MB)
        with memory.reserved(plans[-1], handle):
            return plans[-1]

    memory.set_held(0)
    with contextlib.suppress(Pending):
        jobs.result(Key(None, "outgrown"), "Working", work)
    jobs.wait(60)
    memory.set_held(0)
    assert jobs.result(Key(None, "outgrown"), "Working", work) == 30 * memory.MB
    assert plans == [70 * memory.MB, 30 * memory.MB]
    jobs.drop_all()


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
    cache.forget_all_but([])
