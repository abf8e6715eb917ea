"""The best model that a table allows."""

import numpy as np

from xgkit.models.dynamic import DynamicRatings
from xgkit.models.history import History
from xgkit.models.market import sharpest_odds
from xgkit.models.rating_inputs import Columns

_RECENT_MATCHES = 200


def best_model(
    history: History, league: str | None = None, day: int | None = None
) -> DynamicRatings:
    """Return dynamic ratings, which use the market if a third of the recent results have odds.

    Only the matches of `league` and before `day` count, where those are given.
    """
    known = Columns.of(history).played
    if league is not None:
        known &= np.array([name == league for name in history.league_names], bool)[history.league]
    if day is not None:
        known &= history.day < day
    priced = ~np.isnan(sharpest_odds(history, "1x2")[known, 0][-_RECENT_MATCHES:])
    return DynamicRatings(market=bool(3 * priced.sum() >= max(len(priced), 1)))
