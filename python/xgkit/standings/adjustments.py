"""What a league decided off the pitch: deductions and awarded scores."""

import reprlib
from collections.abc import Hashable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Integers, as_count
from xgkit.competitions.leagues import season_year
from xgkit.errors import InputError
from xgkit.limits import MAX_GOALS
from xgkit.models.pairings import nearest_names
from xgkit.tables.league_season import Campaign, labels

Deductions: TypeAlias = Mapping[Any, int] | None
Scores: TypeAlias = Mapping[Any, tuple[int, int] | str] | None

_MAX_DEDUCTION = 1_000
_NARROWEST = {"home": (1, 0), "draw": (1, 1), "away": (0, 1)}


def points_deducted(campaigns: list[Campaign], deductions: Deductions) -> dict[Campaign, Integers]:
    """Return each team's deduction, from keys that are a team or ``(team, season)``."""
    taken = {campaign: np.zeros(len(campaign.teams), np.int64) for campaign in campaigns}
    for key, points in _items("deductions", deductions, "{'Northgate': 6}"):
        parts = key if isinstance(key, tuple) else (key,)
        campaign, (team,) = _find_teams("deductions", campaigns, parts, 1)
        # Tables print a deduction as -6 and reports as 6; nobody means a bonus by either.
        signed = as_count(f"the deduction of {key!r}", points, -_MAX_DEDUCTION, _MAX_DEDUCTION)
        taken[campaign][team] += abs(signed)
    return taken


def given_scores(
    name: str, scores: Scores, campaigns: list[Campaign], matches: pd.DataFrame
) -> Floats:
    """Return a score, or NaN, for each row of `matches`.

    A key is a match id, ``(home, away)`` or ``(home, away, season)``.
    """
    goals = np.full((len(matches), 2), np.nan)
    for key, score in _items(name, scores, "{('Northgate', 'Southport'): (3, 0)}"):
        row = _find_match(name, key, campaigns, matches)
        if not np.isnan(goals[row, 0]):
            raise InputError(f"{name} gives the match {key!r} twice")
        goals[row] = _as_score(f"{name}[{key!r}]", score)
    return goals


def _items(name: str, mapping: Any, example: str) -> list[tuple[Any, Any]]:
    if mapping is not None and not isinstance(mapping, Mapping | pd.Series):
        raise InputError(f"{name} is {reprlib.repr(mapping)}, but must be a dict like {example}")
    return [] if mapping is None else list(mapping.items())


def _as_score(name: str, score: Any) -> list[int]:
    score = _NARROWEST.get(score, score) if isinstance(score, str) else score
    if not isinstance(score, tuple | list) or len(score) != 2:
        raise InputError(
            f"{name} is {reprlib.repr(score)}, but must be home and away goals such as (2, 1), "
            "or 'home', 'draw' or 'away'"
        )
    return [as_count(f"a goal count in {name}", goals, 0, MAX_GOALS) for goals in score]


def _find_match(name: str, key: Hashable, campaigns: list[Campaign], matches: pd.DataFrame) -> int:
    if isinstance(key, tuple):
        campaign, (home, away) = _find_teams(name, campaigns, key, 2)
        rows = campaign.rows[(campaign.home == home) & (campaign.away == away)]
    else:
        rows = np.concatenate([campaign.rows for campaign in campaigns])
        rows = rows[matches["match_id"].astype(str).to_numpy()[rows] == str(key)]
    if not len(rows):
        raise InputError(
            f"{name} names {key!r}, which is no match of {labels(campaigns)}; "
            "give (home team, away team) or a match_id"
        )
    if len(rows) > 1:
        ids = ", ".join(map(repr, matches["match_id"].iloc[rows[:5]].tolist()))
        raise InputError(
            f"{name} names {key!r}, which fits {len(rows)} matches; give a match_id: {ids}"
        )
    return int(rows[0])


def _find_teams(
    name: str, campaigns: list[Campaign], key: tuple[Any, ...], count: int
) -> tuple[Campaign, list[int]]:
    """Find the one campaign with the `count` teams that start `key`, which may end in a season."""
    if len(key) not in (count, count + 1):
        raise InputError(f"{name} has the key {key!r}; give {count} team(s), then any season")
    teams = key[:count]
    everyone = sorted({team for campaign in campaigns for team in campaign.teams})
    for team in teams:
        if team not in everyone:
            hint = nearest_names(str(team), everyone)
            raise InputError(f"{name} names {team!r}, which is no team in the table{hint}")
    year = season_year(key[count]) if len(key) > count else None
    found = [c for c in campaigns if year in (None, c.season) and set(teams) <= set(c.teams)]
    if not found:
        raise InputError(f"{name} names {key!r}, which fits no season of {labels(campaigns)}")
    if len(found) > 1:
        example = (*teams, found[-1].season)
        remedy = f"add the season, as in {example!r}" if year is None else "choose one with league="
        raise InputError(f"{name} names {key!r}, which fits {labels(found)}; {remedy}")
    return found[0], [found[0].teams.index(team) for team in teams]
