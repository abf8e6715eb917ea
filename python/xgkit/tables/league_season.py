"""One season of one league, as a view of a checked table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Dates, Floats, Integers, Mask, is_several
from xgkit._text import listed
from xgkit.competitions.built_ins import (
    Competitions,
    as_competitions,
    declared_calendar,
    find_competition,
    league_among,
)
from xgkit.competitions.calendars import (
    fill_seasons,
    years_of,
)
from xgkit.competitions.competition import Competition
from xgkit.competitions.display_names import display_season
from xgkit.competitions.seasons import season_title, season_year
from xgkit.errors import InputError
from xgkit.tables.calendar_years import calendar_years
from xgkit.tables.find_names import nearest_league
from xgkit.tables.labels import Labels, renumber
from xgkit.tables.matches import NO_SEASON, Matches, side_by_side
from xgkit.tables.season_index import SeasonIndex

#: The days over which a round of matches may be spread.
_LAST_ROUND = np.timedelta64(7, "D")


@dataclass(frozen=True, eq=False)
class LeagueSeason:
    """A season's matches by home team, away team and day, whatever their order in the table.

    Attributes
    ----------
    matches
        The whole table.
    rows
        The position in `matches` of each match of the season.
    team_numbers
        The season's teams, by their numbers in `matches`.
    home, away
        Each match's teams, as places in `team_numbers`, since the kernels count teams from 0.
    """

    matches: Matches
    league: str
    year: int | None
    rows: Integers
    team_numbers: Integers
    home: Integers
    away: Integers

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def teams(self) -> list[str]:
        """The names of the teams, sorted."""
        return [self.matches.team_names[team] for team in self.team_numbers.tolist()]

    @cached_property
    def day(self) -> Dates:
        """Each match's calendar day, or NaT."""
        return self.matches.day[self.rows]

    @cached_property
    def goals(self) -> Floats:
        """Each match's home and away goals, as scored on the pitch."""
        return side_by_side(self.matches.home_goals[self.rows], self.matches.away_goals[self.rows])

    @cached_property
    def xg(self) -> Floats:
        """Each match's home and away xG."""
        return side_by_side(self.matches.home_xg[self.rows], self.matches.away_xg[self.rows])

    @cached_property
    def has_result(self) -> Mask:
        """Which matches have a score or xG."""
        matches, rows = self.matches, self.rows
        if (played := matches.played[rows]).all():
            return played
        return played | ~np.isnan(matches.home_xg[rows] + matches.away_xg[rows])

    @cached_property
    def hosted(self) -> Integers:
        """How often each team is listed at home to each other."""
        size = len(self.team_numbers)
        return np.bincount(self.home * size + self.away, minlength=size**2).reshape(size, size)

    @cached_property
    def match_counts(self) -> Floats:
        """How many matches each team has, played or not."""
        sides = np.concatenate([self.home, self.away])
        return np.bincount(sides, minlength=len(self.team_numbers)).astype(np.float64)

    @property
    def neutral(self) -> Mask:
        """Which matches have no home side."""
        neutral = self.matches.neutral
        return np.zeros(len(self), np.bool_) if neutral is None else neutral[self.rows]

    @cached_property
    def competition(self) -> Competition:
        """How the season is played: by the user's description, or a built-in one, or as assumed."""
        return find_competition(self.league, self.year, self.matches.competitions.get(self.league))

    def was_stopped(self, day: np.datetime64 | None = None) -> bool:
        """Return whether the season had been given up by `day`, or ever for None.

        A table that was cut before the last week of play is of a season still going on.
        """
        return self._stopped_after is not None and (day is None or bool(day > self._stopped_after))

    @cached_property
    def _stopped_after(self) -> np.datetime64 | None:
        if self.competition.stopped_after is None:
            return None
        last, days = np.datetime64(self.competition.stopped_after), self.day[self.has_result]
        return last if (np.isnat(days) | (days > last - _LAST_ROUND)).any() else None

    def only(self, chosen: Mask) -> "LeagueSeason":
        """Return the `chosen` matches, with just their teams."""
        if chosen.all():
            return self
        kept, (home, away) = renumber(np.array([self.home[chosen], self.away[chosen]]))
        numbers = self.team_numbers[kept]
        return replace(self, rows=self.rows[chosen], team_numbers=numbers, home=home, away=away)

    @property
    def title(self) -> str:
        """The league and season, as an error message names them."""
        return season_title(self.league, self.year, calendar_years(self.matches, self.league))

    @property
    def display_name(self) -> str:
        """The league and season as readers see them, such as "Premier League 2021/22"."""
        years = calendar_years(self.matches, self.league)
        return display_season(self.league, self.year, years) or self.league

    def before(self, day: np.datetime64 | None) -> Mask:
        """Return which matches fall before `day`: all of them, for None."""
        return np.ones(len(self), np.bool_) if day is None else self.day < day

    def team_totals(self, at_home: NDArray[Any], away: NDArray[Any]) -> Floats:
        """Add up, for each team, what its matches give the home side and the away side."""
        size = len(self.team_numbers)
        home_part = np.bincount(self.home, at_home, size)
        return np.add(home_part, np.bincount(self.away, away, size), dtype=np.float64)

    def matches_per_team(self, chosen: Mask) -> Floats:
        """Count each team's matches among the `chosen`."""
        if np.count_nonzero(chosen) == len(self.rows):
            return self.match_counts.copy()
        return self.team_totals(chosen, chosen)


def each_season(matches: Matches) -> list[LeagueSeason]:
    """Return the seasons of a table, by league and then by year."""
    count = len(SeasonIndex.of(matches)) if len(matches) else 0
    return [season_at(matches, place) for place in range(count)]


def season_at(matches: Matches, place: int) -> LeagueSeason:
    """Return the season at a place in a table's `SeasonIndex`. No two in use are of one place."""

    def build() -> LeagueSeason:
        index = SeasonIndex.of(matches)
        rows, league = index.rows_of(place), matches.league_names[index.league[place]]
        sides = index.entries.of_side.reshape(2, -1).take(rows, axis=1) - index.first_entry[place]
        teams, year = index.teams_of(place), index.years[place]
        return LeagueSeason(matches, league, year, rows, teams, sides[0], sides[1])

    return matches.shared(("season", place), build)


def with_competitions(
    matches: Matches, competition: Competitions, league: str | Iterable[str] | None = None
) -> Matches:
    """Return a table whose leagues are played as a user's `competition` argument describes.

    A single description is of the chosen `league`, or leagues, and with None of them all.
    """
    if competition is None:
        return matches
    leagues = matches.leagues_present
    if league is not None and not isinstance(competition, Mapping):
        chosen: Any = league if is_several(league) else [league]
        leagues = [league_among(name, leagues) for name in chosen]
    return described_as(matches, as_competitions(competition, leagues))


def described_as(matches: Matches, own: Mapping[str, Competition]) -> Matches:
    """Give leagues the user's `own` descriptions. Their calendars decide any inferred seasons."""
    seasons = matches.season.copy()
    for number, league in enumerate(matches.league_names):
        if league not in own or matches.season_inferred is None:
            continue
        rows = np.flatnonzero(matches.season_inferred & (matches.league == number))
        declared = partial(declared_calendar, league, own=own[league])
        days, teams = matches.day[rows], np.array([matches.home[rows], matches.away[rows]])
        years = np.unique(years_of(days[~np.isnat(days)])).tolist()
        if any(declared(year) is not None for year in years):
            found = fill_seasons(league, days, teams, (), declared)
            seasons[rows] = np.where(np.isnan(found), NO_SEASON, found)
    return replace(matches, season=seasons, competitions={**matches.competitions, **own})


def choose_seasons(
    matches: Matches, league: str | None, season: int | str | None
) -> list[LeagueSeason]:
    """Return the seasons of one league or year, or say what the table holds instead."""
    return [season_at(matches, place) for place in chosen_places(matches, league, season).tolist()]


def chosen_places(matches: Matches, league: str | None, season: int | str | None) -> Integers:
    """Return the places in a table's `SeasonIndex` of what `choose_seasons` gives."""
    if not len(matches):
        raise InputError("the table holds no matches")
    name = None if league is None else league_among(league, matches.leagues_present)
    index = SeasonIndex.of(matches)
    is_chosen = np.ones(len(index), np.bool_)
    if name is not None:
        is_chosen &= Labels(index.league, matches.league_names).where(name.__eq__)
    if season is not None:
        is_chosen &= index.year == season_year(season)
    if not len(places := is_chosen.nonzero()[0]):
        asked = " ".join(str(part) for part in (name, season) if part is not None)
        asked += nearest_league(name, matches.leagues_present) if name else ""
        held = titles(each_season(matches))
        raise InputError(f"the table has no matches of {asked}; it holds {held}")
    return places


def titles(seasons: Sequence[LeagueSeason]) -> str:
    """Name some seasons, for a message."""
    return listed([season.title for season in seasons])
