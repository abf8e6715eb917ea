"""How each league orders teams that are level on points."""

import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, TypeAlias

from xgkit import _core
from xgkit._arguments import as_choice, as_count, as_flag
from xgkit.competitions.formats import season_format
from xgkit.competitions.leagues import league_name
from xgkit.competitions.seasons import season_year
from xgkit.errors import InputError
from xgkit.limits import MAX_RATED_TEAMS

_TOTALS = ("goal_difference", "goals_for")
_HEAD_TO_HEAD = ("head_to_head_points", "head_to_head_goal_difference")
_HEAD_TO_HEAD_GOALS = ("head_to_head_goals", "head_to_head_away_goals")


@dataclass(frozen=True)
class LeagueRules:
    """The order of a league's table.

    Parameters
    ----------
    tie_breaks
        What separates teams level on points, in order. Any of ``goal_difference``, ``goals_for``,
        ``goals_against``, ``wins``, ``away_wins``, ``away_goals``, ``head_to_head_points``,
        ``head_to_head_goal_difference``, ``head_to_head_goals`` and ``head_to_head_away_goals``.
        Head-to-head criteria count only the matches among the level teams.
    two_teams
        Another list, for when just two teams are level.
    restart
        Whether teams still level, once a criterion has separated others, start the list again.
    meetings
        How often each pair of the level teams must have met before head-to-head counts.
    points_per_match
        Whether points per match ranks the table, in place of points.
    play_offs
        Places that go to a play-off when the next team is level on points.

    Raises
    ------
    InputError
        If a criterion is unknown.
    """

    tie_breaks: Sequence[str] = _TOTALS
    _: KW_ONLY
    two_teams: Sequence[str] | None = None
    restart: bool = False
    meetings: int = 0
    points_per_match: bool = False
    play_offs: Sequence[int] = ()

    def __post_init__(self) -> None:
        places = _as_list("play_offs", self.play_offs)
        checked = {
            "tie_breaks": _criteria("tie_breaks", self.tie_breaks),
            "two_teams": None if self.two_teams is None else _criteria("two_teams", self.two_teams),
            "restart": as_flag("restart", self.restart),
            "meetings": as_count("meetings", self.meetings, 0, 1_000),
            "points_per_match": as_flag("points_per_match", self.points_per_match),
            "play_offs": tuple(as_count("a play-off place", p, 1, MAX_RATED_TEAMS) for p in places),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def without_head_to_head(self) -> "LeagueRules":
        """Return the rules with only the criteria that suit a home or an away table."""
        kept = [name for name in self.tie_breaks if "head" not in name and "away" not in name]
        return LeagueRules(kept, points_per_match=self.points_per_match)


Rules: TypeAlias = LeagueRules | Sequence[str] | Mapping[str, LeagueRules | Sequence[str]] | None


def _as_list(name: str, values: Any) -> Sequence[Any]:
    if isinstance(values, str | bytes) or not isinstance(values, Sequence):
        raise InputError(f"{name} is {reprlib.repr(values)}, but must be a list")
    return values


def _criteria(name: str, values: Any) -> tuple[str, ...]:
    known = _core.table_criteria()
    names = tuple(as_choice("a criterion", value, known) for value in _as_list(name, values))
    if len(set(names)) < len(names):
        raise InputError(f"{name} names a criterion twice: {', '.join(names)}")
    return names


_PLAIN = LeagueRules()
_ITALY = LeagueRules((*_HEAD_TO_HEAD, *_TOTALS), meetings=2)
_STOPPED = LeagueRules((*_HEAD_TO_HEAD, *_TOTALS), meetings=2, points_per_match=True)
# Each league's rules, by the first season in which they apply.
_BUILT_IN = {
    "ENG-Premier League": {
        2019: LeagueRules((*_TOTALS, "head_to_head_points", "head_to_head_away_goals")),
    },
    "ESP-La Liga": {
        0: LeagueRules(
            (*_HEAD_TO_HEAD, *_TOTALS),
            two_teams=("head_to_head_goal_difference", *_TOTALS),
            restart=True,
            meetings=2,
        ),
    },
    "FRA-Ligue 1": {
        0: LeagueRules((*_TOTALS, "head_to_head_goal_difference")),
        2017: LeagueRules(
            ("goal_difference", *_HEAD_TO_HEAD, *_HEAD_TO_HEAD_GOALS, "goals_for", "away_goals")
        ),
        2025: LeagueRules(("goal_difference", *_HEAD_TO_HEAD, "goals_for", "wins", "away_wins")),
    },
    "GER-Bundesliga": {
        0: LeagueRules(
            (*_TOTALS, "head_to_head_goal_difference", "head_to_head_away_goals", "away_goals")
        ),
    },
    "ITA-Serie A": {0: _ITALY, 2022: replace(_ITALY, play_offs=(1, 17))},
}


def league_rules(league: str, season: int | str | None = None) -> LeagueRules:
    """Return the rules by which a league ordered a season's final table.

    Parameters
    ----------
    league
        Any usual spelling. Outside the Big 5, goal difference and then goals separate level teams.
    season
        The starting year, or a spelling such as ``"2020/21"``. By default, the newest rules.

    Returns
    -------
    LeagueRules

    Raises
    ------
    InputError
        If `league` or `season` is not a name or a season.
    """
    year = None if season is None else season_year(season)
    return built_in_rules(league_name(league), year, final=True)


def as_rules(rules: Rules, leagues: Sequence[str]) -> dict[str, LeagueRules]:
    """Return a user's rules for each of `leagues` that they cover."""
    if rules is None:
        return {}
    if not isinstance(rules, Mapping):
        return dict.fromkeys(leagues, _as_league_rules(rules))
    named = {league_name(league): _as_league_rules(value) for league, value in rules.items()}
    for league in named:
        if league not in leagues:
            raise InputError(f"rules names {league!r}, but the table holds {', '.join(leagues)}")
    return named


def _as_league_rules(rules: LeagueRules | Sequence[str]) -> LeagueRules:
    return rules if isinstance(rules, LeagueRules) else LeagueRules(_as_list("rules", rules))


def built_in_rules(league: str, season: int | None, *, final: bool) -> LeagueRules:
    """Return a season's rules. `final` says that no more of it will be played."""
    if final and season_format(league, season).was_stopped():
        return _STOPPED
    eras = _BUILT_IN.get(league, {})
    begun = [first for first in eras if season is None or first <= season]
    return eras[max(begun)] if begun else _PLAIN
