"""What a visitor has chosen and loaded, and the results made from it."""
