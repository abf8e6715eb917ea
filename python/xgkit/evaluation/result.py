"""What a backtest found."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from xgkit._arguments import as_choice, as_count
from xgkit._display import Displayed
from xgkit.errors import InputError
from xgkit.evaluation import multiple_testing
from xgkit.evaluation.calibration import calibration_table
from xgkit.evaluation.long_tables import every_bet, every_forecast
from xgkit.evaluation.sample import Sample, describe_left_out
from xgkit.evaluation.scores import Comparison, Sums
from xgkit.tables.matches import Matches

_SHOWN = ["model", "brier", "gap", "gap_low", "gap_high", "rps", "log_loss"]
_SHOWN_OF_BETS = ["bets", "profit", "yield", "clv"]


@dataclass(frozen=True, eq=False, repr=False)
class Backtest(Displayed):
    """The result of `backtest`. Everything but `scores` is worked out when it is first used.

    Attributes
    ----------
    scores
        A row for each model and one for the bookmaker, best Brier score first:

        - `model`, `n` (matches scored), `brier`, `rps`, `log_loss`
        - `bets`, `profit`, `yield` (profit over `staked`)
        - `gap`, `gap_low`, `gap_high`: Brier minus that of `benchmark`, with a paired 95% interval
        - `staked`, `yield_low`, `yield_high`: a 95% interval for this model taken alone
        - `drawdown`: the largest fall in profit, from the end of one day to the end of another
        - `clv`: closing-line value, the yield to expect if the closing prices were right
        - `ruled_out`: results given under one chance in a million, which log loss counts as that
    benchmark
        The name of the bookmaker or, without one, of the most accurate model.
    left_out
        The number of matches that were not scored, by reason.
    """

    scores: pd.DataFrame
    benchmark: str
    left_out: dict[str, int]
    _comparison: Comparison = field(repr=False)
    _sums: Sums = field(repr=False)
    _timeline: Matches = field(repr=False)

    @property
    def strategy(self) -> str | None:
        """How the models bet, in words; None if there were no odds to bet at."""
        betting = self._comparison.betting
        return betting.describe(self._comparison.sample) if betting.book else None

    @property
    def best_model(self) -> str:
        """The name of the most accurate forecaster that is not the bookmaker."""
        models = {model.name for model in self._comparison.models}
        return str(next(name for name in self.scores["model"] if name in models))

    @cached_property
    def matches(self) -> pd.DataFrame:
        """The matches that were scored, in order of kick-off."""
        return self._table.take(self._comparison.sample.rows).reset_index(drop=True)

    @cached_property
    def forecasts(self) -> pd.DataFrame:
        """A row for each scored match and each model, and for the bookmaker.

        The columns are `model`, the match's own, `result`, `home_rate`, `away_rate`, `p_home`,
        `p_draw`, `p_away` and `brier`.
        """
        return every_forecast(self._comparison, self._table)

    @cached_property
    def bets(self) -> pd.DataFrame:
        """A row for each bet, model by model in order of kick-off.

        The columns are `model`, the match's own, `outcome` (what was backed), `probability`,
        `odds`, `edge`, `stake`, `won`, `profit`, `running_profit` and `clv`.
        """
        return every_bet(self._comparison, self._table)

    @cached_property
    def corrected(self) -> pd.DataFrame:
        """Each betting model's yield, with an interval that allows for having tried them all.

        The columns are `model`, `bets`, `profit`, `yield`, `corrected_low`, `corrected_high` and
        `profitable`, which is true when the whole interval is above 0. Most profit comes first.
        """
        names = [forecast.name for forecast in self._comparison.forecasts]
        return multiple_testing.corrected_yields(names, self._sums)

    @property
    def verdict(self) -> str:
        """Whether any model's profit survives the correction for luck, in plain words."""
        return multiple_testing.verdict(self.corrected)

    @cached_property
    def draw_rates(self) -> pd.DataFrame:
        """Each forecaster's `predicted` share of draws, and the `observed` one with an interval."""
        whole = self.calibration(bins=1)
        draws = whole[whole["outcome"] == "draw"]
        return draws.drop(columns=["outcome", "bin_low", "bin_high"]).reset_index(drop=True)

    def calibration(self, bins: int = 10) -> pd.DataFrame:
        """Compare probabilities with how often their outcomes happened.

        Parameters
        ----------
        bins
            The number of equal bands into which probabilities are sorted.

        Returns
        -------
        pandas.DataFrame
            For each `model`, `outcome` and band (`bin_low`, `bin_high`) that holds a forecast:
            `n`, the mean `predicted`, and the share `observed` with its 95% interval
            (`observed_low`, `observed_high`).

        Raises
        ------
        InputError
            If `bins` is not from 1 to 1,000.
        """
        bins, sample = as_count("bins", bins, 1, 1_000), self._comparison.sample
        tables = [calibration_table(each, sample, bins) for each in self._comparison.forecasts]
        return pd.concat(tables, ignore_index=True)

    def scores_by(self, *keys: str) -> pd.DataFrame:
        """Return `scores` for each league, each season, or each season of each league.

        Parameters
        ----------
        *keys
            ``"league"``, ``"season"`` or both.

        Returns
        -------
        pandas.DataFrame
            The keys, then the columns of `scores`. Bets and profits add up to the whole run's.

        Raises
        ------
        InputError
            If there is no key, or another one.
        """
        by = [as_choice("key", key, ("league", "season")) for key in keys]
        if not by or len(set(by)) < len(by):
            raise InputError("scores_by takes 'league', 'season' or both")
        comparison = self._comparison
        winners, rows, _ = comparison.sample
        labels = self._table[by].take(rows)
        group = labels.groupby(by, dropna=False, observed=True).ngroup().to_numpy()
        order = np.argsort(group, kind="stable")
        members = np.split(order, np.flatnonzero(np.diff(group[order])) + 1)
        samples = [Sample.of(winners, rows[places], self._timeline.day) for places in members]
        benchmark = comparison.benchmark(self._sums)
        tables = [
            comparison.table(sample, sums, benchmark)
            for sample, sums in zip(samples, comparison.add_up(samples), strict=True)
        ]
        firsts = np.repeat([places[0] for places in members], len(comparison.forecasts))
        named = labels.take(firsts).reset_index(drop=True)
        return pd.concat([named, pd.concat(tables, ignore_index=True)], axis=1)

    @cached_property
    def _table(self) -> pd.DataFrame:
        """Every match, scored or not, in the order that the forecasts have."""
        return self._timeline.key_frame()

    def _summary(self) -> list[str | pd.DataFrame]:
        rows = self._comparison.sample.rows
        first, last = self._timeline.day[rows[[0, -1]]]
        leagues = self._timeline.take(rows).leagues_present
        where = ", ".join(leagues) if len(leagues) <= 2 else f"{len(leagues)} leagues"
        heading = f"Backtest of {len(rows):,} matches, {first} to {last} ({where})."
        if self.left_out:
            heading += f"\nLeft out: {describe_left_out(self.left_out)}."
        gap = f"gap: Brier less that of {self.benchmark}, with its 95% interval."
        if not self.strategy:
            return [heading, self.scores[_SHOWN], gap]
        table = self.scores[_SHOWN + _SHOWN_OF_BETS].assign(
            profit=self.scores["profit"].map("{:,.1f}".format),
            **{name: self.scores[name].map(_percent) for name in ("yield", "clv")},
        )
        return [
            heading,
            table,
            f"{gap} clv: closing-line value.",
            f"{self.strategy}.",
            self.verdict,
        ]


def _percent(share: float) -> str:
    return "-" if np.isnan(share) else f"{share:+.1%}"
