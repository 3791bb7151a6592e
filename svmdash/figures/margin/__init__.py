"""The figures of the Margin page."""
