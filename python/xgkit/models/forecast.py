"""Forecast the coming fixtures, or any named pairing, with fair odds and edges."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import DAY, Floats, Integers, Mask
from xgkit.errors import InputError, warn
from xgkit.models.default_model import best_model
from xgkit.models.hypothetical_fixtures import hypothetical_fixtures
from xgkit.models.pairings import as_pairings
from xgkit.models.predictions import Forecast, run_model
from xgkit.models.protocols import Model, RateModel, check_model
from xgkit.odds.prices import offered_odds
from xgkit.reading.load import Source, load_matches
from xgkit.tables.find_names import did_you_mean
from xgkit.tables.labels import group_rows
from xgkit.tables.matches import Matches
from xgkit.tables.schema import OUTCOMES

_FIXTURE = ("league", "season", "date", "home_team", "away_team")


def forecast(
    matches: Source,
    model: Model | None = None,
    *,
    home: Any = None,
    away: Any = None,
    neutral: Any = False,
    league: str | None = None,
    bookmaker: str | None = None,
) -> pd.DataFrame:
    """Forecast the unplayed fixtures of a table, or else the pairings named.

    Parameters
    ----------
    matches
        Results and fixtures, or a source of them. A fixture has no score. One without a date is
        forecast as on the day after the last result.
    model
        Any model. By default each league gets `DynamicRatings`, which also learns from the market
        if the league's recent results have odds.
    home, away
        A team's name, or a list of them, to forecast as if they met on the league's next match day.
    neutral
        Whether those pairings are at a neutral venue. Fixtures say so in a `neutral` column.
    league
        The league of those pairings. By default it is the one that both teams were in last.
    bookmaker
        Whose prices the edges are against. By default each fixture uses the first that it has of
        ``b365``, ``average``, ``pinnacle`` and the rest.

    Returns
    -------
    pandas.DataFrame
        A row for each fixture, in order of kick-off: `match_id`, `league`, `season`, `date`,
        `home_team`, `away_team`, `model`, `home_rate`, `away_rate`, `p_home`, `p_draw`, `p_away`,
        `p_over_2_5`, `rho`, and the fair odds `fair_home`, `fair_draw`, `fair_away`. If any fixture
        has prices, also `bookmaker`, `odds_home` and so on, and `edge_home` and so on, which are
        probability x odds - 1. Pairings come in the order named, with `neutral` and no `match_id`.

    Raises
    ------
    InputError
        If the table is not valid, or a named team is not in it.

    Warns
    -----
    DataWarning
        If a fixture's team has no results though its season is well under way, which usually means
        that it is spelt in two ways; or if its league has no results, when it gets no edge.
    """
    if model is not None:
        check_model(model)
    table = load_matches(matches)
    table.require_any_dates()
    dated = _with_fixture_dates(table)
    timeline = dated.timeline()
    if home is not None or away is not None:
        fixtures = hypothetical_fixtures(timeline, as_pairings(home, away, neutral), league)
        return _forecast_pairings(table.take(table.played), fixtures, model, bookmaker)
    if league is not None or neutral is not False:
        raise InputError("league and neutral describe a named pairing; give home and away too")
    rows = np.flatnonzero(~timeline.played)
    _warn_of_teams_without_results(timeline, rows)
    keys = table.take(dated.kick_off_order[rows]).key_frame("match_id", *_FIXTURE)
    return pd.concat([keys, pd.DataFrame(_columns(timeline, rows, model, bookmaker))], axis=1)


def _forecast_pairings(
    results: Matches, fixtures: Matches, model: Model | None, bookmaker: str | None
) -> pd.DataFrame:
    # A model may refuse a table that lists a pairing twice in a day. So each is forecast once,
    # and those at a neutral venue apart from the others.
    keys = [fixtures.league, fixtures.home, fixtures.away, fixtures.is_neutral.astype(np.int64)]
    pairing, first = group_rows(keys)
    parts = []
    for neutral in np.unique(fixtures.is_neutral):
        chosen = np.flatnonzero(fixtures.is_neutral[first] == neutral)
        timeline = Matches.concat([results, fixtures.take(first[chosen])]).timeline()
        rows = timeline.given_order[len(results) :]
        parts.append(pd.DataFrame(_columns(timeline, rows, model, bookmaker), chosen))
    named = fixtures.key_frame(*_FIXTURE).assign(neutral=fixtures.is_neutral)
    return pd.concat([named, pd.concat(parts).loc[pairing].reset_index(drop=True)], axis=1)


def _columns(
    timeline: Matches, rows: Integers, model: Model | None, bookmaker: str | None
) -> dict[str, Any]:
    """Return the forecasts, fair odds, prices and edges of some matches."""
    columns = _forecasts(timeline, rows, model)
    chances = np.column_stack([columns[f"p_{outcome}"] for outcome in OUTCOMES])
    with np.errstate(divide="ignore", over="ignore"):
        columns |= _by_outcome("fair", 1 / chances)
    if model is None or isinstance(model, RateModel):
        chances[_in_leagues_without_results(timeline, rows)] = np.nan
    books, odds = offered_odds(timeline, rows, bookmaker)
    if not np.isnan(odds).all():
        columns |= {"bookmaker": books} | _by_outcome("odds", odds)
        columns |= _by_outcome("edge", chances * odds - 1)
    return columns


def _with_fixture_dates(matches: Matches) -> Matches:
    """Put each fixture that has no date on the day after the last result."""
    undated = np.isnat(matches.date)
    results = matches.date[matches.played & ~undated]
    if not (len(results) and undated.any()):
        return matches
    next_day = results.max() + DAY
    return replace(matches, date=np.where(undated & ~matches.played, next_day, matches.date))


def _forecasts(timeline: Matches, rows: Integers, model: Model | None) -> dict[str, Any]:
    by_model: list[tuple[Model, Integers]] = []
    if model is not None:
        by_model.append((model, np.arange(len(rows))))
    else:
        leagues = timeline.league[rows]
        best = {code: best_model(timeline, timeline.league_names[code]) for code in set(leagues)}
        for choice in set(best.values()):
            codes = [code for code in best if best[code] == choice]
            by_model.append((choice, np.flatnonzero(np.isin(leagues, codes))))
    names = ["home_rate", "away_rate", "p_home", "p_draw", "p_away", "p_over_2_5", "rho"]
    values, labels = np.empty((len(rows), len(names))), np.empty(len(rows), object)
    for chosen, places in by_model:
        values[places] = _values(run_model(chosen, timeline))[rows[places]]
        labels[places] = chosen.name
    return {"model": labels, **dict(zip(names, values.T, strict=True))}


def _values(view: Forecast) -> Floats:
    """Return a forecast's columns. Those that a model's output does not imply are NaN."""
    outcomes = view.outcomes()
    unknown = np.full(len(outcomes), np.nan)
    home, away, rho = view.rates or (unknown, unknown, unknown)
    over = unknown if view.rates is None and view.stated_over is None else view.totals()[:, 0]
    return np.column_stack([home, away, outcomes, over, np.broadcast_to(rho, home.shape)])


def _by_outcome(prefix: str, values: Floats) -> dict[str, Floats]:
    return {f"{prefix}_{outcome}": values[:, at] for at, outcome in enumerate(OUTCOMES)}


def _in_leagues_without_results(matches: Matches, rows: Integers) -> Mask:
    """Return which fixtures are of a league that has no results, and so deserve no edge."""
    unrated = ~np.isin(matches.league[rows], matches.league[matches.played])
    if unrated.any():
        names = matches.take(rows[unrated]).leagues_present
        warn(
            f"there are no results of {', '.join(names)}, so all teams there are rated alike "
            "and no edge is given; add their results to the table"
        )
    return unrated


def _warn_of_teams_without_results(matches: Matches, rows: Integers) -> None:
    """Warn of a team with only fixtures in a season under way: it is probably spelled twice."""
    for league, year in sorted(set(zip(matches.league[rows], matches.season[rows], strict=True))):
        season = matches.take((matches.league == league) & (matches.season == year))
        started = season.take(season.played).teams_present
        # By the time each team has had three matches, none is still waiting for its first.
        if started and 2 * season.played.sum() >= 3 * len(started):
            for name in sorted(set(season.teams_present) - set(started)):
                warn(
                    f"{name!r} has fixtures but no results this season in "
                    f"{matches.league_names[league]}{did_you_mean(name, started)}"
                )
