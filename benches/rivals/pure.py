"""Pure Python, on lists, with the standard library alone."""

import math
import random
from collections import defaultdict, deque
from itertools import accumulate, pairwise


def sides_of(xg, offsets):
    """Return the home and away lists of each match."""
    sides = [xg[start:stop].tolist() for start, stop in pairwise(offsets)]
    return list(zip(sides[::2], sides[1::2], strict=True))


def goal_distribution(shots):
    pmf = [1.0]
    for p in shots:
        pmf = [same * (1 - p) + fewer * p for fewer, same in pairwise([0.0, *pmf, 0.0])]
    return pmf


def outcomes(home, away):
    """Home, draw and away probabilities from each side's distribution of goals."""
    away = away + [0.0] * (len(home) - len(away))
    win = sum(p * fewer for p, fewer in zip(home[1:], accumulate(away), strict=False))
    draw = sum(p * q for p, q in zip(home, away, strict=False))
    return win, draw, 1 - win - draw


def exact(matches):
    return [outcomes(goal_distribution(home), goal_distribution(away)) for home, away in matches]


def simulate(matches, n_sims):
    draw, frequencies = random.Random(1).random, []
    for home, away in matches:
        counts = [0, 0, 0]
        for _ in range(n_sims):
            lead = 0
            for p in home:
                lead += draw() <= p
            for p in away:
                lead -= draw() <= p
            counts[(lead <= 0) + (lead < 0)] += 1
        frequencies.append([count / n_sims for count in counts])
    return frequencies


def poisson(rate, most):
    pmf = [math.exp(-rate)]
    for goals in range(1, most + 1):
        pmf.append(pmf[-1] * rate / goals)
    return pmf


def outcome_probabilities(pairs):
    """Enough goals are counted to be right to 1e-12."""
    return [outcomes(*(poisson(rate, int(17 + 4 * rate)) for rate in pair)) for pair in pairs]


def grids(pairs):
    pmfs = ((poisson(home, 15), poisson(away, 15)) for home, away in pairs)
    return [[[p * q for q in away] for p in home] for home, away in pmfs]


def sma(column, window, groups):
    recent, means = defaultdict(lambda: deque(maxlen=window)), []
    for value, group in zip(column, groups, strict=True):
        earlier = recent[group]
        means.append(sum(earlier) / len(earlier) if earlier else math.nan)
        earlier.append(value)
    return means


def ema(column, span, groups):
    sums, decay, means = {}, 1 - 2 / (span + 1), []
    for value, group in zip(column, groups, strict=True):
        total, weight = sums.get(group, (0.0, 0.0))
        means.append(total / weight if weight else math.nan)
        sums[group] = total * decay + value, weight * decay + 1
    return means


def shin(book):
    """Newton's method on the share of insiders, for three outcomes."""
    total = sum(1 / price for price in book)
    terms, z = [4 / (price * price * total) for price in book], (total - 1) / 2
    while True:
        roots = [math.sqrt(z * z + (1 - z) * term) for term in terms]
        if abs(excess := sum(roots) - 2 - z) < 1e-12:
            return [(root - z) / (2 - 2 * z) for root in roots]
        z -= excess / (sum((z - t / 2) / root for t, root in zip(terms, roots, strict=True)) - 1)


def season(home, away, home_rate, away_rate, n_sims):
    """Team-by-place frequencies, ranked by points, goal difference and goals."""
    choices, teams = random.Random(1).choices, range(max(home) + 1)
    keys = [[0] * n_sims for _ in teams]
    for sides, rates in zip(zip(home, away), zip(home_rate, away_rate)):  # noqa: B905
        goals = [choices(range(21), poisson(rate, 20), k=n_sims) for rate in rates]
        for team, (scored, conceded) in zip(sides, (goals, goals[::-1]), strict=True):
            keys[team] = [
                key + ((3 * (us > them) + (us == them)) << 20) + ((us - them) << 10) + us
                for key, us, them in zip(keys[team], scored, conceded, strict=True)
            ]
    places = [[0.0 for _ in teams] for _ in teams]
    for table in zip(*keys, strict=True):
        for place, team in enumerate(sorted(teams, key=table.__getitem__, reverse=True)):
            places[team][place] += 1 / n_sims
    return places
