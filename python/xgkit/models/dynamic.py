"""Ratings that move through time, with their uncertainty."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from xgkit import _core
from xgkit._arguments import as_flag
from xgkit.errors import warn
from xgkit.models.history import History
from xgkit.models.market import market_rates
from xgkit.models.protocols import RateModel, Rates
from xgkit.models.rating_distribution import Outlook, per_parameter
from xgkit.models.rating_inputs import Columns, after_results, before, leagues_with_results
from xgkit.models.rating_tables import rating_columns, rating_table
from xgkit.models.settings import MARKET, MARKET_DOUBT, RESULTS, RESULTS_DOUBT, DynamicSettings

# An outlook stands for the average rating over about this many days to come.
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

    def rates(self, history: History) -> Rates:
        """Return each match's rates, from earlier days' matches alone."""
        home, away = _core.dynamic_rates(self._columns(history), self._settings).T.copy()
        return Rates(home, away, self._settings.rho)

    def ratings(self, matches: Any) -> pd.DataFrame:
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
        history = History.of(matches)
        columns = self._columns(history)
        tables = []
        for league in leagues_with_results(columns):
            past, moment = after_results(columns, league)
            mean, covariance = _core.dynamic_estimate(past, self._settings, moment, 1.0)
            teams = [history.team_names[team] for team in moment.teams]
            name, covariance = history.league_names[league], covariance.reshape(len(mean), -1)
            tables.append(rating_table(name, teams, mean, covariance, current=len(teams)))
        return pd.concat(tables, ignore_index=True)

    def history(self, matches: Any) -> pd.DataFrame:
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
        history = History.of(matches)
        columns = self._columns(history)
        trace = _core.dynamic_trace(columns, self._settings).reshape(-1, 4)
        sides = np.column_stack([history.home, history.away])
        shown = np.flatnonzero(np.repeat(columns.played, 2))
        shown = shown[np.argsort(sides.ravel()[shown], kind="stable")]
        table = history.frame[["league", "season", "date"]].take(history.order[shown // 2])
        names = pd.Index(history.team_names)
        return table.reset_index(drop=True).assign(
            team=names.take(sides.ravel()[shown]),
            opponent=names.take(sides.ravel()[shown ^ 1]),
            **rating_columns(*trace[shown].T),
        )

    def outlook(
        self, history: History, league: str, season: int, teams: Sequence[str], day: int
    ) -> Outlook:
        """Return the ratings of `teams` for the rest of `season`, from the matches before `day`."""
        settings = MARKET_DOUBT if self.market else RESULTS_DOUBT
        past, moment = before(history, self._columns(history), league, season, teams, day)
        # Today's form counts for its average over the horizon. Form yet to come is given the drift
        # of a random walk whose average over the horizon varies as much.
        spans = _HORIZON / settings.form_days
        lasting = -math.expm1(-spans) / spans
        to_come = settings.form_variance * (2 * (1 - lasting) / spans - lasting**2)
        drift = per_parameter(
            len(teams),
            strength=settings.stretch**2 * (settings.class_daily + 3 * to_come / _HORIZON),
            tempo=settings.tempo_stretch**2 * settings.tempo_daily,
            level=settings.level_daily,
            home=settings.home_daily,
        )
        mean, _ = _core.dynamic_estimate(past, self._settings, moment, lasting)
        _, covariance = _core.dynamic_estimate(past, settings, moment, lasting)
        covariance = covariance.reshape(len(mean), -1)
        return Outlook.of_strengths(teams, mean, covariance, drift, settings.rho)

    def _columns(self, history: History) -> Columns:
        columns = Columns.of(history)
        if not self.market:
            return columns
        odds = market_rates(history, self._settings.rho)
        if columns.played.any() and np.isnan(odds).all():
            warn(
                "market=True, but no match has odds, so the ratings come from results alone; "
                "add them with add_odds, or use DynamicRatings()"
            )
        return columns._replace(odds=odds)
