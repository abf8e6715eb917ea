"""The columns that say which match a row is of. Sheets of shots and of matches both have them."""

import re
from typing import Any

import numpy as np

from xgkit._arguments import Floats
from xgkit.competitions.leagues import UNKNOWN_LEAGUE, find_league, league_name
from xgkit.errors import InputError
from xgkit.limits import MAX_GOALS
from xgkit.reading.parsing.cells import Labels, labels_of, objects, to_name, to_text
from xgkit.reading.parsing.parsed_table import Sheet
from xgkit.reading.tidying.options import Options
from xgkit.reading.tidying.parts import Columns
from xgkit.reading.tidying.seasons import fill_seasons

# Shoot-outs are shown in brackets, before or after: "(4) 1-1 (3)", "1-1 (4-3 pens)".
_SCORE = re.compile(
    r"(?:\(\d+\)\s*)?(\d{1,3})\s*[-:\u2010-\u2015\u2212]\s*(\d{1,3})\s*(?:[(*].*|aet|a\.e\.t\.)?",
    re.I,
)
_NOT_PLAYED = re.compile(r"vs?\.?|[-:\u2013 ]+|p-p|postponed|cancell?ed|tb[acd]", re.I)


def read_leagues(sheet: Sheet, options: Options) -> Labels:
    """Return each row's league: its own, or else its file's, or else the user's."""
    leagues = sheet.labels("league")
    if "country" in sheet:
        pairs = zip(leagues.array(), sheet.labels("country").array(), strict=True)
        leagues = labels_of(objects(list(pairs))).map(
            lambda p: _in_country(p[0], p[1], sheet.provider)
        )
        if not sheet.provider:
            del sheet.fields["country"]
    leagues = leagues.map(lambda name: None if name == UNKNOWN_LEAGUE else league_name(name))
    default = sheet.hints.league or options.league or UNKNOWN_LEAGUE
    codes = np.where(leagues.codes < 0, len(leagues.values), leagues.codes)
    return Labels(codes, [*leagues.values, default]).map(str)


def _in_country(league: str | None, country: str | None, provider: str | None) -> str | None:
    """Leave a user's own name alone, unless it would be taken for another country's league."""
    known = find_league(league) if league else None
    if league and (provider or (known and known.name != league)):
        return league_name(league, country)
    return league


def read_team(sheet: Sheet, name: str) -> Labels:
    """Return a column of teams, none of which may be blank."""
    teams = sheet.labels(name, to_name)
    sheet.refuse(teams.codes < 0, name, "must name a team; delete any row of totals or notes")
    return teams


def read_pairing(sheet: Sheet) -> tuple[Labels, Labels]:
    """Return the home and away teams."""
    for name in ("home_team", "away_team"):
        if name not in sheet:
            sheet.lack(name)
    home, away = read_team(sheet, "home_team"), read_team(sheet, "away_team")
    sheet.refuse(same_labels(home, away), "away_team", "that is the home team too")
    return home, away


def same_labels(first: Labels, second: Labels) -> Any:
    """Return the rows in which two columns hold one value."""
    places = {value: place for place, value in enumerate(first.values)}
    recoded = np.array([*(places.get(value, -2) for value in second.values), -2])
    return first.codes == recoded[second.codes]


def read_score(sheet: Sheet) -> tuple[Floats, Floats] | None:
    """Return the home and away goals, or None if the sheet has no place for them."""
    if "home_goals" in sheet or "away_goals" in sheet:
        for name in ("home_goals", "away_goals"):
            if name not in sheet:
                sheet.lack(name)
        sheet.fields.pop("score", None)
        home, away = (
            sheet.numbers(name, 0, MAX_GOALS, whole=True) for name in ("home_goals", "away_goals")
        )
        half = "the other side has goals; give both, or neither for an unplayed match"
        sheet.refuse(np.isnan(home) & ~np.isnan(away), "home_goals", half)
        sheet.refuse(np.isnan(away) & ~np.isnan(home), "away_goals", half)
        return home, away
    if "score" not in sheet and not _find_score(sheet):
        return None
    scores = sheet.labels("score", _score, "a score such as 2-1, or blank if unplayed")
    return (
        scores.map(lambda score: score[0]).array(float, np.nan),
        scores.map(lambda score: score[1]).array(float, np.nan),
    )


def _find_score(sheet: Sheet) -> bool:
    """Take a column named result for the score, if that is what it holds."""
    header = sheet.headers.get("result")
    if header in sheet.columns:
        cells = labels_of(sheet.columns[header]).map(to_text)
        if cells.where(_SCORE.fullmatch).any():
            sheet.fields.pop("result", None)
            sheet.fields["score"] = header
    return "score" in sheet


def _score(cell: Any) -> tuple[int, int] | None:
    text = to_text(cell)
    if text is None or _NOT_PLAYED.fullmatch(text):
        return None
    if not (found := _SCORE.fullmatch(text)):
        raise ValueError(text)
    return int(found[1]), int(found[2])


def complete_seasons(matches: Columns, sheet: Sheet, options: Options) -> None:
    """Give a season to each match that lacks one."""
    matches["season"] = fill_seasons(
        matches["season"],
        matches["league"],
        matches["date"],
        (matches["home_team"], matches["away_team"]),
        (sheet.hints.season, options.season),
    )


def describe(matches: Columns, row: int | np.integer[Any]) -> str:
    """Name a match for a message."""
    date = matches["date"][row]
    day = "" if np.isnat(date) else f" on {date.astype('datetime64[D]')}"
    return f"{matches['home_team'][row]} v {matches['away_team'][row]}{day}"


def require_rows(sheet: Sheet) -> None:
    """Refuse a header with nothing below it."""
    if not len(sheet):
        raise InputError(f"{sheet.name} is empty: it has column names, but no rows")
