"""Ask a source for one file: politely, and with a bound on every wait and size."""

import gzip
import io
import reprlib
import time
import zlib
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

import httpx

from xgkit._core import __version__
from xgkit.downloading.files import Site
from xgkit.downloading.pace import turn
from xgkit.errors import DownloadError, InputError

USER_AGENT = f"xgkit/{__version__} (football analytics library)"
#: Seconds of silence, and seconds for a whole response, before a request is given up.
TIMEOUT, DEADLINE = 30.0, 300.0
#: Seconds before each retry, unless the server asks for longer.
BACKOFF = (1.0, 2.0, 4.0)
MAX_RETRY_AFTER = 120.0
MAX_REDIRECTS = 5
#: Before and after unpacking. The largest real response is about 5 MB.
MAX_RESPONSE_BYTES = 100_000_000


class NotFoundError(DownloadError):
    """The source has no such file."""


class RefusedError(DownloadError):
    """The source cannot be reached or wants no more requests, so none should follow."""


class _BusyError(Exception):
    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


def checked_url(base_url: object) -> str:
    """Return `base_url` without its last slash, if it is the address of a web server."""
    try:
        url = httpx.URL(base_url) if isinstance(base_url, str) else httpx.URL()
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.query or url.fragment:
        raise InputError(
            f"the base URL is {reprlib.repr(base_url)}, but must be like 'https://mirror.example'"
        )
    return str(base_url).rstrip("/")


class Client:
    """Fetches files from the sources' own sites, or all of them from `base_url`."""

    def __init__(self, base_url: str | None, ledger: Path) -> None:
        self._base_url, self._ledger = base_url, ledger
        headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}
        self._http = httpx.Client(headers=headers, timeout=TIMEOUT)

    def close(self) -> None:
        """Close the connections."""
        self._http.close()

    def address(self, site: Site, path: str) -> str:
        """Return the URL of a file for messages, so without any password."""
        return str(httpx.URL(self._url(site, path)).copy_with(userinfo=b""))

    def get(self, site: Site, path: str) -> bytes:
        """Return the unpacked body of a file, retrying while the fault may pass."""
        waits = iter(BACKOFF)
        while True:
            try:
                return self._follow(site, path)
            except _BusyError as busy:
                if busy.retry_after > MAX_RETRY_AFTER:
                    raise RefusedError(
                        f"{busy}, and it asks to be left for {busy.retry_after:,.0f} seconds"
                    ) from None
                if (wait := next(waits, None)) is None:
                    raise RefusedError(f"{busy}, on each of {len(BACKOFF) + 1} tries") from None
                time.sleep(max(wait, busy.retry_after))

    def _url(self, site: Site, path: str) -> str:
        return f"{self._base_url or site.url}/{path}"

    def _follow(self, site: Site, path: str) -> bytes:
        # httpx would follow redirects without our pause, and read their bodies without a bound.
        request = self._http.build_request("GET", self._url(site, path), headers=site.headers)
        for _ in range(MAX_REDIRECTS + 1):
            try:
                with turn(self._ledger, site.name, site.pause):
                    response = self._http.send(request, stream=True)
                try:
                    if response.next_request is None:
                        return _body(response)
                finally:
                    response.close()
            except (httpx.UnsupportedProtocol, httpx.InvalidURL):
                raise DownloadError("it redirects to an address that cannot be used") from None
            except httpx.TransportError as error:
                raise _BusyError(f"the connection failed ({str(error) or 'timed out'})") from None
            if request.url.scheme == "https" and response.next_request.url.scheme != "https":
                raise DownloadError("it redirects to an address that is not secure")
            request = response.next_request
        raise DownloadError(f"it redirects more than {MAX_REDIRECTS} times")


def _body(response: httpx.Response) -> bytes:
    status = response.status_code
    answer = f"the answer was HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status in (408, 429) or status >= 500:
        raise _BusyError(answer, _seconds(response.headers.get("Retry-After", "")))
    if status in (300, 404, 410):  # football-data.co.uk answers 300 with files of similar names
        raise NotFoundError(f"{answer}, so the source seems not to have it")
    if status != 200:
        raise (RefusedError if status in (401, 403) else DownloadError)(answer)

    body, deadline = bytearray(), time.monotonic() + DEADLINE
    for chunk in response.iter_raw():
        body += chunk
        _check_size(body)
        if time.monotonic() > deadline:
            raise RefusedError(f"the response took more than {DEADLINE:g} seconds")
    if not body.startswith(b"\x1f\x8b"):
        return bytes(body)
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_RESPONSE_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise _BusyError("the response was cut short or damaged") from None
    _check_size(unpacked)
    return unpacked


def _check_size(body: bytes | bytearray) -> None:
    if len(body) > MAX_RESPONSE_BYTES:
        raise DownloadError(f"the response is over the limit of {MAX_RESPONSE_BYTES:,} bytes")


def _seconds(retry_after: str) -> float:
    """Return the wait that a Retry-After header asks for, as seconds or as a date."""
    try:
        if retry_after.strip().isdigit():
            return float(retry_after)
        moment = parsedate_to_datetime(retry_after)
        return (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    except (ValueError, OverflowError):
        return 0
