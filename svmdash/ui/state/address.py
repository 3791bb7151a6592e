"""The address is a view of the settings. It is believed on arrival, and after Back or Forward."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from urllib.parse import urlencode

from svmdash.ui.state import uploads
from svmdash.ui.state.session import Session
from svmdash.ui.state.setting_groups.fields import Scope
from svmdash.ui.state.setting_groups.table import UPLOAD
from svmdash.ui.state.settings import Settings, defaults_of, from_query, to_query, values_of
from svmdash.wording import tr

MAX_LINK_CHARACTERS = 2000
_ROOM_FOR_THE_HOST = 200
_BULKY = ("points", "first", "second")


def query_of(settings: Settings) -> dict[str, str]:
    """Return the settings as they stand in an address. Past its cap, the bulky ones are left out."""
    query = to_query(settings)
    if len(urlencode(query)) <= MAX_LINK_CHARACTERS - _ROOM_FOR_THE_HOST:
        return query
    return {name: text for name, text in query.items() if name not in _BULKY}


def record(session: Session, page: str) -> dict[str, str]:
    """Return the query to show, and remember the state behind it, which may hold more than it does."""
    workspace = session.workspace
    query = query_of(workspace.settings)
    session.addresses[page, frozenset(query.items())] = (
        workspace.id,
        workspace.settings,
        workspace.labels_version,
    )
    return query


def follow(
    session: Session, page: str, query: Mapping[str, str], sample_of: Callable[[str | None], str]
) -> None:
    """Put the session in the state that an address stands for. `sample_of` gives a view's own sample."""
    name, settings, version = session.addresses.get((page, frozenset(query.items())), (None, None, None))
    if name is not None and name not in session.workspaces:
        # The table was removed, and its model means nothing for the one in use.
        assert settings is not None
        session.workspace.update(**values_of(settings, Scope.VISIT))
        return
    if settings is None or name is None:
        name, settings = _read_link(session, query, sample_of)
        version = None
    workspace = session.switch_to(name)
    if workspace.upload:
        # What an address cannot hold, it does not change.
        settings = replace(settings, **values_of(workspace.settings, Scope.ROWS), data=UPLOAD)
    if version not in (None, workspace.labels_version):
        # The model in this address was picked for another label.
        settings = replace(settings, **values_of(workspace.settings, Scope.MODEL))
    workspace.replace_settings(settings)


def _read_link(
    session: Session, query: Mapping[str, str], sample_of: Callable[[str | None], str]
) -> tuple[str, Settings]:
    values, notes = from_query(query)
    session.notices += notes
    data = values.get("data")
    # A model that was picked for a sample says nothing about another table.
    portable = defaults_of(Scope.SEARCH, Scope.MODEL) if data in (None, UPLOAD) else defaults_of(Scope.SEARCH)
    session.from_link = {name: values[name] for name in values if name in portable and name != "shuffled"}

    wants_upload = data == UPLOAD or (data is None and uploads.at_start is not None)
    if wants_upload and session.uploaded:
        return session.uploaded[-1].id, Settings(**values)
    if data == UPLOAD:
        session.notices.append(
            tr("This link was made from an uploaded file, which links never hold. A sample stands in.")
        )
        values |= defaults_of(Scope.DATA, Scope.ROWS)
    settings = Settings(**values)
    return settings.data or sample_of(settings.view), settings
