"""Spell each team one way when several tables are merged."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from xgkit._arguments import Integers, Mask
from xgkit._text import listed
from xgkit.competitions.leagues import UNKNOWN_LEAGUE
from xgkit.errors import warn
from xgkit.reading.merging.source_table import SourceTable
from xgkit.tables.labels import Labels, objects
from xgkit.tables.matches import NO_SEASON, Matches
from xgkit.tables.pairing.pair_tables import pair_tables
from xgkit.tables.team_typos import without_typos

#: A league, a name in it, and a season. None stands for every other season.
_Team: TypeAlias = tuple[int, str, int | None]


def unify_spellings(
    matches: Matches, tables: Sequence[SourceTable[Any]], table_of: Integers, has_xg: Mask
) -> Matches:
    """Rename teams as the source with most xG, or else the largest, spells them.

    `table_of` gives each match's position in `tables`.
    """
    if len(tables) == 1:
        return matches
    layouts = Labels.of(objects([repr(each.layout) for each in tables]))
    layout = layouts.codes[table_of]
    first, *others = np.lexsort(
        (layouts.values, -np.bincount(layout), -np.bincount(layout, has_xg))
    )
    unified = layout == first
    renamed: dict[str, str] = {}
    for other in others:
        matches = _rename_teams(matches, unified, layout == other, renamed)
        unified |= layout == other
    if renamed:
        pairs = listed([f"{their!r} as {our!r}" for their, our in sorted(renamed.items())])
        warn(f"two sources hold the same matches, but spell teams differently; read {pairs}")
    sides = {"home_team": matches.home, "away_team": matches.away}
    teams = {name: Labels(codes, matches.team_names) for name, codes in sides.items()}
    return matches.with_teams(*without_typos(teams, "the source").values())


def _rename_teams(matches: Matches, ours: Mask, theirs: Mask, renamed: dict[str, str]) -> Matches:
    """Give the teams of `theirs` the names that they have in `ours`, and note each in `renamed`."""
    names = _our_names(matches.take(ours), matches.take(theirs))
    if not names:
        return matches
    teams = matches.teams.array().reshape(2, -1)
    for row in np.flatnonzero(theirs).tolist():
        league, season = int(matches.league[row]), int(matches.season[row])
        for side in teams:
            their = side[row]
            our = names.get((league, their, season)) or names.get((league, their, None), their)
            if our != their:
                side[row] = renamed[their] = our
    return matches.with_teams(Labels.of(teams[0]), Labels.of(teams[1]))


def _our_names(ours: Matches, theirs: Matches) -> dict[_Team, str]:
    """Return our name for each of their teams, going by the matches that both tables have.

    A source may rename a club, so each season has its own answer.
    """
    links, seasons = pair_tables(ours, theirs, set())
    doubtful = {pair for season in seasons for pair in season.doubtful}
    names, votes = ours.team_names, Counter[tuple[_Team, str]]()
    for our, their in zip(links.ours.tolist(), links.theirs.tolist(), strict=True):
        league, year = int(theirs.league[their]), int(theirs.season[their])
        leagues = {ours.league_names[ours.league[our]], theirs.league_names[league]}
        if len(leagues - {UNKNOWN_LEAGUE}) > 1:
            continue
        for us, them in ((ours.home, theirs.home), (ours.away, theirs.away)):
            for season in {None if year == NO_SEASON else year, None}:
                votes[(league, names[them[their]], season), names[us[our]]] += 1
    ranked = sorted(votes, key=lambda vote: (votes[vote], vote[1]))
    return {team: our for team, our in ranked if (our, team[1]) not in doubtful}
