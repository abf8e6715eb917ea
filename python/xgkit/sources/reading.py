"""Read shots and matches from files."""

import html
from pathlib import Path

import numpy as np
import pandas as pd

from xgkit.leagues import league_name
from xgkit.sources.frames import Source, as_matches, as_shots, as_table
from xgkit.tables import MATCH_KEYS, SHOT_COLUMNS, odds_columns


def read_shots(source: Source) -> pd.DataFrame:
    """Read a table of shots."""
    return as_shots(source)


def read_matches(source: Source) -> pd.DataFrame:
    """Read a table of matches."""
    return as_matches(source)


def read_table(source: Source) -> pd.DataFrame:
    """Read the shots that `source` holds, or else its matches."""
    paths = [Path(path) for path in (source if isinstance(source, list) else [source])]
    files = [f for path in paths for f in (sorted(path.glob("*.csv")) if path.is_dir() else [path])]
    return as_table(pd.concat(map(_read, files), ignore_index=True))


def _read(path: Path) -> pd.DataFrame:
    raw = pd.read_csv(path, encoding_errors="replace", keep_default_na=False, na_values=["", "NA"])
    if "h_a" in raw:
        return _understat(raw)
    return _football_data(raw, int(path.stem.split("_")[1])) if "Div" in raw else raw


def _understat(raw: pd.DataFrame) -> pd.DataFrame:
    names = {"x_g": "xg", "xG": "xg", "X": "x", "Y": "y", "lastAction": "last_action"}
    raw = raw.rename(columns=names | {"shot_type": "body_part", "shotType": "body_part"})
    shots = raw.assign(
        league=league_name(raw.league[0]),
        side=np.where(raw.h_a == "h", "home", "away"),
        team=raw.home_team.where(raw.h_a == "h", raw.away_team),
        player=raw.player.map(html.unescape, na_action="ignore"),
        is_goal=raw.result == "Goal",
        chain=raw.last_action.ne("Rebound").groupby([raw.match_id, raw.h_a]).cumsum(),
        xg=raw.xg.where(raw.xg.groupby(raw.match_id).transform("sum") > 0),
    )
    details = ["x", "y", "body_part", "situation", "last_action"]
    return shots.loc[raw.result != "OwnGoal", [*SHOT_COLUMNS, *details]]


def _football_data(raw: pd.DataFrame, season: int) -> pd.DataFrame:
    raw = raw.dropna(subset="HomeTeam")
    ids = f"{season} " + raw.HomeTeam + " v " + raw.AwayTeam
    date = pd.to_datetime(raw.Date, dayfirst=True, format="mixed")
    keys = (
        ids,
        raw.Div.map(league_name),
        season,
        date,
        raw.HomeTeam,
        raw.AwayTeam,
        raw.FTHG,
        raw.FTAG,
    )
    table = dict(zip(MATCH_KEYS, keys, strict=True))
    books = {"B365": "b365", "PS": "pinnacle", "P": "pinnacle", "BbAv": "average", "Avg": "average"}
    for code, book in (books | {"BbMx": "best", "Max": "best"}).items():
        for close in ("", "C"):
            ours = odds_columns(book, close=bool(close)) + odds_columns(book, "totals", bool(close))
            for name, price in zip(ours, ("H", "D", "A", ">2.5", "<2.5"), strict=True):
                if (theirs := code + close + price) in raw:
                    table[name] = raw[theirs].where(raw[theirs] > 1)
    return pd.DataFrame(table)
