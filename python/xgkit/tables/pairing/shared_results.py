"""Measure, from results alone, the evidence that one of our teams is one of theirs.

Each function returns a matrix of our teams by theirs, in which a shared result counts 1.
"""

from collections import Counter

import numpy as np

from xgkit._arguments import Floats, Integers
from xgkit.tables.pairing.fixture_list import NO_SCORE, FixtureList, close_pairs, score_agreement


def by_day(ours: FixtureList, theirs: FixtureList, days_apart: int) -> Floats:
    """Count matches with the same day, venue and score, minus those that share only the day."""
    i, j = close_pairs(_played_days(ours), _played_days(theirs), days_apart)
    us, them = ours.teams[i], theirs.teams[j]
    shared = np.where(ours.score[i] == theirs.score[j], 1.0, -1.0).repeat(2)
    same_venue = _tally(ours, theirs, us, them, shared)
    return same_venue - _tally(ours, theirs, us, them[:, ::-1], np.ones_like(shared))


def by_opponent(ours: FixtureList, theirs: FixtureList, partner: Integers) -> Floats:
    """Count equal scores against teams that are already paired, which needs no dates."""
    evidence = np.zeros((len(ours.names), len(theirs.names)))
    for side in (0, 1):
        opponents = ours.teams[:, 1 - side].astype(np.float64)
        i, j = close_pairs(opponents, partner[theirs.teams[:, 1 - side]].astype(np.float64))
        # A differing score counts only half, as it may be from the pair's other meeting there.
        shared = np.maximum(score_agreement(ours.score[i], theirs.score[j]), -0.5)
        evidence += _tally(ours, theirs, ours.teams[i, side], theirs.teams[j, side], shared)
    return evidence


def overlap(ours: FixtureList, theirs: FixtureList) -> tuple[int, int]:
    """Return how many results (day and score) the lists share, and how many the longer has.

    Only the period that both lists cover is counted.
    """
    a, b = (_results_during(*lists) for lists in ((ours, theirs), (theirs, ours)))
    return (a & b).total(), max(a.total(), b.total())


def _results_during(fixtures: FixtureList, other: FixtureList) -> Counter[tuple[float, int]]:
    day = _played_days(fixtures)
    during = (day >= other.span[0]) & (day <= other.span[1])
    return Counter(zip(day[during].tolist(), fixtures.score[during].tolist(), strict=True))


def _played_days(fixtures: FixtureList) -> Floats:
    return np.where(fixtures.score == NO_SCORE, np.nan, fixtures.day)


def _tally(
    ours: FixtureList, theirs: FixtureList, us: Integers, them: Integers, by: Floats
) -> Floats:
    shape = len(ours.names), len(theirs.names)
    totals = np.bincount((us * shape[1] + them).ravel(), by, shape[0] * shape[1])
    return totals.astype(np.float64).reshape(shape)
