"""Finding the training table's columns in another file."""

from collections.abc import Sequence

from svmdash.io.parse.names import name_key


def match_by_name(wanted: Sequence[str], known: Sequence[str], headings: Sequence[str]) -> dict[str, int]:
    """Return the position of each wanted column that is found. Case and punctuation may differ.

    `known` are all of the training table's columns, none of which may stand in for another.
    """
    exact = {heading: position for position, heading in enumerate(headings)}
    found = {name: exact[name] for name in wanted if name in exact}
    if len(found) == len(wanted):
        return found
    alike: dict[str, list[int]] = {}
    for heading in exact.keys() - set(known):
        alike.setdefault(name_key(heading), []).append(exact[heading])
    for name in wanted:
        if name not in found and len(positions := alike.get(name_key(name), [])) == 1:
            found[name] = positions[0]
    return found


def match_by_position(
    features: Sequence[str], known: Sequence[str], label: str | None, width: int
) -> dict[str, int]:
    """Return each column's position in rows with no header, or nothing if their width fits no layout."""
    unlabelled = [name for name in known if name != label]
    for layout in (known, unlabelled, features):
        if len(layout) == width:
            return {name: position for position, name in enumerate(layout)}
    return {}
