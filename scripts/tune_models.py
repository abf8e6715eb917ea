"""Tune the defaults of `DixonColes` and `DynamicRatings`, and score them on later seasons.

    python scripts/tune_models.py DATA            # the scores of the defaults
    python scripts/tune_models.py DATA --tune     # search again, starting from them

DATA holds Understat's shots in understat/shots and football-data.co.uk's files in football-data.
The search sees 2015/16 to 2018/19 alone. It prints numbers for python/xgkit/models/settings.py.
"""

import argparse
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.optimize import least_squares

import xgkit as xk
from xgkit import _core
from xgkit._arguments import Floats
from xgkit.models.predictions import Forecast
from xgkit.models.protocols import Rates
from xgkit.models.rating_inputs import RatingInputs
from xgkit.models.settings import DIXON_COLES, MARKET, NO_STAKES, RESULTS
from xgkit.odds.prices import book_odds, market_rates, sharpest_odds
from xgkit.reading.load import load_matches
from xgkit.tables.matches import Matches

FIRST_SEASON, LAST_TUNED_SEASON = 2015, 2018
# A result is a noisy guide to its probability, and closing odds are a steady one.
RESULT_WEIGHT = 0.25
# Home, draw and away hardly depend on the total, so over and under 2.5 is scored as well.
TOTALS_WEIGHT = 0.5
# A weak pull toward the starting point settles what the data leaves open.
ANCHOR = 0.2

STAKES = ["stakes.effect", "stakes.title", "stakes.place", "stakes.reach", "stakes.fade"]
# `home_daily` is left out: home advantage barely moved in the tuning seasons, but fell in 2020.
FILTER = [
    *("class_variance", "class_summer", "class_reversion", "form_variance", "form_days"),
    *("newcomer_mean", "newcomer_variance", "tempo_daily", "tempo_summer", "tempo_stretch"),
    *("level_daily", "xg_weight", "stretch", "damping", "rho"),
]
ODDS = [
    *("odds_noise", "odds_noise_growth", "odds_tempo_noise"),
    *("class_reaction", "form_reaction", "tempo_reaction"),
]
FIT = ["half_life", "xg_weight", "tempo_precision", "newcomer_mean", "xg_stretch"]

Kernel = Callable[[RatingInputs, Any], Rates]


def dynamic(inputs: RatingInputs, settings: Any) -> Rates:
    """Run the filter."""
    home, away = _core.dynamic_rates(inputs, settings).T.copy()
    return Rates(home, away, settings.rho)


def dixon_coles(inputs: RatingInputs, settings: Any) -> Rates:
    """Run the daily refits."""
    return Rates(*_core.dixon_coles_rates(inputs, settings).T.copy())


@dataclass(frozen=True)
class Data:
    """The matches, with five probabilities for each: home, draw, away, over and under."""

    timeline: Matches
    results: Floats
    closing: Floats
    bookmaker: Floats

    @classmethod
    def of(cls, matches: Any) -> Self:
        """Prepare a table with odds."""
        timeline = load_matches(matches).timeline()
        home, away = timeline.home_goals, timeline.away_goals
        events = [home > away, home == away, home < away, home + away > 2, home + away <= 2]
        closing = [
            xk.implied_probabilities(sharpest_odds(timeline, market), "power")
            for market in ("1x2", "totals")
        ]
        bookmaker = xk.implied_probabilities(book_odds(timeline, "b365", "1x2"))
        return cls(timeline, np.column_stack(events) * 1.0, np.hstack(closing), bookmaker)

    def gaps(self, rates: Rates) -> str:
        """Describe the Brier score minus Bet365's, on the tuning seasons, the rest, and both."""
        outcomes, season = self.results[:, :3], self.timeline.season
        ours = xk.outcome_probabilities(*rates)
        gap = ((ours - outcomes) ** 2 - (self.bookmaker - outcomes) ** 2).sum(axis=1)
        scored = (season >= FIRST_SEASON) & ~np.isnan(gap)
        tuned = season <= LAST_TUNED_SEASON
        parts = {"tuning": scored & tuned, "later": scored & ~tuned, "all": scored}
        return "  ".join(f"{name} {gap[rows].mean():.5f}" for name, rows in parts.items())

    def tune(self, kernel: Kernel, inputs: RatingInputs, start: Any, names: Sequence[str]) -> Any:
        """Return the settings that fit the tuning seasons best, changing only `names`."""
        early = self.timeline.season <= LAST_TUNED_SEASON
        inputs = inputs.take(early)
        target = (RESULT_WEIGHT * self.results + (1 - RESULT_WEIGHT) * self.closing)[early]
        scored = (inputs.season >= FIRST_SEASON) & ~np.isnan(target).any(axis=1)
        weights = np.sqrt([1, 1, 1, TOTALS_WEIGHT, TOTALS_WEIGHT])

        def errors(logs: Floats) -> Floats:
            view = Forecast("", kernel(inputs, scaled(start, names, logs)))
            misses = (np.hstack([view.outcomes(), view.totals()]) - target)[scored] * weights
            return np.append(misses, ANCHOR * logs)

        # The step is long, as daily refits are only right to about five digits.
        def slopes(logs: Floats) -> Floats:
            here, steps = errors(logs), 0.01 * np.eye(len(logs))
            return np.column_stack([(errors(logs + step) - here) / 0.01 for step in steps])

        best = least_squares(errors, np.zeros(len(names)), slopes, ftol=1e-6, max_nfev=12)
        tuned = scaled(start, names, best.x)
        print(*(f"    {name}={attrgetter(name)(tuned):.3g}," for name in names), sep="\n")
        return tuned


def scaled(settings: Any, names: Sequence[str], logs: Floats) -> Any:
    """Return `settings` with each named number multiplied by the exponential of its log."""
    for name, log in zip(names, logs, strict=True):
        value = attrgetter(name)(settings) * np.exp(log)
        if name.startswith("stakes."):
            name, value = "stakes", replace(settings.stakes, **{name.partition(".")[2]: value})
        settings = replace(settings, **{name: value})
    return settings


def report(data: Data, *, tune: bool) -> None:
    """Print each model's gaps, after tuning it if asked."""
    inputs = RatingInputs.of(data.timeline)
    no_xg = np.full(len(data.timeline), np.nan)
    goals = inputs._replace(home_xg=no_xg, away_xg=no_xg)
    priced = inputs._replace(market_rates=market_rates(data.timeline, MARKET.rho))
    runs: list[tuple[str, Kernel, RatingInputs, Any, list[str]]] = [
        ("DixonColes()", dixon_coles, inputs, DIXON_COLES, [*FIT, "stakes.effect"]),
        ("  without xG", dixon_coles, goals, DIXON_COLES, ["strength_precision"]),
        ("DynamicRatings()", dynamic, inputs, RESULTS, [*FILTER, "finishing", *STAKES]),
        ("  without xG", dynamic, goals, RESULTS, ["goals_stretch"]),
        ("DynamicRatings(market=True)", dynamic, priced, MARKET, [*FILTER, *ODDS, "stakes.effect"]),
        (
            "  without xG",
            dynamic,
            priced._replace(home_xg=no_xg, away_xg=no_xg),
            MARKET,
            ["goals_stretch"],
        ),
    ]
    for label, kernel, matches, settings, names in runs:
        if tune:
            print(label)
            settings = data.tune(kernel, matches, settings, names)
        print(f"{label:28}", data.gaps(kernel(matches, settings)))
        if matches.home_xg is not no_xg:
            plain = replace(settings, stakes=NO_STAKES)
            print(f"{'  without stakes':28}", data.gaps(kernel(matches, plain)))


def main() -> None:
    """Read the data and report."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, help="the folder of shots and odds")
    parser.add_argument("--tune", action="store_true", help="search for better settings")
    arguments = parser.parse_args()
    with warnings.catch_warnings(action="ignore", category=xk.DataWarning):
        matches = xk.read_matches(arguments.data / "understat/shots")
        matches = xk.add_odds(matches, xk.read_matches(arguments.data / "football-data"))
    report(Data.of(matches), tune=arguments.tune)


if __name__ == "__main__":
    main()
