"""Catch a model that sees what it could not have known."""

from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, as_count
from xgkit.errors import InputError
from xgkit.models.history import History
from xgkit.models.predictions import run_model
from xgkit.models.protocols import Model, check_model
from xgkit.tables.schema import all_odds_columns

_RESULTS = ["home_goals", "away_goals", "home_xg", "away_xg"]


def check_no_look_ahead(model: Model, matches: Any, *, days: int = 5) -> None:
    """Check that a model's forecasts for a day use nothing from that day on.

    For each of a few days, the model is run again on the table as it stood that morning: without
    the scores, xG and closing odds of that day, and without later matches. Other columns of that
    day are left as they are, so a leak through one of those, or from outside the table, is missed.

    Parameters
    ----------
    model
        Anything with `name` and ``predict(matches)``. If it is random, it must be seeded.
    matches
        A table of matches, or a source of one.
    days
        The number of match days to try, spread over the table.

    Raises
    ------
    InputError
        If a forecast changes, naming the match; or if the model forecasts no played match.
    """
    check_model(model)
    days = as_count("days", days, 1, 100_000)
    history = History.of(matches)
    forecast = run_model(model, history)
    candidates = np.unique(history.day[~forecast.missing() & (history.column("home_goals") >= 0)])
    if not len(candidates):
        raise InputError(f"{model.name} forecasts no played match, so there is nothing to check")
    outcomes = history.restore(forecast.outcomes())
    day_of = history.restore(history.day)
    for day in np.unique(
        candidates[((np.arange(days) + 0.5) / days * len(candidates)).astype(int)]
    ):
        known = history.frame[day_of <= day]
        today = day_of[day_of <= day] == day
        then = _forecast_that_morning(model, known, today)
        now = outcomes[day_of == day]
        changed = ~np.isclose(now, then, rtol=0, atol=1e-7, equal_nan=True).all(axis=1)
        if changed.any():
            row = int(changed.argmax())
            match = known[today].iloc[row]
            raise InputError(
                f"{model.name} looks ahead: for {match['home_team']} v {match['away_team']} on "
                f"{match['date']:%Y-%m-%d} it gives {now[row].round(6).tolist()}, but "
                f"{then[row].round(6).tolist()} from what was known that morning; "
                "use only matches of earlier days"
            )


def _forecast_that_morning(model: Model, known: pd.DataFrame, today: np.ndarray) -> Floats:
    closing = [name for name in all_odds_columns(known.columns) if "_close_" in name]
    hidden = {name: known[name].astype(float).mask(today) for name in [*_RESULTS, *closing]}
    history = History.of(known.assign(**hidden))
    outcomes: Floats = history.restore(run_model(model, history).outcomes())[today]
    return outcomes
