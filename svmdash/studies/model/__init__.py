"""The numbers for the Model page."""
