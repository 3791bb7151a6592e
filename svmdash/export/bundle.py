"""The zip that a user takes away."""

import io
import zipfile
from importlib.metadata import version

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.export.csv import dataset_csv
from svmdash.export.restoring import with_table
from svmdash.export.script import script_for
from svmdash.export.settings import FILE_NAME, SavedSettings, write_settings
from svmdash.models.fit import fit
from svmdash.models.portable import stock_step
from svmdash.runtime.progress import Progress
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
_SAVED = """\
model.skops    The fitted model. It opens with scikit-learn {version} only; with another, run model.py.
               It takes cleaned rows like those of table.csv, which model.py's read(path) gives.

                   import skops.io
                   model = skops.io.load("model.skops", trusted={trusted!r})"""
_NOT_SAVED = """
There is no model.skops: scikit-learn lacks this kernel or another part of the model, and a saved model cannot
carry a function. model.py holds the source."""


def bundle(data: Dataset, settings: SavedSettings, progress: Progress) -> bytes:
    """Refit on every row, and pack the model with all that rebuilds it."""
    import skops.io  # It imports every estimator in scikit-learn, which most visits never need.

    model = fit(data, progress=progress.step(0, 2, tr("Fitting on all rows")), **settings.model)
    progress.step(1, 2, tr("Packing"))
    spec_keywords = ("kernel", "scaling", "class_weight", "text")
    spec = model_spec(data, **{key: settings.model[key] for key in spec_keywords if key in settings.model})
    files = {
        "table.csv": dataset_csv(data),
        FILE_NAME: write_settings(with_table(settings, data)),
        "model.py": script_for(model, data, spec.class_weight).encode(),
    }
    saved = skops.io.dumps(Pipeline([(name, stock_step(step)) for name, step in model.steps]))
    trusted = skops.io.get_untrusted_types(data=saved)
    about = _NOT_SAVED
    if not any(name.startswith("svmdash") for name in trusted):
        files["model.skops"] = saved
        about = _SAVED.format(version=version("scikit-learn"), trusted=trusted)
    notes = "".join(f"\n\n{note}" for note in model.notes_)
    files["README.txt"] = _README.format(rows=len(data), notes=notes, saved=about).encode()
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
