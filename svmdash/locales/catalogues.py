"""Keeping the catalogues in step with the code: `python -m svmdash.locales.catalogues [NEW_LANGUAGE]`."""

import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from svmdash.languages import LANGUAGES, catalogue_of
from svmdash.ui.classroom.lesson import WORDS, read_lesson
from svmdash.ui.classroom.shelf import BUILT_IN

_PACKAGE = Path(__file__).parents[1]
_KEYWORDS = {"tr": None, "trn": (1, 2)}


def template() -> Catalog:
    """Return every message of the package, the pages and the tour, with the files that use it."""
    found = Catalog(project="svmdash")
    root = _PACKAGE.parent
    for path in sorted([*_PACKAGE.rglob("*.py"), *(root / "pages").glob("*.py")]):
        for _, message, _, _ in extract.extract_from_file("python", path, _KEYWORDS):
            found.add(message, locations=[(path.relative_to(root).as_posix(), 0)])
    for step in read_lesson(BUILT_IN.read_bytes(), BUILT_IN.name).steps:
        for text in filter(None, [*(getattr(step, name) for name in WORDS), *step.options]):
            found.add(text, locations=[("svmdash/tour.toml", 0)])
    for entry in found:
        entry.flags.discard("python-format")  # A % here is a percent sign, and values go in braces.
    return found


def read_catalogue(language: str) -> Catalog:
    if not catalogue_of(language).is_file():
        return Catalog(locale=language, project="svmdash", fuzzy=False)
    with catalogue_of(language).open("rb") as file:
        return pofile.read_po(file, language)


def write_catalogue(language: str, catalogue: Catalog) -> None:
    catalogue_of(language).parent.mkdir(parents=True, exist_ok=True)
    with catalogue_of(language).open("wb") as file:
        pofile.write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    messages = template()
    for language in {*LANGUAGES[1:], *sys.argv[1:]}:
        catalogue = read_catalogue(language)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write_catalogue(language, catalogue)
        missing = sum(not message.string or not all(message.string) for message in catalogue)
        print(f"{catalogue_of(language)}: {len(catalogue)} messages, {missing} to translate")


if __name__ == "__main__":
    main()
