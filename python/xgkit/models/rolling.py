"""Poisson forecasts from moving averages of goals or xG."""

from dataclasses import dataclass
from itertools import product
from typing import Literal, get_args

import numpy as np

from xgkit import _core
from xgkit._arguments import Floats, Integers, as_choice, as_count
from xgkit.errors import InputError
from xgkit.limits import MAX_RATE
from xgkit.models.history import History
from xgkit.models.protocols import RateModel, Rates

Source = Literal["goals", "xg"]
Average = Literal["sma", "ema"]

_MIN_MATCHES = 5
_LEAGUE_WINDOW = 500


@dataclass(frozen=True)
class RollingPoisson(RateModel):
    """A side's rate is its attack times its opponent's defence times the league's mean.

    A strength is a team's moving average at this venue, over the league's mean for that side in
    its last 500 matches. A match gets no forecast until both teams have had five at their venue.

    Parameters
    ----------
    source
        Learn from ``"goals"`` or ``"xg"``.
    average
        ``"sma"`` or ``"ema"``.
    window
        The number of matches in the SMA, or the EMA's span.
    """

    source: Source = "xg"
    average: Average = "ema"
    window: int = 35

    def __post_init__(self) -> None:
        as_choice("source", self.source, get_args(Source))
        as_choice("average", self.average, get_args(Average))
        object.__setattr__(self, "window", as_count("window", self.window, 1, 1_000_000))

    @property
    def name(self) -> str:
        """The model's label in results, such as ``xg_ema_35``."""
        return f"{self.source}_{self.average}_{self.window}"

    def rates(self, history: History) -> Rates:
        """Return each match's rates, from earlier days' matches alone."""
        scores, per_league_mean = history.keep(
            ("rolling", self.source), lambda: self._prepare(history)
        )

        def team_means(teams: Integers) -> Floats:
            return _core.rolling_means(
                scores,
                teams,
                len(history.team_names),
                exponential=self.average == "ema",
                window=self.window,
                min_periods=_MIN_MATCHES,
                periods=history.day,
            )

        # The home goals of the home team's matches are its attack, and those of the away team's
        # its defence; the away goals are the reverse.
        rates = team_means(history.home)
        rates *= team_means(history.away)
        rates *= per_league_mean
        return Rates(np.minimum(rates[:, 0], MAX_RATE), np.minimum(rates[:, 1], MAX_RATE))

    def _prepare(self, history: History) -> tuple[Floats, Floats]:
        scores = np.column_stack(
            [history.column(f"{side}_{self.source}") for side in ("home", "away")]
        )
        played = ~np.isnan(history.column("home_goals"))
        if self.source == "xg" and played.any() and np.isnan(scores).all():
            raise InputError(f"{self.name} needs xG, and no match has any; use source='goals'")
        league_means = _core.rolling_means(
            scores,
            history.league,
            len(history.league_names),
            exponential=False,
            window=_LEAGUE_WINDOW,
            min_periods=1,
            periods=history.day,
        )
        scoreless = league_means == 0
        return scores, np.divide(1, league_means, out=np.zeros_like(scores), where=~scoreless)


def rolling_models() -> list[RollingPoisson]:
    """Return the 28 models of the published study: goals or xG, SMA or EMA, 5 to 35 matches."""
    grid = product(get_args(Source), get_args(Average), range(5, 36, 5))
    return [RollingPoisson(*settings) for settings in grid]
