"""One table inside a .gz or .zip file."""

import gzip
import io
import lzma
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO

from svmdash.errors import InputError
from svmdash.io import limits
from svmdash.wording import listed, tr

ZIP = b"PK\x03\x04"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, RuntimeError, ValueError)
_GZIP = b"\x1f\x8b"
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype", "content.xml"}
_DESCRIPTIONS = ("readme", "license", "licence")


def unpacked(content: bytes) -> bytes:
    """Return the one file in an archive. Anything else, a workbook included, is returned as it is."""
    return _opened(_opened(content))  # A zip may hold a .gz.


def _opened(content: bytes) -> bytes:
    try:
        if content.startswith(_GZIP):
            return _read_within_limit(gzip.open(io.BytesIO(content)))
        if content.startswith(ZIP):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if not _is_office_file(archive.namelist()):
                    return _read_within_limit(archive.open(_only_table(archive)))
    except InputError:
        raise
    except ZIP_ERRORS as error:
        raise InputError(
            tr(
                "The archive or workbook cannot be opened: it is damaged, or locked with a password. "
                "Unpack it, or save the table again."
            )
        ) from error
    return content


def _is_office_file(names: list[str]) -> bool:
    return any(name in _OFFICE_PARTS or name.startswith("xl/worksheets/") for name in names)


def _only_table(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    files = [member for member in archive.infolist() if member.file_size and not _is_hidden(member.filename)]
    tables = [member for member in files if not _is_description(member.filename)] or files
    if not tables:
        raise InputError(tr("The archive is empty. Choose one that holds a table."))
    if len(tables) > 1:
        raise InputError(
            tr(
                "The archive holds several files: {names}. Unpack it, and choose one.",
                names=listed([member.filename for member in tables]),
            )
        )
    limits.check_unpacked_bytes(tables[0].file_size, limits.MAX_BYTES)
    if tables[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile unpacks the other methods with no bound on their size.
        raise InputError(tr("The archive uses a kind of compression that is not read. Unpack it first."))
    return tables[0]


def _is_hidden(name: str) -> bool:
    return name.startswith("__MACOSX/") or PurePosixPath(name).name.startswith(".")


def _is_description(name: str) -> bool:
    path = PurePosixPath(name.lower())
    is_list_of_files = path.stem == "index" and path.suffix in ("", ".txt", ".html")
    return is_list_of_files or path.stem in _DESCRIPTIONS or path.suffix in (".names", ".md", ".pdf")


def _read_within_limit(file: IO[bytes] | gzip.GzipFile) -> bytes:
    content = io.BytesIO()
    with file:
        while block := file.read(limits.MEGABYTE):
            content.write(block)
            limits.check_unpacked_bytes(content.tell(), limits.MAX_BYTES)
            # Announcing each larger size would start the reading again for every block.
            limits.check_budget(limits.PEAK_PER_BYTE * content.tell())
    return content.getvalue()
