"""Python source that rebuilds an estimator. Users' text reaches it only through `repr`."""

import ast
import inspect
from functools import partial
from itertools import takewhile
from types import ModuleType
from typing import Any

from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.pipeline import Pipeline, make_pipeline

_WIDTH = 100


class Source:
    """Writes expressions, and gathers the imports and definitions that they need."""

    def __init__(self, constants: dict[str, list[str]]) -> None:
        self._constants = constants
        self._modules = {"import pandas as pd"}
        self._imported: dict[str, set[str]] = {}
        self.definitions: dict[str, str] = {}

    @property
    def imports(self) -> list[str]:
        froms = [
            f"from {module} import {', '.join(sorted(names))}" for module, names in self._imported.items()
        ]
        return [*sorted(self._modules), *sorted(froms)]

    def of(self, value: Any, depth: int = 0) -> str:
        if isinstance(value, Pipeline):
            steps = [self.of(step, depth + 1) for _, step in value.steps]
            return wrapped(f"{self.name(make_pipeline)}(", steps, ")", depth)
        if isinstance(value, ColumnTransformer):
            steps = [self.of((step, columns), depth + 1) for _, step, columns in value.transformers]
            steps += ["sparse_threshold=1.0"] * (value.sparse_threshold == 1)
            return wrapped(f"{self.name(make_column_transformer)}(", steps, ")", depth)
        if isinstance(value, BaseEstimator):
            defaults = inspect.signature(type(value)).parameters
            given = value.get_params(deep=False)
            changed = [name for name in defaults if repr(given[name]) != repr(defaults[name].default)]
            parts = [f"{name}={self.of(given[name], depth + 1)}" for name in changed]
            return wrapped(f"{self.name(type(value))}(", parts, ")", depth)
        if isinstance(value, partial):
            keywords = [f"{name}={each!r}" for name, each in value.keywords.items()]
            return f"{self.name(partial)}({', '.join([self.name(value.func), *keywords])})"
        if isinstance(value, list | tuple):
            if named := [name for name, constant in self._constants.items() if constant == value]:
                return named[0]
            opening, closing = "[]" if isinstance(value, list) else "()"
            return wrapped(opening, [self.of(each, depth + 1) for each in value], closing, depth)
        return self.name(value) if callable(value) else repr(value)

    def name(self, thing: Any) -> str:
        """Import a class or function; or, if it is this project's own, carry its source."""
        name = thing.__name__
        if not thing.__module__.startswith("svmdash"):
            module = ".".join(takewhile(lambda part: part[0] != "_", thing.__module__.split(".")))
            self._imported.setdefault(module, set()).add(name)
        elif name not in self.definitions:
            self.definitions[name] = text = inspect.getsource(thing)
            known = vars(inspect.getmodule(thing))
            for used in {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)} & {
                *known
            }:
                if isinstance(known[used], ModuleType):
                    package, _, last = known[used].__name__.rpartition(".")
                    self._modules.add(
                        f"from {package} import {last}" if package else f"import {last} as {used}"
                    )
                else:
                    self.name(known[used])
        return name


def wrapped(opening: str, parts: list[str], closing: str, depth: int = 0) -> str:
    line = f"{opening}{', '.join(parts)}{closing}"
    if len(line) + 4 * depth <= _WIDTH and "\n" not in line:
        return line
    inner = "".join(f"{'    ' * (depth + 1)}{part},\n" for part in parts)
    return f"{opening}\n{inner}{'    ' * depth}{closing}"
