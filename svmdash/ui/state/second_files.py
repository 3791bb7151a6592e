"""Further files for a table: rows to validate on, to test on, or to predict."""

from collections.abc import Mapping
from typing import Any

from svmdash.data.dataset import Dataset
from svmdash.io.new_rows import labelled_dataset, schema_of
from svmdash.io.second_table import read_second_table
from svmdash.io.table import Table
from svmdash.runtime.progress import Progress
from svmdash.ui.state.files import HeldFile
from svmdash.ui.state.uploads import SecondFile
from svmdash.ui.state.workspace import Workspace
from svmdash.wording import tr


def read_for(
    data: Dataset, file: HeldFile, reading: Mapping[str, Any], progress: Progress | None = None
) -> Table:
    """Read a second file so that it lines up with the table as that is now read."""
    return file.read(
        lambda: read_second_table(schema_of(data), file.content, name=file.name, **reading), progress
    )


def second_table(workspace: Workspace, second: SecondFile) -> Table:
    results = workspace.results_with(second)
    return results.background(tr("Reading the file"), read_for, workspace.data, second.file, second.reading)


def labelled_rows(workspace: Workspace, second: SecondFile) -> Dataset:
    table = second_table(workspace, second)
    return workspace.results_with(second).quick(labelled_dataset, workspace.data, table, second.mapping)
