"""The scene that a view fills in, and the component that draws it."""
