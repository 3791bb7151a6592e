import gc
import socket
from contextlib import ExitStack

from streamlit import config
from streamlit.testing.v1 import AppTest

from svmdash.ui.app.router import APP_FOLDER


def sends_at_once(connection):
    return bool(connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))


def test_the_first_page_turns_off_nagles_algorithm_for_open_and_later_connections():
    with ExitStack() as stack:
        ours, other = (stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2))

        def accepted(server):
            stack.enter_context(socket.create_connection(server.getsockname()))
            return stack.enter_context(server.accept()[0])

        first = accepted(ours)
        accepted(ours).close()
        assert not sends_at_once(first)
        gc.freeze()
        stack.callback(config.set_option, "server.port", config.get_option("server.port"))
        config.set_option("server.port", ours.getsockname()[1])
        AppTest.from_file(str(APP_FOLDER / "streamlit_app.py"), default_timeout=60).run()
        assert sends_at_once(first)
        assert sends_at_once(accepted(ours))
        assert not sends_at_once(accepted(other))
