"""Keep a pause between requests to a source, across calls, threads and processes."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from xgkit.errors import DownloadError


@contextmanager
def turn(ledger: Path, source: str, pause: float) -> Iterator[None]:
    """Wait until `source` has been left alone for `pause` seconds by all who share `ledger`."""
    while (wait := _claim(ledger, source, pause)) > 0:
        time.sleep(wait)
    try:
        yield
    finally:
        _claim(ledger, source, 0)  # count from the answer, however late the request arrived


def _claim(ledger: Path, source: str, pause: float) -> float:
    """Note a request now and return 0, or return how long it is until one is allowed."""
    # SQLite is here for its lock, which works on every system and dies with its process.
    try:
        with closing(sqlite3.connect(ledger, timeout=30, isolation_level=None)) as database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("BEGIN IMMEDIATE")
            database.execute("CREATE TABLE IF NOT EXISTS last (source TEXT PRIMARY KEY, time REAL)")
            last = database.execute("SELECT time FROM last WHERE source = ?", (source,)).fetchone()
            now = time.time()
            if last and 0 <= now - last[0] < pause:  # a time ahead means the clock was set back
                return float(last[0]) + pause - now
            database.execute("INSERT OR REPLACE INTO last VALUES (?, ?)", (source, now))
            database.execute("COMMIT")
            return 0
    except sqlite3.Error as error:
        raise DownloadError(
            f"cannot use {ledger}: {error}; delete it, or choose a cache folder that can be written"
        ) from None
