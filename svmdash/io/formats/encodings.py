"""Bytes in any encoding to UTF-8."""

import io
import re
from itertools import filterfalse

import chardet

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.wording import quoted, tr

# A bar does not end a cell here, as it is the second byte of some characters in GBK and Shift-JIS.
_CELL = re.compile(rb"[^,;\t\r\n]+")
_ENOUGH_EVIDENCE = 20_000
_ENDING = b"\n\n\n"


def detect_encoding(content: bytes) -> str:
    evidence = _evidence(content)
    found = chardet.detect(
        evidence,
        max_bytes=10 * _ENOUGH_EVIDENCE,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        compat_names=False,
    )
    if found["encoding"] == "ascii":
        return "utf-8"  # It reads the same, and is the name that people expect.
    if found["encoding"] is not None:
        return found["encoding"]
    if str(found["mime_type"]).startswith("image/"):
        raise InputError(tr("The file holds a picture, not a table. Choose a file that holds a table."))
    raise InputError(
        tr(
            "The file holds binary data ({type}), not a table. "
            "Save the table as CSV or as an Excel workbook.",
            type=found["mime_type"],
        )
    )


def _evidence(content: bytes) -> bytes:
    """Return the distinct cells with a byte outside ASCII, which the numbers around them would drown."""
    if b"\0" in content[:1024]:
        return content  # UTF-16 and binary data have no cells to split at this point.
    if content.isascii():
        return b""
    cells: dict[bytes, None] = {}
    size = 0
    for line in filterfalse(bytes.isascii, io.BytesIO(content)):
        for cell in filterfalse(bytes.isascii, map(re.Match.group, _CELL.finditer(line))):
            cells[cell + b" "] = None
            size += len(cell)
            if size > _ENOUGH_EVIDENCE:
                return b"".join(cells)
    return b"".join(cells)


def as_utf8(content: bytes, encoding: str) -> bytes:
    """Return the text in UTF-8, with line feeds for line ends, and ending in a blank line."""
    is_ready = encoding == "utf-8" and content.isascii()
    text = content + _ENDING if is_ready else _recoded(content, encoding)
    if b"\r" not in text:
        return text
    return text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _recoded(content: bytes, encoding: str) -> bytes:
    text = io.BytesIO()
    try:
        # Python's strings take up to four bytes a character, so the whole text is never one string.
        with io.TextIOWrapper(io.BytesIO(content), encoding, newline="") as file:
            text.write(file.read(1).removeprefix("\ufeff").encode())
            while block := file.read(limits.MEGABYTE // 4):
                text.write(block.encode())
    except (ValueError, LookupError) as error:
        raise InputError(
            tr(
                "The file cannot be read in the encoding {encoding}. "
                "Set the encoding to the one that it was saved in, such as utf-8 or cp1252.",
                encoding=quoted(encoding),
            )
        ) from error
    text.write(_ENDING)
    return text.getvalue()
