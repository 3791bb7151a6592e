"""MATLAB's .mat files: a matrix of features, such as X, and a vector of labels, such as y."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np
import pyarrow as pa

from svmdash.data.schema import Kind
from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.io.formats.contents import Contents
from svmdash.io.formats.declared import Declared, Format
from svmdash.io.formats.isolation import TooLargeError, UnreadableError, run_worker
from svmdash.io.formats.matrices import feature_columns, feature_name, label_column
from svmdash.io.parse.numbers import as_floats
from svmdash.runtime import memory
from svmdash.wording import listed, quoted, tr

LABEL = "y"
_FEATURES_NAME = re.compile(r"(?i)(?:^|[._])x|x$")
_LABELS_NAME = re.compile(r"(?i)(?:^|[._])y|y$|label|class|target|gnd|group|species")
VALIDATION_NAME = re.compile(r"(?i)val(?:id|idation)?(?:$|[._x])|cv$")
TEST_NAME = re.compile(r"(?i)test")


@dataclass(frozen=True, eq=False)
class _Part:
    """The features and labels of some rows."""

    name: str
    features: np.ndarray
    labels_name: str | None
    labels: np.ndarray | None


def is_matlab(content: bytes) -> bool:
    return content.startswith(b"MATLAB ") and content[7:40].lstrip(b"0123456789.").startswith(b" MAT-file")


def read_matlab(content: bytes, sheet: str | int | None) -> Contents:
    """Read the matrix that `sheet` names, or else the training matrix with any validation rows below it."""
    parts = _parts(_read_arrays(content))
    names = tuple(part.name for part in parts)
    if sheet is None:
        chosen = max(parts, key=_claim_to_be_training)
        used = [chosen, *[part for part in parts if _validates(part, chosen)][:1]]
    else:
        chosen = parts[_position(sheet, names)]
        used = [chosen]
    height = sum(len(part.features) for part in used)
    width = chosen.features.shape[1]
    limits.check_dense(height, width + 1)
    headings = [feature_name(index + 1) for index in range(width)]
    columns = feature_columns(np.concatenate([part.features for part in used]))
    declared = Declared(
        kinds=dict.fromkeys(headings, Kind.NUMBER),
        label=None if chosen.labels is None else LABEL,
        validation_rows=range(len(chosen.features), height),
    )
    if chosen.labels is not None:
        headings.append(LABEL)
        columns.append(label_column(np.concatenate([part.labels for part in used])))
    return Contents(
        Format.MATLAB,
        headings,
        columns,
        declared,
        notes=_notes(used, [part.name for part in parts if part not in used]),
        sheet=None if sheet is None else chosen.name,
        sheets=names,
    )


def with_width_of(cells: Mapping[str, pa.Array], names: Sequence[str]) -> Mapping[str, pa.Array]:
    """Return a second file's matrix, turned if its samples are columns. A wider one is another table."""
    known = [name for name in names if re.fullmatch(r"x\d+", name)]
    columns = [column for name, column in cells.items() if name != LABEL]
    if not known or len(columns) == len(known):
        return cells
    if len(columns[0]) == len(known) and LABEL not in cells and len(names) > len(known):
        matrix = np.array([as_floats(column) for column in columns])
        return dict(zip(known, feature_columns(matrix), strict=True))
    if len(columns) > len(known):
        raise InputError(
            tr(
                "This matrix has {count:,} columns, where the training table has {width:,}. "
                "Save the same features in the same order.",
                count=len(columns),
                width=len(known),
            )
        )
    return cells


def _read_arrays(content: bytes) -> dict[str, np.ndarray]:
    if content.startswith(b"MATLAB 7.3"):
        raise InputError(
            tr("This MATLAB file is of version 7.3, which is not read. Save it again with the option -v7.")
        )
    try:
        answer = run_worker("matlab", {"max_cells": limits.MAX_CELLS}, content, memory.allowance())
    except TooLargeError as error:
        raise InputError(
            tr(
                "This MATLAB file unpacks to more than the limit of {cells:,} cells or {size:,} MB, zeros "
                "included. Save only the features and labels, or a sample of their rows.",
                cells=limits.MAX_CELLS,
                size=memory.allowance() // memory.MB,
            )
        ) from error
    except UnreadableError as error:
        raise InputError(tr("This MATLAB file is damaged or incomplete. Save it again.")) from error
    with np.load(io.BytesIO(answer)) as archive:
        names, *arrays = archive.values()
    return dict(zip(names.tolist(), arrays, strict=True))


def _parts(arrays: dict[str, np.ndarray]) -> list[_Part]:
    if len(arrays) > 1:
        arrays = {name: _as_class_numbers(name, array) for name, array in arrays.items()}
    matrices = {
        name: array
        for name, array in arrays.items()
        if array.ndim == 2 and (min(array.shape) > 1 or is_named_as_features(name))
    }
    vectors = {
        name: array.ravel()
        for name, array in arrays.items()
        if name not in matrices and array.size == max(array.shape)
    }
    if not matrices:
        raise InputError(
            tr("This MATLAB file holds no matrix of numbers. Save the features as X and the labels as y.")
        )
    return [_with_labels(name, matrix, vectors) for name, matrix in matrices.items()]


def _as_class_numbers(name: str, array: np.ndarray) -> np.ndarray:
    """Return one-hot targets as classes numbered from 1, and any other array as it is."""
    if array.ndim != 2 or min(array.shape) < 2 or not _LABELS_NAME.search(name) or is_named_as_features(name):
        return array
    axis = int(np.argmin(array.shape))
    is_one_hot = array.dtype.kind != "U" and np.isin(array, (0, 1)).all() and (array.sum(axis) == 1).all()
    return array.argmax(axis) + 1.0 if is_one_hot else array


def is_named_as_features(name: str) -> bool:
    return bool(_FEATURES_NAME.search(name)) and not name.lower().endswith(("idx", "index", "max"))


def _with_labels(name: str, matrix: np.ndarray, vectors: dict[str, np.ndarray]) -> _Part:
    """Pair a matrix with the vector of its length whose name is most like its own."""

    def claim(other: str) -> tuple[bool, float]:
        likeness = SequenceMatcher(None, name.lower().replace("x", "y"), other.lower()).ratio()
        return bool(_LABELS_NAME.search(other)), likeness

    fitting = [
        other
        for other, vector in vectors.items()
        if _is_same_part(name, other)
        and (len(vector) == len(matrix) or (len(vector) == matrix.shape[1] and _LABELS_NAME.search(other)))
    ]
    if not fitting:
        return _Part(name, matrix, None, None)
    best = max(fitting, key=claim)
    features = matrix if len(vectors[best]) == len(matrix) else matrix.T
    return _Part(name, features, best, vectors[best])


def _is_same_part(name: str, other: str) -> bool:
    return all(bool(part.search(name)) == bool(part.search(other)) for part in (VALIDATION_NAME, TEST_NAME))


def _claim_to_be_training(part: _Part) -> tuple[bool, bool, bool, int]:
    is_held_out = VALIDATION_NAME.search(part.name) or TEST_NAME.search(part.name)
    return part.labels is not None, not is_held_out, is_named_as_features(part.name), part.features.size


def _validates(part: _Part, training: _Part) -> bool:
    if part is training or part.labels is None or training.labels is None:
        return False
    return bool(VALIDATION_NAME.search(part.name)) and part.features.shape[1] == training.features.shape[1]


def _position(sheet: str | int, names: tuple[str, ...]) -> int:
    if isinstance(sheet, int) and -len(names) <= sheet < len(names):
        return sheet
    if sheet not in names:
        raise InputError(
            tr(
                "This MATLAB file has no matrix {name}. Set the sheet to one of {names}.",
                name=quoted(sheet),
                names=listed(names),
            )
        )
    return names.index(sheet)


def _notes(used: list[_Part], unused: list[str]) -> list[str]:
    notes: list[str] = []
    if used[0].labels_name is not None:
        notes.append(
            tr(
                "Read the features from {features} and the labels from {labels}.",
                features=quoted(used[0].name),
                labels=quoted(used[0].labels_name),
            )
        )
    if unused:
        notes.append(tr("Did not read {names}. To read another matrix, set the sheet.", names=listed(unused)))
    return notes
