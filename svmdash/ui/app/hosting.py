"""Making the server behave the same on every host."""

import os

from svmdash.ui import compat
from svmdash.ui.app.public_address import VARIABLE, network_address


def fit_the_host() -> None:
    """Undo what a host may have set. It is quick, and is done on every run as Cloud can reload settings."""
    # With fast reruns, a run that is reading an upload is abandoned, and its result is not shown.
    compat.set_server_option("runner.fastReruns", False)


def prepare_to_listen() -> None:
    """Do what has to be done before the first browser connects."""
    compat.use_own_addresses(network_address)
    if public_url := os.environ.get(VARIABLE):
        # A proxy that rewrites Host makes the app's own pages look like those of another site.
        os.environ.setdefault("STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS", public_url)
