"""Results by the call that makes them. The key is built from the arguments, so none can be forgotten."""

import threading
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from typing import Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from svmdash.data.dataset import Dataset
from svmdash.svm.compiled import compiling
from svmdash.tuning.sweep import sweep
from svmdash.ui.state.cache import Key
from svmdash.ui.state.jobs import Jobs, Pending
from svmdash.wording import tr

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

solver_ready = threading.Event()
_MAX_ROWS_FOR_STAND_INS = 500

_calls: WeakKeyDictionary[Any, Hashable] = WeakKeyDictionary()
"""The call that made each result, which stands for the result when it is an argument in turn."""


def _need_compiled_solver() -> None:
    if not solver_ready.wait(0.15):
        raise Pending(tr("Compiling the solver, which takes some seconds at the first launch"))


def _can_use_stand_ins(function: Callable[..., Any], args: tuple[Any, ...]) -> bool:
    """Return whether a call is a small grid, which the solver's stand-ins fit long before it is compiled."""
    return compiling.is_set() and function is sweep and len(args[0]) <= _MAX_ROWS_FOR_STAND_INS


@dataclass(frozen=True)
class Results:
    """Calls functions at most once for the same arguments. They must be defined at a module's top level."""

    jobs: Jobs
    owner: str | None

    def quick(
        self, function: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Return the result of work that is too quick to need a progress bar."""
        key = Key(self.owner, key_of((function, args, kwargs)))
        return _remembered(self.jobs.quick_result(key, partial(function, *args, **kwargs)), key)

    def background(
        self, activity: str, function: Callable[..., Result], /, *args: Any, **kwargs: Any
    ) -> Result:
        """Return the result, or raise `Pending` while a job works on it. The function is given `progress`."""
        call = key_of((function, args, kwargs))
        if _can_use_stand_ins(function, args):
            # They may differ by a row, so the solver does the work again once it is there.
            call = ("by the stand-ins", call)
        else:
            _need_compiled_solver()
        key = Key(self.owner, call)
        result = self.jobs.result(
            key, activity, lambda progress: function(*args, **kwargs, progress=progress)
        )
        return _remembered(result, key)


def _remembered(result: Result, key: Key) -> Result:
    if type(result).__eq__ is object.__eq__:
        with suppress(TypeError):  # None has no weak references.
            _calls[result] = key.what
    return result


def key_of(argument: Any) -> Hashable:
    """Return a small value that is equal for two arguments only if they give the same results."""
    if argument is None or isinstance(argument, str | bytes | int | range):
        return argument
    if isinstance(argument, float | np.generic):
        return argument if argument == argument else "NaN"
    if isinstance(argument, list | tuple):
        return tuple(key_of(each) for each in argument)
    if isinstance(argument, Mapping):
        return frozenset((name, key_of(value)) for name, value in argument.items())
    if isinstance(argument, set | frozenset):
        return frozenset(argument)
    if isinstance(argument, np.ndarray):
        return argument.shape, tuple(
            argument.ravel().tolist()
        ) if argument.dtype == object else argument.tobytes()
    if isinstance(argument, Dataset):
        # Equal values can come from different readings, and new rows and exports follow the reading.
        schema = argument.schema
        return argument.digest, argument.name, repr((schema.reading, schema.options))
    if hasattr(argument, "digest"):
        return argument.digest
    if isinstance(argument, partial):
        return key_of((argument.func, argument.args, argument.keywords))
    if "<locals>" not in getattr(argument, "__qualname__", "<locals>"):
        return argument
    if type(argument).__eq__ is object.__eq__ and argument in _calls:
        return _calls[argument]
    if is_dataclass(argument):
        return type(argument).__name__, *(key_of(getattr(argument, each.name)) for each in fields(argument))
    raise TypeError(f"{argument!r} cannot be part of a key. Pass plain values, or results of other calls.")
