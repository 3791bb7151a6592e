"""The source of this project's own definitions, for a script that must run without it."""

import ast
import importlib
import inspect
import symtable
import sys
from functools import cache


class Carried:
    """This gathers definitions, each after those that it uses, and the imports that they need."""

    def __init__(self) -> None:
        self._modules: set[str] = set()
        self._imported: dict[str, set[str]] = {}
        self._homes: dict[str, str] = {}
        self.definitions: list[str] = []

    @property
    def imports(self) -> list[str]:
        """The import statements: the standard library's, a blank line, and the rest."""
        lines = sorted(self._modules)
        lines += sorted(
            f"from {module} import {', '.join(sorted(names))}" for module, names in self._imported.items()
        )
        standard = [line for line in lines if line.split()[1].partition(".")[0] in sys.stdlib_module_names]
        return [*standard, "", *(line for line in lines if line not in standard)]

    def add(self, module: str, name: str) -> None:
        """Make a module's global name mean the same in the script."""
        if not module.startswith("svmdash"):
            self._imported.setdefault(module, set()).add(name)
            return
        if name not in _statements(module):
            return  # It is a built-in.
        statement, text = _statements(module)[name]
        if isinstance(statement, ast.ImportFrom):
            self.add(str(statement.module), name)
        elif isinstance(statement, ast.Import):
            self._modules.add(text)
        elif name not in self._homes:
            self._homes[name] = module
            for used in sorted(_globals_in(symtable.symtable(text, module, "exec")) - {name}):
                self.add(module, used)
            self.definitions.append(text)
        elif self._homes[name] != module:
            raise RuntimeError(f"A script cannot carry {name} from both {module} and {self._homes[name]}.")


def _globals_in(scope: symtable.SymbolTable) -> set[str]:
    names = {each.get_name() for each in scope.get_symbols() if each.is_global() and each.is_referenced()}
    return names.union(*map(_globals_in, scope.get_children()))


@cache
def _statements(module: str) -> dict[str, tuple[ast.stmt, str]]:
    """Return the top-level statement that binds each of a module's names, and its text."""
    source = inspect.getsource(importlib.import_module(module))
    lines = source.split("\n")
    statements = {}
    for statement in ast.parse(source).body:
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        for name in _names_bound_by(statement):
            statements[name] = (statement, "\n".join(lines[first - 1 : statement.end_lineno]))
    return statements


def _names_bound_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        return [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    return []
