"""League tables, with expected points beside the real ones."""

from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import Day, as_choice, as_day
from xgkit.competitions.tie_breaks import Rules, as_rules, choose_rules, was_stopped
from xgkit.errors import InputError
from xgkit.reading.frames import as_table, is_shots
from xgkit.standings.adjustments import Deductions, Scores, given_scores, points_deducted
from xgkit.standings.flags import season_flags
from xgkit.standings.table_columns import Columns, Figures, Venue, season_columns
from xgkit.tables.league_season import (
    Campaign,
    Mask,
    known,
    neutral_venues,
    pair,
    require_dates,
    select,
)
from xgkit.tables.schema import UNKNOWN_TEAM
from xgkit.xpts.match_xpts import match_xpts

_COLUMNS = (
    *("league", "season", "position", "team", "played", "won", "drawn", "lost"),
    *("goals_for", "goals_against", "goal_difference", "points"),
    *("xg_for", "xg_against", "xpts", "xposition", "luck", "position_luck", "xg_difference"),
    *("pitch_points", "deduction", "flag"),
)


def league_table(
    matches: Any,
    *,
    league: str | None = None,
    season: int | str | None = None,
    as_of: Day | None = None,
    venue: Venue = "all",
    rules: Rules = None,
    deductions: Deductions = None,
    awarded: Scores = None,
) -> pd.DataFrame:
    """Return the table of each league and season, in the order that the league's rules give.

    Parameters
    ----------
    matches
        The result of `match_xpts`, or shots or matches, or a source of either.
    league, season
        Keep only this league or season.
    as_of
        Count only the matches before this day.
    venue
        ``"home"`` or ``"away"`` counts only each team's matches there, and no neutral one.
    rules
        A `LeagueRules`, a list of tie-breaks, or a dict of either by league. The Big 5's are
        built in, and other leagues go by goal difference and then goals.
    deductions
        Points taken off, of either sign, by team or by ``(team, season)``.
    awarded
        Scores that replace those played, by ``(home, away)``, ``(home, away, season)`` or match id.

    Returns
    -------
    pandas.DataFrame
        A row for each team and season: `league`, `season`, `position`, `team`, `played`, `won`,
        `drawn`, `lost`, `goals_for`, `goals_against`, `goal_difference`, `points`, `xg_for`,
        `xg_against`, `xpts`, `xposition`, `luck` (`pitch_points` less `xpts`), `position_luck`
        (`xposition` less `position`), `xg_difference`, `pitch_points` (before deductions and
        awarded scores), `deduction` and `flag`, which says why a row may mislead or else is
        empty. Columns that need xG, or scores, are left out of a table that has none.

    Raises
    ------
    InputError
        If the table is not valid, or an argument names a league, team or match that it lacks.
    """
    as_choice("venue", venue, ("all", "home", "away"))
    day = None if as_of is None else as_day("as_of", as_of)
    matches = _with_xpts(as_table(matches))
    everything = list(Campaign.split(matches))
    campaigns = select(everything, league, season)
    given = as_rules(rules, sorted({campaign.league for campaign in everything}))
    taken = points_deducted(campaigns, deductions)
    figures = Figures.of(matches, given_scores("awarded", awarded, campaigns, matches))
    if day is not None:
        require_dates(matches, known(figures.official) | known(figures.xpts))

    left_out = _neutral(matches, venue)
    seasons = {campaign: figures.seen(campaign, day) for campaign in everything}
    newest = {
        campaign.league: campaign for campaign in everything if seasons[campaign].played.any()
    }
    tables = []
    shown = [campaign for campaign in campaigns if seasons[campaign].played.any()]
    for campaign in shown or _first_of_each_league(campaigns):
        stopped = was_stopped(campaign.league, campaign.season, day)
        order = choose_rules(given, campaign.league, campaign.season, final=stopped)
        seen = seasons[campaign]
        counted = seen if left_out is None else seen.without(left_out[campaign.rows])
        table = season_columns(campaign, counted, order, taken[campaign], venue)
        over = newest.get(campaign.league) is not campaign
        table["flag"] = season_flags(
            campaign, seen.played, table, order, stopped=stopped, over=over
        )
        tables.append(_in_order(table))
    return _joined(tables)


def _with_xpts(table: pd.DataFrame) -> pd.DataFrame:
    if is_shots(table):
        return match_xpts(table)
    if ("home_xpts" in table and "away_xpts" in table) or not known(pair(table, "xg")).any():
        return table
    return match_xpts(table)


def _neutral(matches: pd.DataFrame, venue: Venue) -> Mask | None:
    """Return the matches that a home or an away table leaves out."""
    if venue == "all":
        return None
    neutral = neutral_venues(matches)
    if neutral.all():
        raise InputError(
            f"venue is {venue!r}, but every match is neutral or does not say who was at home; "
            "add a side column to the shots, or leave venue out"
        )
    return neutral


def _in_order(table: Columns) -> Columns:
    """Sort by place, without the stand-in for opponents that the data does not name."""
    rows = np.argsort(table["position" if "position" in table else "xposition"])
    stand_in = table["team"] == UNKNOWN_TEAM
    if stand_in.any():
        rows = rows[~stand_in[rows]]
        for name in table.keys() & {"position", "xposition"}:
            table[name] = table[name] - (table[name] > table[name][stand_in])
    if "luck" in table:
        table["position_luck"] = table["xposition"] - table["position"]
    return {name: values[rows] for name, values in table.items()}


def _first_of_each_league(campaigns: list[Campaign]) -> list[Campaign]:
    return list({campaign.league: campaign for campaign in reversed(campaigns)}.values())[::-1]


def _joined(tables: list[Columns]) -> pd.DataFrame:
    """Stack the tables. A column that only some have is missing in the others."""
    columns: dict[str, Any] = {}
    for name in _COLUMNS:
        if any(name in table for table in tables):
            parts = [t[name] if name in t else np.full(len(t["team"]), np.nan) for t in tables]
            values = np.concatenate(parts)
            whole = name not in ("xg_for", "xg_against", "xpts", "luck", "xg_difference")
            columns[name] = pd.array(values, "Int64") if whole and values.dtype == float else values
    return pd.DataFrame(columns, copy=False)
