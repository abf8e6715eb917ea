"""Teams and pairings as users name them."""

import difflib
import reprlib
from collections.abc import Collection
from typing import Any

from xgkit._arguments import as_flag, is_several
from xgkit.competitions.leagues import league_name, plain
from xgkit.errors import InputError


def as_pairings(home: Any, away: Any, neutral: Any) -> list[tuple[str, str, bool]]:
    """Return (home, away, neutral) for each pairing. A single value goes with every other."""
    homes, aways = _as_names("home", home), _as_names("away", away)
    venues = [
        as_flag("neutral", venue) for venue in (neutral if is_several(neutral) else [neutral])
    ]
    lists: tuple[list[Any], ...] = homes, aways, venues
    lengths = {len(values) for values in lists} - {1}
    if len(lengths) > 1:
        raise InputError(
            f"home has {len(homes)} teams, away {len(aways)} and neutral {len(venues)} values; "
            "give them one length, or a single value"
        )
    count = max(lengths, default=1)
    if not count:
        raise InputError("home or away is empty; name at least one pairing")
    return list(zip(*(v * count if len(v) == 1 else v for v in lists), strict=True))


def _as_names(argument: str, teams: Any) -> list[str]:
    names = list(teams) if is_several(teams) else [teams]
    if not all(isinstance(name, str) for name in names):
        raise InputError(
            f"{argument} is {reprlib.repr(teams)}, but must be a team's name or a list of names"
        )
    return names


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


def choose_league(league: str, leagues: Collection[str]) -> str:
    """Return the one of `leagues` that `league` spells."""
    for name in (league, league_name(league)):
        if name in leagues:
            return name
    raise InputError(f"league is {league!r}, but the matches are of {', '.join(leagues)}")
