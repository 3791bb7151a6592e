"""The zip that a user takes away."""

import io
import zipfile
from importlib.metadata import version

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.export.csv import csv_bytes, dataset_csv
from svmdash.export.report.document import report_html
from svmdash.export.report.scores import score_table
from svmdash.export.restoring import with_table
from svmdash.export.script import script_for
from svmdash.export.settings import FILE_NAME, SavedSettings, write_settings
from svmdash.export.solution import SOLUTION_FILE, needs_solution, solution_bytes
from svmdash.languages import ENGLISH
from svmdash.models.decisions import without_calibration
from svmdash.models.fit import fit
from svmdash.models.portable import with_stock_steps
from svmdash.runtime.progress import Progress
from svmdash.studies.model.findings import Findings
from svmdash.tuning.spec import model_spec
from svmdash.wording import tr

_README = """\
A support vector machine, fitted on all {rows:,} rows of table.csv. Any test score that svmdash showed
came from the same settings fitted on the training part alone.{notes}

table.csv      The cleaned table. Dates are days since 1970-01-01.
settings.json  Upload it, or this whole zip, on svmdash's Model page to restore the settings.
model.py       Rebuilds the model with pandas and scikit-learn: python model.py new_rows.csv
{saved}
"""
_REPORT = """
report.html    The result, how it was obtained and what to be careful of. It holds no rows.
scores.csv     The scores in the report.
grid.csv       The scores of every cell of the heatmap.
"""
_SOLUTION = """\
solution.npz   The support vectors that svmdash found. model.py loads them, and so starts at once.
               If you change model.py or table.csv, it fits again with scikit-learn.
"""
_SAVED = """\
model.skops    The fitted model. It opens with scikit-learn {version} only; with another, run model.py.
               It takes cleaned rows like those of table.csv, which model.py's read(path) gives.

                   import skops.io
                   model = skops.io.load("model.skops", trusted={trusted!r})"""
_NO_PROBABILITIES = """

               It has no predict_proba. For probabilities, use model.py."""
_NOT_SAVED = """
There is no model.skops: scikit-learn lacks this kernel or another part of the model, and a saved model cannot
carry a function. model.py holds the source."""


def bundle(
    data: Dataset, settings: SavedSettings, progress: Progress, model: Pipeline | None = None
) -> bytes:
    """Pack a model with all that rebuilds it. Unless it is given, it is first fitted on every row."""
    import skops.io  # It imports every estimator in scikit-learn, which most visits never need.

    if model is None:
        model = fit(data, progress=progress.step(0, 2, tr("Fitting on all rows")), **settings.model)
    progress.step(1, 2, tr("Packing"))
    spec_keywords = ("kernel", "scaling", "class_weight", "text")
    spec = model_spec(data, **{key: settings.model[key] for key in spec_keywords if key in settings.model})
    files = {
        "table.csv": dataset_csv(data),
        FILE_NAME: write_settings(with_table(settings, data)),
        "model.py": script_for(model, data, spec.class_weight).encode(),
    }
    if needs_solution(model):
        files[SOLUTION_FILE] = solution_bytes(model, files["model.py"], files["table.csv"])
    plain, calibration = without_calibration(model)
    # Probabilities leave the predictions as they are, so the plain SVM can stand in. Costs do not.
    portable = with_stock_steps(model if calibration.get("costs") else plain)
    saved = skops.io.dumps(Pipeline(portable.steps))
    trusted = skops.io.get_untrusted_types(data=saved)
    about = _NOT_SAVED
    if not any(name.startswith("svmdash") for name in trusted):
        files["model.skops"] = saved
        about = _SAVED.format(version=version("scikit-learn"), trusted=trusted)
        if calibration:
            about += _NO_PROBABILITIES
    if SOLUTION_FILE in files:
        about = _SOLUTION + about
    notes = "".join(f"\n\n{note}" for note in model.notes_)
    files["README.txt"] = _README.format(rows=len(data), notes=notes, saved=about).encode()
    return _zipped(files)


def with_report(packed: bytes, findings: Findings, language: str = ENGLISH) -> bytes:
    """Return a zip from `bundle` with the report and its scores added."""
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files["report.html"] = report_html(findings, language).encode()
    files["scores.csv"] = csv_bytes(score_table(findings))
    files["grid.csv"] = csv_bytes(findings.grid.table())
    files["README.txt"] += _REPORT.encode()
    return _zipped(files)


def _zipped(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
