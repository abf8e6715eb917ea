"""League tables, with expected points beside the real ones."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit import _core
from xgkit._arguments import Floats, Integers, as_choice
from xgkit.errors import InputError
from xgkit.rules import STOPPED_SEASONS, LeagueRules, Rules, as_rules, choose_rules
from xgkit.sources.frames import as_table, is_shots
from xgkit.xpts.campaigns import (
    Campaign,
    Day,
    Mask,
    as_day,
    before,
    known,
    pair,
    require_dates,
    select,
)
from xgkit.xpts.flags import match_notes, missing_matches
from xgkit.xpts.matches import match_xpts
from xgkit.xpts.rulings import Deductions, Scores, given_scores, points_deducted

Venue = Literal["all", "home", "away"]
Columns = dict[str, NDArray[Any]]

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
        ``"home"`` or ``"away"`` counts only each team's matches there.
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
    figures = _Figures.of(matches, given_scores("awarded", awarded, campaigns, matches))
    if day is not None:
        require_dates(matches, known(figures.official) | known(figures.xpts))

    seasons = {campaign: figures.seen(campaign, day) for campaign in everything}
    begun = [campaign for campaign, seen in seasons.items() if seen.played.any()]
    newest = {campaign.league: campaign for campaign in begun}
    tables = []
    for campaign in [c for c in campaigns if c in begun] or _first_of_each_league(campaigns):
        last_day = STOPPED_SEASONS.get((campaign.league, campaign.season or 0))
        stopped = last_day is not None and (day is None or bool(day > np.datetime64(last_day)))
        order = choose_rules(given, campaign.league, campaign.season, final=stopped)
        seen = seasons[campaign]
        table = _season_table(campaign, seen, order, taken[campaign], venue)
        over = newest.get(campaign.league) is not campaign
        notes = [
            ["season stopped early"] * len(campaign.teams)
            if stopped
            else missing_matches(campaign, seen.played, over=over),
            match_notes(table.pop("without_xg", np.zeros(len(campaign.teams))), "without xG"),
            _play_offs(table, order),
        ]
        table["flag"] = np.array(
            ["; ".join(filter(None, n)) for n in zip(*notes, strict=True)], "O"
        )
        places = np.argsort(table["position" if "position" in table else "xposition"])
        tables.append({name: values[places] for name, values in table.items()})
    return _joined(tables)


def _with_xpts(table: pd.DataFrame) -> pd.DataFrame:
    if is_shots(table):
        return match_xpts(table)
    if ("home_xpts" in table and "away_xpts" in table) or not known(pair(table, "xg")).any():
        return table
    return match_xpts(table)


def _first_of_each_league(campaigns: list[Campaign]) -> list[Campaign]:
    return list({campaign.league: campaign for campaign in reversed(campaigns)}.values())[::-1]


@dataclass(frozen=True)
class _Figures:
    """The home and away figure of each match, NaN where it has none."""

    pitch: Floats
    official: Floats
    xg: Floats
    xpts: Floats

    @classmethod
    def of(cls, matches: pd.DataFrame, awarded: Floats) -> "_Figures":
        pitch, xpts = pair(matches, "goals"), pair(matches, "xpts")
        if (wrong := (xpts < 0) | (xpts > 3 + 1e-9)).any():
            row = matches.index[wrong.any(axis=1).argmax()]
            raise InputError(f"row {row} has xPts of {xpts[wrong][0]}, but a match gives 0 to 3")
        return cls(pitch, np.where(np.isnan(awarded), pitch, awarded), pair(matches, "xg"), xpts)

    def seen(self, campaign: Campaign, day: np.datetime64 | None) -> "_Figures":
        """Return one campaign's figures, without those from `day` on."""
        parts = [values.take(campaign.rows, axis=0) for values in vars(self).values()]
        if day is not None:
            for values in parts:
                values[~before(campaign, day)] = np.nan
        return _Figures(*parts)

    @property
    def has_scores(self) -> bool:
        return bool(known(self.pitch).any() or not known(self.xpts).any())

    @property
    def played(self) -> Mask:
        return known(self.official if self.has_scores else self.xpts)


def _season_table(
    campaign: Campaign, figures: _Figures, rules: LeagueRules, deducted: Integers, venue: Venue
) -> Columns:
    size = len(campaign.teams)
    table: Columns = {
        "league": np.full(size, campaign.league, object),
        "season": np.full(size, np.nan if campaign.season is None else campaign.season),
        "team": np.array(campaign.teams, object),
    }
    if figures.has_scores:
        rules = rules if venue == "all" else rules.without_head_to_head()
        table |= standings(campaign, figures.official, rules, deducted, venue)
        on_pitch = table
        if not np.array_equal(figures.pitch, figures.official, equal_nan=True):
            on_pitch = standings(campaign, figures.pitch, rules, deducted, venue)
        table["pitch_points"] = on_pitch["points"] + deducted
    if known(figures.xpts).any():
        table = _expected(campaign, figures, venue) | table
        if figures.has_scores:
            table["luck"] = table["pitch_points"] - table["xpts"]
            table["position_luck"] = table["xposition"] - table["position"]
    return table


def standings(
    campaign: Campaign, goals: Floats, rules: LeagueRules, deducted: Integers, venue: Venue = "all"
) -> Columns:
    """Return the columns of a plain league table, with teams in the campaign's order."""
    scored = known(goals)
    scores = goals[scored].astype(np.int64).ravel()
    rows = _core.standings(
        (campaign.home[scored], campaign.away[scored], scores, deducted, rules), venue
    )
    position, played, won, drawn, goals_for, goals_against, points = rows.T
    return {
        "position": position,
        "played": played,
        "won": won,
        "drawn": drawn,
        "lost": played - won - drawn,
        "goals_for": goals_for,
        "goals_against": goals_against,
        "goal_difference": goals_for - goals_against,
        "points": points,
        "deduction": deducted,
    }


def _expected(campaign: Campaign, figures: _Figures, venue: Venue) -> Columns:
    def total(values: NDArray[Any]) -> Floats:
        return campaign.total(values[0] * (venue != "away"), values[1] * (venue != "home"))

    counted = known(figures.pitch) if figures.has_scores else figures.played
    rated = counted & known(figures.xpts)
    played, with_xg = total(np.array([counted] * 2)), total(np.array([rated] * 2))
    unknown = np.where((with_xg == 0) & (played > 0), np.nan, 0)
    xg = np.where(rated, figures.xg.T, 0)
    xg_for, xg_against = total(xg) + unknown, total(xg[::-1]) + unknown
    xpts = total(np.where(rated, figures.xpts.T, 0)) + unknown
    xposition = np.lexsort((xg_against - xg_for, -xpts)).argsort() + 1
    return {
        "played": played.astype(np.int64),
        "xg_for": xg_for,
        "xg_against": xg_against,
        "xg_difference": xg_for - xg_against,
        "xpts": xpts,
        "xposition": xposition + unknown if unknown.any() else xposition,
        "without_xg": played - with_xg,
    }


def _play_offs(table: Columns, rules: LeagueRules) -> list[str]:
    """Note the teams of a finished season whose order a play-off decided."""
    notes = [""] * len(table["team"])
    if rules.play_offs and "points" in table and (table["played"] == 2 * len(notes) - 2).all():
        by_place = np.argsort(table["position"])
        for place in rules.play_offs:
            level = by_place[place - 1 : place + 1]
            if len(level) == 2 and np.ptp(table["points"][level]) == 0:
                notes[level[0]] = notes[level[1]] = f"a play-off decides place {place}"
    return notes


def _joined(tables: list[Columns]) -> pd.DataFrame:
    """Stack the tables. A column that only some have is missing in the others."""
    columns: dict[str, Any] = {}
    for name in _COLUMNS:
        if any(name in table for table in tables):
            parts = [t[name] if name in t else np.full(len(t["team"]), np.nan) for t in tables]
            values = np.concatenate(parts)
            whole = name not in ("xg_for", "xg_against", "xpts", "luck", "xg_difference")
            columns[name] = pd.array(values, "Int64") if whole and values.dtype == float else values
    return pd.DataFrame(columns)
