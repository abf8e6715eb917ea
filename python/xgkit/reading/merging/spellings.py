"""Spell each team one way when several tables are merged."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np

from xgkit._arguments import Integers, Mask
from xgkit._text import listed
from xgkit.competitions.leagues import UNKNOWN_LEAGUE
from xgkit.errors import warn
from xgkit.reading.merging.source_table import SourceTable, layouts
from xgkit.tables.labels import Labels
from xgkit.tables.matches import Matches
from xgkit.tables.pairing.pair_tables import pair_tables
from xgkit.tables.team_typos import without_typos

#: For a league and one of their names in it, our name in each season.
_Names: TypeAlias = dict[tuple[str, str], dict[int, str]]


def unify_spellings(
    matches: Matches, tables: Sequence[SourceTable], table_of: Integers, has_xg: Mask
) -> Matches:
    """Rename teams as the source with most xG, or else the largest, spells them.

    `table_of` gives each match's position in `tables`.
    """
    if len(tables) == 1:
        return matches
    written = layouts(tables)
    layout = written.codes[table_of]
    first, *others = np.lexsort(
        (written.values, -np.bincount(layout), -np.bincount(layout, has_xg))
    )
    unified = layout == first
    renamed: dict[str, str] = {}
    for other in others:
        theirs = layout == other
        names = shared_names(matches.take(unified), matches.take(theirs))
        matches = with_our_names(matches, names, theirs, renamed)
        unified |= theirs
    if renamed:
        pairs = listed([f"{their!r} as {our!r}" for their, our in sorted(renamed.items())])
        warn(f"two sources hold the same matches, but spell teams differently; read {pairs}")
    sides = {"home_team": matches.home, "away_team": matches.away}
    teams = {name: Labels(codes, matches.team_names) for name, codes in sides.items()}
    respelled = without_typos(teams, "the source", when=lambda: (matches.leagues, matches.date))
    return matches.with_teams(*respelled.values()).with_aliases(renamed)


def with_our_names(matches: Matches, names: _Names, rows: Mask, renamed: dict[str, str]) -> Matches:
    """Give the teams of `rows` our `names` of the nearest season, and note each in `renamed`."""
    if not names:
        return matches

    @cache
    def our_name(league: int, their: str, season: int) -> str:
        seasons = names.get((matches.league_names[league], their))
        if not seasons or matches.aliases.get(their) == their:
            return their
        return seasons[min(seasons, key=lambda year: (abs(year - season), year))]

    teams = matches.teams.array().reshape(2, -1)
    for row in np.flatnonzero(rows).tolist():
        league, season = int(matches.league[row]), int(matches.season[row])
        for side in teams:
            their = side[row]
            if (our := our_name(league, their, season)) != their:
                side[row] = renamed[their] = our
    return matches.with_teams(Labels.of(teams[0]), Labels.of(teams[1]))


def shared_names(ours: Matches, theirs: Matches) -> _Names:
    """Return our name for each of their teams, going by the matches that both tables have.

    A source may rename a club, so each season has its own answer.
    """
    links, seasons = pair_tables(ours, theirs, set())
    doubtful = {pair for season in seasons for pair in season.doubtful}
    teams = (ours.home, theirs.home), (ours.away, theirs.away)
    votes = Counter[tuple[str, str, int, str]]()
    for our, their in zip(links.ours.tolist(), links.theirs.tolist(), strict=True):
        league, year = theirs.league_names[theirs.league[their]], int(theirs.season[their])
        if len({ours.league_names[ours.league[our]], league} - {UNKNOWN_LEAGUE}) <= 1:
            for us, them in teams:
                votes[league, theirs.team_names[them[their]], year, ours.team_names[us[our]]] += 1
    names: _Names = {}
    for league, their_name, year, our_name in sorted(votes, key=lambda vote: (votes[vote], vote)):
        if (our_name, their_name) not in doubtful:
            names.setdefault((league, their_name), {})[year] = our_name
    return names
