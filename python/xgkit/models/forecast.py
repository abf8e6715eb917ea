"""Forecast the coming fixtures, or any named pairing, with fair odds and edges."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit._arguments import Floats, Integers
from xgkit.errors import InputError, warn
from xgkit.models.default_model import best_model
from xgkit.models.history import History
from xgkit.models.hypothetical_fixtures import after_the_results, as_fixtures
from xgkit.models.pairings import as_pairings, nearest_names
from xgkit.models.predictions import Forecast, run_model
from xgkit.models.protocols import Model, RateModel, check_model
from xgkit.models.rating_inputs import Columns
from xgkit.odds.prices import book_odds, require_odds
from xgkit.reading.frames import as_matches
from xgkit.tables.schema import OUTCOMES, bookmakers

# Prices that can still be taken come before closing ones, and one bookmaker's before the best.
_USUAL_BOOKS = ("b365", "average", "pinnacle")
_KEYS = ["match_id", "league", "season", "date", "home_team", "away_team"]


def forecast(
    matches: Any,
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
    table = as_matches(matches, needs=("date",))
    history = History.of(_dated(table))
    if home is not None or away is not None:
        fixtures = as_fixtures(history, as_pairings(home, away, neutral), league)
        # A table holds a pairing once a day, so each kind of venue is forecast apart.
        parts = []
        for _, part in fixtures.drop_duplicates().groupby("neutral"):
            future = after_the_results(history, part)
            rows = np.argsort(future.order)[-len(part) :]
            parts.append(part.assign(**_columns(future, rows, model, bookmaker)))
        return fixtures.merge(pd.concat(parts), how="left", on=list(fixtures.columns))

    if league is not None or neutral is not False:
        raise InputError("league and neutral describe a named pairing; give home and away too")
    rows = np.flatnonzero(~Columns.of(history).played)
    _check_spellings(history, rows)
    fixtures = table[_KEYS].take(history.order[rows]).reset_index(drop=True)
    return pd.concat([fixtures, pd.DataFrame(_columns(history, rows, model, bookmaker))], axis=1)


def _columns(
    history: History, rows: Integers, model: Model | None, bookmaker: str | None
) -> dict[str, Any]:
    columns = _forecasts(history, rows, model)
    chances = np.column_stack([columns[f"p_{outcome}"] for outcome in OUTCOMES])
    with np.errstate(divide="ignore", over="ignore"):
        columns |= _by_outcome("fair", 1 / chances)
    if model is None or isinstance(model, RateModel):
        chances[_without_results(history, rows)] = np.nan
    books, odds = _prices(history, rows, bookmaker)
    if not np.isnan(odds).all():
        columns |= {"bookmaker": books} | _by_outcome("odds", odds)
        columns |= _by_outcome("edge", chances * odds - 1)
    return columns


def _dated(table: pd.DataFrame) -> pd.DataFrame:
    unplayed = table["home_goals"].isna().to_numpy()
    undated = unplayed & table["date"].isna().to_numpy()
    if not undated.any():
        return table
    next_day = table["date"][~unplayed].max() + pd.Timedelta(days=1)
    return table.assign(date=table["date"].mask(undated, next_day))


def _forecasts(history: History, rows: Integers, model: Model | None) -> dict[str, Any]:
    by_model: list[tuple[Model, Integers]] = [(model, np.arange(len(rows)))] if model else []
    if model is None:
        leagues = history.league[rows]
        best = {code: best_model(history, history.league_names[code]) for code in set(leagues)}
        for choice in set(best.values()):
            codes = [code for code in best if best[code] == choice]
            by_model.append((choice, np.flatnonzero(np.isin(leagues, codes))))
    names = ["home_rate", "away_rate", "p_home", "p_draw", "p_away", "p_over_2_5", "rho"]
    values, labels = np.empty((len(rows), len(names))), np.empty(len(rows), object)
    for chosen, places in by_model:
        values[places] = _values(run_model(chosen, history))[rows[places]]
        labels[places] = chosen.name
    return {"model": labels, **dict(zip(names, values.T, strict=True))}


def _values(view: Forecast) -> Floats:
    """Return a forecast's columns. Those that a model's output does not imply are NaN."""
    outcomes = view.outcomes()
    unknown = np.full(len(outcomes), np.nan)
    home, away, rho = view.rates or (unknown, unknown, unknown)
    over = unknown if view.rates is None and view.stated_over is None else view.totals()[:, 0]
    return np.column_stack([home, away, outcomes, over, np.broadcast_to(rho, home.shape)])


def _prices(
    history: History, rows: Integers, bookmaker: str | None
) -> tuple[NDArray[np.object_], Floats]:
    def preference(book: str) -> tuple[bool, bool, int, str]:
        usual = _USUAL_BOOKS.index(book) if book in _USUAL_BOOKS else len(_USUAL_BOOKS)
        return book.endswith("_close"), book.startswith("best"), usual, book

    books = sorted(bookmakers(history.frame.columns), key=preference)
    if bookmaker is not None:
        require_odds(history, "bookmaker", bookmaker, "1x2")
        books = [bookmaker]
    names, odds = np.full(len(rows), None, object), np.full((len(rows), 3), np.nan)
    for book in books:
        prices = book_odds(history, book, "1x2")[rows]
        taken = np.isnan(odds).all(axis=1) & ~np.isnan(prices).all(axis=1)
        names[taken], odds[taken] = book, prices[taken]
    return names, odds


def _by_outcome(prefix: str, values: Floats) -> dict[str, Floats]:
    return {f"{prefix}_{outcome}": values[:, at] for at, outcome in enumerate(OUTCOMES)}


def _without_results(history: History, rows: Integers) -> NDArray[np.bool_]:
    """Return which fixtures are of a league that has no results, and so deserve no edge."""
    leagues = history.league[rows]
    blind = ~np.isin(leagues, history.league[Columns.of(history).played])
    if blind.any():
        names = [history.league_names[code] for code in np.unique(leagues[blind])]
        warn(
            f"there are no results of {', '.join(names)}, so all teams there are rated alike "
            "and no edge is given; add their results to the table"
        )
    return blind


def _check_spellings(history: History, rows: Integers) -> None:
    columns = Columns.of(history)
    played = columns.played
    for league, season in sorted(set(zip(columns.league[rows], columns.season[rows], strict=True))):
        ours = (columns.league == league) & (columns.season == season)
        known = np.union1d(columns.home[ours & played], columns.away[ours & played])
        # By the time each team has had three matches, none is still waiting for its first.
        if not len(known) or 2 * (ours & played).sum() < 3 * len(known):
            continue
        names = [history.team_names[team] for team in known]
        for team in np.setdiff1d(np.append(columns.home[ours], columns.away[ours]), known):
            name = history.team_names[team]
            warn(
                f"{name!r} has fixtures but no results this season in "
                f"{history.league_names[league]}{nearest_names(name, names)}"
            )
