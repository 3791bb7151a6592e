"""This script prints the matrices and lists of words in a MATLAB file, as an .npz archive."""

import io
import json
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse


def arrays_in(name: str, value: Any, max_cells: int) -> Iterator[tuple[str, np.ndarray]]:
    """Yield numbers as a matrix, words as a vector, and the fields of a struct one by one."""
    if np.prod(value.shape, dtype=float) > max_cells:
        raise MemoryError
    if scipy.sparse.issparse(value):
        value = value.tocsc()
        value.check_format(full_check=True)
        value = value.toarray()
    if not value.size:
        return
    if value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from arrays_in(f"{name}.{field}", value[field].item(), max_cells)
    elif value.dtype.kind in "biuf" and value.ndim == 2:
        yield name, value.astype(value.dtype.newbyteorder("="), copy=False)
    elif value.dtype.kind == "U":
        yield name, value.ravel()
    elif value.dtype.kind == "O" and all(map(is_word, value.flat)):
        yield name, np.array(["".join(cell.flat) for cell in value.flat])


def is_word(cell: Any) -> bool:
    return isinstance(cell, np.ndarray) and cell.dtype.kind == "U"


def main() -> None:
    print(flush=True)
    request = json.loads(sys.stdin.buffer.readline())
    variables = scipy.io.loadmat(io.BytesIO(sys.stdin.buffer.read(request["size"])), spmatrix=False)
    arrays: dict[str, Any] = {}
    for name, value in variables.items():
        if not name.startswith("__"):
            arrays.update(arrays_in(name, value, request["max_cells"]))
    np.savez(sys.stdout.buffer, np.array(list(arrays), dtype=str), *arrays.values())


if __name__ == "__main__":
    main()
