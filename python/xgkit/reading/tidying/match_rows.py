"""Check a sheet that has a row for each match."""

import numpy as np

from xgkit.errors import warn
from xgkit.limits import MAX_RATE
from xgkit.reading.parsing.cells import to_id
from xgkit.reading.parsing.parsed_table import Sheet, listed
from xgkit.reading.tidying import fixtures
from xgkit.reading.tidying.dates import read_dates
from xgkit.reading.tidying.odds import read_odds
from xgkit.reading.tidying.options import Options
from xgkit.reading.tidying.parts import Columns, Part, extra_columns
from xgkit.reading.tidying.seasons import written_seasons
from xgkit.reading.tidying.slips import mend_slips
from xgkit.tables.schema import MATCH_COLUMNS


def read_match_rows(sheet: Sheet, options: Options) -> Part:
    """Return a sheet's matches in our columns."""
    fixtures.require_rows(sheet)
    mend_slips(sheet)
    home, away = fixtures.read_pairing(sheet)
    score = fixtures.read_score(sheet)
    home_goals, away_goals = score or np.full((2, len(sheet)), np.nan)
    dates = read_dates(sheet, options.dayfirst)
    if ("home_xg" in sheet) != ("away_xg" in sheet):
        sheet.lack("away_xg" if "home_xg" in sheet else "home_xg")
    matches: Columns = {
        "match_id": sheet.labels("match_id", to_id).array(),
        "league": fixtures.read_leagues(sheet, options).array(),
        "season": written_seasons(sheet, dates),
        "date": dates,
        "home_team": home.array(),
        "away_team": away.array(),
        "home_goals": home_goals,
        "away_goals": away_goals,
        "home_xg": sheet.numbers("home_xg", 0, MAX_RATE),
        "away_xg": sheet.numbers("away_xg", 0, MAX_RATE),
    }
    fixtures.complete_seasons(matches, sheet, options)
    if not sheet.is_own_frame:
        _blank_zero_xg(matches, sheet)
    if "neutral" in sheet:
        matches["neutral"] = sheet.flags("neutral")
    odds = read_odds(sheet)
    has_figures = score or odds or "home_xg" in sheet or "phome" in sheet.headers
    if not (has_figures or sheet.provider or sheet.index is not None):
        warn(
            f"{sheet.name} has no home_goals and away_goals, so its matches were read as "
            'unplayed. If it does hold scores, say where: columns={"home_goals": "its name", ...}'
        )
    matches |= odds | extra_columns(sheet, (*MATCH_COLUMNS, "neutral"))
    return Part(sheet.name, sheet.provider, sheet.layout, matches, sheet.rows)


def _blank_zero_xg(matches: Columns, sheet: Sheet) -> None:
    """Read 0 for both sides as missing: providers write that where they have no data."""
    rows = np.flatnonzero((matches["home_xg"] == 0) & (matches["away_xg"] == 0))
    matches["home_xg"][rows] = matches["away_xg"][rows] = np.nan
    if played := [row for row in rows if not np.isnan(matches["home_goals"][row])]:
        names = listed([fixtures.describe(matches, row) for row in played])
        warn(f"{sheet.name}: an xG of 0 for both sides was read as missing, in {names}")
