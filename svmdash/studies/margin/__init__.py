"""The numbers for the Margin page."""
