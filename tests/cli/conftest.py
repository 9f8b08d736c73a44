import json
import sys
from types import SimpleNamespace

import pytest

from tests.support.catalog import reuse_shipped
from trackside.cli import main


@pytest.fixture
def trackside(capfd, monkeypatch):
    """Runs a command line in this process. Any further arguments are not split at spaces."""
    reuse_shipped(monkeypatch)

    def run(line, code=0, arguments=()):
        monkeypatch.setattr(sys, "argv", ["trackside", *line.split(), *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capfd.readouterr()
        assert stopped.value.code == code, err
        assert not (code and out)
        return SimpleNamespace(out=out, err=err, json=lambda: json.loads(out))

    return run
