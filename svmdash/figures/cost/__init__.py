"""The figures of the Cost page."""
