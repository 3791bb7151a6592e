"""This package fits one model, and asks it for predictions and scores."""
