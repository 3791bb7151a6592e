"""See how a support vector machine works, then tune one on your own table."""
