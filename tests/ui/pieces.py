"""The stage's message, put together as the browser does it."""

from typing import Any


def assembled(message: dict[str, Any]) -> Any:
    def piece(name: str) -> Any:
        if name in message["leaves"]:
            return message["leaves"][name]
        branch = message["branches"][name]
        if isinstance(branch, dict):
            return {key: piece(each) for key, each in branch.items()}
        return [piece(each) for each in branch]

    return piece(message["root"])
