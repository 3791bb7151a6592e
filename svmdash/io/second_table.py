"""Reading a second file so that the training table's columns are found in it."""

from typing import Any

from svmdash.data.schema import Kind, Schema
from svmdash.errors import InputError
from svmdash.io.grammar.columns import match_by_name
from svmdash.io.new_rows import find_columns
from svmdash.io.parse.names import USUAL_HEADINGS
from svmdash.io.table import Source, Table, file_content, read_table
from svmdash.io.values import read_values


def read_second_table(schema: Schema, source: Source, **given: Any) -> Table:
    """Read a test file or rows to predict, with their blank rows. `given` are keywords of `read_table`.

    The file is read on its own evidence if that finds the training columns, and otherwise as the first was.
    """
    given = {name: value for name, value in given.items() if value is not None}
    if hasattr(source, "read"):
        source = file_content(source)  # A stream may not be able to give its bytes twice.
    results: list[Table | InputError] = []
    for options in _ways_to_read(schema):
        try:
            table = read_table(source, keep_blank_rows=True, **(options | given)).lined_up(schema.columns)
        except InputError as error:
            results.append(error)
            continue
        if not table.ragged_lines and _fits(schema, table):
            return table
        results.append(table)
    if isinstance(results[0], InputError):
        raise results[0]
    return results[0]


def _ways_to_read(schema: Schema) -> list[dict[str, Any]]:
    first = schema.reading
    ways: list[dict[str, Any]] = [{"sheet": first["sheet"]}, {}] if first.get("sheet") else [{}]
    ways.append({"header": True})
    if _reads_one_text(schema):
        ways += [
            {"separator": "\n", "header": True, "skip": 0},
            {"separator": "\n", "header": False, "skip": 0},
        ]
    ways.append({name: value for name, value in first.items() if name not in ("sheet", "decimal")})
    if len(schema.rules) == 1 and not _reads_one_text(schema):
        ways.insert(0, {"separator": "\n", "header": True})  # The space in "2 kg" is no separator.
    if first.get("transpose"):
        ways.insert(0, {"transpose": True})
    return ways


def _fits(schema: Schema, table: Table) -> bool:
    """Return whether the features are all there, and no header has been taken for a row."""
    if not table.header:
        top = [str(cells[0].as_py()) for cells in table.cells.values()]
        if match_by_name(list(schema.rules), schema.columns, top):
            return False
        if _starts_with_a_heading(schema, table):
            return False
        if _reads_one_text(schema) and table.separator not in (None, "\n", schema.reading.get("separator")):
            return False  # The commas or spaces in messages have been taken for separators.
    return len(find_columns(schema, table, list(schema.rules))) == len(schema.rules)


def _starts_with_a_heading(schema: Schema, table: Table) -> bool:
    """Return whether the first row has words wherever numbers should be, or is one word such as "text"."""
    found = find_columns(schema, table, list(schema.rules))
    tops = {name: table.cells[source][:1] for name, source in found.items()}
    if _reads_one_text(schema):
        return any(str(top[0]).lower() in USUAL_HEADINGS for top in tops.values())
    numbers = [name for name in tops if schema.rules[name]["kind"] == Kind.NUMBER]
    return bool(numbers) and all(read_values(name, tops[name], schema.rules[name])[1] for name in numbers)


def _reads_one_text(schema: Schema) -> bool:
    return [rule["kind"] for rule in schema.rules.values()] == [Kind.TEXT]
