"""``xgkit match``: one match from its shots."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import xgkit as xk
from xgkit.cli.choices import Rebounds, ReboundsOption, Scorer, Seed
from xgkit.cli.inputs import Data
from xgkit.cli.outputs import Output, Plot, draw
from xgkit.cli.wording import season_heading
from xgkit.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_NUMBERS = re.compile(r"[\[\]\s,;]*((nan|inf|[-+]?[\d.]+(e[-+]?\d+)?)([\[\]\s,;]+|$))*", re.I)
_FIGURES = ("home_win", "draw", "away_win", "home_xpts", "away_xpts")
_Side = Annotated[
    str | None,
    Option(metavar="XG|TEAM", help="Each shot's xG, as in 0.08,0.32; or, with PATHS, the team."),
]


def match(
    data: Data,
    scorer: Scorer,
    out: Output,
    home: _Side = None,
    away: _Side = None,
    match_id: Annotated[
        str | None, Option("--id", metavar="ID", help="The match in PATHS.")
    ] = None,
    rebounds: ReboundsOption = Rebounds.CHAIN,
    sims: Annotated[
        int | None,
        Option("--sims", "--n-sims", metavar="N", help="Simulate N games; the default is exact."),
    ] = None,
    replay: Annotated[bool, Option("--replay", help="Play one game, shot by shot.")] = False,
    seed: Seed = None,
    plot: Plot = None,
) -> None:
    """One match's probabilities and expected points.

    Give each side's shots, as in `xgkit match 0.08,0.32 0.46,0.28`, or choose a match in PATHS.
    """
    paths = data.paths or []
    if len(paths) == 2 and all(map(_NUMBERS.fullmatch, paths)) and home is None and away is None:
        (home, away), data = paths, replace(data, paths=None)
    if replay and sims is not None:
        raise InputError("--replay plays one game and --sims many; choose one")
    out.check(data.paths, scorer.files, plot=plot)
    shots, heading = None, []
    if data.paths or data.league:
        shots = _one_match(scorer.applied(data.shots()), match_id, home, away)
        home_xg, away_xg, title = _chances(shots, rebounds)
        heading = [title]
    else:
        home_xg, away_xg = _numbers("--home", home), _numbers("--away", away)

    result: xk.MatchOdds
    if replay:
        result = xk.replay_match(home_xg, away_xg, seed)
    elif sims is not None:
        result = xk.simulate_match(home_xg, away_xg, sims, seed)
    else:
        result = xk.expected_points(home_xg, away_xg)
    if plot and shots is None:
        draw(plot, xk.plot.scorelines, result)
    elif plot:
        draw(plot, xk.plot.xg_race, shots)
    out.write(lambda: _table(result), lambda: [*heading, repr(result)])


def _numbers(option: str, text: str | None) -> list[float]:
    if text is None:
        raise InputError("give both sides' shots, as in: xgkit match 0.08,0.32,0.05 0.46,0.28")
    try:
        return [float(word) for word in re.findall(r"[^\[\]\s,;]+", text)]
    except ValueError:
        raise InputError(f"{option} is {text!r}, but must list xG such as 0.08,0.32") from None


def _one_match(
    shots: "pd.DataFrame", match_id: str | None, home: str | None, away: str | None
) -> "pd.DataFrame":
    matches = shots.drop_duplicates("match_id")
    for column, wanted in {"match_id": match_id, "home_team": home, "away_team": away}.items():
        if wanted is not None:
            matches = matches[matches[column].astype(str).str.casefold() == wanted.casefold()]
            if matches.empty:
                raise InputError(f"no such match has the {column} {wanted!r}; check its spelling")
    if len(matches) > 1:
        ids = ", ".join(matches["match_id"].head(3).astype(str))
        raise InputError(
            f"{len(matches):,} matches fit; choose with --home, --away and --season, "
            f"or with --id ({ids} ...)"
        )
    return shots[shots["match_id"].isin(matches["match_id"])]


def _chances(shots: "pd.DataFrame", rebounds: Rebounds) -> tuple[Any, Any, str]:
    """Return each side's chances, and a title for the match."""
    from xgkit.reading.frames import as_shots
    from xgkit.tables.chances import Chances

    chances = Chances.of(as_shots(shots, needs=("xg",)), rebounds.value)
    [row] = chances.matches.to_dict("records")
    scored = chances.matches["home_goals"].notna().all()
    score = f"{row['home_goals']:.0f}-{row['away_goals']:.0f}" if scored else "v"
    title = (
        f"{row['home_team']} {score} {row['away_team']}, xG {row['home_xg']:.2f} to "
        f"{row['away_xg']:.2f} ({season_heading(row['league'], row['season'])})"
    )
    middle = chances.offsets[1]
    return chances.xg[:middle], chances.xg[middle:], title


def _table(result: "xk.MatchOdds") -> "pd.DataFrame":
    import pandas as pd

    if isinstance(result, xk.ReplayedMatch):
        return pd.DataFrame(list(result.shots))
    return pd.DataFrame([{name: getattr(result, name) for name in _FIGURES}])
