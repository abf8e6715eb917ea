"""Forecasts that were made elsewhere, as a model."""

import reprlib
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import Integers
from xgkit.errors import InputError, warn
from xgkit.models.predictions import FORECAST_COLUMNS, PROBABILITIES, RATES
from xgkit.reading.frames import as_matches
from xgkit.reading.parsing.containers import to_pandas
from xgkit.tables.pairing.pair_tables import pair_tables

_TEAMS = ["home_team", "away_team"]
_FIVETHIRTYEIGHT = {"prob1": "p_home", "probtie": "p_draw", "prob2": "p_away"}


@dataclass(frozen=True, eq=False)
class ForecastTable:
    """A table of forecasts made elsewhere, which `backtest` takes like a model.

    xgkit cannot tell when they were made: use only forecasts published before their matches.

    Parameters
    ----------
    table
        A frame or a file with `p_home`, `p_draw` and `p_away`, or `home_rate` and `away_rate`.
        It names its matches by teams and date, spelt in any way as for `add_odds`, or, in a
        frame, by `match_id` alone. FiveThirtyEight's columns are understood too.
    name
        The label in results.
    aliases
        Team names to pair, as ``{name in the table: name in the matches}``.
    """

    table: Any = field(repr=False)
    name: str = "outside"
    _: KW_ONLY
    aliases: Mapping[str, str] | None = None

    def __post_init__(self) -> None:
        aliases = {} if self.aliases is None else self.aliases
        if not isinstance(aliases, Mapping) or not all(
            isinstance(name, str) for pair in aliases.items() for name in pair
        ):
            raise InputError(
                f"aliases is {reprlib.repr(aliases)}, but must be a dict like "
                "{'name in the table': 'name in the matches'}"
            )

    def predict(self, matches: Any) -> pd.DataFrame:
        """Look up the forecast of each match.

        Parameters
        ----------
        matches
            A table of matches, or a source of one.

        Returns
        -------
        pandas.DataFrame
            The table's forecast columns under the index of `matches`, missing where it has none.

        Raises
        ------
        InputError
            If the table has no forecasts, none of these matches, or two forecasts of one.
        """
        ours, theirs = as_matches(matches), self._read()
        rows, sources = self._link(ours, theirs)
        if not len(rows):
            raise InputError(
                f"{self.name} forecasts none of the matches; give it their match_id, "
                "or their teams and dates"
            )
        columns = [column for column in FORECAST_COLUMNS if column in theirs]
        found = theirs[columns].iloc[sources].assign(row=rows).drop_duplicates().set_index("row")
        if found.index.has_duplicates:
            match = ours.iloc[found.index[found.index.duplicated()][0]]
            raise InputError(
                f"{self.name} has two different forecasts of {match['home_team']} v "
                f"{match['away_team']} (match_id {match['match_id']}); keep one"
            )
        return found.reindex(range(len(ours))).set_axis(ours.index)

    def _read(self) -> pd.DataFrame:
        table = to_pandas(self.table)
        if table is None or "match_id" not in table or set(_TEAMS) <= set(table.columns):
            table = as_matches(self.table)
        if "p_home" not in table and "probtie" in table:
            table = table.rename(columns=_FIVETHIRTYEIGHT)
        if "home_xpts" in table:
            raise InputError(
                f"{self.name} holds expected points, whose probabilities come from each match's "
                "own shots; they are not forecasts"
            )
        if not any(set(group) <= set(table.columns) for group in (PROBABILITIES, RATES)):
            raise InputError(
                f"{self.name} needs the columns p_home, p_draw and p_away, "
                "or home_rate and away_rate"
            )
        return table

    def _link(self, ours: pd.DataFrame, theirs: pd.DataFrame) -> tuple[Integers, Integers]:
        """Return rows of the matches, and the rows of the table that forecast them."""
        if not set(_TEAMS) <= set(theirs.columns):
            return _link_on(["match_id"], ours, theirs)
        # Two sources may number their matches differently, so an id never outranks the teams.
        if theirs[["date", "season"]].isna().all(axis=None):
            return _link_on(["match_id", *_TEAMS], ours, theirs)
        aliases = {(our, their) for their, our in (self.aliases or {}).items()}
        links, seasons = pair_tables(ours, theirs, aliases)
        doubtful = sorted(pair for season in seasons for pair in season.doubtful)
        if doubtful:
            pairs = ", ".join(f"{their!r} as {our!r}" for our, their in dict.fromkeys(doubtful))
            warn(f"{self.name}: read {pairs} on little evidence; settle it with aliases=")
        return links.ours, links.theirs


def _link_on(
    keys: list[str], ours: pd.DataFrame, theirs: pd.DataFrame
) -> tuple[Integers, Integers]:
    sides = [table[keys].reset_index(drop=True).dropna() for table in (ours, theirs)]
    if not all(pd.api.types.is_numeric_dtype(side["match_id"]) for side in sides):
        sides = [side.astype(str) for side in sides]
    both = sides[0].reset_index().merge(sides[1].reset_index(), on=keys)
    return both["index_x"].to_numpy(np.int64), both["index_y"].to_numpy(np.int64)
