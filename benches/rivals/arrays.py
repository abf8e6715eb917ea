"""Idiomatic NumPy, and SciPy on top of it."""

from itertools import pairwise

import numpy as np
from scipy import optimize, special, stats

GOALS = np.arange(16)
_SEASONS_AT_ONCE = 5000


def padded(xg, offsets):
    """Return a row of xG for each side, filled out with zeros."""
    counts = np.diff(offsets)
    table = np.zeros((len(counts), counts.max()))
    table[np.arange(counts.max()) < counts[:, None]] = xg
    return table


def outcomes(home, away):
    """Home, draw and away probabilities from distributions of goals, a column a match."""
    win, draw = (home[1:] * away.cumsum(0)[:-1]).sum(0), (home * away).sum(0)
    return np.stack([win, draw, 1 - win - draw], axis=-1)


def exact(xg, offsets):
    shots = padded(xg, offsets).T
    pmf = np.zeros((len(shots) + 1, shots.shape[1]))
    pmf[0] = 1
    for taken, p in enumerate(shots, 1):
        scored = pmf[:taken] * p
        pmf[:taken] -= scored
        pmf[1 : taken + 1] += scored
    return outcomes(pmf[:, ::2], pmf[:, 1::2])


def poisson_binomial(xg, offsets):
    shots = padded(xg, offsets)
    pmf = stats.poisson_binom.pmf(np.arange(shots.shape[1] + 1)[:, None], shots)
    return outcomes(pmf[:, ::2], pmf[:, 1::2])


def simulated_goals(xg, offsets, n_sims, random):
    """Yield each side's goals in every simulation."""
    for start, stop in pairwise(offsets):
        shots = xg[start:stop, None].astype(np.float32)
        yield (random.random((len(shots), n_sims), np.float32) < shots).sum(0, np.int16)


def simulate(xg, offsets, n_sims):
    sides = simulated_goals(xg, offsets, n_sims, np.random.default_rng(1))
    leads = (home - away for home, away in zip(sides, sides, strict=True))
    return np.array([np.bincount(1 - np.sign(lead), minlength=3) for lead in leads]) / n_sims


def poisson(rates, most):
    """Return the probabilities of 0 to `most` goals, a column a rate."""
    steps = rates / np.maximum(np.arange(most + 1), 1)[:, None]
    steps[0] = np.exp(-rates)
    return steps.cumprod(0)


def outcome_probabilities(home_rate, away_rate):
    """Enough goals are counted to be right to 1e-12."""
    most = int(17 + 3 * max(home_rate.max(), away_rate.max()))
    return outcomes(poisson(home_rate, most), poisson(away_rate, most))


def skellam(home_rate, away_rate):
    win, draw = (part(0, home_rate, away_rate) for part in (stats.skellam.sf, stats.skellam.pmf))
    return np.stack([win, draw, 1 - win - draw], axis=-1)


def grid_outcomes(grid):
    return np.tril(grid, -1).sum(), np.trace(grid), np.triu(grid, 1).sum()


def scipy_pair(home_rate, away_rate):
    pmfs = stats.poisson.pmf(GOALS, home_rate), stats.poisson.pmf(GOALS, away_rate)
    return grid_outcomes(np.outer(*pmfs))


def grids(home_rate, away_rate):
    return np.einsum("ni,nj->nij", *(poisson(rate, 15).T.copy() for rate in (home_rate, away_rate)))


def scipy_grids(home_rate, away_rate):
    pmfs = (stats.poisson.pmf(GOALS, rate[:, None]) for rate in (home_rate, away_rate))
    return np.einsum("ni,nj->nij", *pmfs)


def shin(odds):
    """Newton's method on the share of insiders, for three outcomes."""
    inverse = 1 / odds.T.copy()
    total = inverse.sum(0)
    terms, z = 4 * inverse**2 / total, (total - 1) / 2
    while True:
        roots = np.sqrt(z * z + (1 - z) * terms)
        excess = roots.sum(0) - 2 - z
        if np.abs(excess).max() < 1e-12:
            return ((roots - z) / (2 - 2 * z)).T
        z -= excess / (((z - terms / 2) / roots).sum(0) - 1)


def places(home, away, home_goals, away_goals):
    """Count each team's places, by points, goal difference and goals. A row is a season."""
    teams = np.eye(max(home.max(), away.max()) + 1)
    keys = sum(
        ((3 * (us > them) + (us == them)) * 1e6 + (us - them) * 1e3 + us) @ teams[side]
        for side, us, them in ((home, home_goals, away_goals), (away, away_goals, home_goals))
    )
    cells = np.argsort(-keys, axis=1) * len(teams) + np.arange(len(teams))
    return np.bincount(cells.ravel(), minlength=teams.size).reshape(teams.shape)


def season(home, away, home_rate, away_rate, n_sims):
    random, counts = np.random.default_rng(1), 0
    for done in range(0, n_sims, _SEASONS_AT_ONCE):
        shape = min(_SEASONS_AT_ONCE, n_sims - done), len(home)
        goals = random.poisson(home_rate, shape), random.poisson(away_rate, shape)
        counts += places(home, away, *goals)
    return counts / n_sims


def replay(home, away, xg, offsets, n_sims):
    goals = np.array(list(simulated_goals(xg, offsets, n_sims, np.random.default_rng(1))))
    return places(home, away, goals[::2].T, goals[1::2].T) / n_sims


def dixon_coles(home, away, home_goals, away_goals, weights):
    """Return the greatest log-likelihood that L-BFGS finds, given the exact gradient."""
    teams = max(home.max(), away.max()) + 1
    # A low score's probability is multiplied by 1 + sign * rho * the rate of each blank side.
    sign = np.where(home_goals == away_goals, -1, 1) * (np.maximum(home_goals, away_goals) <= 1)
    home_blank, away_blank = home_goals == 0, away_goals == 0

    def loss(parameters):
        attack, defence, (advantage, rho) = np.split(parameters, [teams, 2 * teams])
        x, y = advantage + attack[home] + defence[away], attack[away] + defence[home]
        home_rate, away_rate = np.exp(x), np.exp(y)
        term = sign * np.exp(home_blank * x + away_blank * y)
        tau = np.maximum(1 + rho * term, 1e-10)
        each = home_goals * x - home_rate + away_goals * y - away_rate + np.log(tau)
        dx = weights * (home_goals - home_rate + home_blank * rho * term / tau)
        dy = weights * (away_goals - away_rate + away_blank * rho * term / tau)
        gradient = np.r_[
            np.bincount(home, dx, teams) + np.bincount(away, dy, teams),
            np.bincount(away, dx, teams) + np.bincount(home, dy, teams),
            dx.sum(),
            weights @ (term / tau),
        ]
        return -weights @ each, -gradient

    bounds = [(None, None)] * (2 * teams + 1) + [(-0.2, 0.1)]
    fit = optimize.minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds)
    return -fit.fun - weights @ (special.gammaln(home_goals + 1) + special.gammaln(away_goals + 1))
