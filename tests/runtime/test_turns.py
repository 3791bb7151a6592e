import threading

from svmdash.runtime import turns
from svmdash.runtime.turns import Turns


def test_a_short_turn_goes_before_a_long_one_that_came_earlier(monkeypatch):
    monkeypatch.setattr(turns, "_LEASE_SECONDS", 600)
    queue, order = Turns(at_once=1), []

    def draw(expected_seconds):
        with queue.take(expected_seconds):
            order.append(expected_seconds)

    threads = [threading.Thread(target=draw, args=(seconds,)) for seconds in (30, 0.001)]
    with queue.take(0):
        for count, thread in enumerate(threads, 2):
            thread.start()
            while len(queue._turns) < count:
                thread.join(0.01)
        assert order == []
    for thread in threads:
        thread.join()
    assert order == [0.001, 30]


def test_a_turn_that_lasts_does_not_block_the_rest():
    queue, order = Turns(at_once=1), []
    with queue.take(0), queue.take(0):
        order.append("both")
    assert order == ["both"]


def test_a_slow_host_does_not_start_a_whole_crowd(monkeypatch):
    queue = Turns(at_once=2)
    queue._turns = [turns._Turn(due=number) for number in range(30)]
    for tenths in range(100):
        monkeypatch.setattr(turns.time, "monotonic", lambda now=tenths / 10: now)
        for turn in queue._turns:
            if turn.started is None and queue._may_start(turn):
                turn.started = tenths / 10
    assert sum(turn.started is not None for turn in queue._turns) == 6
