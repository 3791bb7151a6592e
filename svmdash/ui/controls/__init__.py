"""Groups of controls that views share."""
