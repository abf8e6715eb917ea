"""Read a team that a file spells in ways that differ only by a slip of the keyboard."""

import unicodedata
from collections import Counter

from xgkit.errors import warn
from xgkit.reading.parsing.cells import to_name
from xgkit.reading.parsing.parsed_table import Sheet, listed

_RIVALS = (("home_team", "away_team"), ("team", "opponent"))


def mend_slips(sheet: Sheet) -> None:
    """Spell each team of a file as most rows do, whatever its case, accents or last full stop."""
    if sheet.index is not None:  # a frame's names are the user's to keep
        return
    columns = {n: sheet.labels(n, to_name) for pair in _RIVALS for n in pair if n in sheet}
    keys = {team: _key(team) for teams in columns.values() for team in teams.values}
    if len(set(keys.values())) < len(keys):
        for first, second in _RIVALS:
            if first in columns and second in columns:
                for a, b in set(zip(columns[first].array(), columns[second].array(), strict=True)):
                    if a and b and _key(a) == _key(b):  # they meet, so they are two teams
                        keys |= {a: f" {a}", b: f" {b}"}
        counts = Counter(team for teams in columns.values() for team in teams.array())
        commonest = {keys[team]: team for team in sorted(keys, key=lambda t: (counts[t], t))}
        usual = {team: commonest[key] for team, key in keys.items()}
        columns = {name: teams.map(usual.get) for name, teams in columns.items()}
        if slips := [f"{a!r} as {b!r}" for a, b in sorted(usual.items()) if a != b]:
            warn(f"{sheet.name} spells a team in more than one way; read {listed(slips)}")
    for name, teams in columns.items():
        sheet.put(name, teams)


def _key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold().rstrip(".\0")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
