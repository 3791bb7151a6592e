import subprocess
import sys
import threading

import pytest

import svmdash
from svmdash.runtime import memory
from svmdash.runtime.progress import Progress, Stopped


class Waiting(Progress):
    """It tells the test when its job has had to wait, as only a waiting job is asked whether to stop."""

    def __init__(self):
        super().__init__()
        self.has_waited = threading.Event()

    def check(self):
        self.has_waited.set()
        super().check()


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setenv("SVMDASH_MEMORY_MB", "100")
    memory.set_held(0)
    yield
    memory.set_held(0)


def test_a_reservation_waits_until_there_is_room():
    events, progress = [], Waiting()

    def second_job():
        with memory.reserved(60 * memory.MB, progress):
            events.append("second starts")

    thread = threading.Thread(target=second_job)
    with memory.reserved(60 * memory.MB, Progress()):
        thread.start()
        while thread.is_alive() and not progress.has_waited.wait(0.01):
            pass
        thread.join(0.3)
        events.append("first ends")
    thread.join()
    assert events == ["first ends", "second starts"]


def test_a_waiting_job_can_be_stopped():
    progress = Progress()
    progress.stop()
    with memory.reserved(60 * memory.MB, Progress()), pytest.raises(Stopped):
        memory.reserved(60 * memory.MB, progress).__enter__()


def test_a_wait_that_nobody_can_stop_ends_in_a_refusal(monkeypatch):
    monkeypatch.setattr(memory, "PATIENCE_SECONDS", 0)
    with memory.reserved(60 * memory.MB), pytest.raises(svmdash.InputError, match="busy"):
        memory.reserved(60 * memory.MB).__enter__()


def test_importing_the_library_changes_nothing_in_the_process():
    script = """
import os, sys, warnings
import numba, pandas, pyarrow, scipy.optimize, scipy.stats, sklearn.ensemble, sklearn.svm
def state():
    pool = pyarrow.default_memory_pool().backend_name
    return dict(os.environ), list(warnings.filters), sys.getswitchinterval(), pool
before = state()
import svmdash
assert state() == before
assert "streamlit" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_small_jobs_go_first_and_each_knows_its_place():
    order, threads, handles = [], [], {}

    def job(name, size):
        with memory.reserved(size * memory.MB, handles[name].step(0, 2)):
            order.append(name)

    with memory.reserved(80 * memory.MB, Progress()):
        for name, size in (("large", 80), ("later large", 80), ("small", 10)):
            handles[name] = Progress()
            threads.append(threading.Thread(target=job, args=(name, size)))
            threads[-1].start()
            while handles[name].place is None:
                threads[-1].join(0.01)
        while handles["later large"].place != 3:
            threads[-1].join(0.01)
        assert handles["small"].place == 1
    for thread in threads:
        thread.join()
    assert order == ["small", "large", "later large"]
    assert handles["large"].place is None


def order_of(jobs):
    """Return the order in which jobs start, when each has joined the queue as (name, megabytes, can_wait)."""
    order, threads = [], []

    def job(name, size, progress):
        with memory.reserved(size * memory.MB, progress):
            order.append(name)

    memory.set_held(100 * memory.MB)  # They can only run one at a time.
    with memory.reserved(memory.MB, Progress()):
        for name, size, can_wait in jobs:
            progress = Waiting()
            progress.can_wait = can_wait
            threads.append(threading.Thread(target=job, args=(name, size, progress)))
            threads[-1].start()
            assert progress.has_waited.wait(10)
    for thread in threads:
        thread.join()
    return order


def test_a_first_estimate_goes_before_a_small_exact_grid():
    assert order_of([("exact", 14, False), ("estimate", 8, False)]) == ["estimate", "exact"]


def test_a_job_that_its_page_can_do_without_goes_last():
    assert order_of([("search", 5, True), ("first grid", 20, False)]) == ["first grid", "search"]


def test_large_jobs_wait_while_a_crowds_files_are_read():
    memory.set_held(30 * memory.MB)
    progress = Waiting()
    progress.planned_on = memory.allowance()
    progress.stop()
    with memory.file_to_read(), memory.file_to_read():
        with pytest.raises(Stopped):
            memory.reserved(30 * memory.MB, progress).__enter__()
        for size, job in ((10, progress), (30, None)):
            with memory.reserved(size * memory.MB, job):
                pass
    with memory.reserved(30 * memory.MB, progress):
        pass


def test_held_tables_leave_less_for_a_job():
    assert memory.allowance() == 70 * memory.MB
    memory.set_held(30 * memory.MB)
    assert memory.allowance() == 40 * memory.MB
