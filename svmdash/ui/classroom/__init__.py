"""Lessons and live rooms. Nothing here draws: the cards and dialogs are in `ui.app`."""
