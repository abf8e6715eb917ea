"""The matches still to come: which they are, when they fall, and what may be known before them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit._arguments import Integers
from xgkit.errors import InputError, warn
from xgkit.tables.league_season import Campaign, Mask, calendar_days
from xgkit.tables.schema import MATCH_KEYS

# The days that a whole season's fixtures are taken to be spread over.
SEASON_DAYS = 280
# So few fixtures, lacking from a season that has others to play, are holes in the data.
_FEW = 2
# Up to these sizes, teams may be a play-off, or a group in which each pair meets once.
_PLAY_OFF, _GROUP = 4, 6
_KNOWN_AHEAD = {*MATCH_KEYS, "neutral", "home_rate", "away_rate", "rho"} - {
    "home_goals",
    "away_goals",
}


def unlisted(campaign: Campaign) -> tuple[Integers, Integers] | None:
    """Return the home and away teams that a double round robin lacks, or None if it is not one."""
    listed = _listed(campaign) + np.eye(len(campaign.teams), dtype=np.int64)
    home, away = np.nonzero(listed == 0)
    return (home, away) if listed.max() == 1 else None


def check_complete(campaign: Campaign, to_play: Mask, priced: Mask, *, over: bool) -> None:
    """Refuse a fixture list that seems to stop short, since its odds would crown today's leader.

    `priced` marks the fixtures that come with rates, and `over` says that a later season is listed.
    """
    teams, listed = len(campaign.teams), _listed(campaign)
    remedy = "if the season is all there, say so with fill_fixtures=False"
    if listed.max() > 1:
        if not (to_play.any() or over or teams <= _GROUP or np.ptp(listed[listed > 0]) == 0):
            raise InputError(
                f"{campaign.label} lists no match to play; add its fixtures as rows without goals "
                f"or, {remedy}"
            )
        return
    lacking = teams * (teams - 1) - len(campaign.rows)
    if not lacking:
        return
    message = (
        f"{campaign.label} lacks {lacking:,} of the fixtures of a double round robin; "
        f"fill_fixtures=True plays them too or, {remedy}"
    )
    all_meet = np.count_nonzero(listed + listed.T) == teams * (teams - 1)
    small = teams <= (_GROUP if all_meet else _PLAY_OFF)
    chosen = to_play.any() and priced[to_play].all()
    if not (small or chosen or (lacking <= _FEW and (over or to_play.any()))):
        raise InputError(message)
    warn(message)


def _listed(campaign: Campaign) -> Integers:
    """Return how often each team is listed at home to each other."""
    teams = len(campaign.teams)
    pairings = campaign.home * teams + campaign.away
    return np.bincount(pairings, minlength=teams * teams).reshape(teams, teams)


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
    span = SEASON_DAYS * to_play.mean()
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
