"""This package holds the numbers for the Model page."""
