"""Find the team that a user means. Nothing here imports pandas."""

import difflib
from collections.abc import Collection

from xgkit.leagues import plain


def spelling_of(name: str, teams: Collection[str]) -> str | None:
    """Return the one team that `name` spells, letter case, accents and punctuation aside."""
    if name in teams:
        return name
    found = [team for team in teams if plain(team) == plain(name)]
    return found[0] if len(found) == 1 else None


def nearest_names(name: str, teams: Collection[str]) -> str:
    """Return a hint, to follow a sentence, at the teams that `name` may have meant."""
    partial = [team for team in sorted(teams) if plain(name) and plain(name) in plain(team)]
    by_letters = {team.casefold(): team for team in sorted(teams)}
    close = difflib.get_close_matches(name.casefold(), by_letters, 3, 0.5)
    nearest = list(dict.fromkeys([*partial, *(by_letters[team] for team in close)]))[:3]
    return f"; did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
