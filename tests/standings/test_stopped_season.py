"""Ligue 1 was given up in March 2020, and its table was settled on points per match."""

import pandas as pd
import pytest
from support.leagues import results

import xgkit as xk

# A has the most points, and B the most per match.
GAMES = [("A", "C", 1, 0), ("A", "D", 0, 0), ("B", "E", 1, 0), ("C", "D", 0, 0)]
STOPPED = results(
    *GAMES, league="Ligue 1", season=2019, date=pd.date_range("2020-03-01", periods=len(GAMES))
)


def leader(table):
    return table.team[table.position == 1].item()


def test_the_table_goes_by_points_per_match_only_once_play_has_stopped():
    assert leader(xk.league_table(STOPPED)) == "B"
    assert leader(xk.league_table(STOPPED, as_of="2020-03-08")) == "A"


def test_a_simulation_misses_no_fixtures_and_ends_in_the_official_order():
    odds = xk.simulate_season(STOPPED, n_sims=100, seed=1)
    assert leader(odds.summary) == "B"
    assert odds.positions.loc["B", 1] == 1
    with pytest.raises(xk.InputError, match="lacks 16 of the fixtures"):
        xk.simulate_season(STOPPED, as_of="2020-03-08")


@pytest.mark.filterwarnings("ignore:the replay of .* leaves out matches")
def test_a_replay_goes_by_points_per_match():
    replay = xk.replay_season(STOPPED.assign(home_xg=1.0, away_xg=1.0), 100, seed=1)
    assert leader(replay.summary) == "B"
