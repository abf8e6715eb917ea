import numpy as np
import pandas as pd
import pytest
from support.leagues import synthetic_season

import xgkit as xk

SEASON = synthetic_season()


@pytest.mark.parametrize("rebounds", ["chain", "independent"])
def test_mean_points_equal_xpts_within_sampling_error(real_shots, rebounds):
    shots = real_shots[real_shots.season == 2018]
    table = xk.league_table(xk.match_xpts(shots, rebounds=rebounds)).set_index("team")
    scores = []
    for seed, league in enumerate(table.league.unique()):
        replay = xk.replay_season(shots, 20_000, seed, league=league, rebounds=rebounds)
        mean = replay.summary.set_index("team").points_mean
        variance = replay.points @ replay.points.columns.to_numpy() ** 2 - mean**2
        scores.extend((mean - table.xpts[mean.index]) / np.sqrt(variance / 20_000))
    assert np.abs(scores).max() < 4
    assert 0.75 < np.std(scores) < 1.25


def test_how_unusual_a_total_was():
    shots = pd.DataFrame(
        {"match_id": 1, "team": ["<A>", "B"], "xg": [0.05, 0.5], "side": ["home", "away"]}
    )
    shots = shots.assign(home_goals=1, away_goals=0)
    replay = xk.replay_season(shots, 1_000_000, seed=1)
    lucky = replay.summary.set_index("team").loc["<A>"]
    assert (lucky.points, lucky.p_at_most) == (3, 1)
    assert lucky.once_in == pytest.approx(40, rel=0.03)
    assert replay.verdict("<A>").endswith("a season this lucky happens once in 40.")
    assert "this unlucky" in replay.verdict("B")
    assert "&lt;A&gt;" in replay._repr_html_()
    with pytest.raises(xk.InputError, match="no team"):
        replay.verdict("C")


def test_a_match_without_xg_keeps_its_score_and_adds_no_luck():
    blank = SEASON.assign(home_xg=SEASON.home_xg.mask(SEASON.index == 0))
    replay = xk.replay_season(blank, seed=1, deductions={"Team 00": 5})
    luck = xk.league_table(SEASON[1:]).set_index("team").luck
    np.testing.assert_allclose(replay.summary.luck, luck[replay.summary.team], atol=0.07)
    assert "89 matches replayed as Poisson from total xG, 1 match kept as scored" in repr(replay)


def test_missing_matches_are_reported():
    with pytest.warns(xk.DataWarning, match="1 match missing"):
        xk.replay_season(SEASON.drop(index=3), 10)


def test_the_newest_season_is_the_default_and_leagues_are_never_mixed():
    both = pd.concat([synthetic_season(year=2029), SEASON])
    assert xk.replay_season(both, 10).season == 2030
    assert xk.replay_season(both, 10, season="2029/30").season == 2029
    with pytest.raises(xk.InputError, match="league="):
        xk.replay_season(both.assign(league=np.where(both.season == 2029, "Old", "New")))
    with pytest.raises(xk.InputError, match="no match has xG"):
        xk.replay_season(SEASON.drop(columns=["home_xg", "away_xg"]))
