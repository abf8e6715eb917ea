"""Work out which side took each shot and, where the table does not say, who the teams were."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from xgkit._arguments import Integers, Mask
from xgkit.tables.check_matches import require_teams
from xgkit.tables.draft import Draft


class Sides(NamedTuple):
    """For each shot, whether the `away` side took it. For each match, its two `teams`.

    `teams` has a row of home teams and a row of away teams, with -1 for one that is not named.
    """

    away: Mask
    teams: Integers


def stated_sides(draft: Draft) -> Mask | None:
    """Return which shots the table gives to the away side, or None if it does not say."""
    for name in ("side", "is_home"):
        if name in draft:
            at_home = draft.columns[name]
            draft.origin.refuse(np.isnan(at_home), name, "must say home or away")
            return np.asarray(at_home == 0)
    return None


def sides_of_pairing(draft: Draft, teams: Mapping[str, Integers], stated: Mask | None) -> Mask:
    """Return which shots the away side took, in a table that names each match's teams."""
    origin, home, away = draft.origin, teams["home_team"], teams["away_team"]
    if "team" not in teams:
        if stated is None:
            origin.refuse_absent(
                "team", "does not say who took each shot: it needs a team or a side"
            )
        return stated
    if stated is None:
        team = require_teams(draft, teams, "team")
        stranger = (team != home) & (team != away)
        origin.refuse(stranger, "team", "must be its match's home or away team")
        return np.asarray(team == away)
    wrong = (teams["team"] != np.where(stated, away, home)) & (teams["team"] >= 0)
    origin.refuse(wrong, "team", "must be the home_team or away_team that its side names")
    return stated


def sides_of_shooters(
    draft: Draft, teams: Mapping[str, Integers], stated: Mask | None, match: Integers, count: int
) -> Sides:
    """Name the teams of `count` matches from each shot's `team` and any `opponent`.

    With no sides stated, the first team in alphabetical order is listed as the home side.
    """
    origin, team = draft.origin, require_teams(draft, teams, "team")
    opponent = teams.get("opponent", np.full(len(team), -1))
    named = opponent >= 0
    away = stated
    if away is None:
        first_team = np.full(count, np.iinfo(np.int64).max)
        np.minimum.at(first_team, match, np.where(named, np.minimum(team, opponent), team))
        away = team != first_team[match]

    # The last assignment to a place stands, so going backwards keeps the earliest shot's teams.
    pairing = np.full((2, count), -1)
    pairing[1 - away[named][::-1], match[named][::-1]] = opponent[named][::-1]
    pairing[away[::-1].astype(int), match[::-1]] = team[::-1]
    third = "its match already has other teams; give each match its own match_id"
    origin.refuse(pairing[away.astype(int), match] != team, "team", third)
    origin.refuse((pairing[0] == pairing[1])[match], "team", "it is on both sides of its match")
    origin.refuse(named & (pairing[1 - away, match] != opponent), "opponent", third)
    return Sides(away, pairing)
