import numpy as np
import pandas as pd
import pytest
from support.forecasters import PROBABILITIES, Custom, Fixed, fixtures

import xgkit as xk
from xgkit.tables.schema import odds_columns

HOME_FAN = Fixed(chances=(0.75, 0.15, 0.1))
WIN, LOSS = (1, 0), (0, 1)


def row(result, name="fixed"):
    return result.scores.set_index("model").loc[name]


def slow_bets(matches, probabilities, odds, winners, min_edge, odds_range, kelly, bankroll):
    """Return each bet's stake and profit by match id, one day and one match at a time."""
    found = {}
    for _, day in matches.groupby(matches["date"].dt.normalize()):
        slips = []
        for i in day.index:
            offers = [
                (p * price - 1, price, outcome)
                for outcome, (p, price) in enumerate(zip(probabilities[i], odds[i], strict=True))
                if odds_range[0] <= price <= odds_range[1] and p * price - 1 > min_edge
            ]
            if offers:
                edge, price, outcome = max(offers)
                stake = kelly * bankroll * edge / (price - 1) if kelly else 1
                slips.append((matches["match_id"][i], stake, price * (outcome == winners[i]) - 1))
        wanted = sum(stake for _, stake, _ in slips)
        scale = min(1, (kelly or 1) * bankroll / wanted) if wanted else 0
        for match, stake, gain in slips:
            if scale > 1e-9:
                found[match] = stake * scale, stake * scale * gain
                bankroll += stake * scale * gain
    return found


@pytest.mark.parametrize("market", ["1x2", "totals"])
@pytest.mark.parametrize(("kelly", "bankroll"), [(None, None), (None, 12), (0.25, 500)])
@pytest.mark.parametrize(("min_edge", "odds_range"), [(0, (1, 1000)), (0.08, (1.8, 4))])
def test_bets_match_a_slow_bettor(league, market, kelly, bankroll, min_edge, odds_range):
    model = xk.RollingPoisson(window=8)
    options = {"min_edge": min_edge, "odds_range": odds_range, "kelly": kelly}
    result = xk.backtest(
        league, model, bet_at="pinnacle_close", market=market, bankroll=bankroll, **options
    )
    matches = league.join(model.predict(league)).dropna(subset=["home_goals", "p_home"])
    matches = matches.reset_index(drop=True)
    if market == "1x2":
        probabilities = matches[PROBABILITIES].to_numpy()
        winners = 1 - np.sign(matches["home_goals"] - matches["away_goals"])
    else:
        grids = xk.scoreline_grid(matches["home_rate"], matches["away_rate"], 30, rho=-0.1)
        over = xk.markets(grids).over(2.5)
        probabilities = np.column_stack([over.win, over.loss])
        winners = (matches["home_goals"] + matches["away_goals"] < 3).astype(int)
    odds = matches[odds_columns("pinnacle_close", market)].to_numpy()
    expected = slow_bets(matches, probabilities, odds, winners, bankroll=bankroll or 1e9, **options)

    bets = result.bets.set_index("match_id")
    assert len(expected) > 10
    assert set(bets.index) == set(expected)
    np.testing.assert_allclose(bets.loc[list(expected), ["stake", "profit"]], [*expected.values()])
    closes = np.r_[0, bets.groupby(bets["date"].dt.normalize())["running_profit"].last()]
    summary = {
        "bets": len(bets),
        "profit": closes[-1],
        "yield": closes[-1] / bets["stake"].sum(),
        "drawdown": (np.maximum.accumulate(closes) - closes).max(),
        "clv": np.average(bets["clv"], weights=bets["stake"]),
    }
    assert row(result, model.name)[list(summary)].to_dict() == pytest.approx(summary)
    assert row(result, "b365")["bets"] == 0


def test_a_days_kelly_stakes_share_the_mornings_bankroll():
    matches = fixtures([WIN, LOSS, WIN, WIN, LOSS], days=[0, 0, 0, 0, 1])
    stakes = xk.backtest(matches, HOME_FAN, kelly=1).bets["stake"]
    assert stakes.tolist() == pytest.approx([25, 25, 25, 25, 75])


@pytest.mark.parametrize("kelly", [None, 1])
def test_nothing_is_bet_after_ruin(kelly):
    matches = fixtures([LOSS] * 7 + [WIN], days=[0] * 7 + [1])
    found = row(xk.backtest(matches, HOME_FAN, kelly=kelly, bankroll=0.3))
    assert (found["bets"], found["profit"]) == (7, pytest.approx(-0.3))


@pytest.mark.parametrize(
    ("years_earlier", "sharpest"), [(10, [1.6, 4.4, 6.0]), (0, [9.0, 1.5, 4.0])]
)
def test_closing_line_value_uses_the_sharpest_close_of_each_match(years_earlier, sharpest):
    matches = fixtures([WIN] * 3)  # in 2030, long after Pinnacle's prices went stale
    matches["date"] -= pd.DateOffset(years=years_earlier)
    matches["season"] -= years_earlier
    missing = [np.nan] * 3
    matches[odds_columns("pinnacle_close")] = [[1.6, 4.4, 6.0], missing, missing]
    matches[odds_columns("average_close")] = [[9.0, 1.5, 4.0], [2.5, 3.2, 3.0], missing]
    result = xk.backtest(matches, HOME_FAN)
    fair = xk.implied_probabilities([sharpest, [2.5, 3.2, 3.0], missing], "shin")[:, 0]
    np.testing.assert_allclose(result.bets["clv"], 2 * fair - 1)
    assert row(result)["clv"] == pytest.approx(np.nanmean(2 * fair - 1))


def test_a_missing_price_is_not_taken():
    matches = fixtures([WIN, WIN])
    matches[odds_columns("best")] = [[np.nan] * 3, [2.2, 4.0, 4.0]]
    result = xk.backtest(matches, HOME_FAN, bet_at="best")
    assert result.strategy.endswith("1 of the matches had no such odds")
    assert row(result)[["n", "bets", "profit"]].tolist() == pytest.approx([2, 1, 1.2])


def test_a_models_own_totals_are_used():
    matches = fixtures([(2, 1), (1, 1)]).assign(b365_over_2_5=1.9, b365_under_2_5=1.9)
    model = Custom(lambda table: HOME_FAN.predict(table).assign(p_over_2_5=0.3))
    bets = xk.backtest(matches, model, market="totals").bets
    assert bets[["outcome", "won"]].to_numpy().tolist() == [
        ["under_2_5", False],
        ["under_2_5", True],
    ]


def test_a_bankroll_that_explodes_is_refused():
    with pytest.raises(xk.InputError, match="sees the results"):
        xk.backtest(fixtures([WIN] * 1200), Fixed(chances=(1, 0, 0)), kelly=1)
