import io
import json
import zipfile
from pathlib import Path

import pytest

import svmdash
from svmdash.export.restoring import DifferentTableError, restore, with_table
from svmdash.export.settings import SavedSettings, read_settings, write_settings
from tests.io.files import HEADER, LINES, file

FIXTURES = Path(__file__).parent / "fixtures"
OPTIONS = {
    "header": True,
    "label": "height",
    "threshold": 7,
    "drop": ["label"],
    "group": False,
    "time": False,
}


def saved_for(content):
    return read_settings(
        write_settings(with_table(SavedSettings({"C": 2}), svmdash.load(content, **OPTIONS)))
    )


def test_settings_notice_other_rows_and_another_table():
    saved = saved_for(file(HEADER, *LINES))
    assert saved.table == {name: value for name, value in OPTIONS.items() if name != "header"}
    assert restore(saved, file(HEADER, *LINES)).match == "same"
    assert restore(saved, file(HEADER, *LINES[1:])).match == "other rows"
    assert restore(saved, file(HEADER, *LINES).replace(b",", b";")).match == "same"
    with pytest.raises(DifferentTableError, match="“width”"):
        restore(saved, file(HEADER.replace("width", "depth"), *LINES))


def test_classes_keep_their_types():
    model = {"costs": {1: 5, 0: 1.5}, "class_weight": {True: 2}, "probability": True}
    assert repr(read_settings(write_settings(SavedSettings(model))).model) == repr(model)


@pytest.mark.parametrize(("version", "match"), [(1, "unknown"), (2, "same")])
def test_each_version_restores_its_table_from_the_file_or_the_zip(version, match):
    folder = FIXTURES / f"version_{version}"
    content = (folder / "settings.json").read_bytes()
    document = json.loads(content)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("model/settings.json", content)
    saved = read_settings(packed.getvalue())
    assert saved == read_settings(content)
    assert (document["version"], saved.model, saved.table) == (version, document["model"], document["table"])
    restored = restore(saved, folder / "table.csv")
    assert (restored.data.labels.name, restored.match) == ("outcome", match)
    assert read_settings(write_settings(saved)) == saved


def test_a_zip_without_settings_is_named():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("other.txt", "x")
    for content in (packed.getvalue(), packed.getvalue()[:30]):
        with pytest.raises(svmdash.InputError, match="holds no settings"):
            read_settings(content)
