"""Score forecasts and their bets, on all the scored matches or on groups of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from xgkit import _core
from xgkit._arguments import Floats
from xgkit.evaluation.betting import Betting
from xgkit.evaluation.intervals import mean_interval, yield_interval
from xgkit.evaluation.sample import Sample
from xgkit.models.predictions import Forecast

#: What the kernels add up, by name, with a row for each forecast.
Sums: TypeAlias = dict[str, Floats]


@dataclass(frozen=True, eq=False)
class Comparison:
    """Forecasts, the matches that they all cover, and how they bet."""

    models: Sequence[Forecast]
    bookmaker: Forecast | None
    sample: Sample
    betting: Betting

    @property
    def forecasts(self) -> list[Forecast]:
        """The models' forecasts, then the bookmaker's."""
        return [*self.models, *([self.bookmaker] if self.bookmaker else [])]

    def add_up(self, groups: Sequence[Sample]) -> list[Sums]:
        """Return the sums of each group. Bets are placed once, on the whole sample."""
        rows: list[list[dict[str, Any]]] = [[] for _ in groups]
        for forecast in self.forecasts:
            outcomes = forecast.outcomes()
            if forecast is self.bookmaker:
                bets = self.betting.abstain()
            else:
                probabilities = self.betting.probabilities(forecast, outcomes)
                bets = self.betting.place(self.sample, probabilities)
            for found, group in zip(rows, groups, strict=True):
                scores = _core.score_forecasts(group, outcomes.ravel())
                found.append({**scores, **self.betting.tally(forecast.name, group, bets)})
        return [{key: np.array([row[key] for row in found]) for key in found[0]} for found in rows]

    def benchmark(self, sums: Sums) -> int:
        """Return the place in `forecasts` of the bookmaker, or without one of the best model."""
        if self.bookmaker:
            return len(self.models)
        return int(sums["daily_brier"].sum(axis=1).argmin())

    def table(self, sample: Sample, sums: Sums, benchmark: int) -> pd.DataFrame:
        """Return a row for each forecast, best Brier score first."""
        count = len(sample.rows)
        brier = sums["daily_brier"].sum(axis=1) / count
        gaps = sums["daily_brier"] - sums["daily_brier"][benchmark]
        gap_low, gap_high = mean_interval(gaps, np.diff(sample.offsets).astype(float))
        yield_low, yield_high = yield_interval(sums)
        running = sums["daily_profit"].cumsum(axis=1)
        peak = np.maximum.accumulate(np.maximum(running, 0), axis=1)
        staked = sums["daily_staked"].sum(axis=1)
        columns = {
            "model": np.array([forecast.name for forecast in self.forecasts], object),
            "n": np.full(len(brier), count),
            "brier": brier,
            "rps": sums["rps"] / count,
            "log_loss": sums["log_loss"] / count,
            "bets": sums["bets"],
            "profit": running[:, -1],
            "yield": _ratio(running[:, -1], staked),
            "gap": brier - brier[benchmark],
            "gap_low": gap_low,
            "gap_high": gap_high,
            "staked": staked,
            "yield_low": yield_low,
            "yield_high": yield_high,
            "drawdown": (peak - running).max(axis=1),
            "clv": _ratio(sums["closing_worth"], sums["closing_staked"]) - 1,
            "ruled_out": sums["ruled_out"],
        }
        order = np.argsort(brier, kind="stable")
        return pd.DataFrame({name: values[order] for name, values in columns.items()})


def _ratio(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom > 0, bottom, np.nan)
