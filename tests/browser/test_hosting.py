"""The command, the wheel, Community Cloud's way of running the app, a proxy and a room's network."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.driver import ROOT, serving
from tests.browser.hosts import CLOUD, SCHOOL, program, scanned, svmdash

TABLE = b"width,colour,kind\n" + b"".join(
    b"%.1f,%s,%s\n" % (row * 7 % 23 / 2, [b"red", b"green", b"blue"][row % 3], [b"a", b"b"][row % 2])
    for row in range(60)
)


def test_a_file_on_the_command_line_is_every_visitors_table(new_visitor, tmp_path):
    (tmp_path / "things.csv").write_bytes(TABLE)
    with serving(*svmdash(tmp_path / "things.csv", "--label", "colour")) as server:
        for _ in range(2):
            visitor = new_visitor(server.url).open("/")
            assert "/bias_variance" in visitor.page.url
            assert (visitor.chosen("Data"), visitor.chosen("Label")) == ("things.csv", "colour")
            assert "3 classes" in visitor.text


def test_the_wheel_serves_a_page(new_visitor, tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-index"]
    subprocess.run([*pip, "wheel", *offline, "--no-build-isolation", "-w", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("svmdash-*.whl")
    target = tmp_path / "installed"
    subprocess.run([*pip, "install", *offline, "--no-compile", "--target", target, wheel], check=True)
    command = [target / "bin" / "svmdash", "--no-browser", "--port={port}"]
    with serving(*command, folder=tmp_path, PYTHONPATH=str(target)) as server:
        visitor = new_visitor(server.url).open("/margin?data=outlier&C=0.1")
        assert visitor.number("Errors") == 1
        # Only the wheel's config.toml gives this colour, and only its tour.toml this step.
        background = "app => getComputedStyle(app).backgroundColor"
        assert visitor.page.get_by_test_id("stApp").evaluate(background) == "rgb(255, 255, 254)"
        assert "2 of " in visitor.open("/?tour=2").text
        assert list(target.glob("svmdash/svm/__pycache__/*.nbi")), "The checkout was served instead."
        assert "Traceback" not in server.log


def test_community_clouds_way(new_visitor, tmp_path):
    """It is a copy of the files, `streamlit run`, secrets, and a deep link in a frame to a cold server."""
    for name in ("svmdash", "pages", ".streamlit"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "streamlit_app.py", tmp_path)
    (tmp_path / "lesson.toml").write_text('[[step]]\ntitle = "Mine"\npage = "cost"')
    (tmp_path / ".streamlit" / "secrets.toml").write_text('SVMDASH_LESSON = "lesson.toml"')
    command = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py", "--server.port={port}"]
    command += ["--server.address=127.0.0.1", "--server.headless=true", "--server.baseUrlPath=~/+"]
    with serving(*command, folder=tmp_path, **CLOUD) as hosted:
        visitor = new_visitor(hosted.url, on_cloud=True)
        frame = '<iframe src="/~/+/margin?data=outlier&C=0.1" width="1300" height="740"></iframe>'
        visitor.page.route(
            f"{hosted.url}/margin", lambda route: route.fulfill(body=frame, content_type="text/html")
        )
        visitor.page.goto(f"{hosted.url}/margin")
        visitor.page = visitor.page.frames[1]
        assert visitor.settle().number("Errors") == 1
        assert visitor.go("Tune").heatmap()
        link = visitor.press("Share").page.locator(".svm-copy code").inner_text()
        assert link == f"{hosted.url}/bias_variance?data=outlier&C=0.1"
        assert "1 of 1 · Mine" in visitor.press("Close").go("Home").press("take the tour").text
        assert "Traceback" not in hosted.log


def test_a_room_on_every_interface_shares_the_machines_address(new_visitor):
    own = {
        each.address
        for addresses in psutil.net_if_addrs().values()
        for each in addresses
        if each.family == socket.AF_INET and not each.address.startswith(("127.", "169.254."))
    }
    with serving(*svmdash("--host", "0.0.0.0")) as server:
        visitor = new_visitor(server.url).open("/margin?data=rings&C=2").press("Share")
        link = scanned(visitor)
        assert link == visitor.page.locator(".svm-copy code").inner_text()
        assert link.endswith(f":{urlsplit(server.url).port}/margin?data=rings&C=2")
        assert urlsplit(link).hostname in (own or {"127.0.0.1"})
        assert ("Only this computer" in visitor.text) == (not own)


@contextmanager
def nginx(folder, block, port):
    """Serve a `server` block on loopback, with all of nginx's files in a folder."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    block = block.replace("listen 80;", f"listen 127.0.0.1:{port};")
    settings = f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}"
    (folder / "nginx.conf").write_text(f"{settings} http {{ access_log off; {paths} {block} }}")
    process = subprocess.Popen([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"])
    try:
        while process.poll() is None and not (folder / "pid").exists():
            time.sleep(0.05)
        yield
    finally:
        process.terminate()
        process.wait()


@pytest.mark.parametrize("rewrites_host", [False, True], ids=["as documented", "Host rewritten"])
def test_behind_nginx(new_visitor, tmp_path, rewrites_host):
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "deploying.md").read_text("utf-8"), re.S)[1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    root = f"http://{SCHOOL}:{port}"
    environment = {}
    if rewrites_host:
        block, removed = re.subn(r"proxy_set_header Host .*", "", block)
        assert removed
        environment = {"SVMDASH_PUBLIC_URL": root}
    with (
        serving(**environment) as server,
        nginx(tmp_path, block.replace("http://127.0.0.1:8501", server.url), port),
    ):
        visitor = new_visitor(root).open("/margin?data=outlier&C=0.1")
        assert visitor.number("Errors") == 1
        assert scanned(visitor.press("Share")) == f"{root}/margin?data=outlier&C=0.1"
        # This is past nginx's default limit of 1 MB.
        visitor.press("Close").go("Data").upload("padded.csv", TABLE + b"\n" * 1_100_000)
        assert visitor.chosen("Data") == "padded.csv"

        stream = server.url.replace("http", "ws") + "/_stcore/stream"
        with pytest.raises(InvalidStatus):
            connect(stream, origin="http://elsewhere.test", subprotocols=["streamlit"], proxy=None)
