"""The views of the Cost page."""
