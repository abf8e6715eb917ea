"""Give every match an id of its own."""

import math
from collections import Counter

import numpy as np
import pandas as pd

from xgkit.competitions.leagues import UNKNOWN_LEAGUE
from xgkit.reading.tidying.parts import Columns


def _own_id(shared: object, day: str, league: str, season: float, home: str, away: str) -> str:
    when = day if day != "NaT" else None if math.isnan(season) else f"{season:.0f}"
    words = (shared, None if league == UNKNOWN_LEAGUE else league, when, home, "v", away)
    return " ".join([str(word) for word in words if word is not None])


def with_ids(matches: Columns) -> Columns:
    """Name each match that has no id, or shares one, after itself, so that order is no matter."""
    ids = matches["match_id"]
    codes, _ = pd.factorize(ids)
    rows = np.flatnonzero((codes < 0) | (np.bincount(codes + 1)[codes + 1] > 1))
    if not len(rows):
        return matches
    days = np.datetime_as_string(matches["date"][rows], "D").tolist()
    cells = (
        matches[name][rows].tolist() for name in ("league", "season", "home_team", "away_team")
    )
    names = list(map(_own_id, ids[rows], days, *cells))
    ids = ids.copy()
    ids[rows] = names
    if len(set(ids)) < len(ids):
        figures = [
            matches[n][rows]
            for n in ("away_xg", "home_xg", "away_goals", "home_goals")
            if n in matches
        ]
        seen = Counter(np.delete(ids, rows).tolist())
        for row in rows[np.lexsort(figures)]:
            seen[name := ids[row]] += 1
            ids[row] = name if seen[name] == 1 else f"{name} #{seen[name]}"
    return matches | {"match_id": ids}
