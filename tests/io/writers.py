"""One small table, written in every format that is read."""

import gzip
import io
import zipfile

import numpy as np
import pandas as pd
import scipy.io
from sklearn.datasets import dump_svmlight_file

from tests.io.files import workbook


def numbers(seed=0):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(24, 3)).round(3) * (rng.random((24, 3)) < 0.8)
    return pd.DataFrame(values + 0.0, columns=["x1", "x2", "x3"]).assign(label=[1, -1] * 12)


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def mat(compressed=False, **variables):
    scipy.io.savemat(content := io.BytesIO(), variables, do_compression=compressed)
    return content.getvalue()


def ods(rows, hidden=None):
    """`rows` is the XML of the rows of one sheet, and `hidden` that of a hidden one."""
    style = (
        '<office:automatic-styles><style:style style:name="ta2" style:family="table">'
        '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
    )
    scratch = f'<table:table table:name="scratch" table:style-name="ta2">{hidden}</table:table>'

    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    document = (
        f"<office:document-content {names}>{style}<office:body><office:spreadsheet>"
        f'<table:table table:name="data">{rows}</table:table>{scratch if hidden else ""}'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest/>", "content.xml": document})


def ods_cell(value, attributes=""):
    return (
        f'<table:table-cell office:value-type="string" {attributes}>'
        f"<text:p>{value}</text:p></table:table-cell>"
    )


def ods_row(*cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{"".join(cells)}</table:table-row>'


def _rows(frame):
    return [list(frame), *frame.astype(object).to_numpy().tolist()]


def _csv(frame):
    return frame.to_csv(index=False).encode()


def _libsvm(frame):
    dump_svmlight_file(frame.iloc[:, :-1], frame["label"], content := io.BytesIO(), zero_based=False)
    return content.getvalue()


def _arff(frame, lines):
    attributes = [f"@attribute {name} numeric" for name in frame.columns[:-1]]
    return "\n".join(["@relation r", *attributes, "@attribute label {1,-1}", "@data", *lines]).encode()


def _sparse_arff(frame):
    rows = [[f"{place} {value}" for place, value in enumerate(row) if value] for row in _rows(frame)[1:]]
    return _arff(frame, ["{" + ", ".join(row) + "}" for row in rows])


def _orange(frame):
    names, *rows = frame.to_csv(index=False, sep="\t").splitlines()
    return "\n".join([names, "c\tc\tc\td", "\t\t\tclass", *rows]).encode()


WRITERS = {
    "csv": _csv,
    "gz": lambda frame: gzip.compress(_csv(frame), mtime=0),
    "zip": lambda frame: zipped({"a/table.csv": _csv(frame), "README.txt": "Hi", "__MACOSX/._a": "x"}),
    "libsvm": _libsvm,
    "libsvm.gz": lambda frame: gzip.compress(_libsvm(frame), mtime=0),
    "arff": lambda frame: _arff(frame, frame.to_csv(index=False, header=False).splitlines()),
    "sparse arff": _sparse_arff,
    "orange": _orange,
    "parquet": lambda frame: frame.sample(frac=1, random_state=0).sort_index().to_parquet(),
    "mat": lambda frame: mat(X=frame.iloc[:, :-1].to_numpy(), y=frame["label"].to_numpy()),
    "xlsx": lambda frame: workbook(data=_rows(frame)),
    "ods": lambda frame: ods("".join(ods_row(*map(ods_cell, row)) for row in _rows(frame))),
}
