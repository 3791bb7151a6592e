"""What travels between the stage and the server."""

import base64
import json
import zlib

import numpy as np
import pytest

from svmdash.ui.stage import batches
from svmdash.ui.stage.encoding import encoded
from svmdash.ui.stage.pieces import Branch, packed
from svmdash.ui.state.session import Session


def message(tree, held=()):
    return json.loads(zlib.decompress(packed(tree, held, {})))


def test_only_the_pieces_that_changed_are_sent():
    first = message(Branch({"traces": Branch(["points", "line"]), "caption": "words"}))
    held = {*first["leaves"], *first["branches"]}
    second = message(Branch({"traces": Branch(["points", "new line"]), "caption": "words"}), held)
    assert sorted(first["leaves"].values()) == ["line", "points", "words"]
    assert list(second["leaves"].values()) == ["new line"]


@pytest.mark.parametrize(
    ("start", "width", "dtype"),
    [(-2, 4, "f4"), (1.7e9, 60, "f8"), (0, 1e60, "f8"), (0, 1e-60, "f8")],
)
def test_coordinates_are_halved_only_where_it_cannot_be_seen(start, width, dtype):
    values = np.append(np.linspace(start, start + width, 50), np.nan)
    sent = json.loads(encoded({"data": [{"x": values}], "layout": {}}))["data"][0]["x"]
    assert sent["dtype"] == dtype
    received = np.frombuffer(base64.b64decode(sent["bdata"]), dtype)
    np.testing.assert_allclose(received, values, rtol=0, atol=1e-5 * width)


def test_an_event_counts_once_however_often_it_is_repeated():
    session = Session()
    handled = []
    session.handlers = {"tap": handled.append}

    def deliver(sender, number, first_sent_in):
        events = [{"name": "tap", "value": f"{sender}{each}", "batch": each} for each in first_sent_in]
        batch = {"sender": sender, "number": number, "events": events, "moving": False}
        if batches.is_new(batch, session):
            batches.handle(batch, session)

    deliver("a", 1, [1])
    deliver("a", 1, [1])
    deliver("a", 3, [1, 2, 3])
    deliver("b", 1, [1])
    assert handled == ["a1", "a2", "a3", "b1"]
