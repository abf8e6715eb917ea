import numpy as np
import pandas as pd
import pytest

import xgkit as xk
from xgkit.demo.clubs import player_names
from xgkit.demo.draw_shots import draw_shots
from xgkit.tables.schema import MATCH_COLUMNS, SHOT_COLUMNS, odds_columns


@pytest.fixture(scope="module")
def demo():
    return xk.demo_data()


def test_a_seed_fixes_the_league(demo):
    for ours, again in zip(demo, xk.demo_data(), strict=True):
        pd.testing.assert_frame_equal(ours, again)
    assert not xk.demo_data(seed=2).matches.equals(demo.matches)
    with pytest.raises(xk.InputError, match="seed"):
        xk.demo_data(seed=-1)


def test_the_default_league_is_the_same_on_every_numpy(demo):
    assert (len(demo.shots), demo.matches.home_goals.sum()) == (43474, 2773)
    assert demo.matches.b365_home.sum() == pytest.approx(5307.17, abs=0.05)


def test_the_tables_have_the_usual_columns_and_say_that_they_are_synthetic(demo):
    assert tuple(demo.shots)[: len(SHOT_COLUMNS)] == SHOT_COLUMNS
    assert tuple(demo.matches)[: len(MATCH_COLUMNS)] == MATCH_COLUMNS
    assert {*demo.shots.league, *demo.matches.league} == {"Synthetic League"}
    pd.testing.assert_frame_equal(xk.read_shots(demo.shots), demo.shots)
    pd.testing.assert_frame_equal(xk.read_matches(demo.matches)[list(demo.matches)], demo.matches)
    assert len(set(player_names())) == len(player_names())


def test_each_season_is_a_double_round_robin_with_three_new_clubs(demo):
    before = None
    for _, season in demo.matches.groupby("season"):
        teams = set(season.home_team)
        assert len(teams) == 20
        assert len(season.drop_duplicates(["home_team", "away_team"])) == len(season) == 380
        days = pd.concat([season.date.dt.date] * 2)
        assert days.groupby([*season.home_team, *season.away_team]).nunique().eq(38).all()
        assert before is None or len(teams - before) == 3
        before = teams


def test_the_last_season_is_in_progress_with_one_round_priced(demo):
    coming = demo.matches[demo.matches.home_goals.isna()]
    assert set(coming.season) == {2024}
    assert coming.date.min() > demo.shots.date.max()
    assert coming.b365_home.notna().tolist() == [True] * 10 + [False] * 130
    assert coming[["home_xg", "pinnacle_close_home"]].isna().all(axis=None)


def test_matches_are_their_shots_added_up_with_a_few_own_goals(demo):
    played = demo.matches.dropna(subset="home_goals").reset_index(drop=True)
    columns = ["match_id", "home_xg", "away_xg"]
    added_up = xk.read_matches(demo.shots).sort_values("match_id", ignore_index=True)
    pd.testing.assert_frame_equal(added_up[columns], played[columns])
    scored = demo.shots.groupby(["match_id", "side"]).is_goal.sum().unstack(fill_value=0)
    own_goals = played[["away_goals", "home_goals"]].to_numpy() - scored.to_numpy()
    assert own_goals.min() == 0
    assert 0.05 < own_goals.sum() / len(played) < 0.1


def test_a_rebound_follows_a_miss_by_the_same_side(demo):
    rebounds = demo.shots.last_action == "Rebound"
    before = demo.shots.shift()[rebounds]
    assert not before.is_goal.any()
    assert (before[["team", "chain"]] == demo.shots.loc[rebounds, ["team", "chain"]]).all(axis=None)
    assert demo.shots.groupby(["match_id", "side", "chain"]).is_goal.sum().max() == 1


def test_goals_come_at_the_rate_that_the_bookmaker_prices():
    shots = draw_shots(np.random.RandomState(0), np.full(20_000, 1.4))
    assert shots.xg.sum() / 20_000 == pytest.approx(1.4, rel=0.015)
    goals = np.bincount(shots.side_number, shots.is_goal)
    assert (goals.mean(), goals.var()) == pytest.approx((1.4, 1.4), rel=0.04)


@pytest.mark.parametrize("market", ["1x2", "totals"])
def test_odds_carry_a_margin(demo, market):
    early = (1 / demo.matches[odds_columns("b365", market)].dropna()).sum(axis=1)
    close = (1 / demo.matches[odds_columns("pinnacle", market, close=True)].dropna()).sum(axis=1)
    assert early.between(1.04, 1.065).all()
    assert close.between(1.015, 1.04).all()


def test_shots_resemble_real_ones(demo, real_shots):
    def summary(shots):
        return [
            len(shots) / shots.match_id.nunique(),
            shots.xg.mean(),
            shots.xg.std(),
            *shots.xg.quantile([0.25, 0.5, 0.75, 0.95]),
            (1 - shots.x).mean(),
            shots.y.std(),
            shots.minute.mean(),
            (shots.side == "home").mean(),
            (shots.body_part == "Head").mean(),
            (shots.last_action == "Rebound").mean(),
        ]

    assert summary(demo.shots) == pytest.approx(summary(real_shots), rel=0.15)
    for name in ("body_part", "situation", "last_action"):
        assert set(demo.shots[name]) <= set(real_shots[name])
