"""This module runs long tasks on the shared pool in short turns, so that other jobs get theirs."""

from collections import deque
from collections.abc import Iterator, Sequence

from svmdash.runtime.pool import CORES, run_all
from svmdash.runtime.progress import Progress


def run_in_turns(tasks: Sequence[Iterator[object]], progress: Progress, n_workers: int = CORES) -> None:
    """Run generators to their ends, with at most `n_workers` under way. A turn lasts until the next yield."""
    waiting = deque(tasks)

    def take_turn(_: int) -> None:
        try:
            task = waiting.popleft()
        except IndexError:
            return
        for _pause in task:
            waiting.appendleft(task)
            return

    while waiting:
        run_all(take_turn, range(len(waiting)), progress, n_workers)
