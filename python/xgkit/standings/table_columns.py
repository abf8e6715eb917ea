"""The columns of one season's table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit import _core
from xgkit._arguments import Floats, Integers
from xgkit.competitions.tie_breaks import LeagueRules
from xgkit.errors import InputError
from xgkit.limits import MAX_RATED_TEAMS
from xgkit.tables.league_season import Campaign, Mask, before, known, pair

Venue = Literal["all", "home", "away"]
Columns = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Figures:
    """The home and away figure of each match, NaN where it has none."""

    pitch: Floats
    official: Floats
    xg: Floats
    xpts: Floats

    @classmethod
    def of(cls, matches: pd.DataFrame, awarded: Floats) -> "Figures":
        """Read a table's figures. `awarded` holds the scores that replace those played."""
        pitch, xpts = pair(matches, "goals"), pair(matches, "xpts")
        if (wrong := (xpts < 0) | (xpts > 3 + 1e-9)).any():
            row = matches.index[wrong.any(axis=1).argmax().item()]
            raise InputError(f"row {row} has xPts of {xpts[wrong][0]}, but a match gives 0 to 3")
        return cls(pitch, np.where(np.isnan(awarded), pitch, awarded), pair(matches, "xg"), xpts)

    def seen(self, campaign: Campaign, day: np.datetime64 | None) -> "Figures":
        """Return one campaign's figures, without those from `day` on."""
        own = Figures(*(values.take(campaign.rows, axis=0) for values in self._parts()))
        return own if day is None else own.without(~before(campaign, day))

    def without(self, matches: Mask) -> "Figures":
        """Return the figures with those of some matches missing."""
        return Figures(*(np.where(matches[:, None], np.nan, values) for values in self._parts()))

    def _parts(self) -> tuple[Floats, ...]:
        return self.pitch, self.official, self.xg, self.xpts

    @cached_property
    def has_scores(self) -> bool:
        """False only where there are xPts and no score at all."""
        return bool(known(self.pitch).any() or not known(self.xpts).any())

    @cached_property
    def played(self) -> Mask:
        """Which matches count in the table."""
        return known(self.official if self.has_scores else self.xpts)


def season_columns(
    campaign: Campaign, figures: Figures, rules: LeagueRules, deducted: Integers, venue: Venue
) -> Columns:
    """Return every column that the figures allow, with teams in the campaign's order."""
    size = len(campaign.teams)
    if size > MAX_RATED_TEAMS:
        raise InputError(
            f"{campaign.label} has {size:,} teams, but a table can have {MAX_RATED_TEAMS:,}; "
            "if these are several leagues, add a league column"
        )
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
    return table


def standings(
    campaign: Campaign, goals: Floats, rules: LeagueRules, deducted: Integers, venue: Venue = "all"
) -> Columns:
    """Return the columns of a plain league table, from the matches whose goals are known."""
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


def _expected(campaign: Campaign, figures: Figures, venue: Venue) -> Columns:
    def total(values: NDArray[Any]) -> Floats:
        return campaign.total(values[0], values[1])

    counted = known(figures.pitch) if figures.has_scores else figures.played
    sides = np.array([[venue != "away"], [venue != "home"]])
    rated = counted & known(figures.xpts) & sides
    played, with_xg = total(counted & sides), total(rated)
    unknown = np.where((with_xg == 0) & (played > 0), np.nan, 0)
    xg_for, xg_against, xpts = (
        total(np.where(rated, values, 0)) + unknown
        for values in (figures.xg.T, figures.xg.T[::-1], figures.xpts.T)
    )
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
