"""This package holds the Dataset, its schema, splits and preprocessing."""
