"""A table that has all our columns is taken at its word, as a frame and as a file."""

import numpy as np
import pandas as pd
import pytest

import xgkit as xk

SHOTS, MATCHES = xk.demo_data()
SHOTS, MATCHES = SHOTS[SHOTS["season"] == 2020], MATCHES[MATCHES["season"] <= 2021]
MODEL = xk.RollingPoisson()


@pytest.fixture(params=["frame", "csv"])
def given(request, tmp_path):
    def as_source(table):
        if request.param == "frame":
            return table
        table.to_csv(tmp_path / "table.csv", index=False)
        return tmp_path / "table.csv"

    return as_source


@pytest.mark.parametrize(
    "others",
    [
        {"FTHG": 1, "FTR": "H", "referee": "A. Whistle"},
        {"isResult": True},
        {"team": "Ours", "xg": 0.5, "minute": 90},
        {"date.1": "2020-01-01"},
        {"elo_home": 1500, "elo_draw": 1400, "elo_away": 1450},
        {"votes_home": 450, "votes_draw": 250, "votes_away": 300},
    ],
    ids=lambda others: next(iter(others)),
)
def test_other_columns_are_kept_and_change_nothing(given, others):
    result = xk.match_xpts(given(MATCHES.assign(**others)))
    assert {name: result[name].iloc[0] for name in others} == others
    assert result.attrs["sources"] == ()
    pd.testing.assert_frame_equal(
        result.drop(columns=list(others)), xk.match_xpts(MATCHES), check_dtype=False
    )


def test_another_name_for_one_of_our_columns_is_the_users_own(given):
    shots = xk.read_shots(given(SHOTS.assign(og=0.25)))
    assert len(shots) == len(SHOTS)
    assert (shots["og"] == 0.25).all()


def test_shots_that_carry_their_matches_xg_are_still_shots(given):
    shots = SHOTS.drop(columns="chain").merge(MATCHES[["match_id", "home_xg", "away_xg"]])
    assert set(xk.match_xpts(given(shots))["method"]) == {"exact"}


def test_a_bookmaker_keeps_its_capitals(given):
    renamed = MATCHES.rename(columns=lambda name: name.replace("b365", "Corner"))
    ours, usual = xk.backtest(given(renamed), MODEL, "Corner"), xk.backtest(MATCHES, MODEL)
    np.testing.assert_allclose(ours.scores["brier"], usual.scores["brier"])


def test_seasons_numbered_from_one_keep_their_order(given):
    numbered = MATCHES.assign(season=MATCHES["season"] - 2019)
    assert xk.league_table(given(numbered))["season"].unique().tolist() == [1, 2]
    assert set(xk.league_table(given(numbered[numbered["season"] == 1]))["season"]) == {1}


def test_odds_of_ones_own_are_read_beside_a_providers(given):
    names = {"date": "Date", "home_team": "HomeTeam", "away_team": "AwayTeam"}
    names |= {"home_goals": "FTHG", "away_goals": "FTAG"}
    names |= {f"b365_{outcome}": f"mine_{outcome}" for outcome in ("home", "draw", "away")}
    theirs = MATCHES[list(names)].rename(columns=names).assign(Div="E0", FTR="H")
    assert xk.read_matches(given(theirs)).attrs["sources"] == ("football-data.co.uk",)
    assert xk.backtest(given(theirs), xk.RollingPoisson("goals"), "mine").benchmark == "mine"


def test_one_doubled_row_does_not_make_two_sources():
    table = pd.DataFrame(
        {
            "match_id": [1, 2, 3, 4],
            "date": pd.to_datetime(["2021-12-26", "2021-12-26", "2021-12-28", "2021-12-30"]),
            "home_team": ["Ash", "Ash", "Ash", "Elm"],
            "away_team": ["Elm", "Elm", "Fir", "Fir"],
            "home_goals": [1, 1, 1, 0],
            "away_goals": 0,
        }
    )
    assert len(xk.read_matches(table)) == 3
