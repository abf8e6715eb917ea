"""Find rows of one fixture on nearly the same day, which may be one match listed twice."""

import numpy as np

from xgkit import _core
from xgkit._arguments import Floats, Integers
from xgkit._text import listed
from xgkit.errors import warn
from xgkit.tables.identity.entries import entry_columns
from xgkit.tables.labels import group_rows, lowest_linked
from xgkit.tables.league_season import LeagueSeason, each_season
from xgkit.tables.matches import Matches

#: The most that a side's xG may differ between copies, as some sources round it to two places.
XG_TOLERANCE = 0.011
#: Sources put a late kick-off, or a resumed match, on different days.
DAYS_APART = 2
#: A season is listed twice if this many of its results, and this share, have a twin. By chance,
#: about a quarter of a league's results share their day and score with another.
_FEWEST_TWINS, _SHARE_OF_TWINS = 60, 0.8


def close_meetings(matches: Matches, days: int) -> Integers:
    """Return the rows that may have the league and teams of another, at most `days` away.

    This is a quick hash, since usually none do. Rows with no date are all on one day.
    """
    day = matches.day.view(np.int64)
    rows = _core.rows_not_spaced(matches.home, matches.away, len(matches.team_names), day, days)
    if not len(rows):
        return rows
    key = matches.home[rows]
    for column in (matches.away, matches.league, day):
        key *= 1_000_003  # overflow can only add rows, which are then compared
        key += column[rows]
    ordered = np.sort(key)
    (close,) = (ordered[1:] - ordered[:-1] <= days).nonzero()
    return rows[np.isin(key, ordered[[close, close + 1]])] if len(close) else close


def times_of_day(matches: Matches) -> Floats:
    """Return each kick-off in minutes after midnight. Midnight itself means none was given."""
    minutes = (matches.date - matches.day) / np.timedelta64(1, "m")
    return np.where(minutes > 0, minutes, np.nan)


def warn_of_same_day(matches: Matches) -> None:
    """Warn of teams that meet twice in one day, unless at two stated times."""
    if len(matches) < 2 or not len(rows := close_meetings(matches, 0)):
        return
    alike = matches.take(rows)
    fixture, first = group_rows([alike.day, alike.home, alike.away, alike.league, alike.season])
    earlier, time = first[fixture], times_of_day(alike)
    twice = (earlier != np.arange(len(rows))) & ~np.isnat(alike.day)
    twice &= ~(np.abs(time - time[earlier]) > 0)
    if twice.any():
        names = listed([alike.describe(row) for row in np.flatnonzero(twice)], 3)
        warn(f"the same teams meet twice in a day, in rows that differ, and both count: {names}")


def warn_of_renamed_copy(matches: Matches) -> None:
    """Warn of a season that is listed twice, the second time with every team spelled otherwise."""
    # The two copies would never meet, and few seasons fall into two such halves.
    if 2 in (groups := entry_columns(matches)["groups"].tolist()):
        for season, count in zip(each_season(matches), groups, strict=True):
            if count == 2:
                _warn_of_twin_halves(season)


def _warn_of_twin_halves(season: LeagueSeason) -> None:
    result = season.day.view(np.int64) * 1_009.0 + season.goals @ [31, 1]
    rows = np.flatnonzero(~np.isnan(result) & ~np.isnat(season.day))
    _, which, counts = np.unique(result[rows], return_inverse=True, return_counts=True)
    needed = max(_FEWEST_TWINS, _SHARE_OF_TWINS * len(rows))
    if counts[counts > 1].sum() < needed:
        return
    lowest = lowest_linked(season.home, season.away, len(season.teams))
    half = lowest[season.home[rows]] > 0
    twins = np.minimum(*(np.bincount(which, half == each, len(counts)) for each in (0, 1)))
    if 2 * twins.sum() >= needed:
        pair = (rows[(which == twins.argmax()) & (half == each)][0] for each in (0, 1))
        first, second = (season.matches.describe(season.rows[row]) for row in pair)
        warn(
            f"{season.title} seems to be listed twice under other names, as with {first} and "
            f"{second}. Give the sources separately, as in xgkit.read_matches([first, second])"
        )
