"""Small leagues against every way in which they can end."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from support.leagues import results, slow_order, value

import xgkit as xk

N_SIMS = 400_000
RULES = [xk.league_rules(league) for league in ("EPL", "SP1", "I1", "D1")]
RULES = [*RULES[:2], xk.league_rules("I1", 2020), RULES[3], xk.league_rules("F1", 2019)]


def enumerate_endings(played, grids, rules):
    """Return the exact chances of each (team, place) and of each (team, points)."""
    places, points = {}, {}
    choices = [
        [((*pair, *score), p) for score, p in np.ndenumerate(grid) if p > 1e-7]
        for pair, grid in grids
    ]
    for ending in itertools.product(*choices):
        games, chance = played + [game for game, _ in ending], math.prod(p for _, p in ending)
        first = 1
        for tie in slow_order(games, rules):
            for team in tie:
                total = team, value("points", team, games)
                points[total] = points.get(total, 0) + chance
                for place in range(first, first + len(tie)):
                    places[team, place] = places.get((team, place), 0) + chance / len(tie)
            first += len(tie)
    return places, points


def assert_agrees(odds, exact):
    for found, expected in zip((odds.positions, odds.points), exact, strict=True):
        np.testing.assert_allclose(found.sum(axis=1), 1)
        for team, column in itertools.product(found.index, found.columns):
            p = expected.get((team, column), 0)
            allowed = 4.5 * math.sqrt(abs(p * (1 - p)) / N_SIMS) + 1e-5
            assert found.loc[team, column] == pytest.approx(p, abs=allowed), (team, column)


@pytest.mark.parametrize("rules", RULES)
def test_fixtures_at_rates(rules):
    played = [("A", "B", 1, 0), ("B", "C", 2, 0), ("C", "A", 2, 1), ("B", "A", 1, 1)]
    played += [("C", "D", 0, 0), ("D", "A", 1, 1), ("D", "B", 2, 2)]
    rates = {("A", "C"): (0.6, 0.4, -0.2), ("C", "B"): (0.5, 0.3, 0.3)}
    matches = results(*played, *[(*pair, None, None) for pair in rates])
    matches.loc[7:, ["home_rate", "away_rate", "rho"]] = list(rates.values())
    grids = [(pair, xk.scoreline_grid(h, a, rho=rho)) for pair, (h, a, rho) in rates.items()]
    odds = xk.simulate_season(matches, n_sims=N_SIMS, seed=1, rules=rules, fill_fixtures=False)
    assert_agrees(odds, enumerate_endings(played, grids, rules))


@pytest.mark.parametrize("rules", RULES)
def test_replays_in_which_a_pair_meets_three_times(rules):
    chances = [
        ("A", "B", [0.5], [0.4]),
        ("B", "A", [0.3], [0.6]),
        ("A", "B", [1.0], [0.7, 0.2]),
        ("C", "A", [0.5], []),
        ("B", "C", [0.2], [0.5]),
        ("C", "B", [], [0.5]),
    ]
    shots = pd.DataFrame(
        {"match_id": number, "home_team": home, "away_team": away, "team": team, "xg": xg}
        for number, (home, away, *sides) in enumerate(chances)
        for team, side in zip((home, away), sides, strict=True)
        for xg in side
    )
    grids = [((home, away), xk.expected_points(*sides).grid) for home, away, *sides in chances]
    odds = xk.replay_season(shots, N_SIMS, seed=2, rules=rules)
    assert_agrees(odds, enumerate_endings([], grids, rules))
