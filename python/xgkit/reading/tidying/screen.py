"""Tell quickly whether a frame is already one of our tables, with nothing to correct or refuse.

Analysis is mostly handed tables that xgkit made. One that fails here, for whatever reason, goes
through the whole reader, which mends it or says what is wrong.
"""

from collections.abc import Collection
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from xgkit._arguments import Integers
from xgkit._codes import encode
from xgkit.competitions.leagues import league_name
from xgkit.limits import MAX_GOALS, MAX_RATE
from xgkit.reading.parsing.cells import TEXT, Mask, to_name
from xgkit.reading.parsing.parsed_table import outside
from xgkit.reading.tidying.odds import unusable
from xgkit.reading.tidying.repeats import repeated_shots
from xgkit.reading.tidying.shot_rows import LAST_MINUTE
from xgkit.reading.tidying.vocabulary import WORDED, standard_word
from xgkit.tables.schema import (
    MATCH_COLUMNS,
    MATCH_KEYS,
    SHOT_COLUMNS,
    SHOT_DETAILS,
    all_odds_columns,
)

_INTEGER, _FLOAT, _BOOL = np.dtype(np.int64), np.dtype(np.float64), np.dtype(np.bool_)
_NUMBER = (_INTEGER, _FLOAT)
_TYPES: dict[str, tuple[Any, ...]] = {
    "match_id": (_INTEGER, TEXT),
    "season": (_INTEGER, pd.Int64Dtype()),
    "date": tuple(np.dtype(f"datetime64[{unit}]") for unit in ("us", "ns", "ms", "s")),
    "is_goal": (_BOOL, pd.BooleanDtype()),
    "neutral": (_BOOL,),
    "chain": (_INTEGER,),
    **dict.fromkeys(("league", "home_team", "away_team", "side", "team", "player"), (TEXT,)),
    **dict.fromkeys(("home_goals", "away_goals", "minute", *SHOT_DETAILS), _NUMBER),
    **dict.fromkeys(("home_xg", "away_xg", "xg"), (_FLOAT,)),
    **dict.fromkeys(WORDED, (TEXT,)),
}


class Arrays(dict[str, Any]):
    """A table's own columns. Taking one from a frame costs more than most uses of it."""

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Self:
        """Take the columns of a validated table of matches."""
        return cls({name: _array(frame[name]) for name in MATCH_COLUMNS})

    @cached_property
    def leagues(self) -> tuple[Integers, list[str]]:
        """Each match's place among the sorted leagues, and their names."""
        return encode(self["league"])

    @cached_property
    def teams(self) -> tuple[Integers, list[str]]:
        """The same for the home teams and then the away teams."""
        return encode(self["home_team"], self["away_team"])


def screened(frame: pd.DataFrame, needs: Collection[str], *, odds: bool = True) -> Arrays | None:
    """Return the columns of a frame that can be used as it is, or else None.

    Of words, only `needs` are checked; and odds are not, for a caller that will not use them.
    """
    names = frame.columns.tolist()
    present = set(names)
    shots = present.issuperset(SHOT_COLUMNS)
    if len(present) < len(names) or not (shots or present.issuperset(MATCH_COLUMNS)):
        return None
    wanted = (*SHOT_COLUMNS, *SHOT_DETAILS) if shots else MATCH_COLUMNS
    columns = {name: frame[name] for name in (*wanted, "neutral") if name in present}
    if not all(column.dtype in _TYPES[name] for name, column in columns.items()):
        return None
    arrays = Arrays({name: _array(column) for name, column in columns.items()})
    try:
        if frame.empty or shots:
            tidy = frame.empty or _shots_are_tidy(arrays, needs)
        else:
            tidy = _matches_are_tidy(arrays) and _xg_is_tidy(arrays)
            tidy = tidy and (not odds or _odds_are_tidy(frame, names))
    except TypeError:  # a column of objects that are not all text
        return None
    return arrays if tidy else None


def _array(column: "pd.Series[Any]") -> Any:
    """Return NumPy's array where that needs no conversion."""
    in_python = (
        isinstance(column.dtype, np.dtype) or getattr(column.dtype, "storage", "") == "python"
    )
    return np.asarray(column) if in_python else column.array


def _matches_are_tidy(matches: Arrays) -> bool:
    (league, leagues), (teams, names) = matches.leagues, matches.teams
    home, away = teams.reshape(2, -1)
    if min(league.min(), teams.min()) < 0 or (home == away).any():
        return False
    if any(to_name(name) != name for name in (*leagues, *names)):
        return False

    ids, days = matches["match_id"], matches["date"].astype("datetime64[D]")
    dated = ~np.isnat(days)
    fixture = (league * len(names) + home) * len(names) + away
    meetings = np.sort((fixture * 2**20 + days.view(np.int64))[dated])
    goals = [matches[name] for name in ("home_goals", "away_goals")]
    return (
        all(league_name(name) == name for name in leagues)
        and _are_unique(ids)
        and not (meetings[1:] == meetings[:-1]).any()
        and not (pd.isna(matches["season"]) & dated).any()
        and not any(outside(side, 0, MAX_GOALS, whole=True).any() for side in goals)
        and bool((np.isnan(goals[0]) == np.isnan(goals[1])).all())
    )


def _xg_is_tidy(matches: Arrays) -> bool:
    return not any(outside(matches[name], 0, MAX_RATE).any() for name in ("home_xg", "away_xg"))


def _odds_are_tidy(frame: pd.DataFrame, columns: list[Any]) -> bool:
    names = all_odds_columns(columns)
    if not names:
        return True
    prices = frame[names].to_numpy()
    if prices.dtype != _FLOAT:
        return False
    extremes = np.array([np.fmin.reduce(prices), np.fmax.reduce(prices)]).T
    return not unusable(names, extremes).any()


def _shots_are_tidy(shots: dict[str, Any], needs: Collection[str]) -> bool:
    keys = [name for name in (*MATCH_KEYS[1:], "neutral") if name in shots]
    starts = _changes(shots["match_id"])
    first = np.flatnonzero(starts)
    if _are_unique(shots["match_id"][first]):
        match = np.repeat(np.arange(len(first)), np.diff(first, append=len(starts)))
        constant = not any((_changes(shots[name]) > starts).any() for name in keys)
    else:  # the rows of a match are not all together
        match, ids = pd.factorize(shots["match_id"])
        first = np.zeros(len(ids) + 1, np.int64)
        first[match] = np.arange(len(match))
        first = first[: len(ids) + (match.min() < 0)]
        constant = not any(_differ(shots[name], shots[name][first[match]]).any() for name in keys)
    if not constant or not _matches_are_tidy(
        Arrays({key: shots[key][first] for key in MATCH_KEYS})
    ):
        return False

    at_home, away = (~_differ(shots["team"], shots[name]) for name in ("home_team", "away_team"))
    if not ((at_home & (shots["side"] == "home")) | (away & (shots["side"] == "away"))).all():
        return False
    xg, minute = shots["xg"], shots["minute"]
    if outside(xg, 0, 1).any() or outside(minute, 0, LAST_MINUTE).any():
        return False
    totals = np.bincount(match, xg)
    unknown = np.isnan(totals)
    if (totals == 0).any() or (unknown.any() and not np.isnan(xg[unknown[match]]).all()):
        return False
    for name in set(needs) & set(WORDED) & set(shots):
        if any(standard_word(name, word) != word for word in pd.factorize(shots[name])[1]):
            return False
    details = [xg, away, *(shots[name] for name in ("x", "y") if name in shots)]
    return not repeated_shots(match, minute, details).any()


def _are_unique(ids: Any) -> bool:
    """Return whether none is missing or repeated."""
    return not pd.isna(ids).any() and len(pd.unique(ids)) == len(ids)


def _differ(first: Any, second: Any) -> Mask:
    """Compare row by row. Two missing values are equal."""
    if not isinstance(first, np.ndarray) and first.dtype != TEXT:
        first, second = (array.to_numpy(np.float64, na_value=np.nan) for array in (first, second))
    if first.dtype.kind in "fM":  # by their bits
        first, second = first.view(np.int64), second.view(np.int64)
    return np.asarray(first != second)


def _changes(values: Any) -> Mask:
    """Return which rows differ from the one above."""
    return np.concatenate([[True], _differ(values[1:], values[:-1])])
