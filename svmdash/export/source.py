"""Python source that rebuilds an estimator. Users' text reaches it only through `repr`."""

import inspect
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.pipeline import Pipeline, make_pipeline

from svmdash.export.carried import Carried

_WIDTH = 100


class Source:
    """This writes expressions, and gathers the imports and definitions that they need."""

    def __init__(self, constants: dict[str, list[str]]) -> None:
        self._constants = constants
        self.carried = Carried()

    def of(self, value: Any, depth: int = 0) -> str:
        if isinstance(value, Pipeline):
            steps = [self.of(step, depth + 1) for _, step in value.steps]
            return wrapped(f"{self.name(make_pipeline)}(", steps, ")", depth)
        if isinstance(value, ColumnTransformer):
            steps = [self.of((step, columns), depth + 1) for _, step, columns in value.transformers]
            if value.sparse_threshold == 1:
                steps.append("sparse_threshold=1.0")
            return wrapped(f"{self.name(make_column_transformer)}(", steps, ")", depth)
        if isinstance(value, BaseEstimator):
            defaults = inspect.signature(type(value)).parameters
            given = value.get_params(deep=False)
            changed = [name for name in defaults if repr(given[name]) != repr(defaults[name].default)]
            parts = [f"{name}={self.of(given[name], depth + 1)}" for name in changed]
            return wrapped(f"{self.name(type(value))}(", parts, ")", depth)
        if isinstance(value, partial):
            keywords = [f"{name}={self.of(each)}" for name, each in value.keywords.items()]
            return f"{self.name(partial)}({', '.join([self.name(value.func), *keywords])})"
        if isinstance(value, dict):
            pairs = [f"{self.of(key)}: {self.of(each, depth + 1)}" for key, each in value.items()]
            return wrapped("{", pairs, "}", depth)
        if isinstance(value, list | tuple):
            return self._sequence(value, depth)
        if isinstance(value, np.ndarray):
            return f"{self.name(np.array)}({self.of(value.tolist(), depth)})"
        if isinstance(value, np.generic):
            return repr(value.item())
        return self.name(value) if callable(value) else repr(value)

    def _sequence(self, items: list[Any] | tuple[Any, ...], depth: int) -> str:
        if named := [name for name, constant in self._constants.items() if items and constant == items]:
            return named[0]
        parts = [self.of(each, depth + 1) for each in items]
        if isinstance(items, list):
            return wrapped("[", parts, "]", depth)
        return f"({parts[0]},)" if len(parts) == 1 else wrapped("(", parts, ")", depth)

    def name(self, thing: Any) -> str:
        """Import a class or function; or, if it is this project's own, carry its source."""
        module = ".".join(takewhile(lambda part: part[0] != "_", thing.__module__.split(".")))
        self.carried.add(module, thing.__name__)
        return thing.__name__


def wrapped(opening: str, parts: list[str], closing: str, depth: int = 0) -> str:
    line = f"{opening}{', '.join(parts)}{closing}"
    if len(line) + 4 * depth <= _WIDTH and "\n" not in line:
        return line
    inner = "".join(f"{'    ' * (depth + 1)}{part},\n" for part in parts)
    return f"{opening}\n{inner}{'    ' * depth}{closing}"
