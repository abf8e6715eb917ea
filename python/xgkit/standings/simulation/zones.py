"""Named ranges of places, such as the relegation zone."""

import reprlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeAlias

from xgkit._arguments import as_count
from xgkit.errors import InputError

Zones: TypeAlias = Mapping[str, int | Sequence[int]] | None


def as_zones(zones: Zones, teams: int, taken: Collection[str]) -> dict[str, tuple[int, int]]:
    """Return each zone's first and last place. The title is always among them."""
    if zones is None:
        zones = _usual_zones(teams)
    if not isinstance(zones, Mapping):
        raise InputError(
            f"zones is {reprlib.repr(zones)}, but must be a dict like {{'europe': (1, 6)}}"
        )
    for name in zones:
        if not isinstance(name, str) or name in taken:
            raise InputError(f"a zone cannot be named {name!r}; give it a column name of its own")
    return {"title": (1, 1)} | {name: _span(name, zone, teams) for name, zone in zones.items()}


def _usual_zones(teams: int) -> dict[str, tuple[int, int]]:
    if teams < 4:
        return {}
    top = 4 if teams >= 10 else 2
    down = 3 if teams >= 20 else 2 if teams >= 14 else 1
    return {f"top_{top}": (1, top), "relegation": (-down, -1)}


def _span(name: str, zone: Any, teams: int) -> tuple[int, int]:
    given = zone if isinstance(zone, list | tuple | range) else [zone]
    counted = [as_count(f"a place of zone {name!r}", place, -teams, teams) for place in given]
    places = sorted(place + teams + 1 if place < 0 else place for place in counted)
    has_gaps = len(places) > 2 and places != list(range(places[0], places[-1] + 1))
    if not places or 0 in places or has_gaps:
        raise InputError(
            f"zone {name!r} is {reprlib.repr(zone)}, but must be a place or (first, last), "
            "counting from 1 at the top or from -1 at the bottom"
        )
    return places[0], places[-1]
