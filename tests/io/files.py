"""Small files for the reader's tests."""

import io

import openpyxl
import pandas as pd

HEADER = "width,height,shade,label"
LINES = [f"{i * 7 % 23}.5,{i * 5 % 17},{('dark', 'pale', 'dim')[i % 3]},{'ab'[i % 2]}" for i in range(24)]


def file(*lines):
    return "\n".join(lines).encode()


PLAIN = file(HEADER, *LINES)


def assert_same(data, expected):
    pd.testing.assert_frame_equal(data.features, expected.features)
    pd.testing.assert_series_equal(data.labels, expected.labels)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()
