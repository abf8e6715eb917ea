"""Link the rows of two fixture lists whose teams have been paired."""

from typing import NamedTuple

import numpy as np

from xgkit._arguments import Floats, Integers
from xgkit.tables.pairing.fixture_list import NO_SCORE, FixtureList, agreement, within
from xgkit.tables.pairing.pair_teams import UNPAIRED

#: Days apart within which two rows are one match: whatever their scores, and unless those differ.
SAME_DATE, MOVED_DATE = 2, 14
_UNDATED = 1_000  # as a gap in days: any dated row is preferred


class Links(NamedTuple):
    """Rows of the two whole tables that may be one match. A lower cost is a closer fit."""

    ours: Integers
    theirs: Integers
    cost: Floats
    agreement: Integers


def link_rows(ours: FixtureList, theirs: FixtureList, partner: Integers) -> Links:
    """Return the rows that have the same home and away teams, and dates and scores that fit."""
    our_keys, their_keys = _keys(ours.teams, ours), _keys(partner[theirs.teams], ours)
    i, j = within(our_keys, their_keys)
    gap = np.abs(ours.day[i] - theirs.day[j])
    undated = np.isnan(gap)
    score = agreement(ours.score[i], theirs.score[j])
    both_unplayed = (ours.score[i] == NO_SCORE) & (theirs.score[j] == NO_SCORE)

    fits = (gap <= SAME_DATE) | ((gap <= MOVED_DATE) & (score >= 0))
    if same_season(ours, theirs):
        equal = len(np.unique(i[undated & (score > 0)]))
        compared = len(np.unique(i[undated & (score != 0)]))
        # In another season, about one fixture in twelve has the same score by chance.
        if equal >= 0.75 * compared:
            named = ours.season is not None and theirs.season is not None
            fits |= undated & ((score > 0) | both_unplayed | ((score == 0) & named))
        # Where a pair meets once at each ground, the teams alone identify the match.
        once = len(np.unique(i)) == len(np.unique(j)) == len(i)
        if once and np.count_nonzero(fits) >= max(5, 0.75 * len(i)):
            fits |= undated | (score > 0)
        # With no dates and no scores, only the very same list of fixtures shows the same season.
        if once and len(ours.rows) == len(theirs.rows) == len(i) and not score.any():
            fits |= undated

    cost = 4 * np.where(undated, _UNDATED, gap) + np.where(both_unplayed, 0, 1 - score)
    return Links(ours.rows[i[fits]], theirs.rows[j[fits]], cost[fits], score[fits])


def closest(links: Links) -> Links:
    """Keep the links that are the best for both their rows. Ties are all kept."""
    best = np.ones(len(links.cost), np.bool_)
    for rows in (links.ours, links.theirs):
        least = np.full(rows.max(initial=0) + 1, np.inf)
        np.minimum.at(least, rows, links.cost)
        best &= links.cost == least[rows]
    # Two dated rows of ours that tie are one match listed twice; undated, they are two meetings.
    claims = np.bincount(links.theirs, best)[links.theirs]
    best &= (claims == 1) | (links.cost < 4 * _UNDATED)
    return Links._make(field[best] for field in links)


def same_season(ours: FixtureList, theirs: FixtureList) -> bool:
    """Return whether two lists may be of one season, going by their labels."""
    return ours.season is None or theirs.season is None or ours.season == theirs.season


def _keys(teams: Integers, ours: FixtureList) -> Floats:
    home, away = teams.T
    return np.where((home == UNPAIRED) | (away == UNPAIRED), np.nan, home * len(ours.names) + away)
