"""The one glossary. To add entries, put a file with `TERMS` in this folder and list it below."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from svmdash.ui.prose.glossary import basics, decisions, kernels, solver, validation
from svmdash.ui.stage.explanation import Term
from svmdash.wording import Message

GLOSSARY = (*basics.TERMS, *solver.TERMS, *kernels.TERMS, *validation.TERMS, *decisions.TERMS)
_FIELD = re.compile(r"\{.*?\}")


def terms_in(texts: Iterable[str]) -> tuple[Term, ...]:
    """Return the entries whose names or symbols occur in English texts, in the glossary's order."""
    positions: set[int] = set()
    for text in texts:
        if isinstance(text, Message):
            positions |= _cached_positions_in(_templates_of(text))
        else:
            positions |= _positions_in(text)
    return tuple(GLOSSARY[position] for position in sorted(positions))


def _templates_of(text: Message) -> str:
    """Return a message's templates. They repeat from one drawing to the next, and hold no user's text."""
    inner = [_templates_of(value) for value in text.values.values() if isinstance(value, Message)]
    return " ".join([_FIELD.sub("", text.template), *inner])


def _positions_in(text: str) -> frozenset[int]:
    pattern, positions = _index()
    found: set[int] = set()
    for word, symbol in pattern.findall(text):
        found.update(positions[word.lower() or symbol])
    return frozenset(found)


_cached_positions_in = lru_cache(maxsize=2048)(_positions_in)


@cache
def _index() -> tuple[re.Pattern[str], dict[str, list[int]]]:
    """Return a pattern for all words and symbols, and the entries that each of them opens."""
    words: dict[str, list[int]] = {}
    symbols: dict[str, list[int]] = {}
    for position, term in enumerate(GLOSSARY):
        for word in (term.name, *term.forms):
            words.setdefault(word.lower(), []).append(position)
        for symbol in term.symbols:
            symbols.setdefault(symbol, []).append(position)
    pattern = f"(?<![A-Za-z])(?:(?i:({_any_of(words)})s?)|({_any_of(symbols)}))(?![A-Za-z])"
    return re.compile(pattern), words | symbols


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(re.escape(text) for text in sorted(texts, key=len, reverse=True))
