"""Read names that differ only in case, accents or a last full stop as one team."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from xgkit._arguments import Integers
from xgkit._text import listed, without_accents
from xgkit.errors import warn
from xgkit.tables.labels import Labels

_OPPONENTS = (("home_team", "away_team"), ("team", "opponent"))
#: The columns that name teams.
TEAM_COLUMNS = tuple(name for pair in _OPPONENTS for name in pair)


def without_typos(
    columns: Mapping[str, Labels], table: str, row_counts: Integers | None = None
) -> Mapping[str, Labels]:
    """Spell each team as most rows do. `table` names the table in the warning.

    `row_counts` says how many rows each row stands for, if not one.
    """
    names = {team for teams in columns.values() for team in teams.values}
    keys = {team: _key(team) for team in names}
    if len(set(keys.values())) == len(keys):
        return columns
    for first, second in _OPPONENTS:
        if first in columns and second in columns:
            for a, b in set(zip(columns[first].array(), columns[second].array(), strict=True)):
                if a and b and _key(a) == _key(b):  # they meet, so they are two teams
                    keys |= {a: f" {a}", b: f" {b}"}
    counts = Counter[str]()
    for teams in columns.values():
        rows = np.bincount(teams.codes + 1, row_counts, len(teams.values) + 1)[1:]
        counts.update(dict(zip(teams.values, rows.tolist(), strict=True)))
    commonest = {keys[team]: team for team in sorted(keys, key=lambda team: (counts[team], team))}
    usual = {team: commonest[key] for team, key in keys.items()}
    if typos := [f"{a!r} as {b!r}" for a, b in sorted(usual.items()) if a != b and counts[a]]:
        warn(f"{table} spells a team in more than one way; read {listed(typos)}")
    return {name: teams.map(usual.get) for name, teams in columns.items()}


@lru_cache(maxsize=4096)  # every analysis asks again about the same teams
def _key(name: str) -> str:
    return without_accents(name).rstrip(".\0")
