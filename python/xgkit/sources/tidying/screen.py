"""Tell quickly whether a frame is already one of our tables, with nothing to correct or refuse.

Analysis is mostly handed tables that xgkit made. One that fails here, for whatever reason, goes
through the whole reader, which mends it or says what is wrong.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from xgkit.leagues import league_name
from xgkit.limits import MAX_GOALS, MAX_RATE
from xgkit.sources.parsing.cells import TEXT, Mask, to_name
from xgkit.sources.parsing.sheet import outside
from xgkit.sources.tidying.odds import unusable
from xgkit.sources.tidying.repeats import repeated_shots
from xgkit.sources.tidying.shot_rows import LAST_MINUTE
from xgkit.sources.tidying.vocabulary import WORDED, standard_word
from xgkit.tables import MATCH_COLUMNS, MATCH_KEYS, SHOT_COLUMNS, SHOT_DETAILS, all_odds_columns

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


def is_tidy(frame: pd.DataFrame, needs: Collection[str]) -> bool:
    """Return whether `frame` can be used as it is. Of words, only `needs` are checked."""
    names = frame.columns.tolist()
    present = set(names)
    shots = present.issuperset(SHOT_COLUMNS)
    if len(present) < len(names) or not (shots or present.issuperset(MATCH_COLUMNS)):
        return False
    wanted = (*SHOT_COLUMNS, *SHOT_DETAILS) if shots else MATCH_COLUMNS
    columns = {name: frame[name] for name in (*wanted, "neutral") if name in present}
    if not all(column.dtype in _TYPES[name] for name, column in columns.items()):
        return False
    if frame.empty:
        return True
    arrays = {name: _array(column) for name, column in columns.items()}
    try:
        if shots:
            return _shots_are_tidy(arrays, needs)
        return _matches_are_tidy(arrays) and _figures_are_tidy(frame, arrays)
    except TypeError:  # a column of objects that are not all text
        return False


def _array(column: "pd.Series[Any]") -> Any:
    """Return NumPy's array where that needs no conversion."""
    in_python = (
        isinstance(column.dtype, np.dtype) or getattr(column.dtype, "storage", "") == "python"
    )
    return np.asarray(column) if in_python else column.array


def _matches_are_tidy(matches: dict[str, Any]) -> bool:
    league, leagues = pd.factorize(matches["league"])
    (home, home_names), (away, away_names) = (
        pd.factorize(matches[name]) for name in ("home_team", "away_team")
    )
    home_names, away_names, leagues = home_names.tolist(), away_names.tolist(), leagues.tolist()
    if min(league.min(), home.min(), away.min()) < 0:
        return False
    if any(to_name(name) != name for name in {*leagues, *home_names, *away_names}):
        return False
    at_home = {name: place for place, name in enumerate(home_names)}
    if (np.array([at_home.get(name, -1) for name in away_names])[away] == home).any():
        return False

    ids, days = matches["match_id"], matches["date"].astype("datetime64[D]")
    dated = ~np.isnat(days)
    fixture = (league * len(home_names) + home) * len(away_names) + away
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


def _figures_are_tidy(frame: pd.DataFrame, matches: dict[str, Any]) -> bool:
    if any(outside(matches[name], 0, MAX_RATE).any() for name in ("home_xg", "away_xg")):
        return False
    names = all_odds_columns(frame.columns.tolist())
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
    if not constant or not _matches_are_tidy({name: shots[name][first] for name in MATCH_KEYS}):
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
