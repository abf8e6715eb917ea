"""How strong each side of a fixture is taken to be: given rates, or a model's."""

from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Integers, as_floats
from xgkit.errors import InputError, warn
from xgkit.limits import MAX_RATE
from xgkit.models.default_model import best_model
from xgkit.models.history import History
from xgkit.models.predictions import run_model
from xgkit.models.protocols import Model
from xgkit.standings.simulation.schedule import SEASON_DAYS
from xgkit.standings.simulation.season_simulation import AtRatings
from xgkit.tables.league_season import Campaign, known, neutral_venues


def rates_in(table: pd.DataFrame, rows: Integers) -> Floats:
    """Return the home rate, away rate and rho of some rows, with NaN rates where none is given."""
    rates = np.full((len(rows), 3), np.nan)
    for place, name in enumerate(("home_rate", "away_rate", "rho")):
        if name in table:
            rates[:, place] = as_floats(name, table[name].to_numpy()[rows])
    rates[np.isnan(rates[:, 2]), 2] = 0
    usable = ((rates[:, :2] >= 0) & (rates[:, :2] <= MAX_RATE)).all(axis=1)
    wrong = ~usable & ~np.isnan(rates[:, :2]).all(axis=1)
    if wrong.any():
        home, away, _ = rates[wrong.argmax()]
        raise InputError(
            f"row {table.index[rows[wrong.argmax()]]} has home_rate {home} and "
            f"away_rate {away}; give both, each from 0 to {MAX_RATE:g}, or neither"
        )
    return rates


def predicted_rates(model: Model, matches: pd.DataFrame, rows: Integers) -> Floats:
    """Return what `rates_in` does, from a model that has no ratings to draw."""
    history = History.of(matches)
    forecast = run_model(model, history).rates
    if forecast is None:
        raise InputError(
            f"{model.name}'s predict gives no home_rate and away_rate; "
            "a season needs them, since goals settle ties"
        )
    rates = history.restore(np.column_stack(np.broadcast_arrays(*forecast)))[rows]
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
    start: np.datetime64,
    share_to_come: float,
) -> tuple[str, AtRatings]:
    """Return the model's name and its ratings for some fixtures, over the season from `start`."""
    history = History.of(matches[matches["league"] == campaign.league])
    model = best_model(history) if model is None else model
    season = -1 if campaign.season is None else campaign.season
    day = int(start.astype(np.int64))
    outlook = model.outlook(history, campaign.league, season, campaign.teams, day)
    # A final table turns on a team's mean rating over its matches, and a random walk's mean varies
    # a third as much as its end. The fixtures' own dates would tell of later postponements.
    covariance = outlook.covariance + SEASON_DAYS * share_to_come / 3 * outlook.daily_drift
    venues = neutral_venues(matches)[campaign.rows[fixtures]].tolist()
    return model.name, AtRatings(fixtures, venues, outlook.mean, covariance, float(outlook.rho))
