"""Reading files, from bytes to a Dataset."""

import inspect
import io
import json
import zipfile
from datetime import date

import numpy as np
import pandas as pd
import pytest

from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.loading import load, read_table
from tests.io.files import HEADER, LINES, PLAIN, assert_same, file, workbook


def test_messy_files_load_as_their_truth_says(real_data):
    for name, truth in json.loads((real_data / "messy/truth.json").read_text("utf-8")).items():
        table = read_table(real_data / "messy" / name)
        data = load(real_data / "messy" / name)
        assert (len(data), table.header) == (truth["rows"], truth["header"]), name
        assert data.labels.name == table.columns[truth["label_index"]], name
        assert data.labels.astype(str).value_counts().to_dict() == truth["class_counts"], name
        numbers = [
            each for each, kind in zip(table.columns, truth["kinds"], strict=False) if kind == "numeric"
        ]
        assert data.columns_of(Kind.NUMBER) == numbers, name


def test_reference_files_keep_every_feature(real_data):
    for path in sorted((real_data / "reference").glob("*.csv")):
        frame, data = pd.read_csv(path), load(path)
        varying = [name for name in frame.columns[:-1] if frame[name].nunique() > 1]
        assert (data.labels.name, len(data)) == (frame.columns[-1], len(frame)), path.name
        assert data.features.columns.tolist() == varying, path.name
        numbers = data.columns_of(Kind.NUMBER)
        np.testing.assert_allclose(data.features[numbers], frame[numbers].to_numpy(float), rtol=1e-12)


@pytest.mark.parametrize(
    "lines",
    [
        ["Exported,2024-03-01", "Rows,24", "", HEADER, *LINES],
        ["Rows,24,,", "By,Ann,,", HEADER, *LINES],
        ["# made by a sensor, model 3", "#", HEADER, *LINES, "# end"],
        ["size,size,look,", HEADER, *LINES],
        [HEADER, "cm,cm,,", *LINES],
        ["```csv", HEADER, *LINES, "```"],
        [HEADER, *(line + "," for line in LINES)],
        [HEADER + ",", *LINES],
        [HEADER, *(f'"r{row}",{line}' for row, line in enumerate(LINES))],
        [", ".join(f'"{cell}"' for cell in line.split(",")) for line in (HEADER, *LINES)],
        [",".join(f"'{cell}'" for cell in line.split(",")) for line in (HEADER, *LINES)],
        ["".join(cell.rjust(9) for cell in line.split(",")) for line in (HEADER, *LINES)],
        [
            HEADER.replace(",", "\t"),
            LINES[0].replace(",", "\t\t"),
            *(x.replace(",", "\t") for x in LINES[1:]),
        ],
        [HEADER, *LINES, "Total,99,,"],
    ],
)
def test_layouts_read_as_the_plain_file(lines):
    assert_same(load(file(*lines)), load(PLAIN))


@pytest.mark.parametrize("header", ["0,1,2,3", "2019,2020,shade,group", "400.5,410.5,shade,class"])
def test_numbers_can_be_a_header(header):
    assert read_table(file(header, *LINES)).columns == header.split(",")


def test_all_words_with_and_without_a_header():
    lines = [f"{'xyz'[i % 3]},{'uv'[i % 2]},{'pq'[i // 12]}" for i in range(24)]
    assert read_table(file("cap,odour,edible", *lines)).columns == ["cap", "odour", "edible"]
    assert len(read_table(file(*lines))) == 24


def test_repeated_names_are_numbered():
    assert read_table(file("a,a,a (2),", *LINES)).columns == ["a", "a (3)", "a (2)", "column 4"]


def test_options_overrule_the_guesses():
    content = file("junk", "1:2", *(f"{i},5:{'éè'[i % 2]}" for i in range(8))).decode().encode("mac_roman")
    data = load(content, "2", encoding="mac_roman", separator=":", decimal=",", header=True, skip=1)
    assert data.features["1"].tolist() == [i + 0.5 for i in range(8)]
    assert data.classes.tolist() == ["è", "é"]


def test_a_legacy_encoding_is_read_and_shown_as_a_guess():
    lines = [f"{i}.5,{('здоровый пациент', 'больной пациент')[i % 2]}" for i in range(12)]
    data = load(file("температура,диагноз", *lines).decode().encode("cp1251"))
    assert data.labels.name == "диагноз"
    assert "cp1251" in data.notes[0]


def test_a_row_of_the_wrong_length_is_counted():
    data = load(file(HEADER, *LINES[:5], "1,2,dark, very,a", *LINES[5:], "3.5,4"))
    assert len(data) == 24
    assert any("line 7 has 5 cells" in note for note in data.notes)
    assert "Set aside 1 row with no label." in data.notes


def test_quoted_line_breaks_and_stray_quotes_lose_no_row():
    lines = [f"{'ab'[i % 2]}\tmessage number {i} of many" for i in range(12)]
    spanning = load(file("label\ttext", *lines, 'a\t"one\ntwo ""2"""'))
    assert spanning.features["text"].iloc[-1] == 'one\ntwo "2"'
    assert len(load(file("label\ttext", 'a\t"so it begins', *lines, 'b\t"and again'))) == 14


@pytest.mark.parametrize("place", [3, 24])
def test_an_unclosed_quote_is_named(place):
    lines = ['"{}","{}","{}","{}"'.format(*line.split(",")) for line in LINES]
    lines.insert(place, '"1","2","dark","a')
    with pytest.raises(InputError, match=f"line {place + 2} "):
        load(file(HEADER, *lines))


def test_the_largest_sheet_is_read_unless_another_is_named():
    rows = [[i * 1.125, date(2024, 1, i + 1), i % 2] for i in range(9)]
    content = workbook(about=[["Read me"]], data=[["Title"], [], ["x", "day", "class"], *rows])
    table, data = read_table(content), load(content)
    assert (table.sheet, table.sheets, table.skip) == ("data", ("about", "data"), 2)
    assert data.features.iloc[1].tolist() == [1.125, 19724]
    assert data.labels.dtype == np.int64
    with pytest.raises(InputError, match="no rows under it"):
        load(content, sheet="about")
    with pytest.raises(InputError, match="no sheet “other”"):
        load(content, sheet="other")


def test_paths_files_and_frames_agree(tmp_path):
    (path := tmp_path / "shapes.csv").write_bytes(PLAIN)
    upload = io.BytesIO(PLAIN)
    upload.read()
    for source in (path, str(path), upload, pd.read_csv(path), pd.read_csv(path).astype(object)):
        assert_same(load(source), load(PLAIN))
    assert load(path).name == "shapes.csv"


def test_a_frame_keeps_its_types_and_is_not_shared():
    frame = pd.DataFrame(
        {
            0: np.arange(8.0) ** 2,
            "code": pd.Categorical([1, 2] * 4),
            "mixed": [1, "2", 3.5, None] * 2,
            "when": pd.date_range("1970-01-02", periods=8, tz="UTC"),
            "ok": [True, False] * 4,
        },
        index=list("abcdefgh"),
    )
    data = load(frame, "ok")
    frame.iloc[0, 0] = 99
    assert data.kinds == {"0": "number", "code": "category", "mixed": "number", "when": "date"}
    assert data.features.loc[0].tolist() == [0, "1", 1, 1]
    assert data.labels.dtype == bool


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (b"", {}, "empty"),
        (b" \n\n", {}, "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "picture"),
        (b'[{"a": 1, "b": 2}]', {}, "JSON"),
        (b"PK\x03\x04 broken", {}, "damaged"),
        (file(HEADER), {}, "no rows"),
        (file("x", "1", "2"), {}, "only one column"),
        (file(HEADER, *LINES[::2]), {}, "only one class"),
        (file("id,same,label", *(f"{i},7,{i % 2}" for i in range(9))), {}, "no usable column"),
        ("no/such/file.csv", {}, "Cannot open"),
        ("file:///table.csv", {}, "not fetched"),
        (io.StringIO("a,b"), {}, "binary mode"),
        (PLAIN, {"label": "colour"}, "no column “colour”"),
        (PLAIN, {"label": 4}, "from 0 to 3"),
        (PLAIN, {"encoding": "klingon"}, "Set the encoding"),
        (PLAIN, {"separator": "::"}, "The separator must"),
        (PLAIN, {"header": 0}, "True or False"),
        (PLAIN, {"kinds": {"width": "big"}}, "not a kind"),
        (PLAIN, {"kinds": {"shade": "number"}}, "No cell of “shade”"),
        (PLAIN, {"label": "label", "drop": ["label"]}, "is the label"),
    ],
)
def test_bad_input_names_its_cause(source, options, message):
    with pytest.raises(InputError, match=message):
        load(source, **options)


def test_each_limit_is_named():
    with pytest.raises(InputError, match="100 MB"):
        load(bytes(limits.MAX_BYTES + 1))
    with pytest.raises(InputError, match="1,000,000 rows"):
        load(b"x,y\n" + b"1,a\n" * (limits.MAX_ROWS + 1))
    with pytest.raises(InputError, match="20,000 columns"):
        load((b"1," * (limits.MAX_COLUMNS + 5) + b"a\n") * 4)
    with pytest.raises(InputError, match="100 classes"):
        load(file("x,label", *(f"{i},c{i % 101}" for i in range(404))))


def test_workbooks_that_would_fill_the_memory_are_refused(monkeypatch):
    with zipfile.ZipFile(far := io.BytesIO(), "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", '<c r="XFD900000"><v>1</v></c>')
    with pytest.raises(InputError, match="10,000,000 cells"):
        load(far.getvalue())
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks"):
        load(workbook(data=[[1, 2]]))


ODD_VALUES = [
    -7,
    0,
    2.5,
    float("nan"),
    10**400,
    True,
    "",
    "x",
    b"x",
    ["x"],
    [[]],
    {"x": 1},
    {"width": []},
    object(),
]


@pytest.mark.parametrize("keyword", list(inspect.signature(load).parameters))
def test_a_wrong_argument_raises_input_error_and_nothing_else(keyword):
    refused = 0
    for value in ODD_VALUES:
        try:
            load(**{"source": PLAIN, keyword: value})
        except InputError:
            refused += 1
    assert refused > len(ODD_VALUES) / 2


@pytest.mark.parametrize("options", [{"kinds": ["x"]}, {"drop": 0}, {"dayfirst": "yes"}, {"label": True}])
def test_arguments_of_the_wrong_type_are_refused(options):
    with pytest.raises(InputError):
        load(PLAIN, **options)
