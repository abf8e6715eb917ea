"""``xgkit table``: what each team deserved."""

from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from typer import Option

import xgkit as xk
from xgkit._display import Block
from xgkit.cli.choices import AsOf, Award, Rebounds, ReboundsOption, Rulings, Scorer, Seed, Sims
from xgkit.cli.inputs import Data
from xgkit.cli.outputs import Output, Plot, draw, working
from xgkit.cli.parsing import scores
from xgkit.cli.wording import by_season

if TYPE_CHECKING:
    import pandas as pd

_STANDINGS = {
    "position": ("#", "d"),
    "team": ("Team", ""),
    "played": ("P", "d"),
    "won": ("W", "d"),
    "drawn": ("D", "d"),
    "lost": ("L", "d"),
    "goals_for": ("GF", "d"),
    "goals_against": ("GA", "d"),
    "points": ("Pts", "d"),
    "xg_for": ("xGF", ".1f"),
    "xg_against": ("xGA", ".1f"),
    "xpts": ("xPts", ".1f"),
    "luck": ("Luck", "+z.1f"),
    "xposition": ("x#", ".0f"),
}
_MATCHES = {
    "date": ("Date", "%Y-%m-%d"),
    "home_team": ("Home", ""),
    "away_team": ("Away", ""),
    "home_goals": ("HG", ".0f"),
    "away_goals": ("AG", ".0f"),
    "home_xg": ("HxG", ".2f"),
    "away_xg": ("AxG", ".2f"),
    "home_xpts": ("HxPts", ".2f"),
    "away_xpts": ("AxPts", ".2f"),
}
_METHODS = {
    "exact": "xPts are exact, from each shot's xG.",
    "simulate": "xPts are simulated from each shot's xG.",
    "poisson": "xPts take goals as Poisson, since the data has only each match's total xG.",
}


class Show(StrEnum):
    """The results on offer."""

    TABLE = "table"
    MATCHES = "matches"
    CORRELATION = "correlation"


class Venue(StrEnum):
    """The matches that count."""

    ALL = "all"
    HOME = "home"
    AWAY = "away"


class Method(StrEnum):
    """How shots become probabilities."""

    EXACT = "exact"
    SIMULATE = "simulate"


def table(
    data: Data,
    rulings: Rulings,
    scorer: Scorer,
    out: Output,
    show: Annotated[Show, Option(help="The result to give.")] = Show.TABLE,
    award: Award = None,
    as_of: AsOf = None,
    venue: Annotated[Venue, Option(help="Count only each team's matches there.")] = Venue.ALL,
    rebounds: ReboundsOption = Rebounds.CHAIN,
    method: Annotated[Method, Option(help="How shots become xPts.")] = Method.EXACT,
    sims: Sims = 100_000,
    seed: Seed = None,
    plot: Plot = None,
) -> None:
    """League tables of points against expected points."""
    import pandas as pd

    from xgkit.reading.frames import is_shots

    out.check(data.paths, scorer.files, plot=plot)
    with working("Working out expected points"):
        played = scorer.applied(data.finest())
        if is_shots(played) or played["home_xg"].notna().any():
            played = xk.match_xpts(played, method.value, rebounds.value, n_sims=sims, seed=seed)
        standings = xk.league_table(
            played,
            as_of=as_of,
            venue=venue.value,
            awarded=scores("--award", award),
            **rulings.arguments(),
        )
        if plot:
            draw(plot, xk.plot.points_vs_xpts, standings)
    if show is Show.TABLE:
        out.write(standings, lambda: standings_text(standings, played))
    elif show is Show.CORRELATION:
        agreement = xk.correlate(standings)
        out.write(pd.DataFrame([dict(agreement)]), lambda: [repr(agreement)])
    else:
        played = played[played["date"] < as_of] if as_of else played
        out.write(played, lambda: _matches_text(played))


def standings_text(standings: "pd.DataFrame", played: "pd.DataFrame") -> Iterator[Block]:
    """Yield each table with its notes, and then how closely points follow xPts."""
    yield from seasons_text(standings)
    if "xpts" not in standings:
        yield "The data has no xG, so no xPts. Shots with locations can get it from --xg-model."
        return
    yield _METHODS[played["method"].iloc[0]]
    if "luck" in standings:
        yield "Luck is points won on the pitch less xPts; x# is the place by xPts.\n"
        yield repr(xk.correlate(standings))


def seasons_text(standings: "pd.DataFrame") -> Iterator[Block]:
    """Yield each league table and the notes on its rows."""
    teams, flags = standings["team"].tolist(), standings["flag"].tolist()
    deductions = list(standings.get("deduction", [0] * len(teams)))
    for heading, columns, rows in by_season(standings, _STANDINGS):
        yield from (heading, columns)
        notes: dict[str, list[str]] = {}
        for row in rows:
            deducted = f"{deductions[row]} deducted" if deductions[row] else ""
            for note in filter(None, [flags[row], deducted]):
                notes.setdefault(note, []).append(teams[row])
        for note, named in notes.items():
            yield f"Note: {note} ({'every team' if len(named) == len(rows) else ', '.join(named)})."
        yield ""


def _matches_text(played: "pd.DataFrame") -> Iterator[Block]:
    for heading, columns, _ in by_season(played, _MATCHES):
        yield from (heading, columns, "")
