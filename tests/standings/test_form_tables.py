"""Form tables, tables of many seasons at once, and what a narrow screen shows of a table."""

import numpy as np
import pandas as pd
import pytest

import xgkit as xk
from xgkit import _core
from xgkit.standings import league_table as module
from xgkit.standings.official_season import LeagueResults

SUMS = ["played", "won", "points", "goals_for", "goals_against", "xg_for", "xpts"]


@pytest.fixture(scope="module")
def matches():
    return xk.match_xpts(xk.demo_data().matches.iloc[:, :10])


def slow_form(matches, last=None, since="1900", as_of="2100", venue="all"):
    matches = matches[(matches.date >= since) & (matches.date < as_of)].dropna(subset="home_goals")
    sides = []
    for us, them in (("home", "away"), ("away", "home")):
        scored, conceded = matches[f"{us}_goals"], matches[f"{them}_goals"]
        side = matches[["season", "date"]].assign(
            team=matches[f"{us}_team"], played=1, won=scored > conceded,
            points=3 * (scored > conceded) + (scored == conceded), goals_for=scored,
            goals_against=conceded, xg_for=matches[f"{us}_xg"], xpts=matches[f"{us}_xpts"],
        )  # fmt: skip
        sides += [side] * (venue != them)
    rows = pd.concat(sides).sort_values("date").groupby(["season", "team"]).tail(last or 99)
    table = rows.groupby(["season", "team"], as_index=False)[SUMS].sum()
    table["margin"] = table.goals_for - table.goals_against
    order = ["season", "points", "margin", "goals_for", "team"]
    return table.sort_values(order, ascending=[True, False, False, False, True])


@pytest.mark.parametrize(
    "window",
    [
        {"last": 6},
        {"last": 3, "venue": "away"},
        {"since": "2023-02-01"},
        {"last": 5, "since": "2021-03-01", "as_of": "2021-09-20"},
    ],
    ids=str,
)
def test_a_form_table_agrees_with_pandas(matches, window):
    # Postponements give the two sides of a match different last matches.
    moved = matches.assign(date=matches.date + pd.to_timedelta(9 * (matches.index % 7 == 0), "D"))
    ours, expected = xk.league_table(moved, **window), slow_form(moved, **window)
    assert list(ours.team) == list(expected.team)
    np.testing.assert_allclose(ours[SUMS], expected[SUMS].astype(float))
    np.testing.assert_allclose(ours.luck, ours.points - ours.xpts)
    assert list(ours.position) == list(ours.groupby("season").cumcount() + 1)
    assert set(ours.zone) == set(ours.flag) == {""}


def test_a_form_table_claims_nothing_of_the_whole_season(matches):
    season = matches[matches.season == 2023].assign(league="EPL").iloc[1:]
    season = season.replace({"Quarrenden": "Everton", "Kestlemouth": "Nottingham Forest"})
    whole, form = (xk.league_table(season, last=n).set_index("team") for n in (None, 38))
    assert whole.deduction["Everton"] == 8
    for name in ("deduction", "zone", "flag"):
        assert any(whole[name])
        assert not any(form[name])
    assert form.points.sort_index().equals(whole.pitch_points.sort_index())
    own = xk.league_table(season, last=6, deductions={"Everton": 2})
    assert own.deduction.sum() == 2


def test_only_the_matches_in_a_form_table_are_flagged(matches):
    season = matches[matches.season == 2023].reset_index(drop=True)
    first, final = season.iloc[0], season.iloc[-1]
    season.loc[[0, len(season) - 2], ["home_xpts", "away_xpts"]] = np.nan
    awarded = dict.fromkeys([first.match_id, final.match_id], (3, 0))
    flags = xk.league_table(season, last=2, awarded=awarded).flag.value_counts().to_dict()
    assert flags == {"": 16, "1 match awarded": 2, "1 match without xG": 2}


def test_a_match_without_a_score_is_not_one_of_the_last(matches):
    season = matches[matches.season == 2023].copy()
    season.loc[season.index[-1], ["home_goals", "away_goals"]] = np.nan
    assert set(xk.league_table(season, last=4).played) == {4}


def test_nothing_since_a_day_gives_the_latest_season_at_zero(matches):
    table = xk.league_table(matches, since="2099-01-01")
    assert (set(table.season), set(table.played)) == ({matches.season.max()}, {0})


@pytest.mark.filterwarnings("ignore::xgkit.DataWarning")
@pytest.mark.parametrize("options", [{}, {"venue": "home"}, {"as_of": "2020-02-01"}], ids=str)
def test_routine_seasons_need_no_amending(real_matches, monkeypatch, options):
    played = real_matches[real_matches.season >= 2018].iloc[:, :10]
    for table in (played, played.assign(league=played.league + " (copy)")):
        with monkeypatch.context() as patch:
            patch.setattr(module, "find_routine", lambda seasons, *_: [False] * len(seasons))
            amended = xk.league_table(table, **options)
        pd.testing.assert_frame_equal(xk.league_table(table, **options), amended)


@pytest.mark.filterwarnings("ignore::xgkit.DataWarning")
@pytest.mark.parametrize("seed", range(12))
def test_routine_seasons_with_gaps_are_flagged_as_any_other(matches, monkeypatch, seed):
    random = np.random.default_rng(seed)
    table = xk.match_xpts(matches.assign(league=["Vale League", matches.league.iloc[0]][seed % 2]))
    table.loc[random.choice(table.index, 3 * (seed % 4)), ["home_xpts", "away_xpts"]] = np.nan
    table = table.drop(random.choice(table.index, 1 + seed))
    for options in ({}, {"venue": "away"}, {"last": 30}, {"as_of": table.date.quantile(0.8)}):
        with monkeypatch.context() as patch:
            patch.setattr(module, "find_routine", lambda seasons, *_: [False] * len(seasons))
            amended = xk.league_table(table, **options)
        pd.testing.assert_frame_equal(xk.league_table(table, **options), amended)
    assert xk.league_table(table).flag.str.contains("missing").any()


@pytest.mark.parametrize("columns", [4, 8, 20])
def test_a_narrow_notebook_shows_the_team_and_its_points(matches, columns):
    table = xk.league_table(matches).head()
    with pd.option_context("display.max_columns", columns):
        assert "<th>team</th>" in table._repr_html_()
        assert "<th>points</th>" in table._repr_html_()


def test_no_bit_of_a_total_depends_on_the_order_of_the_rows(matches):
    table = xk.league_table(matches)
    shuffled = xk.league_table(matches.sample(frac=1, random_state=1))
    pd.testing.assert_frame_equal(shuffled, table, check_exact=True)
    one = xk.league_table(matches, last=1).set_index(["season", "team"])
    assert one.xg_for.isin([*matches.home_xg, *matches.away_xg]).all()


@pytest.mark.parametrize("seed", range(40))
def test_ties_are_broken_as_if_every_match_were_read(seed):
    rng = np.random.default_rng(seed)
    home, away = np.nonzero(~np.eye(8, dtype=bool))
    goals = rng.integers(0, 2, (len(home), 2))
    criteria = ["head_to_head_points", "head_to_head_away_goals", "away_wins", "opponents_goals"]
    chosen = rng.permutation([*criteria[: rng.integers(1, 5)], "wins"]).tolist()
    rules = xk.LeagueRules(chosen, points_per_match=seed % 5 == 0)
    names = np.array(["Ash", "Beech", "Cedar", "Elm", "Fir", "Larch", "Oak", "Yew"])
    played = pd.DataFrame({"home_team": names[home], "away_team": names[away]})
    played[["home_goals", "away_goals"]] = goals
    table = xk.league_table(played, rules=rules).sort_values("team")
    league = LeagueResults(home.copy(), away.copy(), goals.ravel(), np.zeros(8, np.int64), rules, 3)
    assert list(table.position) == list(_core.standings(league)["position"])
