"""Where a table starts, and whether its first row names the columns."""

import re
from dataclasses import dataclass
from itertools import compress

import numpy as np
import pyarrow as pa

from svmdash.io import limits
from svmdash.io.grammar.words import NO_NUMBER
from svmdash.io.parse.cells import as_mask, lengths, sample, shortened, spelling_keys, spread, without
from svmdash.io.parse.dates import looks_like_date
from svmdash.io.parse.names import LIKELY_LABEL_WORDS, USUAL_HEADINGS
from svmdash.io.parse.numbers import is_whole, read_numbers
from svmdash.io.parse.rows import Rows

_COLUMNS_AT_EACH_END = 20
_MAX_HEADER_LINES = 4
_CHARACTERS_JUDGED = 200


@dataclass(frozen=True)
class Start:
    """These are positions among the rows. Any others above `first_row` are titles, group names or units."""

    header: int | None
    first_row: int

    @property
    def top(self) -> int:
        """The position of the table's first line, whether that is a header or data."""
        return self.first_row if self.header is None else self.header


def find_start(rows: Rows, header: bool | None) -> Start:
    if rows.usual_width() == 1:
        has_header = _starts_with_name(rows) if header is None else header
        return Start(0, 1) if has_header else Start(None, 0)
    top = _Top(rows)
    data = next((row for row in range(top.length) if top.begins_data(row)), None)
    full = [row for row in range(top.length) if top.is_full(row)] or [0]
    above = full[:1] if data is None else [row for row in full if row < data]
    headings = [row for row in above if top.may_be_header(row)]
    first = min(full[0], top.length if data is None else data)
    if header is False:
        return Start(None, first)
    if headings:
        best = max(headings, key=top.claim_to_be_header)
        last = best
        while last + 1 < min(top.length, best + _MAX_HEADER_LINES) and top.holds_units(last + 1):
            last += 1
        return Start(best, last + 1)
    if first and top.is_narrow_header(first - 1):
        return Start(first - 1, first)
    if header or top.is_numbered_header(first):
        return Start(first, first + 1)
    return Start(None, first)


def _starts_with_name(rows: Rows) -> bool:
    """Tell whether the first cell of a single column is its name, and not a message like the rest."""
    first = rows.first_cell(0)
    rest = sample(rows.column(0)[1:])
    if not len(rest) or USUAL_HEADINGS.intersection(re.split(r"[\W_]", first.casefold())[-1:]):
        return len(first.split()) <= 3
    if not re.fullmatch(r"[^\W\d][\w()/%-]*(?: [\w()/%-]+)?", first) or first in rest.to_pylist():
        return False
    has_few_values = len(rest.unique()) <= len(rest) / 2
    has_numbers = np.isfinite(read_numbers(rest)).mean() > 0.5
    return bool(has_few_values or has_numbers or len(first.encode()) < np.median(lengths(rest)) / 2)


class _Top:
    """These are the first rows, each judged against a sample of the whole table."""

    def __init__(self, rows: Rows) -> None:
        self.length = min(len(rows), limits.MAX_TITLE_LINES)
        self.rows = rows.take(np.union1d(np.arange(self.length), spread(len(rows), 300)))
        self.width = rows.usual_width()
        body = self.rows.widths == self.width
        self.usually_filled = float(np.median(self.rows.filled[body])) if body.any() else self.width
        columns = [at for at in range(self.width) if min(at, self.width - 1 - at) < _COLUMNS_AT_EACH_END]
        cells = pa.concat_arrays([shortened(self.rows.column(at), _CHARACTERS_JUDGED) for at in columns])
        coded = cells.dictionary_encode()
        distinct = coded.dictionary
        places = coded.indices.to_numpy().reshape(len(columns), -1).T
        values = read_numbers(distinct)
        is_number = ~np.isnan(values)
        is_number[~is_number] = looks_like_date(distinct.filter(~is_number))
        self.values = values[places]
        self.is_number = is_number[places]
        self.is_word = as_mask(without(distinct, NO_NUMBER).is_valid())[places] & ~self.is_number
        self.of_numbers = self.is_number[body].sum(axis=0) > self.is_word[body].sum(axis=0)
        keys = spelling_keys(distinct).dictionary_encode()
        self._keys = keys.dictionary
        self._codes = keys.indices.to_numpy()[places]
        self._body_codes = self._codes[body]
        changes = np.count_nonzero(np.diff(np.sort(self._body_codes, axis=0), axis=0), axis=0)
        self.has_few_values = changes <= body.sum() / 2

    def text(self, row: int) -> list[str]:
        """Return the spelling keys of a row's cells."""
        return [self._keys[code].as_py() for code in self._codes[row].tolist()]

    def is_full(self, row: int) -> bool:
        """Tell whether a row is too wide for a title. A header may lack a name for the row names."""
        filled = int(self.rows.filled[row])
        width = int(self.rows.widths[row])
        if width not in (self.width, self.width + 1) and self.text(row)[0].startswith("#"):
            return False
        return filled > self.usually_filled / 2 and width >= self.width / 2

    def may_be_header(self, row: int) -> bool:
        if oddness := self.oddness(row):
            return oddness > 0
        # A name may also be a value, as in "score,spam" above rows of ham and spam.
        is_new = not self.is_number[row].any() and not self._recurring(row).any()
        return is_new or self.has_words_for_numbers(row)

    def is_narrow_header(self, row: int) -> bool:
        """Tell whether a row has names that fit only some rows, as unquoted separators widened the rest."""
        width = self.rows.widths[row]
        is_names = 1 < width < self.width and self.is_word[row].sum() == width
        return bool(is_names and np.mean(self.rows.widths[row + 1 :] == width) > 0.1)

    def holds_units(self, row: int) -> bool:
        """Tell whether a row has words where numbers belong, and no category that the rows below use."""
        has_category = (self.is_word[row] & ~self.of_numbers & self._recurring(row)).any()
        return self.has_words_for_numbers(row) and not has_category

    def has_words_for_numbers(self, row: int) -> bool:
        return bool(self.is_word[row, self.of_numbers].any() and not self.is_number[row].any())

    def claim_to_be_header(self, row: int) -> tuple[int, ...]:
        """Group names and units repeat themselves, and a blank line parts a title from its table."""
        names = {cell for cell in self.rows.row(row) if cell and cell[0] not in "(["}
        # Without numbers to tell them apart, a lower row of words is more likely data than the header.
        place = row if self.has_words_for_numbers(row) else -row
        return len(names), self.rows.lines[row] - row, self.oddness(row), place

    def oddness(self, row: int) -> int:
        """Return a positive number for a row unlike the rest, and a negative one for a row like them."""
        words = self.is_word[row]
        recurring = self._recurring(row)
        odd = words & (self.of_numbers | (self.has_few_values & ~recurring))
        usual = words & ~recurring & [cell in USUAL_HEADINGS for cell in self.text(row)]
        alike = np.where(self.of_numbers, self.is_number[row], words & recurring)
        return int(odd.sum() + usual.sum() - alike.sum())

    def begins_data(self, row: int) -> bool:
        """One row like the rest is not enough: a line of export details can be that by chance."""
        if self.oddness(row) >= 0 or self.rows.widths[row] <= self.width / 2:
            return False
        following = range(row + 1, min(row + 4, self.length))
        unlike = [at for at in following if self.oddness(at) > 0 and self.is_full(at)]
        if not unlike:
            return True
        after_a_gap = self.rows.lines[unlike[0]] - self.rows.lines[unlike[0] - 1] > 1
        return not after_a_gap and self.rows.filled[row] >= self.rows.filled[unlike[0]] and self.is_full(row)

    def is_numbered_header(self, row: int) -> bool:
        """Recognise a header such as 0, 1, 2 or 2019, 2020, class, which is otherwise taken for data."""
        numbered = ~np.isnan(self.values[row])
        values = self.values[row, numbered]
        recurring = self._recurring(row)
        if len(values) > 2 and values[-1] == 0 and numbered[-1]:
            # pandas numbers a label that was joined on from 0 again.
            numbered[-1] = False
            values = values[:-1]
        steps = np.diff(values)
        odd = ~recurring & (self.has_few_values | (self.is_word[row] & self.of_numbers))
        if not LIKELY_LABEL_WORDS.isdisjoint(compress(self.text(row), odd)):
            return True
        if len(values) < 2 or not (np.all(steps > 0) or np.all(steps < 0)):
            return False
        if (odd & self.is_word[row]).any():
            return len(values) > 4 or (is_whole(values) and np.ptp(steps) == 0)
        below = np.nan_to_num(self.values[row + 1 :, numbered], posinf=0, neginf=0)
        counts_up = values[0] in (0, 1) and np.all(steps[: _COLUMNS_AT_EACH_END - 1] == 1)
        heads_words = (numbered & ~self.of_numbers).any()
        return bool(counts_up and (len(values) > 5 or odd.any() or heads_words or not is_whole(below)))

    def _recurring(self, row: int) -> np.ndarray:
        """Return which cells also occur elsewhere in their column, a few repeats of the whole row aside."""
        is_same = self._body_codes == self._codes[row]
        copies = np.count_nonzero(is_same.all(axis=1))
        own = copies if copies <= max(2, len(self.rows) / 10) else 1
        return is_same.sum(axis=0) > own
