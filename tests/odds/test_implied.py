import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import brentq

import xgkit as xk

METHODS = ["proportional", "additive", "power", "odds_ratio", "shin"]


def slow(odds, method):
    inverse = 1 / np.asarray(odds)
    total = inverse.sum()
    curve, low, high = {
        "proportional": (lambda c: inverse / c, 1e-3, 1e3),
        "additive": (lambda c: np.maximum(inverse - c, 0), -1, 1),
        "power": (lambda k: inverse**k, 1e-3, 1e4),
        "odds_ratio": (lambda c: inverse / (c + inverse - c * inverse), 1e-6, 1e6),
        "shin": (
            lambda z: (np.sqrt(z**2 + 4 * (1 - z) * inverse**2 / total) - z) / (2 * (1 - z)),
            -1e4,
            0.999,
        ),
    }[method]
    return curve(brentq(lambda x: curve(x).sum() - 1, low, high, xtol=1e-15))


def books(outcomes, count, seed=0):
    rng = np.random.default_rng(seed)
    fair = rng.dirichlet(np.full(outcomes, 2.0), count)
    return np.maximum(1 / (fair * rng.uniform(0.85, 1.25, (count, 1))), 1.01)


def priced(home, away, rho=0.0):
    total = np.asarray(home + away)
    under = np.exp(-total) * (1 + total + total**2 / 2)
    return 1 / xk.outcome_probabilities(home, away, rho), 1 / np.stack([1 - under, under], -1)


@pytest.mark.filterwarnings("ignore:the additive method")
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("outcomes", [2, 3, 20])
def test_margin_removal_matches_a_root_finder(method, outcomes):
    odds = books(outcomes, 61)
    assert 0 < ((1 / odds).sum(1) < 1).sum() < 61
    expected = [slow(book, method) for book in odds]
    np.testing.assert_allclose(xk.implied_probabilities(odds, method), expected, atol=1e-11, rtol=0)


@pytest.mark.filterwarnings("ignore:the additive method")
@pytest.mark.parametrize("method", METHODS)
def test_wild_books_give_probabilities(method):
    odds = 1 + 10 ** np.random.default_rng(1).uniform(-6, 6, (20_000, 3))
    fair = xk.implied_probabilities(odds, method)
    assert ((fair >= 0) & (fair <= 1)).all()
    np.testing.assert_allclose(fair.sum(1), 1, atol=1e-12)


@pytest.mark.parametrize("method", METHODS)
def test_a_missing_price_blanks_its_own_book_only(method):
    fair = xk.implied_probabilities([[[2.0, None, 4.0], [2.0, 3.4, 4.0]]], method)
    assert np.isnan(fair[0, 0]).all()
    assert fair[0, 1].tolist() == xk.implied_probabilities([2.0, 3.4, 4.0], method).tolist()
    assert xk.implied_probabilities(np.empty((0, 3)), method).shape == (0, 3)


def test_additive_says_when_it_rules_an_outcome_out():
    with pytest.warns(xk.DataWarning, match=r"odds\[2\] = 101"):
        fair = xk.implied_probabilities([1.02, 12, 101], "additive")
    assert fair[2] == 0
    assert fair.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("odds", "method", "message"),
    [
        ([[2, 3, 4], [2, 1, 4]], "shin", r"odds\[1, 1\] = 1.0"),
        ([2, np.inf], "power", "inf"),
        ([-110, -110], "power", "convert_odds"),
        ([2.0], "shin", "every outcome"),
        (2.0, "shin", "every outcome"),
        ([2, 2], "logit", "'odds_ratio'"),
        ([[2, 2], [1e300, 1e300]], "odds_ratio", "too far from fair"),
    ],
)
def test_bad_odds_are_refused(odds, method, message):
    with pytest.raises(xk.InputError, match=message):
        xk.implied_probabilities(odds, method)


@pytest.mark.parametrize("rho", [0.0, -0.13, 0.1])
@pytest.mark.parametrize("with_totals", [False, True])
def test_rates_come_back_from_their_own_odds(rho, with_totals):
    home, away = np.exp(np.random.default_rng(2).uniform(-2.5, 1.9, (2, 3001)))
    odds, totals = priced(home, away, rho)
    found = xk.rates_from_odds(odds, totals if with_totals else None, rho=rho)
    np.testing.assert_allclose(found, (home, away), rtol=1e-7)


def test_totals_set_the_total_where_they_are_priced():
    odds = [[2.1, 3.4, 3.6], [2.1, 3.4, 3.6], [np.nan, 3.4, 3.6]]
    home, away = xk.rates_from_odds(odds, [[1.5, 3.0], [np.nan, np.nan], [1.5, 3.0]])
    fair, totals = priced(home[0], away[0])
    assert totals == pytest.approx([1.5, 3.0])
    assert fair[0] / fair[2] == pytest.approx(2.1 / 3.6)
    assert (home[1], away[1]) == xk.rates_from_odds(odds[1])
    assert np.isnan([home[2], away[2]]).all()


def test_impossible_prices_are_refused():
    with pytest.raises(xk.InputError, match=r"no goal rates .*odds\[1\]"):
        xk.rates_from_odds([[2, 3, 4], [2, 1000, 2]])
    with pytest.raises(xk.InputError, match=r"must have shape \(1, 2\)"):
        xk.rates_from_odds([[2, 3, 4]], [2, 2])
    with pytest.raises(xk.InputError, match="home, draw and away"):
        xk.rates_from_odds([2, 2])


def test_odds_need_no_pandas():
    code = "import sys, xgkit as xk; xk.rates_from_odds([2, 3, 4]); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
