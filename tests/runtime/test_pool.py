"""The shared pool: results, turns and failures."""

import threading

import pytest

from svmdash.runtime.pool import run_all, run_in_turns
from svmdash.runtime.progress import Progress


def test_results_keep_the_order_of_their_items():
    assert run_all(lambda item: item**2, range(50), Progress()) == [item**2 for item in range(50)]


@pytest.mark.parametrize("n_workers", [1, 2])
def test_no_more_tasks_are_under_way_than_there_are_workers(n_workers):
    lock = threading.Lock()
    under_way = set()
    counts = []

    def task(number):
        for _ in range(number):
            with lock:
                under_way.add(number)
                counts.append(len(under_way))
            yield
        with lock:
            under_way.discard(number)

    run_in_turns([task(number) for number in range(20)], Progress(), n_workers)
    assert len(counts) == sum(range(20))
    assert max(counts) <= n_workers


def test_a_failure_reaches_the_caller_and_starts_nothing_more():
    started = []

    def task(item):
        started.append(item)
        return 1 / item

    with pytest.raises(ZeroDivisionError):
        run_all(task, [1, 0, 2], Progress(), n_workers=1)
    assert started == [1, 0]
