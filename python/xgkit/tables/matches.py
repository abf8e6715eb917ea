"""A checked table of matches, as arrays."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import attrgetter
from typing import Any, Self, TypeVar, cast
from weakref import ref

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit import _core
from xgkit._arguments import Dates, Floats, Integers, Mask, as_floats
from xgkit.competitions.competition import Competition
from xgkit.errors import InputError, warn
from xgkit.tables.frames import (
    FrameStyle,
    blanked,
    stack_columns,
    to_pandas_array,
    whole_if_complete,
)
from xgkit.tables.labels import Labels, number_together
from xgkit.tables.lazy import Lazy, LazyColumns, take_rows
from xgkit.tables.schema import FIGURES, MATCH_KEYS, PARTIAL

#: The `season` of a match whose season is not known.
NO_SEASON = -1

_ARRAYS = ("rows", "league", "season", "date", "home", "away", *FIGURES)
_MASKS = ("neutral", "odds_hidden", "season_inferred")
_Value = TypeVar("_Value")


@dataclass(frozen=True, eq=False)
class Matches:
    """Matches that have passed the validator, with their leagues and teams numbered.

    It never changes. Methods such as `take` and `known_before` give views with the same numbers.

    Attributes
    ----------
    league, home, away
        Places in `league_names` and `team_names`, which are sorted. A name has one number,
        whatever its league. In a view, some names may have no match.
    season
        The starting year, or `NO_SEASON`.
    date
        The kick-off, or NaT.
    home_goals, away_goals, home_xg, away_xg
        NaN where not known. A match has both sides' goals or neither.
    neutral
        Whether neither side is at home. None if the table does not say.
    rows
        Each match's position in the table as it was given.
    ids
        Each match's id.
    odds
        Decimal odds and handicap lines, which are checked when first used.
    extras
        The user's other columns.
    competitions
        The user's own description of any league.
    odds_hidden
        The matches whose odds have all been hidden, so that nobody need search for them.
    season_inferred
        The matches whose season was not written, and came from the dates.
    """

    league: Integers
    league_names: Sequence[str]
    season: Integers
    date: Dates
    home: Integers
    away: Integers
    team_names: Sequence[str]
    home_goals: Floats
    away_goals: Floats
    home_xg: Floats
    away_xg: Floats
    neutral: Mask | None
    rows: Integers
    ids: Lazy[NDArray[Any]]
    odds: Mapping[str, Floats] = field(default_factory=dict)
    extras: Mapping[Hashable, Any] = field(default_factory=dict)
    style: FrameStyle = field(default_factory=FrameStyle)
    competitions: Mapping[str, Competition] = field(default_factory=dict)
    odds_hidden: Mask | None = None
    season_inferred: Mask | None = None

    def __post_init__(self) -> None:
        _freeze(vars(self), _ARRAYS)

    def __len__(self) -> int:
        return len(self.rows)

    @classmethod
    def concat(cls, tables: Sequence["Matches"]) -> Self:
        """Return several tables one below another, as a new table with a plain index."""
        lengths = [len(table) for table in tables]
        leagues, league_names = number_together([table.leagues for table in tables])
        teams, team_names = number_together([table.teams for table in tables])
        home, away = np.concatenate([codes.reshape(2, -1) for codes in teams], axis=1)
        says_venues = any(table.neutral is not None for table in tables)
        sources = sorted({source for table in tables for source in table.style.sources})
        aliases = {old: new for table in tables for old, new in table.aliases.items()}
        inferred = [
            np.zeros(len(t), np.bool_) if t.season_inferred is None else t.season_inferred
            for t in tables
        ]
        joined = cls(
            league=np.concatenate(leagues),
            league_names=league_names,
            home=home,
            away=away,
            team_names=team_names,
            **{
                name: np.concatenate([getattr(table, name) for table in tables])
                for name in ("season", "date", *FIGURES)
            },
            neutral=np.concatenate([t.is_neutral for t in tables]) if says_venues else None,
            season_inferred=np.concatenate(inferred),
            rows=np.arange(sum(lengths)),
            ids=Lazy(lambda: np.concatenate([table.ids() for table in tables])),
            odds=stack_columns([table.odds for table in tables], lengths),
            extras=stack_columns([table.extras for table in tables], lengths),
            style=FrameStyle(attrs={"sources": tuple(sources)}),
            competitions={k: own for table in tables for k, own in table.competitions.items()},
        )
        return joined.with_aliases(aliases)

    # Columns

    @property
    def leagues(self) -> Labels:
        """Each match's league."""
        return Labels(self.league, self.league_names)

    @property
    def teams(self) -> Labels:
        """Every match's home team, followed by every match's away team."""
        return Labels(np.concatenate([self.home, self.away]), self.team_names)

    @cached_property
    def leagues_present(self) -> list[str]:
        """The leagues that have a match here."""
        return self.leagues.present()

    @property
    def teams_present(self) -> list[str]:
        """The teams that have a match here."""
        return self.teams.present()

    @property
    def aliases(self) -> Mapping[str, str]:
        """Other spellings that the teams had when they were read, each with its name here."""
        aliases = self.style.attrs.get("aliases")
        return aliases if isinstance(aliases, dict) else {}

    @cached_property
    def day(self) -> Dates:
        """Each match's calendar day, or NaT."""
        times = self.date.astype("datetime64[us]", copy=False).view(np.int64)
        return _core.days(times).view("datetime64[D]")

    @cached_property
    def _undated(self) -> int:
        return int(np.count_nonzero(np.isnat(self.date)))

    @cached_property
    def played(self) -> Mask:
        """Which matches have a score."""
        return ~np.isnan(self.home_goals)

    @cached_property
    def goals(self) -> Floats:
        """The home and away goals, side by side."""
        return np.column_stack([self.home_goals, self.away_goals])

    @cached_property
    def xg(self) -> Floats:
        """The home and away xG, side by side. Both are NaN unless both are known."""
        return side_by_side(self.home_xg, self.away_xg)

    @property
    def is_neutral(self) -> Mask:
        """Which matches are known to have no home side."""
        return np.zeros(len(self), np.bool_) if self.neutral is None else self.neutral

    def extra_numbers(self, name: str) -> Floats:
        """Return one of the user's other columns as numbers, all NaN if there is none."""
        if name not in self.extras:
            return np.full(len(self), np.nan)
        return as_floats(name, np.asarray(to_pandas_array(self.extras[name])))

    def cached(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """Compute something once, for all the models that are given this table."""
        cache = vars(self).setdefault("_cache", {})
        if key not in cache:
            cache[key] = compute()
        value: _Value = cache[key]
        return value

    def shared(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """Compute something that refers to this table, unless it is still in use.

        In `cached` it would make a cycle, and the table's memory would outlast the call.
        """
        in_use = vars(self).setdefault("_in_use", {})
        if key not in in_use or (value := in_use[key]()) is None:
            in_use[key] = ref(value := compute())
        return cast(_Value, value)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_in_use"}

    # Views

    def replaced(self, **changes: Any) -> Self:
        """Return what `dataclasses.replace` would, without going over the other fields again."""
        table = object.__new__(type(self))
        values = vars(table)
        values.update(zip(_FIELDS, _values_of(self), strict=True), **changes)
        if "day" in vars(self) and "date" not in changes:
            values["day"] = self.day
        _freeze(values, changes.keys() & _ARRAYS)
        return table

    def take(self, rows: Integers | Mask) -> Self:
        """Return some of the matches."""
        ids = self.ids  # a view that held this table, which may cache it, would not be freed
        masks = [name for name in _MASKS if getattr(self, name) is not None]
        return self.replaced(
            **{name: getattr(self, name)[rows] for name in (*_ARRAYS, *masks)},
            ids=Lazy(lambda: ids()[rows]),
            odds=take_rows(self.odds, rows),
            extras=take_rows(self.extras, rows),
        )

    def in_league(self, league: str) -> Self:
        """Return the matches of one league."""
        return self.take(self.league == self.league_names.index(league))

    @cached_property
    def kick_off_order(self) -> Integers:
        """The positions by kick-off, league and teams, whatever the order of the rows."""
        return _core.sort_order([self.date.view(np.int64), self.league, self.home, self.away])

    @cached_property
    def given_order(self) -> Integers:
        """The positions that put these matches back in the order in which they were given."""
        return _core.sort_order([self.rows])

    def without_undated_fixtures(self) -> Self:
        """Return the matches that have a result or a date. The others teach a model nothing."""
        self.require_any_dates()
        return self.take(self.played | ~np.isnat(self.date)) if self._undated else self

    def timeline(self) -> "Matches":
        """Return the matches in `kick_off_order`, as models take them. Each must have a date."""

        def in_order() -> "Matches":
            self.require_any_dates()
            self.require_dates("a forecast needs the day of every match")
            return self._with_whole_xg().take(self.kick_off_order)

        return self.cached("timeline", in_order)

    def _with_whole_xg(self) -> Self:
        """Leave out the xG of filtered shots, from which a model would expect too few goals."""
        if PARTIAL not in self.extras:
            return self
        partial = (self.extra_numbers(PARTIAL) == 1) & known(self.xg)
        if partial.any():
            warn(
                "some matches' xG is from only some of their shots, so models use just their goals"
            )
        home_xg, away_xg = np.where(partial, np.nan, [self.home_xg, self.away_xg])
        return self.replaced(home_xg=home_xg, away_xg=away_xg)

    def without_results(self, rows: Mask, is_kept: Callable[[Hashable], bool]) -> Self:
        """Return the table without the scores and xG of `rows`.

        Their odds and other columns are hidden too, except those whose name `is_kept`.
        """

        def hide(columns: Mapping[Any, Any]) -> Mapping[Any, Any]:
            return LazyColumns.by_name(
                lambda: columns,
                lambda name: columns[name] if is_kept(name) else blanked(columns[name], rows),
            )

        figures: dict[str, Any] = {name: blanked(getattr(self, name), rows) for name in FIGURES}
        return self.replaced(**figures, odds=hide(self.odds), extras=hide(self.extras))

    def known_before(self, day: np.datetime64, keep: Sequence[str] = ()) -> Self:
        """Return the table as it stood on the morning of `day`.

        Matches from then on are only fixtures, with no odds and only the `extras` in `keep`.
        """
        later = ~(self.day < day)
        return replace(self.without_results(later, keep.__contains__), odds_hidden=later)

    def with_teams(self, home: Labels, away: Labels) -> Self:
        """Return the table with its teams renamed, and numbered afresh."""
        (home_codes, away_codes), names = number_together([home, away])
        return self.replaced(home=home_codes, away=away_codes, team_names=names)

    def renamed(self, names: Mapping[tuple[str, str], str]) -> Self:
        """Return the table with a new name for each (league, team) in `names`."""
        if not names:
            return self
        size = len(self.team_names)
        clubs = Labels.of(np.tile(self.league, 2) * size + self.teams.codes)
        clubs = clubs.map(lambda n: (self.league_names[n // size], self.team_names[n % size]))
        teams = clubs.map(lambda club: names.get(club, club[1]))
        return self.with_teams(*(Labels(side, teams.values) for side in teams.codes.reshape(2, -1)))

    def with_aliases(self, added: Mapping[str, str]) -> Self:
        """Return the table with a record of more `aliases`, of those teams that it has."""
        if not added:
            return self
        earlier = {old: added.get(new, new) for old, new in self.aliases.items()}
        teams = set(self.team_names)
        aliases = {old: new for old, new in {**earlier, **added}.items() if new in teams}
        attrs = {**self.style.attrs, "aliases": aliases}
        return self.replaced(style=replace(self.style, attrs=attrs))

    def with_extras(self, added: Mapping[Hashable, Any]) -> Self:
        """Return the table with more columns, which replace any of the same name."""
        extras = LazyColumns.by_name(
            lambda: (*self.extras, *added),
            lambda name: added[name] if name in added else self.extras[name],
        )
        return self.replaced(extras=extras)

    def keys_only(self) -> Self:
        """Return the table without its odds and other columns."""
        return self.replaced(odds={}, extras={})

    def detached(self) -> Self:
        """Return the table with every column worked out, so that its file can be let go."""
        ids, odds, extras = Lazy.of(self.ids()), dict(self.odds), dict(self.extras)
        style = FrameStyle(attrs=self.style.attrs)
        return self.replaced(ids=ids, odds=odds, extras=extras, style=style)

    def new_fixtures(
        self,
        *,
        league: Integers,
        season: Integers,
        date: Dates,
        home: Integers,
        away: Integers,
        neutral: Mask | None = None,
    ) -> Self:
        """Return a table of other fixtures, between teams that this one numbers."""

        def new_ids() -> NDArray[Any]:
            ids, serial = self.ids(), np.arange(1, len(home) + 1)
            if ids.dtype.kind == "i":
                return np.asarray(ids.max(initial=0) + serial)
            return np.array([f"added-{number}" for number in serial], object)

        unknown: dict[str, Any] = dict.fromkeys(FIGURES, np.full(len(home), np.nan))
        return self.replaced(
            league=league,
            season=season,
            date=date,
            home=home,
            away=away,
            neutral=neutral,
            odds_hidden=None,
            season_inferred=None,
            rows=np.arange(len(home)),
            ids=Lazy(new_ids),
            odds={},
            extras={},
            **unknown,
        )

    # Messages

    def row_label(self, row: int | np.integer[Any]) -> object:
        """Return the index label by which the user knows a match."""
        return self.style.row_label(self.rows, int(row))

    def pairing(self, row: int | np.integer[Any]) -> str:
        """Name a match's teams."""
        return f"{self.team_names[self.home[row]]} v {self.team_names[self.away[row]]}"

    def describe(self, row: int | np.integer[Any]) -> str:
        """Name a match's teams and day."""
        return self.pairing(row) + ("" if np.isnat(self.day[row]) else f" on {self.day[row]}")

    def require_dates(self, reason: str, rows: Mask | bool = True) -> None:
        """Refuse a table in which any of `rows` has no date, for the `reason` given."""
        if self._undated and (undated := np.isnat(self.date) & rows).any():
            raise InputError(f"row {self.row_label(undated.argmax())} has no date; {reason}")

    def require_any_dates(self) -> None:
        """Refuse a table that has matches but no dates at all."""
        if 0 < self._undated == len(self):
            raise InputError("this needs date, but the table has none")

    # Back to pandas

    def key_columns(self, names: Sequence[str] = MATCH_KEYS) -> dict[str, Any]:
        """Return the columns that both tables start with, in the types that users get."""
        unknown = self.season == NO_SEASON
        season = pd.arrays.IntegerArray(self.season, unknown) if unknown.any() else self.season
        columns = {
            "league": self.leagues,
            "season": season,
            "date": self.date,
            "home_team": Labels(self.home, self.team_names),
            "away_team": Labels(self.away, self.team_names),
            "home_goals": whole_if_complete(self.home_goals),
            "away_goals": whole_if_complete(self.away_goals),
        }
        if "match_id" in names:
            ids = self.ids()
            numbered = ids.dtype.kind == "i"
            columns["match_id"] = ids if numbered else Labels(np.arange(len(ids)), ids.tolist())
        return {name: columns[name] for name in names}

    def key_frame(self, *names: str) -> pd.DataFrame:
        """Return some of the `key_columns`, or all, as a frame with a plain index."""
        style = replace(self.style, index=None)
        return style.frame(self.key_columns(names or MATCH_KEYS), self.rows)

    def to_frame(self) -> pd.DataFrame:
        """Return the matches table that users hold."""
        columns: dict[Any, Any] = self.key_columns()
        columns |= {"home_xg": self.home_xg, "away_xg": self.away_xg}
        if self.neutral is not None:
            columns["neutral"] = self.neutral
        return self.style.frame({**columns, **self.odds, **self.extras}, self.rows)


_FIELDS = tuple(each.name for each in fields(Matches))
_values_of = attrgetter(*_FIELDS)


def _freeze(values: dict[str, Any], names: Iterable[str]) -> None:
    """Make some arrays read-only, and contiguous as the kernels need."""
    for name in names:
        values[name] = np.ascontiguousarray(values[name])
        values[name].setflags(False)  # naming the argument would double the cost


def side_by_side(home: Floats, away: Floats) -> Floats:
    """Return a row for each match with its home and away figure, both NaN unless both are known."""
    pair = np.column_stack([home, away])
    pair[np.isnan(home + away)] = np.nan
    return pair


def known(pairs: Floats) -> Mask:
    """Return which rows of figures that are `side_by_side` are known."""
    return ~np.isnan(pairs[:, 0])
