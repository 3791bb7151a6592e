"""The numbers for the Cost page."""
