"""A matches table as the arrays that models learn from."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit._arguments import Floats, Integers
from xgkit.errors import InputError
from xgkit.reading.frames import as_match_arrays, as_matches

_FIGURES = ("home_goals", "away_goals", "home_xg", "away_xg")
_Value = TypeVar("_Value")
_Scalar = TypeVar("_Scalar", bound=np.generic)


@dataclass(frozen=True, eq=False)
class History:
    """Matches in order of kick-off and then of names, so that row order changes nothing.

    Attributes
    ----------
    frame
        The validated table, in the caller's order.
    order
        The row of `frame` at each position of the other arrays.
    day
        Calendar days since 1970.
    league, home, away
        Places in `league_names` and `team_names`. A name in two leagues is two teams.
    season
        The starting year, or -1 where it is not known.
    team_league
        Each team's league. Teams are sorted by league and then by name.
    """

    frame: pd.DataFrame
    order: Integers
    day: Integers
    league: Integers
    home: Integers
    away: Integers
    season: Integers
    league_names: list[str]
    team_names: list[str]
    team_league: Integers
    _arrays: Mapping[str, Any] = field(repr=False)
    _kept: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, matches: Any, *, odds: bool = True) -> Self:
        """Validate and encode any source of matches. A `History` is returned as it is.

        A caller that will read no odds can save the time of checking them.
        """
        if isinstance(matches, cls):
            return matches
        frame, arrays = as_match_arrays(matches, odds=odds)
        kick_off = arrays["date"].astype("datetime64[s]")
        if np.isnat(kick_off).any():
            as_matches(frame, needs=("date",))  # which has its own words for no dates at all
            row = frame.index[np.isnat(kick_off).argmax()]
            raise InputError(f"row {row} has no date; a forecast needs the day of every match")
        (league, league_names), (name, names) = arrays.leagues, arrays.teams
        if len(league_names) > 1:
            team, teams = pd.factorize(np.tile(league, 2) * len(names) + name, sort=True)
        else:
            team, teams = name, np.arange(len(names))
        season = arrays["season"]
        if not isinstance(season, np.ndarray):
            season = season.to_numpy(np.int64, na_value=-1)
        team_league, team_name = np.divmod(teams, max(len(names), 1))
        home, away = team.reshape(2, -1)
        # NumPy sorts small integer types by radix, several times faster.
        small = np.min_scalar_type(len(teams))
        order = np.lexsort((away.astype(small), home.astype(small), kick_off.view(np.int64)))
        return cls(
            frame=frame,
            order=order,
            day=kick_off[order].astype("datetime64[D]").view(np.int64),
            league=league[order],
            home=home[order],
            away=away[order],
            season=season[order],
            league_names=league_names,
            team_names=[names[at] for at in team_name.tolist()],
            team_league=team_league,
            _arrays=arrays,
        )

    def __len__(self) -> int:
        return len(self.order)

    def column(self, name: str) -> Floats:
        """Return a column as read-only floats, with NaN where it is missing or absent."""

        def convert() -> Floats:
            values: Floats
            if name in _FIGURES:
                values = np.asarray(self._arrays[name], np.float64)[self.order]
            elif name not in self.frame:
                values = np.full(len(self), np.nan)
            else:
                try:
                    values = self.frame[name].to_numpy(np.float64, na_value=np.nan)[self.order]
                except (TypeError, ValueError) as error:
                    raise InputError(f"{name} must hold numbers ({error}); correct it") from None
            values.flags.writeable = False
            return values

        return self.keep(("column", name), convert)

    def keep(self, key: Hashable, compute: Callable[[], _Value]) -> _Value:
        """Compute something once for all the models that share this history."""
        if key not in self._kept:
            self._kept[key] = compute()
        return cast(_Value, self._kept[key])

    def restore(self, values: NDArray[_Scalar]) -> NDArray[_Scalar]:
        """Put a row for each match back in the order of `frame`."""
        restored = np.empty_like(values)
        restored[self.order] = values
        return restored
