"""The headers by which each of our columns is recognised."""

import re
from collections.abc import Iterable
from functools import lru_cache

from xgkit._text import plain


def _for_sides(name: str, spellings: str) -> dict[str, str]:
    """Spell a column for each side: ``{side}`` is home or away, ``{s}`` h or a, ``{n}`` 1 or 2."""
    return {
        f"{side}_{name}": spellings.format(side=side, s=side[0], n=n)
        for n, side in enumerate(("home", "away"), 1)
    }


_OF_A_MATCH = {
    "match_id": "gameid fixtureid idmatch matchno matchnumber gamenumber match game fixture",
    "league": "leaguename div competition competitionname comp tournament division",
    "season": "seasonname seasonstartyear seasonstart",
    "date": "datetime matchdate gamedate kickoffdate dateutc utcdate matchtimeutc kickoff "
    "kickofftime",
    **_for_sides("team", "{side}teamname {s}team {s}title team{side} {side} {side}name team{n}"),
    **_for_sides(
        "goals",
        "ft{s}g {s}goals goals{s} goals{side} {side}score score{side} {side}goal {side}teamgoals "
        "{side}teamgoal {side}teamscore {side}teamgoalcount fulltime{side}goals {s}g score{n} "
        "goals{n}",
    ),
    "score": "finalscore fulltimescore ftscore fulltime ft scoreline",
    "neutral": "neutralvenue isneutral",
}
_OF_A_MATCH["away_team"] += " visitor visitors visitingteam"
_OF_MATCHES = {
    **_OF_A_MATCH,
    "match_id": _OF_A_MATCH["match_id"].replace("idmatch", "idmatch id"),
    "time": "kickofftime kickoff",
    "country": "",
    **_for_sides(
        "xg", "xg{side} {s}xg xg{s} {side}teamxg {side}expectedgoals expectedgoals{side} xg{n}"
    ),
}
_OF_SHOTS = {
    **_OF_A_MATCH,
    "shot_id": "id",
    "side": "ha homeaway homeoraway",
    "is_home": "athome",
    "team": "teamname squad club shootingteam",
    "opponent": "opposition opp opponentname against",
    "player": "playername shooter shottaker",
    "minute": "min mins minutes",
    "xg": "expectedgoals expectedgoal shotxg xgoals xgoal xgvalue statsbombxg shotstatsbombxg",
    "is_goal": "goal scored goalscored",
    "result": "outcome shotoutcome shotresult outcomename shotoutcomename eventtype",
    "own_goal": "isowngoal og",
    "chain": "chainid possessionid",
    "rebound": "isrebound",
    "x": "locationx shotx xcoord xcoordinate xlocation posx xpos positionx startx",
    "y": "locationy shoty ycoord ycoordinate ylocation posy ypos positiony starty",
    "body_part": "shotbodypart bodypartname shotbodypartname shottype",
    "situation": "shotsituation playtype",
    "last_action": "previousaction precedingaction assisttype",
    "goalkeeper_x": "gkx keeperx",
    "goalkeeper_y": "gky keepery",
}

#: For each kind of table, the header keys that each of our columns goes by, likeliest first.
SPELLINGS = {
    kind: {name: (plain(name), *spellings.split()) for name, spellings in columns.items()}
    for kind, columns in (("matches", _OF_MATCHES), ("shots", _OF_SHOTS))
}
_KNOWN = {key for columns in SPELLINGS.values() for keys in columns.values() for key in keys}


@lru_cache(maxsize=4096)
def header_key(header: object) -> str:
    """Return a header without case, spaces or punctuation.

    ``>2.5`` stays apart from ``<2.5``, and ``xG.1``, a second ``xG``, from ``xg1``.
    """
    text = re.sub(r"(?<=\D)\.(\d)$", r"copy\1", str(header))
    return plain(text.replace(">", "over").replace("<", "under"))


def count_known(headers: Iterable[object], also: Iterable[str] = ()) -> int:
    """Count the cells of a row that are usual column names, or are among `also`."""
    return len((_KNOWN | set(map(header_key, also))).intersection(map(header_key, headers)))
