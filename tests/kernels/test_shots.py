from itertools import product

import numpy as np
import pytest
from scipy import stats

import xgkit as xk

HOME, AWAY = [0.08, 0.32, 0.05], [0.46, 0.28]


def outcomes(result):
    return np.array([result.home_win, result.draw, result.away_win])


def enumerated_grid(home, away):
    grid = np.zeros((len(home) + 1, len(away) + 1))
    for goals in product([0, 1], repeat=len(home) + len(away)):
        chance = np.prod(
            [p if goal else 1 - p for p, goal in zip([*home, *away], goals, strict=True)]
        )
        grid[sum(goals[: len(home)]), sum(goals[len(home) :])] += chance
    return grid


def random_matches(count, seed, most=25):
    rng = np.random.default_rng(seed)
    offsets = np.r_[0, rng.integers(3, most, 2 * count).cumsum()]
    return rng.beta(1, 6, offsets[-1]), offsets


def test_the_published_example():
    result = xk.expected_points(HOME, AWAY)
    assert outcomes(result) == pytest.approx([0.178656, 0.411388, 0.409956], abs=5e-7)
    assert (result.home_xpts, result.away_xpts) == pytest.approx((0.947, 1.641), abs=5e-4)
    assert "0.947" in repr(result)


@pytest.mark.parametrize("seed", range(20))
def test_exact_equals_enumeration(seed):
    rng = np.random.default_rng(seed)
    home, away = (rng.choice([0, 1, 1e-9, *rng.random(5)], rng.integers(6)) for _ in "ha")
    grid = enumerated_grid(home, away)
    expected = [np.tril(grid, -1).sum(), np.trace(grid), np.triu(grid, 1).sum()]
    result = xk.expected_points(home, away)
    np.testing.assert_allclose(result.grid, grid, atol=1e-15)
    np.testing.assert_allclose(outcomes(result), expected, atol=1e-15)
    batch = xk.shot_outcomes([*home, *away], [0, len(home), len(home) + len(away)])
    np.testing.assert_allclose(batch, [expected], atol=1e-15)


def test_no_bit_of_a_match_depends_on_its_neighbours():
    xg, offsets = random_matches(40, 1)
    for match, row in enumerate(xk.shot_outcomes(xg, offsets)):
        ends = offsets[2 * match : 2 * match + 3]
        assert (xk.shot_outcomes(xg[ends[0] : ends[2]], ends - ends[0]) == row).all()


@pytest.mark.parametrize("n_sims", [1, 63, 511, 512, 513, 10_000, 65_537])
def test_simulation_errors_have_the_spread_of_sampling(n_sims):
    xg, offsets = random_matches(3000, n_sims, most=12)
    exact, found = xk.shot_outcomes(xg, offsets), xk.shot_outcomes(xg, offsets, n_sims, seed=2)
    z = (found - exact) / np.sqrt(exact * (1 - exact) / n_sims)
    np.testing.assert_allclose(z.mean(axis=0), 0, atol=0.07)
    np.testing.assert_allclose(z.std(axis=0), 1, atol=0.07)
    np.testing.assert_allclose(found.sum(axis=1), 1)


@pytest.mark.parametrize("xg", [2.0**-13, 3e-5, 1e-4, 1 - 3e-5, 1 / 3])
def test_digits_past_the_first_dozen_are_sampled(xg):
    n_sims = 50_000_000
    found = xk.shot_outcomes([xg], [0, 1, 1], n_sims, seed=3)[0, 0]
    assert abs(found - xg) < 4 * np.sqrt(xg * (1 - xg) / n_sims)


@pytest.mark.parametrize(
    ("home", "away", "score"),
    [([], [], (0, 0)), ([1, 1, 0], [0, 1e-9], (2, 0)), ([1] * 255, [1] * 1000, (255, 1000))],
)
def test_certain_shots_give_a_certain_score(home, away, score):
    assert xk.simulate_match(home, away, n_sims=1001, seed=1).grid[score] == 1
    assert xk.replay_match(home, away, seed=1).grid[score] == 1
    assert xk.expected_points(home, away).grid[score] == pytest.approx(1)


@pytest.mark.parametrize("shots", [4, 200])
def test_simulated_scorelines_fit_the_exact_grid(shots):
    home, away = np.random.default_rng(shots).random((2, shots))
    exact, found = xk.expected_points(home, away), xk.simulate_match(home, away, 300_001, seed=4)
    common = exact.grid * found.n_sims > 20
    misfit = found.n_sims * ((found.grid - exact.grid)[common] ** 2 / exact.grid[common]).sum()
    assert 0.001 < stats.chi2.sf(misfit, common.sum() - 1) < 0.999
    assert sum(found.counts) == found.n_sims
    assert (abs(outcomes(found) - outcomes(exact)) < 4 * np.array(found.standard_errors)).all()


def test_a_seed_repeats_a_simulation():
    first = xk.simulate_match(HOME, AWAY)
    assert xk.simulate_match(HOME[::-1], AWAY, seed=first.seed).counts == first.counts
    assert (xk.shot_outcomes(HOME + AWAY, [0, 3, 5], 100_000, first.seed) == outcomes(first)).all()
    assert xk.simulate_match(HOME, AWAY).seed != first.seed
    assert (
        xk.simulate_match(HOME, AWAY, seed=1).counts != xk.simulate_match(HOME, AWAY, seed=2).counts
    )


def test_a_replay_shows_each_draw():
    games = [xk.replay_match(HOME, AWAY, seed=seed) for seed in range(3000)]
    for game in games[:50]:
        assert [shot.xg for shot in game.shots] == HOME + AWAY
        assert all(shot.is_goal == (shot.draw <= shot.xg) for shot in game.shots)
        assert game.home_goals == sum(shot.is_goal for shot in game.shots if shot.side == "home")
    assert (
        stats.kstest([shot.draw for game in games for shot in game.shots], "uniform").pvalue > 0.001
    )
    assert np.mean([game.away_xpts for game in games]) == pytest.approx(1.641, abs=0.08)


@pytest.mark.parametrize("function", [xk.expected_points, xk.simulate_match, xk.replay_match])
@pytest.mark.parametrize(
    ("shots", "message"),
    [
        ([0.1, 1.2], r"away_xg\[1\] is 1.2"),
        ([0.1, -0.1], r"away_xg\[1\] is -0.1"),
        ([np.nan, 0.1], r"away_xg\[0\] is NaN"),
        ([0.1, None], r"away_xg\[1\] is NaN"),
        (["0.1"], "must be numbers"),
        (1.4, "each shot"),
        ([0.1] * 1001, "number of shots"),
    ],
)
def test_bad_shots_are_named(function, shots, message):
    with pytest.raises(xk.InputError, match=message):
        function(HOME, shots)


@pytest.mark.parametrize(
    "offsets", [[], [0, 2], [1, 1, 2], [0, 1, 3], [0, 3, 2], [0, -1, 2], [0, 0.5, 2], [[0, 1, 2]]]
)
def test_bad_offsets_are_refused(offsets):
    with pytest.raises(xk.InputError, match="offsets"):
        xk.shot_outcomes([0.1, 0.2], offsets)
