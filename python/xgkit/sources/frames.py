"""Give analysis a validated table, whatever the user passed."""

from collections.abc import Sequence
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from xgkit.errors import InputError
from xgkit.leagues import UNKNOWN_LEAGUE
from xgkit.tables import MATCH_COLUMNS, MATCH_KEYS, SHOT_COLUMNS

Source = Any


def is_shots(table: pd.DataFrame) -> bool:
    """Return whether a validated table holds shots rather than matches."""
    return "side" in table and "chain" in table


def as_table(source: Source) -> pd.DataFrame:
    """Return the shots that `source` holds, or else its matches."""
    if not isinstance(source, pd.DataFrame):
        if (other := nw.from_native(source, eager_only=True, pass_through=True)) is source:
            from xgkit.sources.reading import read_table

            return read_table(source)
        source = pd.DataFrame({name: other[name].to_numpy() for name in other.columns})
    table = source.copy(deep=False)
    shots = "xg" in table or "side" in table
    _require(table, ("match_id", "side") if shots else ("home_team", "away_team"))
    defaults = {"match_id": np.arange(len(table)), "league": UNKNOWN_LEAGUE, "date": pd.NaT}
    defaults |= {"chain": np.arange(len(table)), "season": pd.array([None] * len(table), "Int64")}
    for name in SHOT_COLUMNS if shots else MATCH_COLUMNS:
        if name not in table:
            table[name] = defaults.get(name, np.nan)
    if table["date"].dtype.kind != "M":
        table["date"] = pd.to_datetime(table["date"])
    return table


def as_shots(source: Source, needs: Sequence[str] = ()) -> pd.DataFrame:
    """Return `source` as a table of shots that has the columns in `needs`."""
    return _require(as_table(source), ("side", *needs))


def as_matches(source: Source, needs: Sequence[str] = ()) -> pd.DataFrame:
    """Return `source` as a table of matches that has the columns in `needs`."""
    table = as_table(source)
    if is_shots(table):
        missed = (1 - table.xg).groupby([table.match_id, table.side, table.chain])
        xg = (1 - missed.prod(min_count=1)).groupby(level=[0, 1]).sum().unstack(fill_value=0)
        xg = xg.reindex(columns=["home", "away"], fill_value=0)
        xg = xg[xg.sum(axis=1) > 0].add_suffix("_xg")
        table = table.drop_duplicates("match_id")[list(MATCH_KEYS)].join(xg, on="match_id")
        table = table.reset_index(drop=True)
    return _require(table, needs)


def _require(table: pd.DataFrame, needs: Sequence[str]) -> pd.DataFrame:
    for name in needs:
        if name not in table or table[name].isna().all():
            raise InputError(f"the table has no {name} column")
    return table
