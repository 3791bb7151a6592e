"""The options of `read_table`, encodings, and what reading asks of the process."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from svmdash.errors import InputError
from svmdash.io.table import read_table
from tests.io.files import HEADER, LINES, PLAIN, file, workbook

MESSAGES = [
    "Free entry, text WIN to 87121 now",
    "ok",
    "Are you coming, or not, tonight?",
    "Total",
    "I'll call you later; I'm in a meeting",
    'He said "no" again',
    "see you at 5",
]
ALIKE = [f"Hello, this is message number {number}" for number in range(9)]
GENES = pd.DataFrame(
    [["tumour"] * 3 + ["normal"] * 3, *np.arange(60).reshape(10, 6).tolist()],
    index=pd.Index(["class", *(f"G{number}" for number in range(10))], name="gene"),
    columns=[f"S{number}" for number in range(6)],
)


@pytest.mark.parametrize("messages", [MESSAGES, ALIKE, MESSAGES[:1], ["acgt" * 9, "ttga" * 9]])
def test_one_column_of_messages_is_read_whole(messages):
    quoted = pd.DataFrame({"message": messages}).to_csv(index=False).encode()
    for content in (file("message", *messages), quoted):
        assert read_table(content).frame().to_dict("list") == {"message": messages}


def test_messages_without_a_header_lose_no_row():
    assert read_table(file(*MESSAGES)).frame().iloc[:, 0].tolist() == MESSAGES
    assert read_table(file(*ALIKE), separator="none").frame().iloc[:, 0].tolist() == ALIKE


@pytest.mark.parametrize("blank", ["", ",,,"])
def test_blank_rows_can_be_kept(blank):
    content = file("Title", HEADER, blank, *LINES[:9], blank, *LINES[9:], ",,,", "", "")
    widths = [line.split(",")[0] for line in LINES]
    assert read_table(content).frame()["width"].tolist() == widths
    kept = read_table(content, keep_blank_rows=True).frame()["width"].tolist()
    assert kept == ["", *widths[:9], "", *widths[9:], ""]


def test_blank_rows_are_kept_among_messages_and_in_workbooks():
    text = file("text", '"one\ntwo"', "", "three of them")
    book = workbook(data=[["text"], ["one\ntwo"], [], ["three of them"]])
    for content in (text, book):
        cells = read_table(content, keep_blank_rows=True).frame()["text"]
        assert cells.tolist() == ["one\ntwo", "", "three of them"]


def test_samples_in_columns_are_noticed_and_transposed():
    content = GENES.to_csv().encode()
    assert read_table(content).looks_transposed
    assert not read_table(GENES.T.to_csv().encode()).looks_transposed
    expected = GENES.T.rename_axis(columns=None).reset_index(names="sample").astype(str)
    for source in (content, b"Counts\n\n" + content, GENES):
        table = read_table(source, transpose=True)
        pd.testing.assert_frame_equal(table.frame(), expected)
        pd.testing.assert_frame_equal(read_table(source, **table.options).frame(), expected)
        assert table.declared.meta == ("sample",)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["Größe", "groß", "klein"]),
        ("cp1252", ["catégorie", "élevé", "faible"]),
        ("cp1251", ["класс", "здоров", "болен"]),
        ("gbk", ["类别", "正常", "异常"]),
        ("shift_jis", ["ポイント", "あり", "なし"]),
        ("utf-8", ["Größe", "a", "b"]),
        ("utf-16-le", ["Größe", "a", "b"]),
    ],
)
def test_a_few_words_outside_ascii_decide_the_encoding(encoding, words):
    lines = [f"{number}.5,{number * 7},{words[1 + number % 2]}" for number in range(200)]
    table = read_table("\r\n".join([f"x,y,{words[0]}", *lines]).encode(encoding))
    assert table.frame()[words[0]].unique().tolist() == words[1:]


@pytest.mark.parametrize(
    "option",
    ["name", "encoding", "separator", "decimal", "header", "skip", "sheet", "transpose", "keep_blank_rows"],
)
@pytest.mark.parametrize("value", [1.5, ["x"], b",", np.array([1, 2])], ids=repr)
def test_a_wrong_option_is_an_input_error(option, value):
    with pytest.raises(InputError):
        read_table(PLAIN, **{option: value})


def test_a_wrong_source_is_an_input_error(tmp_path):
    (closed := io.BytesIO(PLAIN)).close()
    for source in (None, 3, [PLAIN], closed, tmp_path, "a\0b"):
        with pytest.raises(InputError):
            read_table(source)


UNDER_A_CAP = """
import os, resource, psutil, pandas, pyarrow, sklearn.svm, numba
environment = dict(os.environ)
cap = psutil.Process().memory_info().vms + 1600 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
import svmdash
assert dict(os.environ) == environment
assert len(svmdash.load(b"x,label\\n" + b"1.5,a\\n2.5,b\\n" * 9)) == 18
assert cap - psutil.Process().memory_info().vms > 600 * 2**20
assert resource.getrlimit(resource.RLIMIT_AS) == (cap, cap)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on the address space.")
def test_importing_and_reading_reserve_no_gigabyte_under_a_cap():
    subprocess.run([sys.executable, "-c", UNDER_A_CAP], check=True)
