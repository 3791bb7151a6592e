"""Each view fills in a scene from the visitor's settings and data."""
