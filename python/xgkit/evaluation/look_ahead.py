"""Catch a model that sees what it could not have known."""

import numpy as np

from xgkit._arguments import as_count
from xgkit.errors import InputError
from xgkit.models.predictions import run_model
from xgkit.models.protocols import Model, check_model
from xgkit.reading.load import Source, load_matches
from xgkit.tables.matches import Matches


def check_no_look_ahead(model: Model, matches: Source, *, days: int = 5) -> None:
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
    timeline = load_matches(matches).timeline()
    forecast = run_model(model, timeline)
    candidates = np.unique(timeline.day[~forecast.missing() & timeline.played])
    if not len(candidates):
        raise InputError(f"{model.name} forecasts no played match, so there is nothing to check")
    outcomes = forecast.outcomes()
    evenly_spread = ((np.arange(days) + 0.5) / days * len(candidates)).astype(int)
    for day in np.unique(candidates[evenly_spread]):
        today = np.flatnonzero(timeline.day == day)
        now = outcomes[today]
        then = run_model(model, _that_morning(timeline, day)).outcomes()[today]
        changed = ~np.isclose(now, then, rtol=0, atol=1e-7, equal_nan=True).all(axis=1)
        if changed.any():
            row = int(changed.argmax())
            raise InputError(
                f"{model.name} looks ahead: for {timeline.describe(today[row])} it gives "
                f"{now[row].round(6).tolist()}, but {then[row].round(6).tolist()} from what was "
                "known that morning; use only matches of earlier days"
            )


def _that_morning(timeline: Matches, day: np.datetime64) -> Matches:
    """Return the matches up to `day`, without that day's scores, xG and closing odds."""
    so_far = timeline.take(timeline.day <= day)
    closing = {name for name in timeline.odds if "_close_" in name}
    return so_far.without_results(so_far.day == day, is_kept=lambda name: name not in closing)
