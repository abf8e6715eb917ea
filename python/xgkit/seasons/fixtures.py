"""The matches still to come: which they are, when they fall, and what may be known before them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit._arguments import Integers
from xgkit.errors import InputError
from xgkit.tables import MATCH_KEYS
from xgkit.xpts.campaigns import Campaign, Mask, calendar_days

# The days that fixtures without dates are spread over, if they make up a whole season.
_SEASON_DAYS = 280
_KNOWN_AHEAD = {*MATCH_KEYS, "neutral", "home_rate", "away_rate", "rho"} - {
    "home_goals",
    "away_goals",
}


def unlisted(campaign: Campaign) -> tuple[Integers, Integers] | None:
    """Return the home and away teams that a double round robin lacks, or None if it is not one."""
    teams = len(campaign.teams)
    listed = np.eye(teams, dtype=np.int64)
    np.add.at(listed, (campaign.home, campaign.away), 1)
    home, away = np.nonzero(listed == 0)
    return (home, away) if listed.max() == 1 else None


def with_unlisted(matches: pd.DataFrame, campaign: Campaign) -> pd.DataFrame:
    """Return the table with the fixtures that complete the campaign's double round robin."""
    if (pairs := unlisted(campaign)) is None:
        raise InputError(
            f"some teams of {campaign.label} meet twice at one ground, so it is no double round "
            "robin and its fixtures cannot be filled in; add them as rows without goals"
        )
    if not len(pairs[0]):
        return matches
    listed = len(matches)
    table = matches.take(np.r_[:listed, np.full(len(pairs[0]), campaign.rows[0])])
    table = table.reset_index(drop=True)
    added = np.asarray(table.index >= listed)
    table = _blanked(table, added, keep={"league", "season", "home_team", "away_team", "neutral"})
    for column, teams in zip(("home_team", "away_team"), pairs, strict=True):
        names = [*matches[column].tolist(), *(campaign.teams[team] for team in teams)]
        table[column] = names
    ids = matches["match_id"]
    if ids.dtype.kind in "iu":
        table["match_id"] = np.r_[ids.to_numpy(), ids.max() + 1 + np.arange(added.sum())]
    else:
        table["match_id"] = [*ids.astype(str), *(f"filled-{n + 1}" for n in range(added.sum()))]
    if "neutral" in table:
        table["neutral"] &= ~added
    return table


def fixture_days(
    campaign: Campaign, to_play: Mask, earliest: np.datetime64
) -> NDArray[np.datetime64]:
    """Return a day, from `earliest` on, for each match to play.

    Those without a date, or whose date has passed, are spread over the rest of the season.
    """
    days = campaign.day[to_play]
    dated = days >= earliest
    start = days[dated].min() if dated.any() else earliest
    span = _SEASON_DAYS * to_play.mean()
    days[~dated] = start + np.linspace(0, span, (~dated).sum()).astype("timedelta64[D]")
    return days


def known_before(matches: pd.DataFrame, day: np.datetime64) -> pd.DataFrame:
    """Return the table with only the pairing, time and venue of matches from `day` on."""
    return _blanked(matches, ~(calendar_days(matches) < day), _KNOWN_AHEAD)


def _blanked(matches: pd.DataFrame, rows: Mask, keep: set[str]) -> pd.DataFrame:
    """Return a table that has a plain index, with `rows` missing in all columns but `keep`."""
    kept = matches.columns.isin(keep)
    hidden = matches.loc[~rows, ~kept].reindex(matches.index)
    return pd.concat([matches.loc[:, kept], hidden], axis=1)[matches.columns]
