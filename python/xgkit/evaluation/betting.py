"""A betting strategy, and the prices at which it is played."""

import math
import reprlib
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from xgkit import _core
from xgkit._arguments import Floats, as_number
from xgkit.errors import InputError
from xgkit.evaluation.sample import Sample, match_winners
from xgkit.models.predictions import Forecast
from xgkit.odds.prices import closing_probabilities, require_odds
from xgkit.tables.matches import Matches
from xgkit.tables.schema import OUTCOMES

BettingMarket: TypeAlias = Literal["1x2", "totals"]

_KELLY_BANKROLL = 100.0
# Intervals need the cubes of stakes, which must not overflow.
_MOST_STAKED = 1e90


class BettingRules(NamedTuple):
    """Which bets to place and for how much, as the kernel takes it."""

    min_edge: float
    min_odds: float
    max_odds: float
    kelly: float | None
    bankroll: float

    @classmethod
    def of(cls, min_edge: Any, odds_range: Any, kelly: Any, bankroll: Any) -> Self:
        """Check the options of `backtest`."""
        try:
            low, high = (1, math.inf) if odds_range is None else odds_range
        except (TypeError, ValueError):
            raise InputError(
                f"odds_range is {reprlib.repr(odds_range)}, but must be a pair such as (1.5, 4)"
            ) from None
        low = as_number("the low end of odds_range", low, 1, math.inf)
        high = as_number("the high end of odds_range", high, low, math.inf)
        if kelly is not None:
            kelly = as_number("kelly", kelly, 0.001, 1)
        if bankroll is None:
            bankroll = math.inf if kelly is None else _KELLY_BANKROLL
        else:
            bankroll = as_number("bankroll", bankroll, 1e-6, 1e15)
        return cls(as_number("min_edge", min_edge, 0, math.inf), low, high, kelly, bankroll)


class Bets(NamedTuple):
    """For every match of a timeline, the outcome backed and the stake, which is 0 for no bet."""

    picks: NDArray[np.uint8]
    stakes: Floats


@dataclass(frozen=True, eq=False)
class Betting:
    """One market of one book, and the rules by which models bet on it.

    Without a book every price is NaN, so nothing is bet.
    """

    book: str | None
    market: BettingMarket
    rules: BettingRules
    odds: Floats
    closing: Floats
    winners: NDArray[np.uint8]

    @classmethod
    def of(
        cls, timeline: Matches, book: str | None, market: BettingMarket, rules: BettingRules
    ) -> Self:
        """Gather the prices and results of `market`."""
        closing = closing_probabilities(timeline, market)
        if book is None:
            odds = np.full_like(closing, np.nan)
        else:
            odds = require_odds(timeline, "the book to bet at", book, market)
        if market == "1x2":
            winners = match_winners(timeline)
        else:
            goals = timeline.home_goals + timeline.away_goals
            winners = (goals < 2.5).astype(np.uint8)
        return cls(book, market, rules, odds, closing, winners)

    @property
    def selections(self) -> tuple[str, ...]:
        """The names of the market's outcomes."""
        return OUTCOMES if self.market == "1x2" else ("over_2_5", "under_2_5")

    def probabilities(self, forecast: Forecast, outcomes: Floats) -> Floats:
        """Return a model's probabilities in this market, given its 1X2 `outcomes`."""
        return outcomes if self.market == "1x2" else forecast.totals()

    def place(self, sample: Sample, probabilities: Floats) -> Bets:
        """Place the value bets of `sample`, day by day."""
        sample, odds = sample._replace(winners=self.winners), self.odds.ravel()
        return Bets(
            **_core.place_bets(sample, self.market, probabilities.ravel(), odds, self.rules)
        )

    def abstain(self) -> Bets:
        """Return no bets."""
        return Bets(np.zeros_like(self.winners), np.zeros(len(self.winners)))

    def tally(self, name: str, sample: Sample, bets: Bets) -> dict[str, Any]:
        """Settle those of a model's `bets` that are in `sample`, and add them up."""
        sums = _core.tally_bets(
            sample._replace(winners=self.winners),
            self.market,
            {"picks": bets.picks, "stakes": bets.stakes},
            self.odds.ravel(),
            self.closing.ravel(),
        )
        if not sums["stake_stake"] < _MOST_STAKED**2:
            raise InputError(
                f"{name}'s stakes grow past {_MOST_STAKED:g}, so it almost certainly sees the "
                "results; try check_no_look_ahead on it"
            )
        return dict(sums)

    def describe(self, sample: Sample) -> str:
        """Put the strategy into words, and say if it had no prices for some of `sample`."""
        edge, low, high, kelly, bankroll = self.rules
        subject = "the result" if self.market == "1x2" else "over or under 2.5 goals"
        parts = [f"Value bets on {subject} at {self.book}"]
        parts.append("one unit each" if kelly is None else f"{kelly:g} of the Kelly stake")
        if bankroll < math.inf:
            parts.append(f"from a bankroll of {bankroll:g}")
        if edge:
            parts.append(f"edge above {edge:.1%}")
        if (low, high) != (1, math.inf):
            parts.append(f"odds {low:g} to {high:g}")
        unpriced = np.isnan(self.odds[sample.rows]).all(axis=1).sum()
        gaps = f"; {unpriced:,} of the matches had no such odds" if unpriced else ""
        return ", ".join(parts) + gaps
