"""Who holds which file, and for how long."""

import gzip
import io
import time
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from svmdash.export.csv import csv_bytes
from svmdash.io.samples import mixed_table, sample
from svmdash.runtime import memory
from svmdash.ui import compat
from svmdash.ui.controls.second_file import receive_second_file
from svmdash.ui.state.files import GRACE_SECONDS, registry
from svmdash.ui.state.results import key_of
from svmdash.ui.state.session import MAX_UPLOADS, Session

CONTENT = csv_bytes(mixed_table())


@pytest.fixture(autouse=True)
def connected(monkeypatch):
    """The connections that count as open. Sessions that other tests left behind are gone."""
    registry.expire(float("inf"))
    names = set()
    monkeypatch.setattr(compat, "is_connected", names.__contains__)
    return names


def fresh_object():
    return object()


def test_an_uploads_results_are_its_visitors_alone_and_go_with_the_file(connected):
    first, second = Session("first"), Session("second")
    for session in (first, second):
        session.receive("rows.csv", CONTENT)
    results = [session.workspace.results for session in (first, second)]
    made = [each.quick(fresh_object) for each in results]
    assert made[0] is not made[1]
    connected.add("second")
    first.leave()
    registry.expire(time.monotonic() + GRACE_SECONDS / 2)
    assert results[0].quick(fresh_object) is made[0]
    registry.expire(time.monotonic() + GRACE_SECONDS + 1)
    assert first.files == {}
    assert results[0].quick(fresh_object) is not made[0]
    assert results[1].quick(fresh_object) is made[1]


def test_a_connection_that_came_back_without_a_rerun_loses_nothing(connected):
    session = Session("tab")
    session.receive("rows.csv", CONTENT)
    session.leave()
    connected.add("tab")
    registry.expire(time.monotonic() + 130)
    assert registry.find(session.token) is session
    assert len(session.workspace.data) == 600


def test_a_departed_visitors_upload_makes_way(monkeypatch):
    monkeypatch.setenv("SVMDASH_MEMORY_MB", "64")
    content = csv_bytes(pd.concat([mixed_table()] * 30))
    first, second = Session(), Session()
    first.receive("rows.csv", content)
    first.leave()
    first.last_seen -= 30
    assert first.workspace.upload is not None
    second.receive("rows.csv", content)
    assert first.workspace.upload is None
    assert second.workspace.upload is not None


def test_a_file_too_large_for_the_host_is_refused(monkeypatch):
    monkeypatch.setenv("SVMDASH_MEMORY_MB", "64")
    session = Session()
    session.receive("big.csv", bytes(20_000_000))
    assert session.draft is None
    assert "up to 6 MB, and this one is 19 MB" in session.notices[0]


def test_the_registry_counts_tables_drafts_and_second_files():
    session = Session()
    session.receive("earlier.csv", CONTENT)
    session.receive("table.csv", CONTENT)
    receive_second_file(session, "test-file", "test.csv", CONTENT)
    session.receive("draft.csv", b"a,b\n1,2\n")
    assert {file.name for file in registry.held()} == {"earlier.csv", "table.csv", "test.csv", "draft.csv"}
    session.remove(session.workspace)
    assert {file.name for file in registry.held()} == {"earlier.csv", "draft.csv"}
    assert session.workspace.original.name == "earlier.csv"


def test_the_oldest_table_goes_with_a_notice():
    session = Session()
    for number in range(MAX_UPLOADS + 1):
        session.receive(f"{number}.csv", CONTENT)
    assert [each.original.name for each in session.uploaded] == [f"{n + 1}.csv" for n in range(MAX_UPLOADS)]
    assert "“0.csv” was removed" in session.notices[0]


def test_a_duplicated_tab_goes_its_own_way():
    session = Session()
    session.receive("rows.csv", CONTENT)
    twin = session.copy("twin")
    twin.workspace.update(C=5)
    twin.adopt(twin.workspace.upload.rebuilt(drop=["age"]))
    assert session.settings.C is None
    assert "age" in session.workspace.data.features
    assert "age" not in twin.workspace.data.features


def test_keys_tell_arguments_apart_and_refuse_closures():
    moons = sample("moons")
    flipped = replace(moons, labels=1 - moons.labels)
    arguments = [moons, flipped, {"C": 1}, {"C": 2}, np.arange(3.0), np.ones(3), float("nan"), None]
    assert len({key_of(each) for each in arguments}) == len(arguments)
    assert key_of([sample("moons"), float("nan")]) == key_of([moons, float("nan")])
    with pytest.raises(TypeError, match="cannot be part of a key"):
        key_of(lambda: moons)


def test_a_tight_host_keeps_few_cells_and_still_corrects_the_whole_table(monkeypatch):
    roomy, tight = Session(), Session()
    roomy.receive("rows.csv", CONTENT)
    monkeypatch.setattr(memory, "is_tight", lambda: True)
    tight.receive("rows.csv", CONTENT)
    whole, trimmed = roomy.workspace.upload, tight.workspace.upload
    assert trimmed.table.frame().equals(whole.table.frame(100))
    kept = sum(cells.get_total_buffer_size() for cells in trimmed.table.cells.values())
    assert kept < whole.table.nbytes / 2
    dropped = [whole.table.columns[1]]
    tight.adopt(trimmed.rebuilt(drop=dropped))
    assert tight.workspace.original.digest == whole.rebuilt(drop=dropped).data.digest != whole.data.digest


def test_a_workbook_can_be_corrected_when_no_memory_is_left_to_read_it_again(monkeypatch):
    mixed_table().to_excel(content := io.BytesIO(), index=False)
    monkeypatch.setattr(memory, "is_tight", lambda: True)
    session = Session()
    session.receive("rows.xlsx", content.getvalue())
    monkeypatch.setattr(memory, "allowance", lambda: 1000)
    session.adopt(session.workspace.upload.rebuilt(label="plan"))
    assert session.workspace.original.labels.name == "plan"


def test_an_archive_needs_the_room_of_the_table_inside_it(monkeypatch):
    packed = gzip.compress(CONTENT)
    session = Session()
    monkeypatch.setattr(memory, "room", lambda: 8 * len(CONTENT) - 1)
    session.receive("rows.csv.gz", packed)
    assert "An archive counts at its unpacked size." in session.notices.pop()
    assert not session.uploaded
    monkeypatch.setattr(memory, "room", lambda: 8 * len(CONTENT))
    session.receive("rows.csv.gz", packed)
    assert len(session.workspace.original) == len(mixed_table())
    session.receive("cut.csv.gz", packed[:200])
    assert "damaged" in str(session.draft.problem)


@pytest.mark.parametrize("kind", ["libsvm", "mat", "parquet"])
def test_a_sparse_table_needs_the_room_of_all_its_cells(monkeypatch, kind):
    features, labels, file = np.eye(600, 500), np.arange(600) % 2, io.BytesIO()
    if kind == "libsvm":
        dump_svmlight_file(features, labels, file)
    elif kind == "mat":
        savemat(file, {"X": features, "y": labels[:, None]}, do_compression=True)
    else:
        pd.DataFrame(features).add_prefix("x").assign(y=labels).to_parquet(file)
    dense = 16 * 600 * 501
    assert 8 * len(file.getvalue()) < 0.9 * dense
    reserved, usual = [], memory.reserved
    monkeypatch.setattr(memory, "reserved", lambda size, *rest: reserved.append(size) or usual(size, *rest))
    monkeypatch.setattr(memory, "cache_allowance", lambda: 0)
    session = Session()
    monkeypatch.setattr(memory, "room", lambda: dense - 1)
    session.receive("sparse", file.getvalue())
    assert "the tables that are open on this server leave" in str(session.draft.problem)
    monkeypatch.setattr(memory, "room", lambda: dense)
    session.receive("sparse", file.getvalue())
    assert len(session.workspace.original) == 600
    assert dense in reserved
    # A table that is open can still be corrected, though it has used up the room.
    monkeypatch.setattr(memory, "room", lambda: 0)
    assert session.workspace.upload.reread().problem is None


def test_an_archive_that_cannot_be_read_is_not_unpacked_again_for_each_megabyte(monkeypatch):
    cut_short = gzip.compress(b"1,2,a\n" * 2_000_000)[:-100]
    opened, usual = [], gzip.open
    monkeypatch.setattr(gzip, "open", lambda file: opened.append(file) or usual(file))
    session = Session()
    session.receive("rows.csv.gz", cut_short)
    assert "damaged" in str(session.draft.problem)
    assert len(opened) == 2  # It is measured, and then read.


def test_a_workbook_that_the_host_could_never_read_costs_nobody_their_table(monkeypatch):
    reloading, session = Session(), Session()
    reloading.receive("rows.csv", CONTENT)
    mixed_table().to_excel(content := io.BytesIO(), index=False)
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/worksheets/sheet2.xml", b" " * 40 * memory.MB)
    monkeypatch.setenv("SVMDASH_MEMORY_MB", "64")
    session.receive("large.xlsx", content.getvalue())
    assert len(reloading.uploaded) == 1
    assert "needs about 80 MB of memory, and the limit here is 64 MB" in str(session.draft.problem)
