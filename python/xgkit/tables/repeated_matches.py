"""Check that a table does not count one match twice."""

import numpy as np
import pandas as pd

from xgkit._arguments import Integers
from xgkit._text import listed
from xgkit.errors import InputError, warn
from xgkit.tables.draft import Origin
from xgkit.tables.labels import group_rows
from xgkit.tables.matches import Matches

#: The most that a side's xG may differ between copies, as some sources round it to two places.
XG_TOLERANCE = 0.011


def refuse_repeated_matches(matches: Matches, origin: Origin) -> None:
    """Refuse a frame that lists a match twice. Analysis keeps a frame's rows, so cannot merge.

    Two rows of one fixture are one match if they share an id, or a day and a score.
    """
    rows = _sharing_a_fixture(matches)
    if not len(rows):
        return
    alike = matches.take(rows)
    fixture, ids = _fixture_keys(alike), pd.factorize(alike.ids())[0]
    same_id, first_id = group_rows([*fixture, ids])
    same_score, first_score = group_rows([*fixture, alike.home_goals, alike.away_goals])
    earlier = np.where(ids < 0, first_score[same_score], first_id[same_id])
    repeats = (earlier != np.arange(len(rows))) & ((ids >= 0) | ~np.isnat(alike.day))
    if not repeats.any():  # look for one result under two ids
        earlier, total_xg = first_score[same_score], alike.home_xg + alike.away_xg
        agrees = alike.played & ~(np.abs(total_xg - total_xg[earlier]) > 2 * XG_TOLERANCE)
        repeats = (earlier != np.arange(len(rows))) & agrees & ~np.isnat(alike.day)
    if repeats.any():
        row = int(repeats.argmax())
        raise InputError(
            f"{origin.place(rows[row])} repeats row {origin.row_label(rows[earlier[row]])}: "
            f"{alike.describe(row)} would count twice. xgkit.read_matches(table) keeps one copy "
            "of each match, and reports copies that disagree"
        )
    warn_of_same_day(alike)


def warn_of_same_day(matches: Matches) -> None:
    """Warn of teams that meet twice in one day."""
    if not len(rows := _sharing_a_fixture(matches)):
        return
    alike = matches.take(rows)
    fixture, first = group_rows(_fixture_keys(alike))
    twice = (first[fixture] != np.arange(len(rows))) & ~np.isnat(alike.day)
    if twice.any():
        names = listed([alike.describe(row) for row in np.flatnonzero(twice)], 3)
        warn(f"the same teams meet twice in a day, in rows that differ, and both count: {names}")


def _fixture_keys(matches: Matches) -> list[Integers]:
    return [matches.day.view(np.int64), matches.home, matches.away, matches.league, matches.season]


def _sharing_a_fixture(matches: Matches) -> Integers:
    """Return the rows that may share their `_fixture_keys`, by a quick hash. Usually none do."""
    key = np.zeros(len(matches), np.int64)
    for column in _fixture_keys(matches):
        key = key * 1_000_003 + column  # overflow can only add rows, which are then compared
    ordered = np.sort(key)
    shared = ordered[1:][ordered[1:] == ordered[:-1]]
    return np.flatnonzero(np.isin(key, shared)) if len(shared) else shared
