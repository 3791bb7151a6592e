"""The views of the Margin page."""
