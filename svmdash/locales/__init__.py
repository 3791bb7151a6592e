"""One gettext catalogue for each language but English."""
