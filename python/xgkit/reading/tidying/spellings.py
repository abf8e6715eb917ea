"""Spell each team one way when two sources cover the same matches."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd

from xgkit._arguments import Integers
from xgkit.competitions.leagues import UNKNOWN_LEAGUE
from xgkit.errors import warn
from xgkit.reading.parsing.cells import labels_of
from xgkit.reading.parsing.parsed_table import listed
from xgkit.reading.tidying.parts import Columns, Part
from xgkit.tables.schema import MATCH_KEYS

_TEAMS = ("home_team", "away_team")
#: League, name and season.
_Team: TypeAlias = tuple[str, str, float | None]


def unify_spellings(parts: Sequence[Part], matches: Columns, sheet: Integers) -> None:
    """Rename teams in `matches` as the source with xG, or else the larger one, spells them."""
    layouts = labels_of(np.array([repr(part.layout) for part in parts], object))
    if len(layouts.values) < 2:
        return
    from xgkit.tables.pairing.pair_tables import pair_tables  # one source alone never needs it

    layout = layouts.codes[sheet]
    has_xg = np.array([bool(part.shots) for part in parts])[sheet]
    has_xg |= ~np.isnan(matches.get("home_xg", np.nan))
    with_xg, sizes = np.bincount(layout, has_xg), np.bincount(layout)
    first, *others = np.lexsort((layouts.values, -sizes, -with_xg))
    settled = layout == first
    renamed: dict[str, str] = {}
    for other in others:
        ours, theirs = np.flatnonzero(settled), np.flatnonzero(layout == other)
        links, seasons = pair_tables(_frame(matches, ours), _frame(matches, theirs), set())
        doubtful = {pair for season in seasons for pair in season.doubtful}
        names = _names(matches, ours[links.ours], theirs[links.theirs], doubtful)
        for row in theirs.tolist():
            league, season = matches["league"][row], matches["season"][row]
            for column in _TEAMS:
                their = matches[column][row]
                our = names.get((league, their, season)) or names.get((league, their, None), their)
                matches[column][row] = our
                if our != their:
                    renamed[their] = our
        settled |= layout == other
    if renamed:
        pairs = listed([f"{their!r} as {our!r}" for their, our in sorted(renamed.items())])
        warn(f"two sources hold the same matches, but spell teams differently; read {pairs}")


def _frame(matches: Columns, rows: Integers) -> pd.DataFrame:
    return pd.DataFrame({name: matches[name][rows] for name in MATCH_KEYS}).astype(
        {"season": "Int64"}
    )


def _names(
    matches: Columns, ours: Integers, theirs: Integers, doubtful: set[tuple[str, str]]
) -> dict[_Team, str]:
    """Return our name for their teams, from rows that are one match.

    A source may rename a club, so each season has its own answer. None stands for any other.
    """
    votes: Counter[tuple[_Team, str]] = Counter()
    leagues = matches["league"]
    for our, their in zip(ours.tolist(), theirs.tolist(), strict=True):
        if len({leagues[our], leagues[their]} - {UNKNOWN_LEAGUE}) <= 1:
            for column in _TEAMS:
                for season in (matches["season"][their], None):
                    votes[
                        (leagues[their], matches[column][their], season), matches[column][our]
                    ] += 1
    ranked = sorted(votes, key=lambda vote: (votes[vote], vote[1]))
    return {team: our for team, our in ranked if (our, team[1]) not in doubtful}
