import contextlib

import pandas as pd
import pytest
from support.mock_sources import MockSources

from xgkit.downloading import http, remote_files


@pytest.fixture
def mock(monkeypatch, tmp_path):
    """Point xgkit at a server, with a new cache and the usual pauses."""
    with MockSources() as server:
        for name, value in server.environment(tmp_path / "cache").items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def quick(mock, monkeypatch):
    """Do the same, with no pauses."""
    monkeypatch.setattr(http, "BACKOFF", (0, 0, 0))
    monkeypatch.setattr(http, "rate_limited", lambda *_: contextlib.nullcontext())
    return mock


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache" / "v1"


@pytest.fixture
def today(monkeypatch):
    return lambda date: monkeypatch.setattr(remote_files, "now", lambda: pd.Timestamp(date))
