"""Link the rows of two fixture lists whose teams have been paired."""

from typing import NamedTuple

import numpy as np

from xgkit._arguments import Floats, Integers
from xgkit.tables.pairing.fixture_list import NO_SCORE, FixtureList, close_pairs, score_agreement
from xgkit.tables.pairing.pair_teams import UNPAIRED

#: Two rows with the same teams, at most this many days apart, are one match whatever their scores.
SAME_MATCH_DAYS = 2
#: Up to this many days apart, they are one match unless their scores differ.
RESCHEDULED_DAYS = 14
#: The gap in days that stands for a missing date, so that any dated row is preferred.
_UNDATED_GAP = 1_000


class Links(NamedTuple):
    """Rows of the two whole tables that may be one match. A lower cost is a closer fit."""

    ours: Integers
    theirs: Integers
    cost: Floats
    agreement: Integers


def link_rows(ours: FixtureList, theirs: FixtureList, partner: Integers) -> Links:
    """Return the rows that have the same home and away teams, and dates and scores that fit."""
    our_keys, their_keys = _keys(ours.teams, ours), _keys(partner[theirs.teams], ours)
    i, j = close_pairs(our_keys, their_keys)
    gap = np.abs(ours.day[i] - theirs.day[j])
    undated = np.isnan(gap)
    score = score_agreement(ours.score[i], theirs.score[j])
    both_unplayed = (ours.score[i] == NO_SCORE) & (theirs.score[j] == NO_SCORE)

    fits = (gap <= SAME_MATCH_DAYS) | ((gap <= RESCHEDULED_DAYS) & (score >= 0))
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
        # Without dates or scores, two lists are one season only if their fixtures are identical.
        if once and len(ours.rows) == len(theirs.rows) == len(i) and not score.any():
            fits |= undated

    cost = 4 * np.where(undated, _UNDATED_GAP, gap) + np.where(both_unplayed, 0, 1 - score)
    return Links(ours.rows[i[fits]], theirs.rows[j[fits]], cost[fits], score[fits])


def closest(links: Links) -> Links:
    """Keep the links that are the best for both their rows. Ties are all kept."""
    best = np.ones(len(links.cost), np.bool_)
    for rows in (links.ours, links.theirs):
        least = np.full(rows.max(initial=0) + 1, np.inf)
        np.minimum.at(least, rows, links.cost)
        best &= links.cost == least[rows]
    # If two of our rows tie, they are one match listed twice when dated, and ambiguous when not.
    claims = np.bincount(links.theirs, best)[links.theirs]
    best &= (claims == 1) | (links.cost < 4 * _UNDATED_GAP)
    return Links._make(field[best] for field in links)


def same_season(ours: FixtureList, theirs: FixtureList) -> bool:
    """Return whether two lists may be of one season, going by their labels."""
    return ours.season is None or theirs.season is None or ours.season == theirs.season


def _keys(teams: Integers, ours: FixtureList) -> Floats:
    home, away = teams.T
    return np.where((home == UNPAIRED) | (away == UNPAIRED), np.nan, home * len(ours.names) + away)
