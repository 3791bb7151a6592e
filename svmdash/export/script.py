"""A script that rebuilds a fitted model from the cleaned table, without svmdash."""

from pathlib import Path

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.export import standalone
from svmdash.export.solution import load_solution, needs_solution
from svmdash.export.source import Source, wrapped
from svmdash.models.calibrated import with_calibration
from svmdash.models.decisions import without_calibration
from svmdash.models.large_fits import train_linear, train_merged
from svmdash.models.raw_frames import with_schema
from svmdash.tuning.spec import ClassWeight

_SCRIPT = '''\
"""A support vector machine, tuned with svmdash. It needs pandas and scikit-learn.

python model.py                 fit on table.csv and print the training accuracy
python model.py new_rows.csv    print a prediction for each row, read as the training table was

The model is at the end of this file. Above it are the functions with which svmdash reads cells.
"""

{imports}

{definitions}


# The table, and how each of its columns is read.

{constants}


def read(path):
    """Return the features of every row of a file."""
    return read_rows(path, SCHEMA)


# The model.

table = read_cleaned(Path(__file__).with_name("table.csv"), NUMBERS)
X = table[NUMBERS + WORDS]
y = {labels}
model = {model}
{training}

if __name__ == "__main__":
    if len(sys.argv) > 1:
        try:
            rows = read(sys.argv[1])
        except (OSError, ValueError) as error:
            sys.exit(str(error))
        answers = rows.drop(columns=X.columns)
        answers.insert(0, "prediction", model.predict(rows[X.columns]), allow_duplicates=True)
        if hasattr(model, "predict_proba"):
            for name, probabilities in zip(model.classes_, model.predict_proba(rows[X.columns]).T):
                answers[f"P({{name}})"] = probabilities
        print_csv(answers)
    else:
        print(f"Training accuracy: {{model.score(X, y):.4f}}")
'''
_LABELS = {"b": 'table[LABEL] == "True"', "i": "table[LABEL].astype(int)"}
_TRAINERS = {"merged": train_merged, "linear": train_linear}


def script_for(model: Pipeline, data: Dataset, class_weight: ClassWeight) -> str:
    """Return model.py for the `model` that `fit` gave for `data`."""
    schema = with_schema(model, data).schema_
    columns = {
        "NUMBERS": [name for name in data.columns_of(Kind.NUMBER, Kind.DATE) if name in schema["rules"]],
        "WORDS": [name for name in data.columns_of(Kind.CATEGORY, Kind.TEXT) if name in schema["rules"]],
    }
    source = Source(columns)
    for used in (Path, standalone.read_cleaned, standalone.read_rows, standalone.print_csv):
        source.name(used)
    expression, training = _model_and_training(source, model, class_weight)
    constants = [
        f"LABEL = {data.labels.name!r}",
        *(wrapped(f"{key} = [", list(map(repr, names)), "]") for key, names in columns.items()),
        f"SCHEMA = {Source({}).of(schema)}",
    ]
    return _SCRIPT.format(
        imports="\n".join(source.carried.imports),
        definitions="\n\n\n".join(source.carried.definitions),
        constants="\n".join(constants),
        labels=_LABELS.get(data.labels.dtype.kind, "table[LABEL]"),
        model=expression,
        training=training,
    )


def _model_and_training(source: Source, model: Pipeline, class_weight: ClassWeight) -> tuple[str, str]:
    plain, calibration = without_calibration(model)
    training = "model.fit(X, y)"
    if trainer := _TRAINERS.get(model.route_):
        training = f"{source.name(trainer)}(model, X, y, {source.of(class_weight)})"
    if needs_solution(plain):
        training = f"if not {source.name(load_solution)}(model, X, y, Path(__file__)):\n    {training}"
    if calibration:
        training += f"\nmodel = {source.name(with_calibration)}(model, **{source.of(calibration)})"
    return source.of(plain), training
