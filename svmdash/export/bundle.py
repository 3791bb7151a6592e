"""The zip that a user takes away."""

import io
import zipfile
from importlib.metadata import version

from svmdash.data.dataset import Dataset
from svmdash.export.csv import dataset_csv
from svmdash.export.script import script_for
from svmdash.export.settings import SavedSettings, write_settings
from svmdash.models.fit import fit
from svmdash.runtime.progress import Progress

_README = """\
A support vector machine, fitted on all {rows:,} rows of table.csv. Any test score that svmdash showed
came from the same settings fitted on the training part alone.{notes}

table.csv      The cleaned table. Dates are days since 1970-01-01.
settings.json  Upload it on svmdash's Model page to restore the settings.
model.py       Rebuilds the model with pandas and scikit-learn: python model.py new_rows.csv
{saved}
"""
_SAVED = """\
model.skops    The fitted model. It opens with scikit-learn {version} only; with another, run model.py.

                   import skops.io
                   model = skops.io.load("model.skops", trusted={trusted!r})"""
_NOT_SAVED = """
There is no model.skops: scikit-learn lacks this kernel, and a saved model cannot carry a function. model.py
holds the function's source."""


def bundle(data: Dataset, settings: SavedSettings, progress: Progress) -> bytes:
    """Refit on every row, and pack the model with all that rebuilds it."""
    import skops.io  # It imports every estimator in scikit-learn, which most visits never need.

    model = fit(data, progress=progress.step(0, 2, "Fitting on all rows"), **settings.model)
    progress.step(1, 2, "Packing")
    files = {
        "table.csv": dataset_csv(data),
        "settings.json": write_settings(settings),
        "model.py": script_for(model, data, settings.model["class_weight"]).encode(),
    }
    saved = skops.io.dumps(model)
    trusted = skops.io.get_untrusted_types(data=saved)
    if any(name.startswith("svmdash") for name in trusted):
        about = _NOT_SAVED
    else:
        files["model.skops"], about = saved, _SAVED.format(version=version("scikit-learn"), trusted=trusted)
    notes = "".join(f"\n\n{note}" for note in model.notes_)
    files["README.txt"] = _README.format(rows=len(data), notes=notes, saved=about).encode()
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
