"""Pair two whole tables of matches, league by league and season by season."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from xgkit.competitions.leagues import UNKNOWN_LEAGUE, find_league
from xgkit.tables.matches import Matches
from xgkit.tables.pairing.fixture_list import FixtureList, fixture_lists
from xgkit.tables.pairing.pair_rows import RESCHEDULED_DAYS, Links, closest, link_rows, same_season
from xgkit.tables.pairing.pair_teams import UNPAIRED, Spellings, pair_teams


@dataclass(eq=False)
class SeasonPairing:
    """One league and season of ours, and the outcome of pairing its teams.

    Attributes
    ----------
    compared
        Their seasons that it was compared with.
    found
        Our teams that were paired.
    unused_names
        Their teams that were not.
    doubtful
        Pairs of our name and theirs that rest on a single result.
    """

    fixtures: FixtureList
    compared: list[FixtureList]
    found: set[str] = field(default_factory=set)
    unused_names: set[str] = field(default_factory=set)
    doubtful: set[tuple[str, str]] = field(default_factory=set)


def pair_tables(
    ours: Matches, theirs: Matches, aliases: Spellings
) -> tuple[Links, list[SeasonPairing]]:
    """Return the rows of two matches tables that are one match, and each season's outcome."""
    our_lists = fixture_lists(ours)
    their_lists = defaultdict(list)
    for fixtures in fixture_lists(theirs):
        their_lists[fixtures.league].append(fixtures)
    our_leagues = {fixtures.league for fixtures in our_lists}
    offered = {
        league: [
            other
            for name in _leagues_to_try(league, our_leagues, set(their_lists))
            for other in their_lists[name]
        ]
        for league in our_leagues
    }

    nothing = np.zeros(0, np.int64)
    links, seasons = [Links(nothing, nothing, np.zeros(0), nothing)], []
    learned: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
    for fixtures in our_lists:  # longest first, so that short seasons can reuse their pairs
        season = SeasonPairing(
            fixtures, [f for f in offered[fixtures.league] if _overlap(fixtures, f)]
        )
        for other in season.compared:
            links.append(_compare(season, other, aliases, learned[fixtures.league, other.league]))
        seasons.append(season)
    return closest(Links._make(map(np.concatenate, zip(*links, strict=True)))), seasons


def _compare(
    season: SeasonPairing, theirs: FixtureList, aliases: Spellings, learned: set[tuple[str, str]]
) -> Links:
    ours = season.fixtures
    teams = pair_teams(ours, theirs, aliases, learned)
    links = link_rows(ours, theirs, teams.partner)
    spellings = {
        their: (ours.names[our], theirs.names[their])
        for their, our in enumerate(teams.partner.tolist())
        if our != UNPAIRED
    }
    season.found |= {our for our, _ in spellings.values()}
    season.doubtful |= {spellings[their] for their in teams.doubtful}
    if len(links.ours) or ours.league == theirs.league or 2 * len(spellings) > len(theirs.names):
        season.unused_names |= {
            name for team, name in enumerate(theirs.names) if team not in spellings
        }
    # A pair of names is reused in other seasons only if at least three linked matches confirm it.
    linked = theirs.teams[np.searchsorted(theirs.rows, links.theirs)]
    learned |= {
        spellings[team] for team in np.flatnonzero(np.bincount(linked.ravel()) >= 3).tolist()
    }
    return links


def _leagues_to_try(league: str, ours: set[str], theirs: set[str]) -> list[str]:
    """Return those of their leagues that may be our `league`."""
    if league == UNKNOWN_LEAGUE:
        return sorted(theirs)
    unnamed = theirs & {UNKNOWN_LEAGUE}
    if league in theirs:
        return [league, *unnamed]
    unclaimed = {name for name in theirs - ours if not (find_league(league) and find_league(name))}
    return sorted(unclaimed | unnamed)


def _overlap(ours: FixtureList, theirs: FixtureList) -> bool:
    """Return whether two lists can share a match: by their dates, or else by their seasons."""
    if np.isinf(ours.span[0]) or np.isinf(theirs.span[0]):
        return same_season(ours, theirs)
    return max(ours.span[0], theirs.span[0]) - min(ours.span[1], theirs.span[1]) <= RESCHEDULED_DAYS
