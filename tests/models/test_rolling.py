import numpy as np
import pandas as pd
import pytest

import xgkit as xk


@pytest.fixture(scope="module")
def matches():
    matches = xk.demo_data().matches.head(800).copy()
    matches.loc[matches.index % 37 == 0, ["home_xg", "away_xg"]] = np.nan
    return matches


def slow_rates(matches, row, model):
    match = matches.loc[row]
    earlier = matches[matches.date < match.date.normalize()].sort_values(["date", "home_team"])

    def mean(values):
        values = values.dropna()
        if len(values) < 5:
            return np.nan
        if model.average == "sma":
            return values.tail(model.window).mean()
        return values.ewm(span=model.window).mean().iloc[-1]

    for us, them in ("home", "away"), ("away", "home"):
        scored = earlier[f"{us}_{model.source}"].astype(float)
        attack = mean(scored[earlier[f"{us}_team"] == match[f"{us}_team"]])
        defence = mean(scored[earlier[f"{them}_team"] == match[f"{them}_team"]])
        yield attack * defence / scored.dropna().tail(500).mean()


@pytest.mark.parametrize(
    "model",
    [xk.RollingPoisson(), xk.RollingPoisson("goals", "sma", 10), xk.RollingPoisson("xg", "sma", 3)],
)
def test_rates_follow_the_definition(matches, model):
    forecasts = model.predict(matches)
    assert forecasts.home_rate.notna().sum() > 500
    for row in matches.index[::23]:
        expected = list(slow_rates(matches, row, model))
        np.testing.assert_allclose(forecasts.loc[row, ["home_rate", "away_rate"]], expected, 1e-12)


def test_nothing_from_the_day_or_later_is_used(matches):
    # Two rounds share a day, so every team's first match that day could leak into its second.
    matches = matches.copy()
    day = matches.date[400].normalize()
    matches.loc[400:439, "date"] = day + pd.to_timedelta(np.arange(40), "min")
    changed = matches.copy()
    changed.loc[changed.date >= day, ["home_goals", "away_goals", "home_xg", "away_xg"]] = 7
    known = matches.date.dt.normalize() <= day
    for model in xk.rolling_models():
        before, after = model.predict(matches), model.predict(changed)
        pd.testing.assert_frame_equal(before[known], after[known], check_exact=True)
        pd.testing.assert_frame_equal(
            before[known], model.predict(matches[known]), check_exact=True
        )
        assert not before.equals(after)


def test_row_order_and_other_leagues_change_nothing(matches):
    namesakes = matches.assign(league="Other", match_id=matches.match_id + 10**6, home_xg=9.0)
    mixed = pd.concat([matches, namesakes], ignore_index=True).sample(frac=1, random_state=0)
    model = xk.RollingPoisson()
    found = model.predict(mixed).loc[matches.index]
    pd.testing.assert_frame_equal(found, model.predict(matches), check_exact=True)


def test_a_league_without_goals_is_forecast_as_goalless(matches):
    forecasts = xk.RollingPoisson("goals").predict(matches.assign(home_goals=0, away_goals=0))
    assert forecasts.p_draw.iloc[-1] == 1


def test_rates_stop_at_the_limit(matches):
    forecasts = xk.RollingPoisson("goals").predict(matches.assign(home_goals=999, away_goals=999))
    assert forecasts[["home_rate", "away_rate"]].max().tolist() == [xk.limits.MAX_RATE] * 2


def test_an_xg_model_needs_xg(matches):
    with pytest.raises(xk.InputError, match="source='goals'"):
        xk.RollingPoisson().predict(matches.drop(columns=["home_xg", "away_xg"]))


@pytest.mark.parametrize(("window", "rate"), [(5, 0.13), (20, 0.92)])
def test_liverpool_against_manchester_city(real_matches, window, rate):
    match = real_matches.query(
        "season == 2020 and home_team == 'Liverpool' and away_team == 'Manchester City'"
    )
    forecasts = xk.RollingPoisson("goals", "ema", window).predict(real_matches)
    assert forecasts.home_rate[match.index].item() == pytest.approx(rate, abs=0.005)
