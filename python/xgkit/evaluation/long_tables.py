"""The long tables of a backtest: every forecast, and every bet."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from xgkit.evaluation.scores import Comparison
from xgkit.models.predictions import PROBABILITIES, RATES, Forecast
from xgkit.tables.schema import OUTCOMES


def every_forecast(comparison: Comparison, matches: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each forecaster and scored match. `matches` is the whole timeline."""
    rows, winners = comparison.sample.rows, comparison.sample.winners[comparison.sample.rows]
    parts = []
    for forecast in comparison.forecasts:
        rates = np.column_stack(forecast.rates[:2])[rows] if forecast.rates else np.nan
        outcomes = forecast.outcomes()[rows]
        part = np.empty((len(rows), 6))
        part[:, :2], part[:, 2:5] = rates, outcomes
        part[:, 5] = ((outcomes - np.eye(3)[winners]) ** 2).sum(axis=1)
        parts.append(part)
    table = _labelled(matches, comparison.forecasts, [rows] * len(parts))
    table["result"] = _names(OUTCOMES, np.tile(winners, len(parts)))
    table[[*RATES, *PROBABILITIES, "brier"]] = np.concatenate(parts)
    return table


def every_bet(comparison: Comparison, matches: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each bet of each model, in order of kick-off."""
    betting = comparison.betting
    backed, parts = [], []
    for forecast in comparison.models:
        probabilities = betting.probabilities(forecast, forecast.outcomes())
        picks, stakes = betting.place(comparison.sample, probabilities)
        rows = np.flatnonzero(stakes)
        pick, stake = picks[rows], stakes[rows]
        probability, odds = probabilities[rows, pick], betting.odds[rows, pick]
        won = pick == betting.winners[rows]
        profit = stake * odds * won - stake
        backed.append(rows)
        parts.append(
            {
                "outcome": pick,
                "probability": probability,
                "odds": odds,
                "edge": probability * odds - 1,
                "stake": stake,
                "won": won,
                "profit": profit,
                "running_profit": profit.cumsum(),
                "clv": betting.closing[rows, pick] * odds - 1,
            }
        )
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    outcome = _names(betting.selections, columns.pop("outcome"))
    return _labelled(matches, comparison.models, backed).assign(outcome=outcome, **columns)


def _labelled(
    matches: pd.DataFrame, forecasts: Sequence[Forecast], rows: Sequence[np.ndarray]
) -> pd.DataFrame:
    table = matches.take(np.concatenate(rows)).reset_index(drop=True)
    owner = np.repeat(np.arange(len(rows)), [len(part) for part in rows])
    table.insert(0, "model", _names([forecast.name for forecast in forecasts], owner))
    return table


def _names(names: Sequence[str], codes: np.ndarray) -> pd.Index:
    return pd.Index(names).take(codes)
