"""What the fork server prepares as it imports this module, and what each fork then runs."""

import gc
import os
import sys

import pytest

import trackside.app
import trackside.cli  # noqa: F401
from tests.support.catalog import reuse_shipped, shipped
from tests.support.pictures import draw_blanks

for _map_id in ("america", "new-york"):
    shipped().find(_map_id).picture()
gc.freeze()


def run(program, arguments, cwd, env, output, real_pictures):
    """Runs Python source as `python -c` would, with both its streams sent to `output`."""
    with output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    sys.stdout = sys.stderr = os.fdopen(1, "w", buffering=1)
    os.chdir(cwd or ".")
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["trackside", *map(str, arguments)]
    reuse_shipped(pytest.MonkeyPatch())
    if not real_pictures:
        draw_blanks(pytest.MonkeyPatch())
    exec(program, {"__name__": "__main__"})
