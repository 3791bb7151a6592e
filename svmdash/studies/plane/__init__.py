"""The two-dimensional geometry that several pages share."""
