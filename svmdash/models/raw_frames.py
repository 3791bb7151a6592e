"""A fitted pipeline that knows how its table was read."""

from sklearn.pipeline import Pipeline

from svmdash.data.dataset import Dataset


def with_schema(model: Pipeline, data: Dataset) -> Pipeline:
    """Return the fitted model with the schema of the table that it was fitted on."""
    model.schema_ = {"columns": data.schema.columns, "label": data.schema.label}
    return model
