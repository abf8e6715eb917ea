"""football-data.co.uk's files: a season's results and odds, and the coming fixtures."""

import codecs

from xgkit.competitions.leagues import find_league
from xgkit.downloading import remote_files
from xgkit.downloading.remote_files import Inspection, RemoteFile, RequestedSeason, Site
from xgkit.errors import InputError

SITE = Site("football-data", "https://football-data.co.uk", 0.5)
FIRST_YEAR = 1993


def covers(season: RequestedSeason) -> bool:
    """Return whether the site has a file for this league and season."""
    return _division(season) is not None and season.year >= FIRST_YEAR


def season_file(season: RequestedSeason) -> RemoteFile:
    """Return the file of a season's results and odds."""
    division, year = _division(season), season.year
    name = f"football-data/{division}_{year}.csv"

    def inspect(content: bytes) -> Inspection:
        _check_shape(content)
        matches = remote_files.read_match_list(content, name)
        if matches.leagues_present != [season.league]:
            raise InputError(f"its matches are not of division {division}")
        return remote_files.inspect_season(matches, season)

    return RemoteFile(
        SITE, f"mmz4281/{year % 100:02}{(year + 1) % 100:02}/{division}.csv", name, inspect
    )


def has_rows(content: bytes) -> bool:
    """Return whether a file has any rows. In summer, the file of fixtures has none."""
    return any(line.strip(b", ") for line in content.splitlines()[1:])


def _inspect_fixtures(content: bytes) -> Inspection:
    _check_shape(content)
    if has_rows(content):
        remote_files.read_match_list(content, FIXTURES.name)
    return Inspection(final=False)


FIXTURES = RemoteFile(SITE, "fixtures.csv", "football-data/fixtures.csv", _inspect_fixtures)


def _check_shape(content: bytes) -> None:
    if not content.removeprefix(codecs.BOM_UTF8).startswith(b"Div,"):
        raise InputError("it is not a table whose first column is Div")
    # Unlike JSON, a truncated CSV file still parses.
    header, last = content.partition(b"\n")[0], content.rpartition(b"\n")[2]
    if last.strip() and last.count(b",") < header.rstrip(b",\r").count(b","):
        raise InputError("it ends in the middle of a row")


def _division(season: RequestedSeason) -> str | None:
    league = find_league(season.league)
    return league.division if league else None
