"""The figures of the Model page."""
