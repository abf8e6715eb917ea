import numpy as np
import pandas as pd
import pytest
from support.leagues_to_rate import PROBABILITIES, league, name, unplayed

import xgkit as xk

FULL = league()
TABLE = unplayed(FULL, FULL["date"] >= "2012-01-09")
FIXTURES = TABLE[TABLE["home_goals"].isna()].sort_values(["date", "home_team"])
B365 = ["b365_home", "b365_draw", "b365_away"]
EDGES = ["edge_home", "edge_draw", "edge_away"]


class Even:
    name = "even"

    def predict(self, matches):
        return pd.DataFrame(1 / 3, matches.index, PROBABILITIES)


def test_fixtures_get_the_best_model_with_fair_odds_and_edges():
    forecast = xk.forecast(TABLE.sample(frac=1, random_state=0))
    assert forecast["match_id"].tolist() == FIXTURES["match_id"].tolist()
    assert set(forecast["model"]) == {"dynamic_market"}
    chances = xk.DynamicRatings(market=True).predict(TABLE).loc[FIXTURES.index, PROBABILITIES]
    np.testing.assert_allclose(forecast[PROBABILITIES], chances, rtol=1e-12)
    np.testing.assert_allclose(forecast[["fair_home", "fair_draw", "fair_away"]], 1 / chances)
    np.testing.assert_allclose(forecast[EDGES], chances.to_numpy() * FIXTURES[B365].to_numpy() - 1)


def test_over_2_5_is_the_sum_of_those_scorelines():
    row = xk.forecast(TABLE).iloc[0]
    grid = xk.scoreline_grid(row["home_rate"], row["away_rate"], rho=row["rho"])
    under = sum(chance for score, chance in np.ndenumerate(grid) if sum(score) < 2.5)
    assert row["p_over_2_5"] == pytest.approx(1 - under)


def test_a_users_rates_and_rho_stay_with_their_rows():
    class Oracle:
        name = "oracle"

        def predict(self, matches):
            rates = {f"{side}_rate": matches[f"true_{side}_rate"] for side in ("home", "away")}
            return pd.DataFrame(rates).assign(rho=-0.1)

    forecast = xk.forecast(TABLE.sample(frac=1, random_state=0), Oracle())
    expected = xk.outcome_probabilities(
        FIXTURES["true_home_rate"], FIXTURES["true_away_rate"], -0.1
    )
    np.testing.assert_allclose(forecast[PROBABILITIES], expected)


def test_each_league_gets_its_own_best_model():
    bare = TABLE.drop(columns=B365).assign(league="Bare League", match_id=TABLE.index.astype(str))
    forecast = xk.forecast(pd.concat([TABLE, bare]))
    models = forecast.groupby("league")["model"].agg(set).to_dict()
    assert models == {"Bare League": {"dynamic"}, "Test League": {"dynamic_market"}}
    assert forecast["edge_home"].isna().equals(forecast["league"] == "Bare League")
    assert "edge_home" not in xk.forecast(bare)


def test_the_bookmaker_is_named_and_can_be_chosen():
    table = TABLE.assign(best_home=3.0, best_draw=4.0, best_away=3.0)
    table.loc[FIXTURES.index[0], B365] = np.nan
    assert xk.forecast(table)["bookmaker"][:2].tolist() == ["best", "b365"]
    assert (xk.forecast(table, bookmaker="best")["odds_draw"] == 4).all()
    with pytest.raises(xk.InputError, match="choose from"):
        xk.forecast(table, bookmaker="nobody")


@pytest.mark.parametrize(
    "model", [xk.RollingPoisson(), xk.DixonColes(), Even()], ids=lambda m: m.name
)
def test_any_model_forecasts_fixtures_and_pairings(model):
    for forecast in (
        xk.forecast(TABLE, model),
        xk.forecast(TABLE, model, home=name(2), away=name(3)),
    ):
        assert set(forecast["model"]) == {model.name}
        np.testing.assert_allclose(forecast[PROBABILITIES].sum(axis=1), 1)


def test_a_named_pairing_equals_the_same_fixture_on_the_next_match_day():
    first = xk.forecast(TABLE).iloc[0]
    named = xk.forecast(TABLE, home=first["home_team"].upper(), away=first["away_team"]).iloc[0]
    assert named["home_team"] == first["home_team"]
    assert named[PROBABILITIES].tolist() == pytest.approx(first[PROBABILITIES].tolist())


def test_pairings_come_in_the_order_named_and_may_repeat():
    teams = [name(9), name(2), name(9), name(9)]
    forecast = xk.forecast(FULL, home=teams, away=name(4), neutral=[False, False, False, True])
    assert forecast["home_team"].tolist() == teams
    assert forecast["p_home"][0] == forecast["p_home"][2] > forecast["p_home"][3]
    assert forecast["date"][0] == FULL["date"].max() + pd.Timedelta(days=1)


def test_a_fixture_needs_no_date():
    table = TABLE.assign(date=TABLE["date"].mask(TABLE.index == FIXTURES.index[-1]))
    undated = xk.forecast(table).query("date.isna()")
    assert undated["match_id"].tolist() == [FIXTURES["match_id"].iloc[-1]]
    next_day = TABLE.dropna()["date"].max() + pd.Timedelta(days=1)
    dated = xk.forecast(table.fillna({"date": next_day})).set_index("match_id")
    np.testing.assert_allclose(
        undated[PROBABILITIES], dated.loc[undated["match_id"], PROBABILITIES]
    )


def test_a_pairing_is_of_the_league_that_both_teams_were_in_last():
    table = pd.concat([league(4, 1, title="Old League"), FULL])
    pairing = {"home": name(1), "away": name(2)}
    assert xk.forecast(table, **pairing)["league"][0] == "Test League"
    assert xk.forecast(table, **pairing, league="Old League")["league"][0] == "Old League"


def test_a_league_without_results_gets_no_edges():
    with pytest.warns(xk.DataWarning, match="no results of Test League"):
        forecast = xk.forecast(FIXTURES)
    assert forecast[PROBABILITIES].notna().all(axis=None)
    assert forecast[EDGES].isna().all(axis=None)


def test_no_fixtures_give_an_empty_table():
    assert xk.forecast(FULL).empty
    assert "fair_home" in xk.forecast(FULL)


def test_a_team_spelt_in_two_ways_is_reported():
    table = TABLE.copy()
    table.loc[FIXTURES.index[0], "home_team"] = "Team 003 FC"
    with pytest.warns(
        xk.DataWarning, match="'Team 003 FC' has fixtures but no results.*'Team 003'"
    ):
        xk.forecast(table)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"home": "Tema 003", "away": name(1)}, "'Tema 003' is no team.*did you mean 'Team 003'"),
        ({"home": name(1)}, "away is None"),
        ({"home": name(1), "away": name(1)}, "both home and away"),
        ({"home": [name(1)] * 2, "away": [name(2)] * 3}, "one length"),
        ({"home": name(1), "away": name(2), "league": "EPL"}, "the matches are of Test League"),
        ({"home": name(1), "away": name(2), "neutral": "yes"}, "neutral is 'yes'"),
        ({"neutral": True}, "give home and away"),
        ({"model": xk.DixonColes}, "must be a model"),
        ({"model": "dynamic"}, "must be a model"),
    ],
)
def test_bad_requests_are_explained(options, message):
    with pytest.raises(xk.InputError, match=message):
        xk.forecast(TABLE, **options)


def test_teams_of_different_leagues_are_refused():
    other = league(4, 1, title="Other League").replace({"Team": "Club"}, regex=True)
    with pytest.raises(xk.InputError, match="different leagues"):
        xk.forecast(pd.concat([TABLE, other]), home=name(1), away="Club 001")


def test_a_model_of_length_zero_is_still_used():
    class Empty(xk.RollingPoisson):
        def __len__(self):
            return 0

    matches = xk.demo_data().matches
    assert xk.forecast(matches, Empty()).equals(xk.forecast(matches, xk.RollingPoisson()))
