from dataclasses import fields
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmdash.studies.plane.projection import Edit
from svmdash.ui.app import public_address
from svmdash.ui.state import address
from svmdash.ui.state.settings import Settings, from_query, to_query

NUMBERS = st.floats(-100, 100)
PLACES = st.tuples(NUMBERS, NUMBERS)


@given(
    st.builds(
        Settings,
        C=st.floats(1e-12, 1e12),
        probe=PLACES,
        landmarks=st.lists(PLACES, min_size=1, max_size=8).map(tuple),
        points=st.lists(st.builds(Edit, st.integers(0, 99), NUMBERS, NUMBERS, st.integers(-1, 3))).map(tuple),
        first=st.text(min_size=1),
        seed=st.integers(0, 10**9),
        present=st.booleans(),
    )
)
def test_settings_survive_the_address(settings):
    values, notes = from_query(dict(parse_qsl(urlencode(to_query(settings)))))
    assert (Settings(**values), notes) == (settings, [])


@given(st.sampled_from([each.name for each in fields(Settings)]), st.text("0123456789_~-.einfa", max_size=8))
def test_any_text_gives_a_value_or_a_note(name, text):
    values, notes = from_query({name: text})
    assert len(values) + len(notes) == 1


def test_links_hold_nothing_of_an_uploads_rows():
    settings = Settings(data="upload", C=10, points=(Edit(1, 2, 3, 0),), first="secret", probe=(1, 2), x=1)
    assert to_query(settings) == {"data": "upload", "C": "10"}


def test_a_link_past_the_cap_drops_the_points():
    settings = Settings(C=2, points=tuple(Edit(row, 0.123, -0.456, 1) for row in range(200)))
    assert address.query_of(settings) == {"C": "2"}


@pytest.mark.parametrize(
    ("seen_at", "listening_on", "expected"),
    [
        ("https://app.example/~/+/margin", None, ("https://app.example", True)),
        ("https://app.example/lab/", None, ("https://app.example/lab", True)),
        ("http://localhost:8501/cost", "127.0.0.1", ("http://localhost:8501", False)),
        ("http://localhost:8501/cost", "0.0.0.0", ("http://192.0.2.7:8501", True)),
    ],
)
def test_links_use_an_address_that_others_can_reach(monkeypatch, seen_at, listening_on, expected):
    monkeypatch.setattr(public_address, "network_address", lambda: "192.0.2.7")
    assert public_address.public_root(seen_at, listening_on) == expected
