"""Keep a pause between requests to a site, across calls, threads and processes."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from xgkit.errors import DownloadError


@contextmanager
def rate_limited(request_log: Path, site: str, pause: float) -> Iterator[None]:
    """Wait until no user of the database `request_log` has contacted `site` for `pause` seconds."""
    while (wait := _record_request(request_log, site, pause)) > 0:
        time.sleep(wait)
    try:
        yield
    finally:
        _record_request(request_log, site, 0)  # the next pause starts from the response


def _record_request(request_log: Path, site: str, pause: float) -> float:
    """Record a request and return 0 if one is allowed now, or else return the seconds to wait."""
    # SQLite provides a lock that is portable, and is released if its process dies.
    try:
        with closing(sqlite3.connect(request_log, timeout=30, isolation_level=None)) as database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("BEGIN IMMEDIATE")
            database.execute("CREATE TABLE IF NOT EXISTS last (source TEXT PRIMARY KEY, time REAL)")
            last = database.execute("SELECT time FROM last WHERE source = ?", (site,)).fetchone()
            now = time.time()
            if last and 0 <= now - last[0] < pause:  # a time ahead means the clock was set back
                return float(last[0]) + pause - now
            database.execute("INSERT OR REPLACE INTO last VALUES (?, ?)", (site, now))
            database.execute("COMMIT")
            return 0
    except sqlite3.Error as error:
        raise DownloadError(
            f"cannot use {request_log}: {error}; delete it, or choose a cache folder that can "
            "be written"
        ) from None
