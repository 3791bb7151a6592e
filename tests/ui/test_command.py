"""What the `svmdash` command refuses before it starts a server."""

import os
import subprocess
import sys
from unittest.mock import patch

import pytest

from svmdash import cli
from svmdash.ui.app import launch
from svmdash.ui.state import uploads


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["absent.csv"], "absent.csv"),
        (["rows.csv", "--label", "knid"], "knid"),
        (["--label", "kind"], "needs a FILE"),
        (["--lesson", "absent.toml"], "absent.toml"),
        (["--lesson", "bad.toml"], "Step 1, “Lost”"),
    ],
)
def test_a_mistake_is_named_and_no_server_starts(arguments, named, tmp_path, monkeypatch, capsys):
    (tmp_path / "rows.csv").write_text("x,kind\n" + "1.5,a\n2.5,b\n3.5,a\n" * 10)
    (tmp_path / "bad.toml").write_text('[[step]]\ntitle = "Lost"\npage = "nowhere"')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["svmdash", *arguments])
    monkeypatch.setattr(uploads, "at_start", None)
    with patch.dict(os.environ), patch.object(launch, "serve") as serve, pytest.raises(SystemExit) as stop:
        cli.main()
    assert (stop.value.code, serve.called) == (2, False)
    assert named in capsys.readouterr().err


def test_the_command_imports_streamlit_only_to_serve():
    check = "import sys, svmdash.cli; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
