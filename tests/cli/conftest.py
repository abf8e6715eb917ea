import shlex

import pytest
from support.shell import run_here


@pytest.fixture
def xgkit(workspace, monkeypatch, capsys):
    """Return a function that runs a command line, given as text and then any paths."""
    return lambda line, *paths: run_here([*shlex.split(line), *paths], monkeypatch, capsys)
