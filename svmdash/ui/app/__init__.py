"""The router, the frame around every page, and start-up."""
