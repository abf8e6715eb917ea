"""Bring files into the cache one by one, keeping count of what happened."""

from contextlib import suppress
from dataclasses import dataclass, field

from xgkit.downloading.cache import Cache
from xgkit.downloading.files import File
from xgkit.downloading.http import Client, RefusedError
from xgkit.errors import DownloadError, InputError

#: Failures in a row after which a source is left alone for the rest of a download.
_PATIENCE = 5


@dataclass
class Fetcher:
    """The state of one download. A failure is noted and the other files go on."""

    cache: Cache
    client: Client
    refresh: bool
    fetched: list[str] = field(default_factory=list)
    reused: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    _outcomes: dict[str, bool] = field(default_factory=dict)
    _strikes: dict[str, int] = field(default_factory=dict)

    def update(self, file: File) -> bool:
        """Make the cached copy current, and return whether it is."""
        if file.name not in self._outcomes:
            self._outcomes[file.name] = self._update(file)
        return self._outcomes[file.name]

    def _update(self, file: File) -> bool:
        if not self.refresh and self.cache.is_final(file.name):
            self.reused.append(file.name)
            return True
        source = file.site.name
        if self._strikes.get(source, 0) >= _PATIENCE:
            return False
        try:
            self._fetch(file)
        except DownloadError as error:
            strikes = _PATIENCE if isinstance(error, RefusedError) else 1
            self._strikes[source] = self._strikes.get(source, 0) + strikes
            kept = " The earlier copy is kept." if self.cache.holds(file.name) else ""
            ended = f" No more was asked of {source}." if self._strikes[source] >= _PATIENCE else ""
            address = self.client.address(file.site, file.url_path)
            self.failures.append(f"{address}: {error}.{kept}{ended}")
            return False
        self._strikes[source] = 0
        self.fetched.append(file.name)
        return True

    def _fetch(self, file: File) -> None:
        content = self.client.get(file.site, file.url_path)
        if content.lstrip().startswith(b"<"):
            raise DownloadError("the answer was an HTML page, not data; the site may be down")
        try:
            contents = file.inspect(content)
        except InputError as error:
            raise DownloadError(f"the answer is not the data asked for: {error}") from None
        if not self.refresh and contents.results < self._results_held(file):
            raise DownloadError(
                "the answer has fewer results than the cache; ask for a refresh to take it anyway"
            )
        self.cache.store(file.name, content, final=contents.final)

    def _results_held(self, file: File) -> int:
        with suppress(FileNotFoundError, InputError):
            return file.inspect(self.cache.path(file.name).read_bytes()).results
        return 0
