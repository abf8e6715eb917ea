"""The columns of the two tables, matches and shots, and the values that they may hold."""

import re
import sys
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from xgkit import _core
from xgkit._arguments import Floats, Mask, as_choice
from xgkit.limits import MAX_GOALS, MAX_RATE

Market: TypeAlias = Literal["1x2", "totals", "handicap"]
MARKETS: tuple[Market, ...] = ("1x2", "totals", "handicap")

#: The name of a side that took no shots, when no column names it.
UNKNOWN_TEAM = "Unknown opponent"

SIDES = ("home", "away")
OUTCOMES = ("home", "draw", "away")

#: What both tables say about a match.
MATCH_KEYS = (
    "match_id", "league", "season", "date", "home_team", "away_team", "home_goals", "away_goals",
)  # fmt: skip
MATCH_COLUMNS = (*MATCH_KEYS, "home_xg", "away_xg")
#: What is known of a match only once it has been played.
FIGURES = ("home_goals", "away_goals", "home_xg", "away_xg")
#: A column that only the matches of filtered shots get. It is 1 where xG is part of the match's.
PARTIAL = "partial_chances"
#: Counts that a table of matches has only where its source knows them.
MATCH_STATS = tuple(
    f"{side}_{count}" for count in ("shots", "shots_on_target", "corners") for side in SIDES
)
#: A tie's goals after the 90 minutes, where the source tells them apart.
EXTRA_TIME_GOALS = ("home_extra_time_goals", "away_extra_time_goals")
SHOOTOUT_GOALS = ("home_shootout_goals", "away_shootout_goals")
SHOT_COLUMNS = (*MATCH_KEYS, "side", "team", "player", "minute", "xg", "is_goal", "chain")
#: Positions on the pitch, and words, that describe a chance as the ball is struck.
PLACES: tuple[str, ...] = ("x", "y", "goalkeeper_x", "goalkeeper_y")
WORDED_DETAILS: tuple[str, ...] = ("body_part", "situation", "last_action")
#: Columns that a table of shots has only where its source knows them.
SHOT_DETAILS: tuple[str, ...] = (
    *("x", "y", *WORDED_DETAILS, "goalkeeper_x", "goalkeeper_y"),
    *("lead", "result", "assisted_by", "shot_id", "period"),
)

_LARGEST = sys.float_info.max


class NumberRule(NamedTuple):
    """The finite numbers that a column may hold. A blank is allowed too."""

    low: float = -_LARGEST
    high: float = _LARGEST
    whole: bool = False

    def __str__(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        return f"{kind} from {self.low:g} to {self.high:g}" if self.high < _LARGEST else kind

    def broken_by(self, numbers: Floats) -> Mask:
        """Return which numbers break the rule."""
        values = np.require(numbers, np.float64, ["C", "A"])
        return _core.outside(values, *self).reshape(values.shape)


_NUMBER_RULES = {
    **dict.fromkeys(("home_goals", "away_goals"), NumberRule(0, MAX_GOALS, whole=True)),
    **dict.fromkeys(("home_xg", "away_xg"), NumberRule(0, MAX_RATE)),
    "xg": NumberRule(0, 1),
    "minute": NumberRule(0, 200),
    "lead": NumberRule(-MAX_GOALS, MAX_GOALS, whole=True),
}


def number_rule(column: str) -> NumberRule:
    """Return the rule for a column of numbers."""
    return _NUMBER_RULES.get(column) or NumberRule()


#: The bookmakers whose columns have a name of ours. Others keep football-data's code.
NAMED_BOOKS = ("b365", "pinnacle", "average", "best")

#: The inverses of a bookmaker's odds add up to a little over 1, and the best prices' to near it.
LEAST_OVERROUND = 0.9

_PRICES = {
    "1x2": OUTCOMES,
    "totals": ("over_2_5", "under_2_5"),
    "handicap": ("ah_home", "ah_away", "ah_line"),
}
_PRICE_ENDINGS = tuple(f"_{price}" for prices in _PRICES.values() for price in prices)


def odds_columns(book: str, market: Market = "1x2", close: bool = False) -> list[str]:
    """Return the names of a bookmaker's columns for one market.

    Parameters
    ----------
    book
        A bookmaker, such as ``"b365"`` or ``"pinnacle"``.
    market
        ``"1x2"`` gives home, draw, away; ``"totals"`` over and under 2.5 goals; ``"handicap"``
        the Asian handicap's home and away odds and the home side's line.
    close
        Whether to name the closing odds.
    """
    prefix = f"{book}_close" if close else book
    return [f"{prefix}_{price}" for price in _PRICES[as_choice("market", market, _PRICES)]]


def is_price(name: str) -> bool:
    """Return whether `name` ends as a column of odds, or of handicap lines, does."""
    return name.endswith(_PRICE_ENDINGS)


def books_among(columns: Iterable[object], market: Market = "1x2") -> list[str]:
    """Return every prefix, such as ``"b365"`` or ``"b365_close"``, with a whole `market`."""
    return list(_books_among(tuple(columns), market))


@lru_cache(maxsize=64)  # a table may have a hundred columns, and is asked about many times
def _books_among(columns: tuple[object, ...], market: Market) -> list[str]:
    names = dict.fromkeys(name for name in columns if isinstance(name, str))
    first, *others = odds_columns("", market)
    books = [name.removesuffix(first) for name in names if name.endswith(first)]
    return [
        book
        for book in books
        if all(book + price in names for price in others) and not _NOT_A_BOOK.search(book)
    ]


def all_odds_columns(columns: Iterable[object]) -> list[str]:
    """Return those of `columns` that hold odds or handicap lines, in their order."""
    names = [name for name in columns if isinstance(name, str)]
    odds = {
        name
        for market in MARKETS
        for book in books_among(names, market)
        for name in odds_columns(book, market)
    }
    return [name for name in names if name in odds]


# Forecasts and their edges are named like odds: p_home, p_draw, p_away.
_NOT_A_BOOK = re.compile(
    r"(^|_)(p|prob|probability|fair|edge|value|stake|implied|forecast|se)($|_)"
)
