"""The columns of the report's tables, most telling first so that a phone shows them."""

from functools import partial

import pandas as pd

from xgkit.plot.wording import DASH, forecaster, percent, signed
from xgkit.reporting.blocks import Column
from xgkit.standings.simulation.results import SeasonOdds

_TENTHS, _HUNDREDTHS, _SCORE = "{:.1f}".format, "{:.2f}".format, "{:.4f}".format
_WHOLE, _GAP, _RETURN = (partial(signed, spec=spec) for spec in (",.0f", ".4f", ".1%"))
_TEAM, _MODEL = Column("team", "Team", str, "name"), Column("model", "Model", forecaster, "name")

STANDINGS = (
    Column("position", "#", meaning="Place"),
    _TEAM,
    Column("points", "Pts", look="key", meaning="Points"),
    Column("xpts", "xPts", _TENTHS, meaning="Expected points"),
    Column("luck", "Luck", signed, "signed", "Points won less expected points"),
    Column("xposition", "xPlace", meaning="Place by expected points"),
    Column("played", "P", meaning="Played"),
    Column("won", "W", meaning="Won"),
    Column("drawn", "D", meaning="Drawn"),
    Column("lost", "L", meaning="Lost"),
    Column("goals_for", "GF", meaning="Goals for"),
    Column("goals_against", "GA", meaning="Goals against"),
    Column("goal_difference", "GD", _WHOLE, meaning="Goal difference"),
    Column("xg_for", "xG", _TENTHS, meaning="Expected goals for"),
    Column("xg_against", "xGA", _TENTHS, meaning="Expected goals against"),
    Column("deduction", "Docked", meaning="Points deducted"),
    Column("flag", "Note", str, "text"),
)

ACCURACY = (
    _MODEL,
    Column("brier", "Brier", _SCORE, "key", "Squared error over the three results"),
    Column("gap", "Gap", _GAP, meaning="Brier less the benchmark's"),
    Column("gap_low", "Gap, low", _GAP, meaning="Low end of the gap's 95% interval"),
    Column("gap_high", "Gap, high", _GAP, meaning="High end of the gap's 95% interval"),
    Column("rps", "RPS", _SCORE, meaning="Ranked probability score"),
    Column("log_loss", "Log loss", _SCORE),
)

BETTING = (
    _MODEL,
    Column("yield", "Yield", _RETURN, "key", "Profit over the amount staked"),
    Column("corrected_low", "Low", _RETURN, meaning="Low end of the yield's interval"),
    Column("corrected_high", "High", _RETURN, meaning="High end of the yield's interval"),
    Column("bets", "Bets"),
    Column("profit", "Profit", partial(signed, spec=",.1f"), meaning="In units staked"),
    Column("clv", "Closing value", _RETURN, meaning="The yield if closing prices were right"),
)


def _day(date: pd.Timestamp) -> str:
    return f"{date.day} {date:%b %Y}"


FIXTURES = (
    Column("match", "Match", str, "name"),
    Column("p_home", "Home", percent, "chance"),
    Column("p_draw", "Draw", percent, "chance"),
    Column("p_away", "Away", percent, "chance"),
    Column("date", "Date", _day),
    Column("home_rate", "Home goals", _HUNDREDTHS, meaning="Goals expected of the home side"),
    Column("away_rate", "Away goals", _HUNDREDTHS, meaning="Goals expected of the away side"),
    Column("p_over_2_5", "Over 2.5", percent, meaning="The chance of three goals or more"),
)


def _runs(share: float) -> str:
    return percent(share) if share else DASH


def season_odds(odds: SeasonOdds) -> list[Column]:
    """Return the columns of a simulated season, with one for each of its zones."""
    zones = [
        Column(name, name.replace("_", " ").capitalize(), _runs, "chance") for name in odds.zones
    ]
    return [
        _TEAM,
        *zones,
        Column("points", "Pts now", meaning="Points so far"),
        Column("points_mean", "Final pts", _TENTHS, "key", "Mean final points"),
        Column("points_low", "Low", meaning="Low end of the central 80% of final points"),
        Column("points_high", "High", meaning="High end of the central 80% of final points"),
    ]
