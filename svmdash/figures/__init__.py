"""A study's result as a Plotly figure. Nothing here fits a model."""
