"""Spell each team one way when two sources cover the same matches."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from xgkit._arguments import Integers
from xgkit.errors import warn
from xgkit.leagues import UNKNOWN_LEAGUE
from xgkit.sources.parsing.cells import labels_of
from xgkit.sources.parsing.sheet import listed
from xgkit.sources.tidying.parts import Columns, Part
from xgkit.tables import MATCH_KEYS

_TEAMS = ("home_team", "away_team")


def unify_spellings(parts: Sequence[Part], matches: Columns, sheet: Integers) -> None:
    """Rename teams in `matches` as the source with xG, or else the larger one, spells them."""
    layouts = labels_of(np.array([repr(part.layout) for part in parts], object))
    if len(layouts.values) < 2:
        return
    from xgkit.sources.pairing.tables import pair_tables  # one source alone never needs it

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
        for column in _TEAMS:
            teams = zip(matches["league"][theirs], matches[column][theirs], strict=True)
            matches[column][theirs] = [names.get(team, team[1]) for team in teams]
        renamed |= {their: our for (_, their), our in names.items() if their != our}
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
) -> dict[tuple[str, str], str]:
    """Return our name for each of their leagues' teams, from rows that are one match."""
    votes: Counter[tuple[str, str, str]] = Counter()
    for our, their in zip(ours, theirs, strict=True):
        leagues = matches["league"][[our, their]]
        if len({*leagues} - {UNKNOWN_LEAGUE}) <= 1:
            votes.update((leagues[1], matches[c][their], matches[c][our]) for c in _TEAMS)
    return {
        (league, their): our
        for (league, their, our), _ in reversed(votes.most_common())
        if (our, their) not in doubtful
    }
