"""The columns of league tables. Every season's are added up together, in one call of the kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
import pandas as pd

from xgkit import _core
from xgkit._arguments import Floats, Integers, Mask
from xgkit.competitions.built_ins import find_competition
from xgkit.competitions.competition import Competition
from xgkit.competitions.tie_breaks import LeagueRules
from xgkit.errors import InputError
from xgkit.limits import MAX_RATED_TEAMS
from xgkit.standings.official_season import TeamColumns
from xgkit.tables.frames import assembled
from xgkit.tables.labels import Labels, group_rows
from xgkit.tables.league_season import LeagueSeason, season_at
from xgkit.tables.matches import NO_SEASON, Matches
from xgkit.tables.season_index import SeasonIndex

#: The share of its matches without xG past which a team's place and xPts cannot be compared.
MOST_WITHOUT_XG = 0.1
TEXT_COLUMNS = frozenset(("zone", "flag", "group"))

# A narrow screen shows only the first and last few columns, and a notebook ten of each.
_COLUMNS = (
    *("team", "points", "group", "position", "played", "won", "drawn", "lost"),
    *("goals_for", "goals_against", "goal_difference"),
    *("pitch_points", "deduction", "position_luck", "matches_without_xg"),
    *("xg_for", "xg_against", "xg_difference", "xpts", "luck", "xposition"),
    *("zone", "flag", "league", "season"),
)
_FROM_SCORES = (
    *("points", "position", "won", "drawn", "lost", "goals_for", "goals_against"),
    *("goal_difference", "pitch_points", "deduction"),
)
_FROM_XG = ("xg_for", "xg_against", "xg_difference", "xpts", "xposition")


#: A column for the home sides of a table's matches, and one for the away sides.
Pair: TypeAlias = tuple[Floats, Floats]


class MatchFigures(NamedTuple):
    """The home and away figures of every match of a table, NaN where it has none.

    `entries` are the sides, as rows of `Entries`. `pitch` holds the goals as they were scored, and
    `official` those that count. `counted` says whose rows of the league table a match goes into.
    """

    entries: tuple[Integers, Integers]
    pitch: Pair
    official: Pair
    xg: Pair
    xpts: Pair
    counted: tuple[Mask, Mask]


class StackedSeasons(NamedTuple):
    """Seasons for the kernel.

    Each has a row of `spans`: its `start`, `listed`, `first_entry` and `teams`, as in
    `SeasonIndex`, and its place in `scoring`.
    """

    rows: Integers
    spans: Integers
    deductions: Integers
    scoring: list[tuple[LeagueRules, int]]


@dataclass(frozen=True, eq=False)
class Seasons:
    """Some seasons of one table, with their teams one after another.

    Attributes
    ----------
    places
        Each season's place in the `index`.
    team_starts
        Where each season's teams begin, and then where the last one's end.
    """

    matches: Matches
    index: SeasonIndex
    places: Integers
    leagues: list[str]
    competitions: list[Competition]
    teams: Integers
    team_starts: Integers

    @classmethod
    def of(cls, matches: Matches, places: Integers) -> Self:
        """Stack the seasons, or refuse one that is too large."""
        index, own = SeasonIndex.of(matches), matches.competitions
        teams = index.teams[places]
        if (most := teams.max()) > MAX_RATED_TEAMS:
            raise InputError(
                f"{season_at(matches, int(places[teams.argmax()])).title} has {most:,} teams, but "
                f"a table can have {MAX_RATED_TEAMS:,}; if these are several leagues, add a league "
                "column"
            )
        leagues = [matches.league_names[league] for league in index.league[places].tolist()]
        years = map(index.years.__getitem__, places.tolist())
        competitions = list(map(find_competition, leagues, years, map(own.get, leagues)))
        starts = np.concatenate([[0], teams.cumsum()])
        return cls(matches, index, places, leagues, competitions, teams, starts)

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, season: int) -> LeagueSeason:
        return season_at(self.matches, int(self.places[season]))

    @cached_property
    def entries(self) -> Integers:
        """Each team's row of the table's `Entries`."""
        shift: Integers = self.by_team(self.index.first_entry[self.places] - self.team_starts[:-1])
        return np.arange(len(shift)) + shift

    @cached_property
    def unlisted(self) -> Integers:
        """How many matches each team is short of a double round robin."""
        full: Integers = self.by_team(2 * (self.teams - 1))
        return full - self.index.entries.matches.take(self.entries)

    def count(self, marked: Mask) -> Integers:
        """Count each season's matches that are `marked` in the whole table."""
        return self.index.count(marked)[self.places]

    def teams_of(self, season: int) -> slice:
        """Return where a season's teams are."""
        return slice(self.team_starts[season], self.team_starts[season + 1])

    def by_team(self, values: Any) -> Any:
        """Give each team its season's value."""
        return np.asarray(values).repeat(self.teams)


def add_up_seasons(
    seasons: Seasons,
    figures: MatchFigures,
    deductions: Integers,
    rules: Sequence[LeagueRules],
    *,
    head_to_head: bool,
) -> TeamColumns:
    """Return the columns of each season's plain table, given its `rules`.

    `has_scores` and `has_xpts` say which of them mean anything for a team's season.
    """
    index, places = seasons.index, seasons.places
    win_points = [competition.win_points for competition in seasons.competitions]
    way, firsts = group_rows([np.array(list(map(id, rules))), np.array(win_points)])
    scoring = [
        (rules[at] if head_to_head else rules[at].without_head_to_head(), win_points[at])
        for at in firsts.tolist()
    ]
    columns = index.start, index.listed, index.first_entry, index.teams
    spans = np.column_stack([*(column[places] for column in columns), way])
    stacked = StackedSeasons(index.rows, spans, deductions, scoring)
    table = _core.league_tables(figures, len(index.entries.team), stacked)
    return table | {
        "team": index.entries.team.take(seasons.entries),
        "lost": table["played"] - table["won"] - table["drawn"],
        "goal_difference": table["goals_for"] - table["goals_against"],
        "xg_difference": table["xg_for"] - table["xg_against"],
    }


def at_win_points(xpts: Pair, seasons: Seasons) -> Pair:
    """Return xPts, which are at three points for a win, at each season's own number."""
    others = [seasons[at] for at, each in enumerate(seasons.competitions) if each.win_points != 3]
    if not others:
        return xpts
    rescaled = np.array(xpts)
    for each in others:
        own = rescaled[:, each.rows]
        draw = (3 - own.sum(axis=0)).clip(0, 1)  # a draw gives out a point fewer
        rescaled[:, each.rows] = (own - draw) * each.competition.win_points / 3 + draw
    return rescaled[0], rescaled[1]


def as_frame(seasons: Seasons, table: TeamColumns, texts: Sequence[str]) -> pd.DataFrame:
    """Return the table that users get, with the teams that are in a group, in order.

    Beside the kernel's columns, `table` has the `TEXT_COLUMNS`, as places in `texts`,
    `group_number` (-1 leaves a team out) and `is_ranked`. A column that only some seasons have is
    missing in the others.
    """
    season = seasons.by_team(np.arange(len(seasons)))
    place = np.where(table["has_scores"], table["position"], table["xposition"])
    rows = _core.sort_order([season, table["group_number"], place])
    rows = rows[table["group_number"][rows] >= 0]
    table, season = {name: values.take(rows) for name, values in table.items()}, season[rows]

    scored, expected, ranked = table["has_scores"], table["has_xpts"], table["is_ranked"]
    table["matches_without_xg"] = np.where(expected, table["matches_without_xg"], table["played"])
    table["position_luck"] = table["xposition"] - table["pitch_position"]
    # One team's wrong place by xPts moves the others' too.
    uneven = table["matches_without_xg"] > MOST_WITHOUT_XG * table["played"]
    comparable = np.bincount(season, uneven | np.isnan(table["luck"]))[season] == 0
    table["season"], both = seasons.index.year[seasons.places][season], scored & expected
    known = dict.fromkeys(_FROM_SCORES, scored) | dict.fromkeys(_FROM_XG, expected)
    known |= {"luck": both, "position_luck": both}
    left_out = {name for name, where in known.items() if not where.any()}
    left_out |= {"zone"} if "points" in left_out else set()
    left_out |= {"matches_without_xg"} if "xpts" in left_out else set()
    left_out |= set() if table["group"].any() else {"group"}
    known |= {
        "position": scored & ranked,
        "xposition": expected & ranked & ~np.isnan(table["xpts"]),
        "position_luck": both & ranked & comparable,
        "season": table["season"] != NO_SEASON,
    }

    columns: dict[str, Any] = dict(table)
    for name, where in known.items():
        if not where.all():
            values, is_whole = table[name], table[name].dtype.kind == "i"
            blanked = pd.arrays.IntegerArray(values, ~where) if is_whole else None
            columns[name] = np.where(where, values, np.nan) if blanked is None else blanked
    columns["team"] = Labels(table["team"], seasons.matches.team_names).text()
    columns["league"] = Labels(season, seasons.leagues).text()
    columns |= {name: Labels(table[name], texts).text() for name in TEXT_COLUMNS - left_out}
    return assembled(
        {n: columns[n] for n in _COLUMNS if n not in left_out}, pd.RangeIndex(len(rows))
    )
