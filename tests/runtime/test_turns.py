import threading

from svmdash.runtime import turns
from svmdash.runtime.turns import Turns


def order_of(sizes, monkeypatch):
    """Return the order in which turns are given, when they have come in this order."""
    monkeypatch.setattr(turns, "_LEASE_SECONDS", 600)
    queue, order = Turns(at_once=1), []

    def draw(size):
        with queue.take(size):
            order.append(size)

    threads = [threading.Thread(target=draw, args=(size,)) for size in sizes]
    with queue.take(0):
        for count, thread in enumerate(threads, 2):
            thread.start()
            while len(queue._turns) < count:
                thread.join(0.01)
        assert order == []
    for thread in threads:
        thread.join()
    return order


def test_a_short_turn_passes_a_crowd_of_long_ones(monkeypatch):
    assert order_of([30, 31, 32, 1], monkeypatch) == [1, 30, 31, 32]


def test_a_crowd_of_short_turns_does_not_shut_out_a_long_one(monkeypatch):
    assert order_of([30, 9, 10, 11], monkeypatch) == [9, 10, 30, 11]


def test_a_turn_that_lasts_does_not_block_the_rest():
    queue, order = Turns(at_once=1), []
    with queue.take(0), queue.take(0):
        order.append("both")
    assert order == ["both"]


def test_a_slow_host_does_not_start_a_whole_crowd(monkeypatch):
    queue = Turns(at_once=2)
    queue._turns = [turns._Turn(size=number) for number in range(30)]
    for tenths in range(100):
        monkeypatch.setattr(turns.time, "monotonic", lambda now=tenths / 10: now)
        for turn in queue._turns:
            if turn.started is None and queue._may_start(turn):
                turn.started = tenths / 10
    assert sum(turn.started is not None for turn in queue._turns) == 6
