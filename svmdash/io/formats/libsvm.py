"""LIBSVM's sparse text: a label, then `index:value` for each feature that is not 0."""

import io
import re
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
from sklearn.datasets import load_svmlight_file

from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.formats.contents import Contents
from svmdash.io.formats.declared import Declared, Format
from svmdash.io.formats.matrices import feature_columns, feature_name, label_column
from svmdash.wording import listed, tr

LABEL = "label"
_NUMBER = rb"[+-]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?+\d++)?+"
# No number here starts with a spare 0, which tells most times of day from pairs.
_PAIR = rb"(?!0\d)\d++:(?!0\d)" + _NUMBER
_LABELLED = re.compile(rb"%s(?:,%s)*+(?:\s++qid:\d++)?(?:\s++%s)++" % (_NUMBER, _NUMBER, _PAIR))
_UNLABELLED = re.compile(rb"%s(?:\s++%s)*+" % (_PAIR, _PAIR))
_ONLY_LABEL = re.compile(_NUMBER)
_SAMPLE_LINES = 50
_SAMPLE_WORDS = 20


def is_libsvm(text: bytes) -> bool:
    lines = [line for line in _first_lines(text) if not _ONLY_LABEL.fullmatch(line)]
    labelled = sum(bool(_LABELLED.fullmatch(line)) for line in lines)
    return labelled > len(lines) / 2 or _is_unlabelled(lines)


def read_libsvm(text: bytes) -> Contents:
    has_labels = not _is_unlabelled(_first_lines(text))
    limits.check_shape(rows=text.count(b"\n") - limits.MAX_TITLE_LINES)
    text = with_libsvm_labels(text)
    try:
        matrix, labels = load_svmlight_file(io.BytesIO(text), zero_based=True)
    except (ValueError, OverflowError) as error:
        raise InputError(
            tr(
                "Line {line:,} of this LIBSVM file cannot be read. Each line needs one number as its label, "
                "then index:value pairs with the indices in rising order.",
                line=_first_bad_line(text),
            )
        ) from error
    first = 0 if (matrix.indices == 0).any() else 1
    limits.check_dense(matrix.shape[0], matrix.shape[1] - first + has_labels)
    headings = [feature_name(index) for index in range(first, matrix.shape[1])]
    columns = feature_columns(matrix.toarray(order="F")[:, first:])
    kinds = dict.fromkeys(headings, Kind.NUMBER)
    if not has_labels:
        return Contents(Format.LIBSVM, headings, columns, Declared(kinds))
    return Contents(
        Format.LIBSVM, [*headings, LABEL], [*columns, label_column(labels)], Declared(kinds, LABEL)
    )


def with_libsvm_labels(text: bytes) -> bytes:
    """Return the text as scikit-learn takes it: rows to predict that have no label get the label 0."""
    if not _is_unlabelled(_first_lines(text)):
        return text
    return re.sub(rb"(?m)^(?=[ \t]*\d)", b"0 ", text)


def with_indices(
    cells: Mapping[str, pa.Array], names: Sequence[str]
) -> tuple[dict[str, pa.Array], list[str]]:
    """Return the cells with just the indices among `names`, 0 where they were never written, and notes."""
    zeros = pa.array(np.zeros(len(next(iter(cells.values())))))
    lined_up = {name: cells.get(name, zeros) for name in names if re.fullmatch(r"x\d+", name)}
    if not lined_up:
        return dict(cells), []
    if LABEL in cells:
        lined_up[LABEL] = cells[LABEL]
    extra = [name for name in cells if name not in lined_up]
    if not extra:
        return lined_up, []
    return lined_up, [
        tr("Left out features that the first file does not have: {names}.", names=listed(extra))
    ]


def _first_lines(text: bytes) -> list[bytes]:
    """Return the start of each of the first lines, without comments."""
    lines = []
    for line in io.BytesIO(text):
        words = line[:2000].partition(b"#")[0].split()
        if words:
            lines.append(b" ".join(words[:_SAMPLE_WORDS]))
        if len(lines) == _SAMPLE_LINES:
            break
    return lines


def _is_unlabelled(lines: list[bytes]) -> bool:
    return all(map(_UNLABELLED.fullmatch, lines)) and any(line.count(b":") > 1 for line in lines)


def _first_bad_line(text: bytes) -> int:
    """Find the line by halving, as scikit-learn does not say which one it refused."""
    lines = text.split(b"\n")
    low = 0
    high = len(lines)
    while high - low > 1:
        middle = (low + high) // 2
        try:
            load_svmlight_file(io.BytesIO(b"\n".join(lines[low:middle])), zero_based=True)
            low = middle
        except (ValueError, OverflowError):
            high = middle
    return low + 1
