"""``xgkit forecast`` and ``xgkit ratings``: what happens next, and why."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Option

import xgkit as xk
from xgkit._display import TextBlock
from xgkit.cli.choices import OneModel, model_named
from xgkit.cli.inputs import Data, Odds
from xgkit.cli.outputs import Output, Plot, draw, working
from xgkit.cli.text_tables import styled
from xgkit.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_FIXTURES = (
    *("date", "home_team", "away_team", "p_home", "p_draw", "p_away"),
    *("fair_home", "fair_draw", "fair_away", "edge_home", "edge_draw", "edge_away"),
)
_RATINGS = ("rank", "team", "strength", "strength_se", "attack", "defence", "scores", "concedes")


def forecast(
    data: Data,
    prices: Odds,
    out: Output,
    model: OneModel = None,
    home: Annotated[str | None, Option(metavar="TEAM", help="Forecast this pairing.")] = None,
    away: Annotated[str | None, Option(metavar="TEAM", help="Its away team.")] = None,
    neutral: Annotated[bool, Option("--neutral", help="It is at a neutral venue.")] = False,
    days: Annotated[
        int | None, Option(min=1, metavar="N", help="Only N days, from the first fixture.")
    ] = None,
    bookmaker: Annotated[
        str | None, Option(metavar="BOOK", help="Whose prices the edges are against.")
    ] = None,
    plot: Plot = None,
) -> None:
    """Forecast the coming fixtures, or any pairing."""
    out.check(data.paths, prices.odds, plot=plot)
    chosen = model_named(model) if model else None
    with working("Forecasting"):
        matches = prices.joined(data.history(), data)
        table = xk.forecast(
            matches, chosen, home=home, away=away, neutral=neutral, bookmaker=bookmaker
        )
    if data.seasons and home is None:
        table = table[table["season"].isin(data.seasons)]
    if days and len(table):
        table = table[(table["date"] - table["date"].min().normalize()).dt.days < days]
    if plot:
        if len(table) != 1:
            raise InputError("--plot draws one match; name it with --home and --away")
        draw(plot, xk.plot.scorelines, table.iloc[0])
    out.write(table, lambda: _fixtures_text(table))


def _fixtures_text(table: "pd.DataFrame") -> Iterator[TextBlock]:
    if table.empty:
        yield "The data has no unplayed fixtures. Name a pairing with --home and --away."
    for (league, model), rows in table.groupby(["league", "model"]):
        yield from (f"{league}, forecast by {model}", styled(rows, _FIXTURES), "")
    if "bookmaker" in table and (books := ", ".join(table["bookmaker"].dropna().unique())):
        yield f"Edge is probability x odds - 1, at the odds of {books}."
        yield "An edge is as likely to be the model's mistake as the bookmaker's: backtest it."


def ratings(
    data: Data,
    prices: Odds,
    out: Output,
    model: Annotated[
        str | None,
        Option(metavar="NAME", help="dynamic, market or dixon-coles. By default the best one."),
    ] = None,
    team: Annotated[
        str | None, Option(metavar="NAME", help="Whose history --plot draws; by default the top.")
    ] = None,
    plot: Plot = None,
) -> None:
    """Each team's attack and defence after the last result."""
    from xgkit.models.default_model import best_model

    out.check(data.paths, prices.odds, plot=plot)
    with working("Rating teams"):
        matches = prices.joined(data.history(), data)
        chosen = model_named(model) if model else best_model(matches.timeline())
        if isinstance(chosen, xk.DynamicRatings):
            table = chosen.ratings(matches)
            if plot:
                draw(
                    plot, xk.plot.rating_history, chosen.history(matches), team or table["team"][0]
                )
        elif isinstance(chosen, xk.DixonColes) and not plot:
            table = chosen.fit(matches).ratings
        else:
            lacks = "rating history to plot" if plot else "ratings"
            raise InputError(f"{chosen.name} has no {lacks}; choose --model dynamic or market")
    out.write(table.assign(model=chosen.name), lambda: _ratings_text(table, chosen.name))


def _ratings_text(table: "pd.DataFrame", model: str) -> Iterator[TextBlock]:
    for league, rows in table.groupby("league"):
        yield from (f"{league}, rated by {model}", styled(rows, _RATINGS), "")
    yield "Ratings are logs of goal rates against the league's average team; higher is better."
    yield "Scores and Concedes are the goals expected against that team at a neutral venue."
