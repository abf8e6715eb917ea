"""Understat's files: a season's matches with their xG, and each match's shots."""

from functools import partial

import pandas as pd

from xgkit.competitions.leagues import find_league
from xgkit.downloading import files
from xgkit.downloading.files import Contents, File, Season, Site
from xgkit.errors import InputError
from xgkit.reading.frames import is_shots
from xgkit.reading.parsing.json_documents import parse_json

SITE = Site("understat", "https://understat.com", 1.0, {"X-Requested-With": "XMLHttpRequest"})
FIRST_YEAR = 2014
#: Shots fetched sooner than this after kick-off may be incomplete, and are fetched again.
_MATCH_SETTLES = pd.Timedelta(days=2)


def covers(season: Season) -> bool:
    """Return whether Understat has this league in this season."""
    return _code(season) is not None and season.year >= FIRST_YEAR


def season_file(season: Season) -> File:
    """Return the file of a season's matches."""
    code = _code(season)
    name = f"understat/{code}_{season.year}.json"

    def inspect(content: bytes) -> Contents:
        matches = files.parse(content, name)
        if is_shots(matches):
            raise InputError("it holds shots, not a season's matches")
        shot_files(season, matches)  # checks the ids
        return files.season_contents(matches, season)

    return File(SITE, f"getLeagueData/{code}/{season.year}", name, inspect)


def shot_files(season: Season, matches: pd.DataFrame) -> list[File]:
    """Return the file of shots of each played match among a season's `matches`."""
    played = matches.dropna(subset="home_goals").sort_values("date")
    shots = []
    for number, date, xg in played[["match_id", "date", "home_xg"]].to_numpy().tolist():
        match_id = files.checked_id(number)
        name = f"understat/{_code(season)}_{season.year}/{match_id}.json"
        inspect = partial(_inspect_shots, name, match_id, date, not pd.isna(xg))
        shots.append(File(SITE, f"getMatchData/{match_id}", name, inspect))
    return shots


def has_shots(content: bytes) -> bool:
    """Return whether a valid file of a match lists any shot. An awarded match may have none."""
    return b'"shotType"' in content


def _inspect_shots(
    name: str, match_id: str, date: pd.Timestamp, has_xg: bool, content: bytes
) -> Contents:
    settled = files.now() >= date + _MATCH_SETTLES
    if not has_shots(content):
        document = parse_json(content, name)
        if not isinstance(document, dict) or document.get("shots") != {"h": [], "a": []}:
            raise InputError("it holds no match's shots")
        return Contents(final=settled and not has_xg)
    if set(map(str, files.parse(content, name)["match_id"])) != {match_id}:
        raise InputError("it holds the shots of another match")
    return Contents(final=settled, results=1)


def _code(season: Season) -> str | None:
    league = find_league(season.league)
    return league.understat if league else None
