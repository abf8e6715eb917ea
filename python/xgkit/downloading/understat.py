"""Understat's files: a season's matches with their xG, and each match's shots."""

from functools import partial

import numpy as np
import pandas as pd

from xgkit.competitions.leagues import find_league
from xgkit.downloading import remote_files
from xgkit.downloading.remote_files import Inspection, RemoteFile, RequestedSeason, Site
from xgkit.errors import InputError
from xgkit.reading.parsing.json_documents import parse_json
from xgkit.tables.chances import matches_of
from xgkit.tables.matches import Matches

SITE = Site("understat", "https://understat.com", 1.0, {"X-Requested-With": "XMLHttpRequest"})
FIRST_YEAR = 2014
#: Shots fetched sooner than this after kick-off may be incomplete, and are fetched again.
_MATCH_CORRECTION_PERIOD = pd.Timedelta(days=2)


def covers(season: RequestedSeason) -> bool:
    """Return whether Understat has this league in this season."""
    return _code(season) is not None and season.year >= FIRST_YEAR


def season_file(season: RequestedSeason) -> RemoteFile:
    """Return the file of a season's matches."""
    code = _code(season)
    name = f"understat/{code}_{season.year}.json"

    def inspect(content: bytes) -> Inspection:
        matches = remote_files.read_match_list(content, name)
        shot_files(season, matches)  # checks the ids
        return remote_files.inspect_season(matches, season)

    return RemoteFile(SITE, f"getLeagueData/{code}/{season.year}", name, inspect)


def shot_files(season: RequestedSeason, matches: Matches) -> list[RemoteFile]:
    """Return the file of shots of each played match among a season's `matches`."""
    played = remote_files.played_by_date(matches)
    files = []
    for number, date, xg in zip(played.ids().tolist(), played.date, played.home_xg, strict=True):
        match_id = remote_files.checked_id(number)
        name = f"understat/{_code(season)}_{season.year}/{match_id}.json"
        inspect = partial(_inspect_shots, name, match_id, pd.Timestamp(date), not np.isnan(xg))
        files.append(RemoteFile(SITE, f"getMatchData/{match_id}", name, inspect))
    return files


def has_shots(content: bytes) -> bool:
    """Return whether a valid file of a match lists any shot. An awarded match may have none."""
    return b'"shotType"' in content


def _inspect_shots(
    name: str, match_id: str, date: pd.Timestamp, has_xg: bool, content: bytes
) -> Inspection:
    old_enough = remote_files.now() >= date + _MATCH_CORRECTION_PERIOD
    if not has_shots(content):
        document = parse_json(content, name)
        if not isinstance(document, dict) or document.get("shots") != {"h": [], "a": []}:
            raise InputError("it holds no match's shots")
        return Inspection(final=old_enough and not has_xg)
    matches = matches_of(remote_files.read_response(content, name))
    if set(map(str, matches.ids().tolist())) != {match_id}:
        raise InputError("it holds the shots of another match")
    return Inspection(final=old_enough, results=1)


def _code(season: RequestedSeason) -> str | None:
    league = find_league(season.league)
    return league.understat if league else None
