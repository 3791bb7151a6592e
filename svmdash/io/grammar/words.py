"""A cell as a word: its padding, the spellings of "missing", and spellings that mean the same."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from svmdash.data.schema import Rule

PADDING = " \t\r\n\v\f\0\x1a\xa0\u2007\u2009\u200b\u202f\u3000\ufeff"
FORMULA_START = r"""['"\s]*[=+\-@＝＋－＠]"""
"""Text that a spreadsheet would run. Written files guard it with an apostrophe, which reading removes."""
GUARDED_FORMULA = rf"(^|;)'({FORMULA_START})"

UNKNOWN = (
    *("", "?", "??", "n/a", "n.a.", "nan", "nat", "null", "(null)", "<na>", "\\n", "(blank)", "no_data"),
    *("#n/a", "#na", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
)
"""Missing in any column, the label included."""
MISSING = (*UNKNOWN, "na", "missing", "no data", ".", "..", "...", "-", "--", "---", "–", "—")
"""Missing in a feature, though a class may be called so."""
NO_NUMBER = (*MISSING, "none", "nil", "unknown", "undefined")
"""Missing among numbers or dates, though a category may be called so."""

SHORT_ANSWERS = {"y": "yes", "n": "no", "t": "true", "f": "false"}
SHORTEST_CASELESS_WORD = 3
"""In shorter codes, such as the genotypes Aa and aa, case carries meaning."""
_ENDING = re.compile(r"^(-?\d+)[.,]0+$|([^.])\.$")
_DIGITS = re.compile(r"-?\d{1,15}(?:\.\d+)?")


def tidy(text: str) -> str:
    """Return a cell without padding, and without the apostrophes that guard formulas."""
    return re.sub(GUARDED_FORMULA, r"\1\2", text.strip(PADDING))


def spelling_key(text: str) -> str:
    """Return a key that ignores case, spacing, Unicode form, a final dot and a final .0."""
    key = " ".join(unicodedata.normalize("NFKC", text).lower().strip(PADDING).split())
    return _ENDING.sub(r"\1\2", key) if key.endswith((".", "0")) else key


def key_among(words: Iterable[str], shortest: int = SHORTEST_CASELESS_WORD) -> Callable[[str], str]:
    """Return the function that gives equal keys to the spellings of one value, in a column of these words."""
    answers = {*SHORT_ANSWERS, *SHORT_ANSWERS.values()}
    words = list(words)
    is_yes_or_no = all(spelling_key(word) in answers for word in words)
    if len({word[:1].lower() for word in words}) < 2:
        is_yes_or_no = False  # Only T and t, say, which may be two alleles.

    def key(text: str) -> str:
        if is_yes_or_no:
            return SHORT_ANSWERS.get(spelling_key(text), spelling_key(text))
        return text if len(text) < shortest else spelling_key(text)

    return key


def word_reader(rule: Rule) -> Callable[[str], str | None]:
    """Return the function that reads a cell as a category or as text. It gives None for a missing cell."""
    categories = rule.get("categories", [])
    known = set(categories)
    codes = {str(code) for code in rule.get("missing", [])}
    key = key_among(categories)
    alike = {key(category): category for category in reversed(categories)}
    # A spreadsheet or pandas turns the code 02139 into the number 2139.
    numbered = {float(each): each for each in reversed(categories) if _DIGITS.fullmatch(each)}

    def read(text: str) -> str | None:
        if text in known:
            return text
        if text in codes or text.lower() in MISSING:
            return None
        if not categories:
            return text
        for same in (text, tidy(text)):
            if same in known:
                return same
        if key(text) in alike:
            return alike[key(text)]
        return numbered.get(float(text), text) if _DIGITS.fullmatch(text) else text

    return read
