"""A script that rebuilds a fitted model from the cleaned table, without svmdash."""

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset
from svmdash.data.schema import Kind
from svmdash.export.source import Source, wrapped
from svmdash.io.parse.cells import FORMULA_START
from svmdash.models.large_fits import train_linear, train_merged
from svmdash.tuning.spec import ClassWeight

_SCRIPT = '''\
"""A support vector machine, tuned with svmdash. Needs pandas and scikit-learn.

python model.py                 fit on table.csv and print the training accuracy
python model.py new_rows.csv    print a prediction for each row; the columns are as in table.csv
"""

import re
import sys
from pathlib import Path

{imports}

{constants}
{definitions}

def read(path):
    """Text that a spreadsheet would run as a formula is stored behind an apostrophe."""

    def unguard(text):
        return re.sub(r"^'(?={formula})", "", text)

    table = pd.read_csv(path, dtype=str, keep_default_na=False, na_values=[""]).rename(columns=unguard)
    for name in table.columns:
        table[name] = table[name].map(unguard, na_action="ignore").astype("str")
{dates}    table[NUMBERS] = table[NUMBERS].replace(["NA", "N/A", "?"], None).astype(float)
    return table


table = read(Path(__file__).with_name("table.csv"))
X, y = table[NUMBERS + WORDS], {labels}
model = {model}
{training}

if __name__ == "__main__":
    if len(sys.argv) > 1:
        predictions = model.predict(read(sys.argv[1])[X.columns])
        pd.Series(predictions, name="prediction").to_csv(sys.stdout, index=False)
    else:
        print(f"Training accuracy: {{model.score(X, y):.4f}}")
'''
_DATES = """\
    for name in DATES:  # Days since 1970, or dates such as 2024-03-31.
        days = pd.to_numeric(table[name], errors="coerce")
        dates = pd.to_datetime(table[name].where(days.isna()), format="ISO8601", utc=True)
        table[name] = days.fillna((dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1))
"""
_LABELS = {"b": 'table[LABEL] == "True"', "i": "table[LABEL].astype(int)"}


def script_for(model: Pipeline, data: Dataset, class_weight: ClassWeight) -> str:
    """`model` is what `fit` gave for `data`."""
    read = {name for _, _, names in model[0].transformers for name in names}
    kinds = {"NUMBERS": (Kind.NUMBER, Kind.DATE), "WORDS": (Kind.CATEGORY, Kind.TEXT)}
    columns = {key: [name for name in data.columns_of(*kinds[key]) if name in read] for key in kinds}
    if dates := [name for name in data.columns_of(Kind.DATE) if name in read]:
        columns["DATES"] = dates
    source = Source(columns)
    expression = source.of(model)
    trainer = {"merged": train_merged, "linear": train_linear}.get(model.route_)
    training = f"{source.name(trainer)}(model, X, y, {class_weight!r})" if trainer else "model.fit(X, y)"
    constants = [wrapped(f"{key} = [", list(map(repr, names)), "]") for key, names in columns.items()]
    return _SCRIPT.format(
        imports="\n".join(source.imports),
        constants="\n".join([f"LABEL = {data.labels.name!r}", *constants]),
        definitions="".join(f"\n\n{text}" for text in source.definitions.values()),
        formula=FORMULA_START,
        dates=_DATES if dates else "",
        labels=_LABELS.get(data.labels.dtype.kind, "table[LABEL]"),
        model=expression,
        training=training,
    )
