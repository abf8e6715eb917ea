import numpy as np
import pytest
from scipy import stats

import xgkit as xk


def slow_grid(home, away, size, rho=0.0):
    grid = np.outer(*(stats.poisson.pmf(np.arange(size), rate) for rate in (home, away)))
    grid[:2, :2] *= [[1 - home * away * rho, 1 + home * rho], [1 + away * rho, 1 - rho]]
    return grid


def summed(grid):
    return [np.tril(grid, -1).sum(), np.trace(grid), np.triu(grid, 1).sum()]


def test_outcomes_are_right_to_1e_12_at_any_rate():
    # Both sides of each point where the method changes, and the extremes.
    edges = [0, 1e-300, 1e-9, 0.03, 1, 2.2, 2.2001, 2.83, 8 / 2.2, 7.5, 7.5001, 8, 40, 299, 300]
    rates = np.r_[edges, np.random.default_rng(0).uniform(0, 9, 40)]
    pmf = stats.poisson.pmf(np.arange(520), rates[:, None])
    wins = pmf @ (pmf.cumsum(axis=1) - pmf).T
    expected = np.stack([wins, pmf @ pmf.T, wins.T], axis=-1)
    np.testing.assert_allclose(xk.outcome_probabilities(rates[:, None], rates), expected, 0, 1e-12)


@pytest.mark.parametrize("rho", [0, -0.1, 0.08])
def test_grid_and_outcomes_follow_dixon_and_coles(rho):
    for home, away in np.random.default_rng(1).uniform(0, 3.4, (20, 2)):
        expected = slow_grid(home, away, 40, rho)
        np.testing.assert_allclose(
            xk.scoreline_grid(home, away, rho=rho), expected[:16, :16], 1e-12
        )
        np.testing.assert_allclose(
            xk.outcome_probabilities(home, away, rho), summed(expected), 0, 1e-12
        )


@pytest.mark.parametrize("rho", [-50, -1, -0.4, 0.4, 1, 50])
def test_any_rho_gives_valid_probabilities(rho):
    home, away = np.meshgrid(*[[-0.0, 0, 1e-9, 0.3, 1, 2.7, 6, 12]] * 2)
    grids, outcomes = (
        xk.scoreline_grid(home, away, 70, rho),
        xk.outcome_probabilities(home, away, rho),
    )
    assert grids.min() >= 0
    assert outcomes.min() >= 0
    np.testing.assert_allclose(grids.sum(axis=(-2, -1)), 1, 0, 1e-12)
    expected = [summed(grid) for grid in grids.reshape(-1, 71, 71)]
    np.testing.assert_allclose(outcomes.reshape(-1, 3), expected, 0, 1e-12)


def test_no_bit_of_a_pair_depends_on_its_neighbours():
    home, away = np.random.default_rng(2).exponential(3, (2, 200))
    alone = [xk.outcome_probabilities(*pair, -0.05) for pair in zip(home, away, strict=True)]
    assert (xk.outcome_probabilities(home, away, np.full(200, -0.05)) == alone).all()


def test_shapes_broadcast():
    assert xk.outcome_probabilities(1, 2).shape == (3,)
    assert xk.outcome_probabilities([], []).shape == (0, 3)
    assert xk.outcome_probabilities(1, 2, [0, 0.1]).shape == (2, 3)
    assert xk.scoreline_grid([[1], [2]], [1, 2, 3]).shape == (2, 3, 16, 16)
    assert xk.scoreline_grid(1, 2, max_goals=0) == pytest.approx(np.exp(-3))


@pytest.mark.parametrize("function", [xk.outcome_probabilities, xk.scoreline_grid])
@pytest.mark.parametrize("rate", [-0.1, np.nan, np.inf, 301.0])
def test_bad_rates_are_named(function, rate):
    with pytest.raises(xk.InputError, match=r"away_rate\[5000\] is .* from 0 to 300"):
        function(1.0, [1.0] * 5000 + [rate])
    with pytest.raises(xk.InputError, match="home_rate is"):
        function(rate, 1.0)
