"""Column names: making them unique, and what a name says about its column."""

import re
import unicodedata
from collections.abc import Iterable

LABEL_NAMES = frozenset(
    {"label", "labels", "class", "classes", "target", "outcome", "diagnosis", "species", "survived"}
    | {"churn", "classe", "klasse", "clase", "etiqueta", "класс", "метка", "标签", "类别", "ラベル"}
)
OUTCOME_WORDS = frozenset(
    {"label", "target", "outcome", "diagnosis", "survived", "churn", "churned", "attrition", "exited", "left"}
    | {"fraud", "fraudulent", "spam", "approved", "purchased", "converted", "defaulted", "died", "death"}
    | {"passed", "admitted", "readmitted", "cancelled", "canceled", "malignant", "bankrupt", "clicked"}
    | {"responded", "success", "successful", "hired", "won", "renewed", "sold", "accepted", "bought"}
    | {"defect", "defective", "failed", "failure", "relapse", "recurrence", "dropout", "deceased"}
)
"""A column of two values that has one of these in its name is nearly always the label."""
LIKELY_LABEL_WORDS = (LABEL_NAMES | OUTCOME_WORDS) - {"left"} | frozenset(
    {"y", "response", "result", "category", "type", "status", "quality", "variety", "sentiment"}
    | {"default", "disease", "decision"}
)
MEASURED_TARGET_WORDS = frozenset({"y", "target", "label", "price", "value", "score", "outcome", "response"})
BACKGROUND_NAMES = frozenset(
    {"sex", "gender", "country", "city", "state", "region", "year", "month", "day", "weekday"}
    | {"note", "notes", "comment", "comments", "remark", "remarks", "fold", "split", "batch", "source"}
    | {"channel", "device", "platform", "language", "currency", "site", "store", "branch", "age"}
    | {"payment", "method", "department", "plan", "contract", "browser", "season", "shift", "location"}
)
"""Columns that often have a few values, yet are seldom what a table was made to predict."""
QUESTION_WORDS = frozenset({"is", "has", "will", "did", "was", "got"})
USUAL_HEADINGS = LABEL_NAMES | {"text", "message", "sequence", "name", "id", "review", "sentence", "comment"}
_IDENTIFIER_WORDS = frozenset({"id", "uuid", "guid", "identifier"})
_IDENTIFIER_ENDINGS = re.compile(
    r"(?:(?:row|record|serial|sample|case|customer|patient|account|order|user|passenger|subject|sl|sr|s)"
    r"(?:code)?(?:id|no|nr|num|number|names?)|.*(?:编号|序号)"
    r"|participant|subject|patient|respondent|volunteer|proband)"
)
_COUNTER_NAMES = frozenset({"", "index", "idx", "row", "no", "nr", "obs", "key", "level0", "unnamed0"})


def words_of(name: str) -> list[str]:
    if name.isalnum() and name.islower():
        return [name.casefold()]
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, spacing or punctuation."""
    return "".join(words_of(unicodedata.normalize("NFKC", name))) or name


def names_an_identifier(name: str) -> bool:
    words = words_of(name)
    ends = {*words[:1], *words[-1:]}
    return bool(ends & _IDENTIFIER_WORDS or _IDENTIFIER_ENDINGS.fullmatch("".join(words)))


def names_a_counter(name: str) -> bool:
    return "".join(words_of(name)) in _COUNTER_NAMES or name.startswith(("Unnamed: 0", "...1"))


def unique_names(headings: Iterable[str]) -> list[str]:
    """Return a name for each heading. Blank ones become "column 3", and repeats "size (2)"."""
    headings = [unicodedata.normalize("NFC", heading) for heading in headings]
    written = set(headings)
    names = []
    copies: dict[str, int] = {}
    for position, heading in enumerate(headings, 1):
        name = stem = heading or f"column {position}"
        while name in copies or (name != heading and name in written):
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem} ({copies[stem]})"
        copies[name] = 1
        names.append(name)
    return names
