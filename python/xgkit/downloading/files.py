"""What the three sources have in common: files, and when a copy of one is final."""

import re
import reprlib
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

import pandas as pd

from xgkit.competitions.leagues import find_league, season_label
from xgkit.errors import DataWarning, InputError
from xgkit.reading.readers import parse_table

#: Seasons that ended for good with fixtures unplayed.
_CURTAILED = {("FRA-Ligue 1", 2019)}
_SEASON_SETTLES = pd.Timedelta(days=30)
_QUIET = threading.Lock()  # threads that overlap in catch_warnings would leave its filter on


@dataclass(frozen=True)
class Site:
    """Where a source is served, and how it likes to be asked."""

    name: str
    url: str
    pause: float  # seconds between requests
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Season:
    """A league, by the name that the tables use, and a starting year."""

    league: str
    year: int

    def __str__(self) -> str:
        label = season_label(self.year, self.league) if find_league(self.league) else self.year
        return f"{self.league} {label}"


@dataclass(frozen=True)
class Contents:
    """What a valid response holds."""

    final: bool  # the source is not expected to change it again
    results: int = 0  # a refresh with fewer is a fault of the source


@dataclass(frozen=True)
class File:
    """One file of a source. `inspect` raises `InputError` unless it is given that file."""

    site: Site
    url_path: str
    name: str  # in the cache
    inspect: Callable[[bytes], Contents]


def now() -> pd.Timestamp:
    """Return the time in UTC, without a zone, as the tables' dates are."""
    return pd.Timestamp(datetime.now(UTC)).tz_localize(None)


def parse(content: bytes, name: str) -> pd.DataFrame:
    """Return the table in a response. Doubts about it are left for whoever reads the cache."""
    with _QUIET, warnings.catch_warnings(action="ignore", category=DataWarning):
        return parse_table(content, name)


def checked_id(value: object) -> str:
    """Return an id from a response as digits, so that it is safe in a URL and in a file's name."""
    if not re.fullmatch(r"[0-9]{1,18}", str(value)):
        raise InputError(f"it has the id {reprlib.repr(value)}, which is not a number")
    return str(value)


def season_contents(matches: pd.DataFrame, season: Season) -> Contents:
    """Check that `matches` are of the season asked for, and decide whether it is finished."""
    year = season.year
    first, last = matches["date"].min(), matches["date"].max()
    # A season may run late, as in 2020, but it starts in its own summer or autumn.
    if pd.isna(first) or not pd.Timestamp(year, 6, 1) <= first < pd.Timestamp(year + 1, 6, 1):
        raise InputError(f"its matches are not of {season_label(year)}")
    played = int(matches["home_goals"].count())
    over = now() >= max(pd.Timestamp(year + 1, 7, 1), last + _SEASON_SETTLES)
    return Contents(
        over and (played == len(matches) or (season.league, year) in _CURTAILED), played
    )
