import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support.leagues import synthetic_season

import xgkit as xk


def table_of(points, xpts):
    return pd.DataFrame({"points": points, "xpts": xpts, "position": points, "xposition": xpts})


def test_the_study_figures(real_matches):
    table = xk.league_table(xk.match_xpts(real_matches[real_matches.season == 2018]))
    found = xk.correlate(table)
    assert found.n == found["n"] == 98
    assert found.points_mae == pytest.approx((table.points - table.xpts).abs().mean())
    assert found.position_r == pytest.approx(table.position.corr(table.xposition))


@pytest.mark.parametrize("n", [2, 3, 4, 20, 294, 20_000])
@pytest.mark.parametrize("slope", [0, 0.01, -0.3, 2, 50])
def test_r_and_p_equal_scipy(n, slope):
    x, noise = np.random.default_rng(n).normal(size=(2, n))
    found, expected = (
        xk.correlate(table_of(x, slope * x + noise)),
        stats.pearsonr(x, slope * x + noise),
    )
    assert (found.points_r, found.points_p) == pytest.approx(tuple(expected), rel=1e-7, abs=1e-300)


@pytest.mark.parametrize(("points", "xpts"), [([], []), ([3], [1.0]), ([1, 1, 1], [1.0, 2.0, 3.0])])
def test_tiny_and_constant_tables_have_no_r(points, xpts):
    found = xk.correlate(table_of(points, xpts))
    assert found.n == len(points)
    assert math.isnan(found.points_r)
    assert math.isnan(found.position_p)
    assert "team-seasons" in repr(found)


def test_rows_without_xpts_are_left_out_of_n():
    found = xk.correlate(table_of([1, 2, 3, 4], pd.array([2, 4, None, 8], "Int64")))
    assert (found.n, found.points_r, found.points_p) == pytest.approx((3, 1, 0), abs=1e-7)


def test_deductions_do_not_count_as_bad_luck():
    season = synthetic_season()
    docked = xk.correlate(xk.league_table(season, deductions={"Team 00": 30}))
    assert docked.points_mae == pytest.approx(
        dict(xk.correlate(xk.league_table(season)))["points_mae"]
    )


def test_a_table_without_xg_is_refused():
    with pytest.raises(xk.InputError, match="no xpts or xposition"):
        xk.correlate(xk.league_table(synthetic_season().drop(columns=["home_xg", "away_xg"])))
