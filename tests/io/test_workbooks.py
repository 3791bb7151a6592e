"""Workbooks: merged cells, formulas, hidden sheets, and small files that ask for much memory."""

import io
import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest

from svmdash.errors import InputError
from svmdash.io.formats import isolation
from svmdash.io.table import read_table
from tests.io.writers import ods, ods_cell, ods_row

ROWS = [["group", "x"], ["a", 1], [None, 2], ["b", 3], [None, 4]]


def new_book(rows=ROWS):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("offset", [0, 2])
def test_merged_cells_take_their_value(offset):
    book = new_book([["Results"], *ROWS])
    book.active.move_range("A1:B6", rows=offset, cols=offset)
    for top, bottom, width in ((1, 1, 2), (3, 4, 1), (5, 6, 1)):
        book.active.merge_cells(None, top + offset, 1 + offset, bottom + offset, width + offset)
    table = read_table(saved(book))
    assert table.frame().to_dict("list") == {"group": list("aabb"), "x": list("1234")}
    assert table.skip == offset + 1


def test_merged_cells_in_an_ods_file():
    rows = [ods_row(ods_cell("group"), ods_cell("x"))]
    for group in "ab":
        rows.append(ods_row(ods_cell(group, 'table:number-rows-spanned="2"'), ods_cell(1)))
        rows.append(ods_row("<table:covered-table-cell/>", ods_cell(2)))
    assert read_table(ods("".join(rows))).frame()["group"].tolist() == list("aabb")


def test_a_formula_with_no_saved_value_gets_advice():
    with pytest.raises(InputError, match=r"cell B6 .* no saved value\. Open"):
        read_table(saved(new_book([*ROWS, ["b", "=B2*2"]])))


def test_a_hidden_sheet_refuses_nothing():
    book = new_book()
    hidden = book.create_sheet("scratch")
    hidden["A1"] = "=1+1"
    hidden["XFD1000000"] = 1
    hidden.sheet_state = "hidden"
    assert len(read_table(saved(book))) == 4


@pytest.mark.parametrize("cell", ["XFD1000000", "J999999"])
def test_a_far_off_cell_is_refused(cell):
    book = new_book()
    book.active[cell] = 1
    with pytest.raises(InputError, match="stray cells"):
        read_table(saved(book))


def test_a_far_off_cell_in_an_ods_file_is_refused():
    gap = '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = ods_row(ods_cell("x")) + ods_row(gap, repeated=5000) + ods_row(gap, ods_cell(1))
    with pytest.raises(InputError, match="stray cells"):
        read_table(ods(rows))


def test_one_long_text_repeated_is_refused():
    with pytest.raises(InputError, match="MB of memory"):
        read_table(ods(ods_row(ods_cell("word " * 6000), repeated=50_000)))


def test_a_far_off_cell_in_a_hidden_ods_sheet_refuses_nothing():
    gap = '<table:table-cell table:number-columns-repeated="16000"/>'
    far_off = ods_row(ods_cell("x")) + ods_row(gap, repeated=5000) + ods_row(gap, ods_cell(1))
    shown = ods_row(ods_cell("x"), ods_cell("y")) + ods_row(ods_cell(1), ods_cell(2))
    assert read_table(ods(shown, hidden=far_off)).columns == ["x", "y"]
    assert read_table(ods("", hidden=shown), sheet="scratch").columns == ["x", "y"]


def test_a_far_off_cell_in_a_hidden_xls_sheet_refuses_nothing():
    content = Path(__file__).with_name("hidden_far_off_cell.xls").read_bytes()
    assert len(read_table(content)) == 8
    with pytest.raises(InputError, match="stray cells"):
        read_table(content, sheet="scratch")


def test_cells_keep_their_text_and_blank_rows_their_place():
    texts = ["þÿ", "two\nlines", "万", "1.0"]
    rows = [["text", "x"], *([text, 1.0] for text in texts[:2]), [], *([text, 2.5] for text in texts[2:])]
    frame = read_table(saved(new_book(rows))).frame()
    assert frame.to_dict("list") == {"text": texts, "x": ["1", "1", "2.5", "2.5"]}


def test_workbooks_that_are_read_together_stay_apart():
    books = [saved(new_book([["group", "x"], ["a", number], ["b", number]])) for number in range(6)]
    with ThreadPoolExecutor(3) as pool:
        tables = list(pool.map(read_table, books))
    assert [table.frame()["x"].tolist() for table in tables] == [[str(number)] * 2 for number in range(6)]


def test_a_waiting_reader_that_was_killed_is_replaced():
    read_table(saved(new_book()))
    (spare,) = isolation._spares.values()
    spare.kill()
    spare.wait()
    assert len(read_table(saved(new_book()))) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks safely.")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_that_shares_the_waiting_readers_pipe_does_not_stall_it(monkeypatch):
    monkeypatch.setattr(isolation, "_MAX_SECONDS", 10)
    read_table(saved(new_book()))
    with multiprocessing.get_context("fork").Pool(1):
        assert len(read_table(saved(new_book()))) == 4
