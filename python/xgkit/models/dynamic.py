"""Ratings that move through time, with their uncertainty."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from xgkit import _core
from xgkit._arguments import as_flag
from xgkit.errors import warn
from xgkit.models.protocols import RateModel, Rates
from xgkit.models.rating_distribution import RatingDistribution, per_parameter
from xgkit.models.rating_inputs import Moment, RatingInputs, after_last_results
from xgkit.models.rating_tables import rating_columns, rating_table
from xgkit.models.settings import (
    MARKET,
    MARKET_UNCERTAINTY,
    RESULTS,
    RESULTS_UNCERTAINTY,
    DynamicSettings,
)
from xgkit.odds.prices import market_rates
from xgkit.reading.load import Source, load_matches
from xgkit.tables.matches import Matches

# A simulated season plays each team at its average rating over about this many days to come.
_HORIZON = 150


@dataclass(frozen=True)
class DynamicRatings(RateModel):
    """State-space ratings: a Kalman filter for each league, updated after every match.

    A team's strength is its lasting class plus a form that fades. It learns from a blend of xG and
    goals, or from goals where a match has no xG. Late in a season, forecasts also allow for what
    each side has to play for.

    Parameters
    ----------
    market
        Also learn from the odds of finished matches: never those of the match being forecast, or
        of its day. Each match gives its sharpest prices, closing ones first.
    """

    market: bool = False

    def __post_init__(self) -> None:
        as_flag("market", self.market)

    @property
    def name(self) -> str:
        """The model's label in results: ``dynamic`` or ``dynamic_market``."""
        return "dynamic_market" if self.market else "dynamic"

    @property
    def _settings(self) -> DynamicSettings:
        return MARKET if self.market else RESULTS

    def rates(self, timeline: Matches) -> Rates:
        """Return each match's rates, from earlier days' matches alone."""
        home, away = _core.dynamic_rates(self._inputs(timeline), self._settings).T.copy()
        return Rates(home, away, self._settings.rho)

    def ratings(self, matches: Source) -> pd.DataFrame:
        """Rate the teams of each league's latest season, after its last result.

        Parameters
        ----------
        matches
            A table of matches, or a source of one.

        Returns
        -------
        pandas.DataFrame
            `league`, `rank`, `team`, then `strength`, `attack` and `defence`, each with a standard
            error such as `attack_se`. They are logs of goal rates against the league's average
            team, higher is better, and strength is attack plus defence. `scores` and `concedes`
            are the goals expected against that team at a neutral venue.

        Raises
        ------
        InputError
            If the table is not valid, or has no results.
        """
        timeline = load_matches(matches).timeline()
        inputs = self._inputs(timeline)
        tables = []
        for moment in after_last_results(timeline):
            estimate = _core.dynamic_estimate(inputs.up_to(moment), self._settings, moment, 1.0)
            league = timeline.league_names[moment.league]
            teams = [timeline.team_names[team] for team in moment.teams]
            tables.append(rating_table(league, teams, **estimate, current=len(teams)))
        return pd.concat(tables, ignore_index=True)

    def history(self, matches: Source) -> pd.DataFrame:
        """Trace every team's rating through time.

        Parameters
        ----------
        matches
            A table of matches, or a source of one.

        Returns
        -------
        pandas.DataFrame
            A row for each team in each played match, by league, team and date: `league`, `season`,
            `date`, `team`, `opponent`, then `strength`, `attack` and `defence` with their standard
            errors, as in `ratings`, at the end of that day.

        Raises
        ------
        InputError
            If the table is not valid.
        """
        timeline = load_matches(matches).timeline()
        trace = _core.dynamic_trace(self._inputs(timeline), self._settings).reshape(-1, 4)
        # Side 2 * m is the home side of match m, as in the trace, and its opponent is the next.
        team = np.column_stack([timeline.home, timeline.away]).ravel()
        sides = np.flatnonzero(np.repeat(timeline.played, 2))
        by_league = timeline.league[sides // 2] * len(timeline.team_names) + team[sides]
        sides = sides[np.argsort(by_league, kind="stable")]
        names = pd.Index(timeline.team_names)
        return (
            timeline.take(sides // 2)
            .key_frame("league", "season", "date")
            .assign(
                team=names.take(team[sides]),
                opponent=names.take(team[sides ^ 1]),
                **rating_columns(*trace[sides].T),
            )
        )

    def rating_distribution(self, timeline: Matches, moment: Moment) -> RatingDistribution:
        """Return the ratings for the rest of a season, from the matches before `moment`."""
        settings = MARKET_UNCERTAINTY if self.market else RESULTS_UNCERTAINTY
        past = self._inputs(timeline).up_to(moment)
        # Form fades, so only the share `lasting` of today's counts, on average, over the horizon.
        # Form still to come is modelled as a random walk whose average has the same variance.
        spans = _HORIZON / settings.form_days
        lasting = -math.expm1(-spans) / spans
        to_come = settings.form_variance * (2 * (1 - lasting) / spans - lasting**2)
        drift = per_parameter(
            len(moment.teams),
            strength=settings.stretch**2 * (settings.class_daily + 3 * to_come / _HORIZON),
            tempo=settings.tempo_stretch**2 * settings.tempo_daily,
            level=settings.level_daily,
            home=settings.home_daily,
        )
        mean = _core.dynamic_estimate(past, self._settings, moment, lasting)["mean"]
        covariance = _core.dynamic_estimate(past, settings, moment, lasting)["covariance"]
        return RatingDistribution.of_strengths(mean, covariance, drift, settings.rho)

    def _inputs(self, timeline: Matches) -> RatingInputs:
        if not self.market:
            return RatingInputs.of(timeline)
        rates = market_rates(timeline, self._settings.rho)
        if timeline.played.any() and np.isnan(rates).all():
            warn(
                "market=True, but no match has odds, so the ratings come from results alone; "
                "add them with add_odds, or use DynamicRatings()"
            )
        return RatingInputs.of(timeline, rates)
