"""The best model that a table allows."""

import numpy as np

from xgkit.models.dynamic import DynamicRatings
from xgkit.odds.prices import sharpest_odds
from xgkit.tables.matches import Matches, known

_RECENT_MATCHES = 200


def best_model(
    timeline: Matches, league: str | None = None, day: np.datetime64 | None = None
) -> DynamicRatings:
    """Return dynamic ratings, which use the market if a third of the recent results have odds.

    Only the matches of `league` and before `day` count, where those are given.
    """
    results = timeline.played
    if league is not None:
        results = results & timeline.leagues.where(lambda name: name == league)
    if day is not None:
        results = results & (timeline.day < day)
    priced = known(sharpest_odds(timeline, "1x2"))[results][-_RECENT_MATCHES:]
    return DynamicRatings(market=bool(3 * priced.sum() >= max(len(priced), 1)))
