"""The values on a line of an ARFF file, as Weka separates them."""

import re

_ARFF_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
ARFF_VALUE = rf"(?:{_ARFF_QUOTED}|[^,\s{{}}]+)"


def without_arff_comment(line: str) -> str:
    """Return a line without the remark at its end. The % of 10% starts none."""
    if "%" not in line:
        return line
    return re.sub(rf"({_ARFF_QUOTED})|(?:^|\s+)%.*", r"\1", line)


def arff_values(line: str) -> list[str]:
    """Return the values with their quotes. Commas, tabs and spaces all separate, and KEEL's <null> is ?."""
    return ["?" if value == "<null>" else value for value in re.findall(ARFF_VALUE, line)]
