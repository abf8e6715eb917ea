"""Run the command line in this process, which is quick, or in its own, which is real."""

import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass

import pandas as pd
import pytest

from xgkit.cli.main import main

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, fork() or resource limits")


@dataclass
class Ended:
    status: int
    out: str
    err: str

    def table(self):
        assert self.status == 0, self.err
        is_json = self.out.startswith("[")
        return pd.DataFrame(json.loads(self.out)) if is_json else pd.read_csv(io.StringIO(self.out))


def run_here(arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["xgkit", *map(str, arguments)])
    with pytest.raises(SystemExit) as stop:
        main()
    return Ended(stop.value.code, *capsys.readouterr())


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, "-m", "xgkit", *map(str, arguments)], **pipes | options
    )


def run_apart(*arguments, **options):
    process = start(*arguments, **options)
    out, err = process.communicate(timeout=300)
    return Ended(process.returncode, out, err)


def python(code):
    """Run a script and return what it prints. The timeout only turns a hang into a failure."""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout
