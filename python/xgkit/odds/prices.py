"""Find a bookmaker's prices in a table of matches."""

import reprlib

import numpy as np

from xgkit._arguments import Floats
from xgkit.errors import InputError, warn
from xgkit.models.history import History
from xgkit.models.market import PINNACLE_STALE
from xgkit.models.predictions import Forecast
from xgkit.odds.implied import implied_probabilities, unusable_odds
from xgkit.tables.schema import Market, bookmakers, odds_columns

DEFAULT_BOOKMAKER = "b365"
#: Closing prices, sharpest first. Each match uses the first that it has.
CLOSING_BOOKS = ("pinnacle_close", "average_close", "b365_close")
_LONGEST_ODDS = 1_000_000


def book_odds(history: History, book: str, market: Market) -> Floats:
    """Return a book's decimal odds, with a column for each outcome; NaN where it has none."""
    names = odds_columns(book, market)
    odds = np.column_stack([history.column(name) for name in names])
    if (unusable := unusable_odds(odds) | (odds > _LONGEST_ODDS)).any():
        match, outcome = np.argwhere(unusable)[0]
        raise InputError(
            f"{names[outcome]} is {odds[match, outcome]:g} in row "
            f"{history.frame.index[history.order[match]]}, but decimal odds are above 1 and "
            f"at most {_LONGEST_ODDS:,}; correct it, or make it missing"
        )
    booked = (1 / odds) @ np.ones(len(names))
    if 2 * np.count_nonzero(booked < 0.5) > np.count_nonzero(booked > 0):
        raise InputError(
            f"{', '.join(names)} cannot be decimal odds: in most rows their inverses add up to "
            "under 0.5, not about 1. If they are percentages, replace each by 100 over it"
        )
    return odds


def require_odds(history: History, argument: str, book: str, market: Market) -> Floats:
    """Return `book_odds`, or say which books there are if this one has no prices at all."""
    if isinstance(book, str) and _has_prices(history, book, market):
        return book_odds(history, book, market)
    books = _books(history, market)
    remedy = f"choose from {', '.join(books)}" if books else "add some with add_odds"
    raise InputError(
        f"{argument} is {reprlib.repr(book)}, but the matches have no {market} odds of that "
        f"name; {remedy}"
    )


def bookmaker_forecast(history: History, book: str | None) -> Forecast | None:
    """Return the bookmaker's forecast, or None if models are to be compared without one."""
    if book is None:
        return None
    is_default = isinstance(book, str) and book == DEFAULT_BOOKMAKER
    if is_default and not any(
        _has_prices(history, name, "1x2") for name in bookmakers(history.frame.columns)
    ):
        warn(
            f"the matches have no odds, so there is no {book} row and no betting; "
            "add odds with add_odds, or pass bookmaker=None"
        )
        return None
    odds = require_odds(history, "bookmaker", book, "1x2")
    return Forecast(book, stated=implied_probabilities(odds))


def closing_probabilities(history: History, market: Market) -> Floats:
    """Return each match's fair probabilities at the close, or NaN.

    Shin's method is used because the proportional one flatters bets on long shots.
    """
    odds = book_odds(history, CLOSING_BOOKS[0], market)
    stale = history.day >= PINNACLE_STALE
    for book in CLOSING_BOOKS[1:]:
        if _has_prices(history, book, market):
            other = book_odds(history, book, market)
            unpriced, lacking = (np.isnan(each @ np.ones(each.shape[1])) for each in (odds, other))
            better = (unpriced | stale) & ~lacking
            odds[better] = other[better]
            stale &= lacking
    return implied_probabilities(odds, "shin")


def _books(history: History, market: Market) -> list[str]:
    books = bookmakers(history.frame.columns, market)
    return [book for book in books if _has_prices(history, book, market)]


def _has_prices(history: History, book: str, market: Market) -> bool:
    return not any(np.isnan(history.column(name)).all() for name in odds_columns(book, market))
