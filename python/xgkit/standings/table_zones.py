"""The zone that each place of a table is in."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats, Integers, Mask
from xgkit.competitions.competition import Competition
from xgkit.competitions.stages import TABLE, Best, Groups, KnockOut, Place, Split
from xgkit.standings.deciders import Decider
from xgkit.standings.official_season import OfficialSeason
from xgkit.standings.progress import Progress
from xgkit.standings.table_columns import Seasons


def plain_zones(teams: int) -> dict[str, tuple[int, int]]:
    """Return the first and last places of zones whose names claim nothing about a league."""
    if teams < 4:
        return {}
    top = 4 if teams >= 10 else 2
    bottom = 3 if teams >= 20 else 2 if teams >= 14 else 1
    return {f"top_{top}": (1, top), f"bottom_{bottom}": (teams - bottom + 1, teams)}


def team_zones(
    official: OfficialSeason,
    position: Integers,
    deciders: list[Decider],
    progress: Progress,
) -> NDArray[np.object_]:
    """Return each team's zone or "", given its `position` in its table.

    If the data lacks the split, a place has only a zone that the split could not take it out of.
    """
    staging, competition = official.staging, official.competition
    first, teams = competition.stages[0], int((staging.group >= 0).sum())
    by_place = np.full(len(position) + 1, "", object)
    if not competition.described:
        if not (staging.is_contradicted or staging.is_cup or staging.group_names):
            by_place[: teams + 1] = _plain_zone_of_each_place(teams)
    elif isinstance(first, Groups):
        goals = official.goals_of(progress.played & official.counted)
        return _group_zones(official, first, goals, position)
    else:
        by_place[: teams + 1] = _zone_of_each_place(competition, teams, progress.lacks_split)
    for place in (each.place for each in deciders if not each.is_known):
        upper, lower = by_place[place : place + 2]
        if upper != lower:
            by_place[place : place + 2] = f"{upper or lower}_play_off"
    return by_place[position]


def routine_zones(
    seasons: Seasons, routine: Mask, position: Integers, texts: list[str]
) -> Integers:
    """Return each team's zone in the `routine` seasons, which have no split or groups, or "".

    It is a place in `texts`, to which the zones are added.
    """
    added: dict[tuple[str, ...], int] = {}
    starts = []
    each = zip(seasons.competitions, seasons.teams.tolist(), routine.tolist(), strict=True)
    for competition, teams, is_routine in each:
        if not is_routine:
            by_place = ("",) * (teams + 1)
        elif competition.described:
            by_place = _zone_of_each_place(competition, teams, False)
        else:
            by_place = _plain_zone_of_each_place(teams)
        if (start := added.setdefault(by_place, len(texts))) == len(texts):
            texts += by_place
        starts.append(start)
    return np.asarray(seasons.by_team(starts) + position)


@lru_cache(maxsize=1024)
def _plain_zone_of_each_place(teams: int) -> tuple[str, ...]:
    names = [""] * (teams + 1)
    for name, (top, bottom) in plain_zones(teams).items():
        names[top : bottom + 1] = [name] * (bottom + 1 - top)
    return tuple(names)


@lru_cache(maxsize=1024)
def _zone_of_each_place(competition: Competition, teams: int, lacks_split: bool) -> tuple[str, ...]:
    """Return the narrowest zone of each place, from 0, or else the round that it leads to."""
    names = [""] * (teams + 1)
    rounds = [(name, (place,)) for place, name in _rounds(competition).items()]
    zones = sorted(competition.zones.items(), key=lambda zone: len(zone[1]))
    for name, held in [*rounds, *reversed(zones)]:
        places = [n % (teams + 1) for stage, n in held if stage == TABLE and abs(n) <= teams]
        for place in _settled(competition, places) if lacks_split else places:
            names[place] = name
    return tuple(names)


def _settled(competition: Competition, places: list[int]) -> list[int]:
    """Return those `places` whose part of the split plays no more, or lies wholly among them."""
    kept, first = [], 1
    for split in (stage for stage in competition.stages if isinstance(stage, Split)):
        for part in split.parts:
            own = [place for place in places if first <= place < first + part.teams]
            kept += own if not part.meetings or len(own) == part.teams else []
            first += part.teams
    return kept


def _rounds(competition: Competition) -> dict[Place, str]:
    """Return the knock-out round that each place leads to."""
    rounds = (stage for stage in reversed(competition.stages) if isinstance(stage, KnockOut))
    return {
        place: stage.name
        for stage in rounds
        for pots in stage.ties
        for pot in pots
        for place in pot
    }


def _group_zones(
    official: OfficialSeason, groups: Groups, goals: Floats, position: Integers
) -> NDArray[np.object_]:
    """Name what a place in a group leads to, where that is the same for every group."""
    competition, zones = official.competition, np.full(len(position), "", object)
    named = {place: name for name, places in competition.zones.items() for place in places}
    named = _rounds(competition) | named
    for place in range(1, groups.size + 1):
        names = {named.get(Place(letter, place), "") for letter in groups.letters}
        zones[position == place] = names.pop() if len(names) == 1 else ""
    for best in (stage for stage in competition.stages if isinstance(stage, Best)):
        rules = best.tie_breaks or competition.tie_breaks.without_head_to_head()
        order = np.argsort(official.standings(goals, rules)["position"])
        rivals = order[(position[order] == best.place) & (official.staging.group[order] >= 0)]
        for place, team in enumerate(rivals[: best.count].tolist(), 1):
            zones[team] = named.get(Place(best.name, place), "")
    return zones
