"""Telling a caller that it has reserved too little, as when a small file unpacks to a large table."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_estimate: ContextVar[float] = ContextVar("estimate", default=math.inf)


class Underestimated(Exception):
    """The work needs `size` bytes. It has not taken them yet, and can be started again."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.size = size


@contextmanager
def estimated_at(size: int) -> Iterator[None]:
    """Make `will_need` raise for anything more than `size` bytes."""
    token = _estimate.set(size)
    try:
        yield
    finally:
        _estimate.reset(token)


def will_need(size: int) -> None:
    if size > _estimate.get():
        raise Underestimated(size)
