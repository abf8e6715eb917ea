"""How strong each side of a fixture is taken to be: given rates, or a model's."""

import reprlib
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit._arguments import Floats, Integers, as_floats
from xgkit.errors import InputError, warn
from xgkit.limits import MAX_RATE
from xgkit.models.base import Model
from xgkit.models.choose import best_model
from xgkit.models.history import History
from xgkit.seasons.playout import AtRatings
from xgkit.xpts.campaigns import Campaign, known


def check_model(model: Any) -> None:
    """Refuse what is neither None nor a model."""
    if model is not None and (isinstance(model, type) or not isinstance(model, Model)):
        raise InputError(
            f"model is {reprlib.repr(model)}, but must be an object with a name and a predict "
            "method, such as xgkit.DynamicRatings()"
        )


def rates_in(table: pd.DataFrame, rows: Integers, source: str) -> Floats:
    """Return the home rate, away rate and rho of some rows, with NaN rates where none is given."""
    rates = np.full((len(rows), 3), np.nan)
    for place, name in enumerate(("home_rate", "away_rate", "rho")):
        if name in table:
            rates[:, place] = as_floats(f"{name} of {source}", table[name].to_numpy()[rows])
    rates[np.isnan(rates[:, 2]), 2] = 0
    usable = ((rates[:, :2] >= 0) & (rates[:, :2] <= MAX_RATE)).all(axis=1)
    wrong = ~usable & ~np.isnan(rates[:, :2]).all(axis=1)
    if wrong.any():
        home, away, _ = rates[wrong.argmax()]
        raise InputError(
            f"row {table.index[rows[wrong.argmax()]]} of {source} has home_rate {home} and "
            f"away_rate {away}; give both, each from 0 to {MAX_RATE:g}, or neither"
        )
    return rates


def predicted_rates(model: Model, matches: pd.DataFrame, rows: Integers) -> Floats:
    """Return what `rates_in` does, from a model that has no ratings to draw."""
    forecasts = model.predict(matches.copy())
    if not isinstance(forecasts, pd.DataFrame) or len(forecasts) != len(matches):
        raise InputError(f"{model.name}'s predict must return a frame with a row for each match")
    if "home_rate" not in forecasts or "away_rate" not in forecasts:
        raise InputError(
            f"{model.name}'s predict gives no home_rate and away_rate; "
            "a season needs them, since goals settle ties"
        )
    if matches.index.is_unique and forecasts.index.sort_values().equals(matches.index):
        forecasts = forecasts.reindex(matches.index)
    rates = rates_in(forecasts, rows, f"{model.name}'s forecasts")
    if lacking := int((~known(rates)).sum()):
        first = matches.iloc[rows[known(rates).argmin()]]
        warn(
            f"{model.name} has no forecast for {lacking} of the fixtures, such as "
            f"{first['home_team']} v {first['away_team']}; the default model plays those"
        )
    return rates


def drawn_ratings(
    model: Any,
    matches: pd.DataFrame,
    campaign: Campaign,
    fixtures: Integers,
    days: NDArray[np.datetime64],
) -> tuple[str, AtRatings]:
    """Return the model's name and its ratings over the days of some of a campaign's fixtures."""
    history = History.of(matches[matches["league"] == campaign.league])
    model = best_model(history) if model is None else model
    first = int(days.min().astype(np.int64))
    season = -1 if campaign.season is None else campaign.season
    outlook = model.outlook(history, campaign.league, season, campaign.teams, first)
    covariance = outlook.covariance + _days_of_drift(days) * outlook.daily_drift
    neutral = (
        matches["neutral"].to_numpy(bool) if "neutral" in matches else np.zeros(len(matches), bool)
    )
    venues = neutral[campaign.rows[fixtures]].tolist()
    return model.name, AtRatings(fixtures, venues, outlook.mean, covariance, float(outlook.rho))


def _days_of_drift(days: NDArray[np.datetime64]) -> float:
    """Return the variance, in days' worth, of a random walk's mean over the days of the fixtures.

    A final table turns on a team's mean rating over its matches, so that is what is drawn.
    The variance is the mean, over all pairs of fixtures, of the earlier one's wait.
    """
    waits = np.sort(days - days.min()).astype(np.float64)
    pairs = 2 * np.arange(len(waits), 0, -1) - 1
    return float(waits @ pairs / len(waits) ** 2)
