"""Sending only what changed. A scene is a tree of pieces, and each piece is named for its contents.

The browser lists the pieces that it holds with every batch, so the server has nothing to remember, and
nothing to get wrong after a reload or a lost message. web/pieces.js puts the tree together again.
"""

import base64
import json
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from svmdash.languages import ENGLISH, in_language


@dataclass(frozen=True)
class Branch:
    """A list or a dict whose items are sent apart. Any other value is a leaf, and is sent whole."""

    items: list[Any] | dict[str, Any]


def packed(
    tree: Branch, held: Collection[str], envelope: Mapping[str, Any], language: str = ENGLISH
) -> bytes:
    """Return compressed JSON: the envelope, the name of the tree's root, and the pieces that are not held."""
    leaves: dict[str, str] = {}
    branches: dict[str, str] = {}

    def name_of(piece: Any) -> str:
        if not isinstance(piece, Branch):
            return add(leaves, "l", in_language(piece, language))
        if isinstance(piece.items, dict):
            return add(branches, "b", {key: name_of(item) for key, item in piece.items.items()})
        return add(branches, "b", [name_of(item) for item in piece.items])

    def add(pieces: dict[str, str], kind: str, value: Any) -> str:
        text = _as_json(value)
        name = kind + base64.b64encode(blake2b(text.encode(), digest_size=6).digest()).decode()
        if name not in held:
            pieces[name] = text
        return name

    fields = {key: _as_json(value) for key, value in envelope.items()}
    fields["root"] = _as_json(name_of(tree))
    fields["leaves"] = _as_object(leaves)
    fields["branches"] = _as_object(branches)
    return zlib.compress(_as_object(fields).encode(), level=1)


def _as_json(value: Any) -> str:
    return json.dumps(value, default=vars, separators=(",", ":"))


def _as_object(fields: Mapping[str, str]) -> str:
    """Return a JSON object from values that are JSON already."""
    return "{" + ",".join(f'"{key}":{text}' for key, text in fields.items()) + "}"
