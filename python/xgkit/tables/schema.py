"""The columns of the two tables, matches and shots. Nothing here imports pandas."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, TypeAlias

from xgkit._arguments import as_choice

Market: TypeAlias = Literal["1x2", "totals", "handicap"]
MARKETS: tuple[Market, ...] = ("1x2", "totals", "handicap")

#: The opponent of the only team that has shots in a match, where nothing else names it.
UNKNOWN_TEAM = "Unknown opponent"

SIDES = ("home", "away")
OUTCOMES = ("home", "draw", "away")

#: What both tables say about a match.
MATCH_KEYS = (
    "match_id", "league", "season", "date", "home_team", "away_team", "home_goals", "away_goals",
)  # fmt: skip
MATCH_COLUMNS = (*MATCH_KEYS, "home_xg", "away_xg")
SHOT_COLUMNS = (*MATCH_KEYS, "side", "team", "player", "minute", "xg", "is_goal", "chain")
#: Columns that a table of shots has only where its source knows them.
SHOT_DETAILS = ("x", "y", "body_part", "situation", "last_action", "goalkeeper_x", "goalkeeper_y")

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


def bookmakers(columns: Iterable[object], market: Market = "1x2") -> list[str]:
    """Return every prefix, such as ``"b365"`` or ``"b365_close"``, with a whole `market`."""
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
    return list(_odds_among(tuple(name for name in columns if isinstance(name, str))))


@lru_cache(maxsize=32)  # every analysis asks again of the same table
def _odds_among(names: tuple[str, ...]) -> tuple[str, ...]:
    odds = {
        name
        for market in MARKETS
        for book in bookmakers(names, market)
        for name in odds_columns(book, market)
    }
    return tuple(name for name in names if name in odds)


# Forecasts and their edges are named like odds: p_home, p_draw, p_away.
_NOT_A_BOOK = re.compile(
    r"(^|_)(p|prob|probability|fair|edge|value|stake|implied|forecast|se)($|_)"
)
