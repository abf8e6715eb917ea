"""A history as the rating kernels take it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats, Integers
from xgkit.competitions.leagues import find_league
from xgkit.errors import InputError
from xgkit.models.history import History

_LOWER_DIVISIONS = {"E1", "E2", "E3", "EC", "SC1", "SC2", "SC3", "D2", "I2", "SP2", "F2"}


class Columns(NamedTuple):
    """Matches in a history's order. `odds` is the two goal rates that each one's odds imply."""

    day: Integers
    season: Integers
    league: Integers
    home: Integers
    away: Integers
    neutral: NDArray[np.bool_]
    lower_division: NDArray[np.bool_]
    home_goals: Floats
    away_goals: Floats
    home_xg: Floats
    away_xg: Floats
    odds: Floats | None = None

    @classmethod
    def of(cls, history: History) -> "Columns":
        """Return the columns of every match, without odds."""

        def build() -> Columns:
            lower = np.array([is_lower_division(name) for name in history.league_names], bool)
            return cls(
                history.day,
                history.season,
                history.league,
                history.home,
                history.away,
                history.column("neutral") == 1,
                lower[history.league],
                history.column("home_goals"),
                history.column("away_goals"),
                history.column("home_xg"),
                history.column("away_xg"),
            )

        return history.keep("rating columns", build)

    @property
    def played(self) -> NDArray[np.bool_]:
        """Whether each match has a score."""
        return ~(np.isnan(self.home_goals) | np.isnan(self.away_goals))

    def where(self, chosen: NDArray[np.bool_]) -> "Columns":
        """Return the chosen matches."""
        if chosen.all():
            return self
        rows = np.flatnonzero(chosen)
        return Columns._make(None if column is None else column[rows] for column in self)


class Moment(NamedTuple):
    """When ratings are wanted, and for which of a league's teams."""

    day: int
    season: int
    teams: list[int]
    lower_division: bool


def is_lower_division(league: str) -> bool:
    """Return whether a league is known to have another above it."""
    known = find_league(league)
    return known is not None and known.division in _LOWER_DIVISIONS


def before(
    history: History, columns: Columns, league: str, season: int, teams: Sequence[str], day: int
) -> tuple[Columns, Moment]:
    """Return a league's matches before `day`, and that moment. Unknown teams get new codes."""
    code = history.league_names.index(league) if league in history.league_names else -1
    codes = {
        history.team_names[team]: int(team) for team in np.flatnonzero(history.team_league == code)
    }
    unseen = len(history.team_names)
    asked = [codes.get(team, unseen + place) for place, team in enumerate(teams)]
    moment = Moment(int(day), int(season), asked, is_lower_division(league))
    return columns.where((columns.league == code) & (columns.day < day)), moment


def after_results(columns: Columns, league: int) -> tuple[Columns, Moment]:
    """Return a league's matches to its last result, and the next day with that season's teams."""
    ours = columns.league == league
    last = np.flatnonzero(ours & columns.played)[-1]
    day, season = int(columns.day[last]) + 1, int(columns.season[last])
    current = ours & (columns.season == season)
    teams = np.flatnonzero(np.bincount(np.append(columns.home[current], columns.away[current])))
    moment = Moment(day, season, teams.tolist(), bool(columns.lower_division[last]))
    return columns.where(ours & (columns.day < day)), moment


def leagues_with_results(columns: Columns) -> list[int]:
    """Return the leagues in which something has been played, and refuse a table with none."""
    leagues: list[int] = np.flatnonzero(np.bincount(columns.league[columns.played])).tolist()
    if not leagues:
        raise InputError("no match has a score, so there is nothing to learn from; add results")
    return leagues
