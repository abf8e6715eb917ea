"""A public call checks each table that it is given once, and leaves the user's frame alone."""

from unittest.mock import Mock

import pandas as pd
import pytest

import xgkit as xk
from xgkit.reading import load

SHOTS, MATCHES = xk.demo_data()
SHOTS, MATCHES = SHOTS[SHOTS["season"] == 2024], MATCHES[MATCHES["season"] >= 2023]
ROLLING = xk.RollingPoisson()

CALLS = {
    "match_xpts": (SHOTS, xk.match_xpts),
    "league_table of shots": (SHOTS, xk.league_table),
    "league_table of matches": (MATCHES, xk.league_table),
    "replay_season": (SHOTS, lambda shots: xk.replay_season(shots, 10)),
    "finishing": (SHOTS, xk.finishing),
    "predict": (MATCHES, xk.DynamicRatings(market=True).predict),
    "fit": (MATCHES, xk.DixonColes().fit),
    "forecast": (MATCHES, xk.forecast),
    "forecast of a pairing": (
        MATCHES,
        lambda table: xk.forecast(
            table, home=table["home_team"].iloc[0], away=table["away_team"].iloc[0]
        ),
    ),
    "simulate_season": (MATCHES, lambda table: xk.simulate_season(table, ROLLING, n_sims=10)),
    "title_odds_over_time": (MATCHES, lambda table: xk.title_odds_over_time(table, n_sims=10)),
    "backtest": (MATCHES, xk.backtest),
    "check_no_look_ahead": (MATCHES, lambda table: xk.check_no_look_ahead(ROLLING, table)),
    "report": (MATCHES, lambda table: xk.report(table, season=2024, models=ROLLING, n_sims=10)),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.filterwarnings("ignore::xgkit.DataWarning")
def test_a_frame_is_checked_once_and_not_changed(call, monkeypatch):
    check_table = Mock(wraps=load.check_table)
    monkeypatch.setattr(load, "check_table", check_table)
    table, run = CALLS[call]
    given = table.copy()
    run(given)
    assert check_table.call_count == 1
    pd.testing.assert_frame_equal(given, table)


def test_a_team_has_one_number_in_every_league_and_view():
    cup = MATCHES[:3].assign(league="Cup", match_id=[1, 2, 3])
    matches = load.load_matches(pd.concat([MATCHES, cup]))
    assert matches.in_league("Cup").home.tolist() == matches.home[:3].tolist()
    assert matches.team_names[matches.home[-1]] == cup["home_team"].iloc[-1]


def test_a_checked_table_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        load.load_matches(MATCHES).home_goals[0] = 9
