"""Decide which of our teams each of theirs is, strongest evidence first."""

from collections.abc import Set
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats, Integers
from xgkit.competitions.leagues import find_league
from xgkit.tables.pairing import shared_results
from xgkit.tables.pairing.fixture_list import FixtureList, close_pairs, score_agreement
from xgkit.tables.pairing.similar_names import Likeness, likeness

UNPAIRED = -1
#: Two unrelated teams share one result with a chance of about 1 in 25, so five with 1 in 10**7.
_CONVINCING_RESULTS = 5
#: Points of evidence needed to pair teams from one fixture: more if the leagues may differ.
_POINTS_NEEDED, _POINTS_NEEDED_ACROSS_LEAGUES = 5, 7
#: How many shared matches show that two lists are of one league.
_MATCHES_OF_ONE_LEAGUE = 3
_TEAMS_IN_LEAGUE = {"GER-Bundesliga": 18, "RUS-Premier League": 16}

Spellings = Set[tuple[str, str]]  # (our name, their name)


@dataclass(frozen=True, eq=False)
class PairedTeams:
    """Our `partner` for each of their teams, and the `doubtful` ones paired on a single result."""

    partner: Integers
    doubtful: list[int]


def pair_teams(
    ours: FixtureList, theirs: FixtureList, aliases: Spellings, learned: Spellings
) -> PairedTeams:
    """Pair the teams of two lists. `aliases` always apply; `learned` pairs are only evidence."""
    search = _TeamSearch(ours, theirs)
    if aliases:
        for our, their in np.argwhere(search.listed_in(aliases)):
            search.partner[their] = our
    search.accept(search.by_results, _CONVINCING_RESULTS, lead=2)
    if search.is_finished():
        return PairedTeams(search.partner, [])

    alike = search.compare_names(learned)
    search.accept(alike, Likeness.ABBREVIATED)
    if not search.is_finished():
        opponents = shared_results.by_opponent(ours, theirs, search.partner)
        search.accept(opponents, _CONVINCING_RESULTS, lead=2)
    search.follow_fixtures(alike)
    doubtful = [] if search.mostly_paired() else search.match_whole_lists()
    search.follow_fixtures(alike)
    search.accept_contained_names(alike)  # last: too weak for other pairs to build on
    return PairedTeams(search.partner, doubtful)


def _clear_winners(evidence: Floats, lead: float = 1) -> NDArray[np.bool_]:
    """Return the cells that beat every other of their row and of their column by `lead`."""
    wins = np.ones(evidence.shape, np.bool_)
    for axis in (0, 1):
        near = evidence > evidence.max(axis, keepdims=True) - lead
        wins &= near & (near.sum(axis, keepdims=True) == 1)
    return wins


def _has_every_team(fixtures: FixtureList) -> bool:
    """Return whether a list has two rounds or more, or one whole round of a usual league."""
    league = find_league(fixtures.league)
    usual_size = (
        _TEAMS_IN_LEAGUE.get(fixtures.league, 20) if not league or league.understat else None
    )
    return len(fixtures.rows) >= len(fixtures.names) or len(fixtures.names) == usual_size


class _TeamSearch:
    """The teams paired so far. Matrices are our teams by theirs."""

    def __init__(self, ours: FixtureList, theirs: FixtureList) -> None:
        self.ours, self.theirs = ours, theirs
        self.partner = np.full(len(theirs.names), UNPAIRED)
        self.by_results = shared_results.by_day(ours, theirs, days_apart=1)

    def unpaired(self) -> NDArray[np.bool_]:
        """Return where neither team is paired yet."""
        taken = np.zeros(len(self.ours.names), np.bool_)
        taken[self.partner[self.partner != UNPAIRED]] = True
        return np.outer(~taken, self.partner == UNPAIRED)

    def is_finished(self) -> bool:
        return not self.unpaired().any()

    def mostly_paired(self) -> bool:
        return bool(2 * np.count_nonzero(self.partner != UNPAIRED) >= min(self.by_results.shape))

    def listed_in(self, spellings: Spellings) -> NDArray[np.bool_]:
        return np.array([[(a, b) in spellings for b in self.theirs.names] for a in self.ours.names])

    def accept(self, evidence: Floats, least: float, lead: float = 1) -> list[int]:
        """Pair two teams if they have `least` evidence, and `lead` more than any alternative."""
        evidence = np.where(self.unpaired(), evidence, -np.inf)
        ours, theirs = np.nonzero(_clear_winners(evidence, lead) & (evidence >= least))
        self.partner[theirs] = ours
        return [int(team) for team in theirs]

    def compare_names(self, learned: Spellings) -> Floats:
        """Return the likeness of unpaired teams' names, or 0 if their results contradict it."""
        alike = np.zeros(self.by_results.shape)
        for our, their in np.argwhere(self.unpaired()).tolist():
            names = self.ours.names[our], self.theirs.names[their]
            alike[our, their] = Likeness.IDENTICAL if names in learned else likeness(*names)
        # Allow one conflict, for an awarded score. Identical names allow any: dates can be wrong.
        return np.where((self.by_results < -1) & (alike < Likeness.IDENTICAL), 0, alike)

    def follow_fixtures(self, alike: Floats) -> None:
        """Pair teams from single fixtures, repeating until no more can be paired."""
        while not self.is_finished() and self.accept(self._fixture_points(alike), least=0):
            pass

    def _fixture_points(self, alike: Floats) -> Floats:
        """Return, for each two teams, their best fixture's points minus the points needed.

        A team plays only once in a few days, so a paired team nearly identifies its opponent.
        """
        ours, theirs, unpaired = self.ours, self.theirs, self.unpaired()
        i, j = close_pairs(ours.day, theirs.day, 2)
        us, them = ours.teams[i], theirs.teams[j]
        known = self.partner[them] == us
        score = score_agreement(ours.score[i], theirs.score[j])
        joined = np.count_nonzero(known.all(axis=1) & (score >= 0))
        one_league = joined >= _MATCHES_OF_ONE_LEAGUE

        names = np.where(unpaired, alike, 0)
        best_name = np.maximum(names.max(0), names.max(1, keepdims=True))
        has_better_name = (best_name >= Likeness.CONTAINED) & (names < best_name)
        possible = unpaired & ~has_better_name & (self.by_results >= -1)
        eligible = (known | possible[us, them]).all(axis=1) & ~known.all(axis=1)
        i, j, us, them, known, score = (array[eligible] for array in (i, j, us, them, known, score))

        name_points = np.where(known, Likeness.ABBREVIATED, names[us, them])
        two_days_off = np.abs(ours.day[i] - theirs.day[j]) == 2
        points = name_points.sum(axis=1) + score - two_days_off
        rivals = np.bincount(i, score >= 0)[i] + np.bincount(j, score >= 0)[j] - 2 * (score >= 0)
        points += 2 * (one_league & (rivals == 0) & ~(two_days_off & (score < 0)))
        related = one_league or ours.league == theirs.league
        points -= _POINTS_NEEDED if related else _POINTS_NEEDED_ACROSS_LEAGUES
        points[name_points.max(axis=1, initial=0) < Likeness.CONTAINED] = -np.inf
        # If the lists agree elsewhere, it is enough that each team has a uniquely shared word.
        hinted = (_clear_winners(names) & (names > 0))[us, them].all(axis=1)
        hinted &= (score >= 0) & ~two_days_off
        if joined + np.count_nonzero(hinted) > _MATCHES_OF_ONE_LEAGUE:
            points[hinted] = np.maximum(points[hinted], 0)

        best = np.full(self.by_results.shape, -np.inf)
        np.maximum.at(best, (us, them), points[:, None])
        return best

    def accept_contained_names(self, alike: Floats) -> None:
        """Pair a name with one that contains it, if both lists seem to have the same teams.

        This covers matches whose dates were moved or are missing.
        """
        ours, theirs = self.by_results.shape
        names = np.where(self.unpaired(), alike, 0)
        offered = np.count_nonzero(_clear_winners(names) & (names >= Likeness.CONTAINED))
        completes = offered == np.count_nonzero(self.partner == UNPAIRED)
        enough = ours >= 2 * _MATCHES_OF_ONE_LEAGUE
        if ours == theirs and (self.mostly_paired() or (completes and enough)):
            self.accept(alike, Likeness.CONTAINED)

    def match_whole_lists(self) -> list[int]:
        """Pair teams on fewer results than usual, if both lists hold the same days and scores.

        Return their teams that were paired on a single result.
        """
        shared, listed = shared_results.overlap(self.ours, self.theirs)
        if shared >= _CONVINCING_RESULTS and shared >= 0.8 * listed:
            self.accept(self.by_results, least=3 if shared < listed else 2)
        # If each list lacked a match, two different ones could share a day and a score.
        whole = _has_every_team(self.ours) or _has_every_team(self.theirs)
        if not (whole and shared == listed >= _MATCHES_OF_ONE_LEAGUE):
            return []
        same_day = shared_results.by_day(self.ours, self.theirs, days_apart=0)
        return [team for team in self.accept(same_day, least=1) if same_day[:, team].max() == 1]
