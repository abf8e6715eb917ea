"""Infer the league and season from the name of a file, folder, worksheet or JSON key."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath

from xgkit._text import plain
from xgkit.competitions.leagues import COUNTRY_CODES, find_league
from xgkit.competitions.seasons import season_year
from xgkit.errors import InputError

_DATE = re.compile(r"\d{4}([-_.])\d\d\1\d\d(?!\d)|\d\d([-_.])\d\d\2\d{4}")
_SEASON = re.compile(r"(?<!\d)(\d{4}[-_/ \u2013]?(?:\d{4}|\d\d)|\d\d[-_/\u2013]\d\d|\d{4})(?!\d)")
_OTHER_COMPETITION = re.compile(r"wom[ae]n.*|frauen|fem[im].*|ladies|u\d\d|youth|cup|2|ii|b")
_LONGEST_NAME = 5


@dataclass(frozen=True)
class Hints:
    """What is known of a table from outside its rows."""

    league: str | None = None
    season: int | None = None

    def __or__(self, weaker: "Hints") -> "Hints":
        return Hints(self.league or weaker.league, self.season or weaker.season)


def path_hints(path: PurePath) -> Hints:
    """Read a file's name, and then the two folders above it if they name nothing else."""
    stem = re.sub(r"(\.[A-Za-z]+)+$", "", path.name)
    own, above = name_hints(stem), Hints()
    for folder in path.parts[-2:-4:-1]:
        above |= name_hints(folder, whole=True)
    return above | own if stem.isdigit() else own | above  # 2015.json may be a match's id


@lru_cache(maxsize=256)
def name_hints(name: str, *, whole: bool = False) -> Hints:
    """Find one league and one season in `name`. With `whole`, it must have no other words."""
    seasons: set[int] = set()

    def take_season(found: re.Match[str]) -> str:
        try:
            seasons.add(season_year(found[0]))
        except InputError:
            return f" {found[0]} "
        return " "

    words = re.findall(r"[^\W_]+", _SEASON.sub(take_season, _DATE.sub(" date ", name[:200])))
    league, others = _find_league(words)
    if whole and others:
        return Hints()
    return Hints(league, seasons.pop() if len(seasons) == 1 else None)


def _find_league(words: list[str]) -> tuple[str | None, list[str]]:
    """Return the league that the longest run of words spells, and the other words."""
    for length in range(min(len(words), _LONGEST_NAME), 0, -1):
        for start in range(len(words) - length + 1):
            text = "".join(words[start : start + length])
            league = find_league(text)
            # "p1" more often means part one than Portugal, and "England" is also a team.
            if not league or (len(text) <= 2 and not text.isupper()):
                continue
            if plain(text) in COUNTRY_CODES:
                continue
            others = words[:start] + words[start + length :]
            if any(_contradicts(plain(word), league.name) for word in others):
                return None, words
            return league.name, others
    return None, words


def _contradicts(word: str, league: str) -> bool:
    other = find_league(word) if len(word) > 2 else None
    return (
        bool(_OTHER_COMPETITION.fullmatch(word))
        or not league.startswith(COUNTRY_CODES.get(word, ""))
        or (other is not None and other.name != league and word not in COUNTRY_CODES)
    )
