"""Formats that are not read, and the refusal that names each."""

import re

from svmdash.errors import InputError
from svmdash.wording import tr

_SIGNATURES = {
    "HDF5": rb"\x89HDF\r\n",
    "Feather (Arrow)": rb"ARROW1\0|FEA1\0",
    "NumPy": rb"\x93NUMPY",
    "Python pickle": rb"\x80[\x02-\x05]",
    "SQLite": rb"SQLite format 3\0",
    "SPSS": rb"\$FL[23]@",
    "Stata": rb"<stata_dta>|[\x71-\x73][\x01\x02]\x01\0",
    "SAS": rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
    "R (.rds, .RData)": rb"RD[XA][23]\n|X\n\0\0\0",
    "Avro": rb"Obj\x01",
    "bzip2": rb"BZh\d1AY&SY",
    "xz": rb"\xfd7zXZ\0",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
    "7-Zip": rb"7z\xbc\xaf",
    "RAR": rb"Rar!\x1a",
    "tar": rb"(?s:.{257})ustar[\0 ]",
    "gzip": rb"\x1f\x8b",
    "Octave": rb"# Created by Octave|Octave-1-",
    "PDF": rb"%PDF-",
    "RTF": rb"\{\\rtf",
    "JSON": rb'\s*(?:(?:\[\s*)?\{\s*"|\[\s*\[)',
    "HTML": rb"(?i)\s*<(?:!doctype|html|table)",
    "XML": rb"(?i)\s*<(?:\?xml|svg)",
}


def refuse_unread(content: bytes) -> None:
    """Raise an error that names the format, if it is one that is known and not read."""
    for name, signature in _SIGNATURES.items():
        if re.match(signature, content[:1024]):
            raise unread_format(name)


def unread_format(name: str) -> InputError:
    return InputError(
        tr(
            "The file is in the {format} format, which is not read. "
            "Save the table as CSV or as an Excel workbook.",
            format=name,
        )
    )
