"""Choose each match's odds from the bookmakers that a table has, one row at a time."""

import numpy as np
from numpy.typing import NDArray

from xgkit import _core
from xgkit._arguments import Floats
from xgkit.models.history import History
from xgkit.tables.schema import Market, bookmakers, odds_columns

# The sharpest first, and every closing price before any earlier one.
_SHARPEST = ("pinnacle", "average", "bfe", "b365")
# From this day football-data.co.uk's Pinnacle prices are out of date, and so the last resort.
PINNACLE_STALE = np.datetime64("2025-07-23").astype(np.int64)


def market_rates(history: History, rho: float) -> Floats:
    """Return the home and away goal rates that each match's odds imply, or NaN."""

    def solve() -> Floats:
        odds, totals = sharpest_odds(history, "1x2"), sharpest_odds(history, "totals")
        rates = _core.rates_from_odds(odds.ravel(), totals.ravel(), rho, "power")
        # Their last bits depend on the SIMD level, which a seeded season must not.
        return rates.reshape(-1, 2).round(5)

    return history.keep(("market rates", rho), solve)


def sharpest_odds(history: History, market: Market) -> Floats:
    """Return each match's odds from the sharpest bookmaker that priced all of its outcomes."""

    def choose() -> Floats:
        books = sorted(bookmakers(history.frame.columns, market), key=_sharpness)
        pinnacle = [book for book in books if book.startswith("pinnacle")]
        chosen = np.full((len(history), len(odds_columns("", market))), np.nan)
        wanting = np.ones(len(history), bool)
        for turn, book in enumerate(books + pinnacle):
            if not wanting.any():
                break
            odds = np.column_stack([history.column(name) for name in odds_columns(book, market)])
            usable = wanting & _is_a_book(odds)
            if book in pinnacle and turn < len(books):
                usable &= history.day < PINNACLE_STALE
            np.copyto(chosen, odds, where=usable[:, None])
            wanting &= ~usable
        return chosen

    return history.keep(("sharpest odds", market), choose)


def _sharpness(book: str) -> tuple[bool, int, str]:
    name = book.removesuffix("_close")
    return name == book, _SHARPEST.index(name) if name in _SHARPEST else len(_SHARPEST), name


def _is_a_book(odds: Floats) -> NDArray[np.bool_]:
    """Return whether each row is whole, with a margin that no mistyped price would leave."""
    total = (1 / np.where((odds > 1) & (odds < np.inf), odds, np.nan)) @ np.ones(odds.shape[1])
    plausible: NDArray[np.bool_] = (total > 0.9) & (total < 1.3)
    return plausible
