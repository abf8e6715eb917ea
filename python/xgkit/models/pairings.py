"""Check the `home`, `away` and `neutral` arguments with which users name pairings."""

import reprlib
from typing import Any, NamedTuple

from xgkit._arguments import as_flag, is_several
from xgkit.errors import InputError


class Pairing(NamedTuple):
    """Two teams as the user spelled them, and whether neither is at home."""

    home: str
    away: str
    neutral: bool


def as_pairings(home: Any, away: Any, neutral: Any) -> list[Pairing]:
    """Return each pairing. A single value goes with every other."""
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
    return list(map(Pairing, *(values * count if len(values) == 1 else values for values in lists)))


def _as_names(argument: str, teams: Any) -> list[str]:
    names = list(teams) if is_several(teams) else [teams]
    if not all(isinstance(name, str) for name in names):
        raise InputError(
            f"{argument} is {reprlib.repr(teams)}, but must be a team's name or a list of names"
        )
    return names
