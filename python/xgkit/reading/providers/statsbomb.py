"""StatsBomb open data: a file of events for each match, and a file of matches for each season."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from xgkit._text import plain
from xgkit.competitions.leagues import COUNTRY_CODES, league_name
from xgkit.errors import InputError, warn
from xgkit.reading.parsing.containers import records_table
from xgkit.reading.parsing.json_documents import Record
from xgkit.reading.parsing.parsed_table import NoTableError, ParsedTable
from xgkit.tables.pitches import STATSBOMB

NAME = "StatsBomb"

_Found = TypeVar("_Found")

SHOOT_OUT = 5
_SHOT_TYPES = {"Penalty": "Penalty", "Free Kick": "DirectFreekick", "Corner": "FromCorner"}
_PLAY_PATTERNS = {"From Corner": "FromCorner", "From Free Kick": "SetPiece"}
# StatsBomb's play pattern covers a whole possession, but Understat's set piece only its start.
_SET_PIECE_SECONDS = 15


def _holds(document: Any, *keys: str) -> bool:
    first = document[0] if isinstance(document, list) and document else None
    return isinstance(first, dict) and all(isinstance(first.get(key), dict) for key in keys)


def is_events(document: Any) -> bool:
    """Return whether a document is a match's events."""
    return _holds(document, "type", "possession_team")


def is_matches(document: Any) -> bool:
    """Return whether a document is a season's matches."""
    return _holds(document, "home_team", "away_team", "competition") and "match_id" in document[0]


def match_records(document: list[Record], name: str) -> list[Record]:
    """Return a row in our columns for each match of a matches file."""
    return _refusing_incomplete(lambda: list(map(_match, document)), name)


def matches_table(document: list[Record], name: str) -> ParsedTable:
    """Read a matches file."""
    return _table(match_records(document, name), name)


def events_table(
    events: list[Record], name: str, stem: str, matches: Iterable[Record]
) -> ParsedTable:
    """Read a match's shots. The file's `stem` is the id to look for among `matches`."""
    shots = _refusing_incomplete(lambda: _shots(events), name)
    if not shots:
        raise NoTableError(f"{name} holds StatsBomb events, but no shots")
    teams = _refusing_incomplete(
        lambda: {event["team"]["name"] for event in events if "team" in event}, name
    )
    match = _find_match(stem, teams, matches)
    if match is None:
        warn(
            f"{name}: no StatsBomb matches file was found for these events, so the league, date "
            "and home team are not known. Keep the events and matches folders side by side"
        )
        shots = [shot | {"opponent": min(teams - {shot["team"]}, default=None)} for shot in shots]
    return _table([(match or {"match_id": stem}) | shot for shot in shots], name)


def _find_match(stem: str, teams: set[str], matches: Iterable[Record]) -> Record | None:
    between = {}
    for match in matches:
        if teams <= {match["home_team"], match["away_team"]}:
            if str(match["match_id"]) == stem:
                return match
            between[match["match_id"]] = match
    # A renamed file can still be identified if its teams met only once.
    return next(iter(between.values())) if len(between) == 1 and not stem.isdigit() else None


def _table(records: list[Record], name: str) -> ParsedTable:
    table = records_table(records, name)
    table.provider = NAME
    return table


def _refusing_incomplete(extract: Callable[[], _Found], name: str) -> _Found:
    try:
        return extract()
    except (KeyError, IndexError, TypeError, AttributeError) as error:
        raise InputError(
            f"{name} starts like StatsBomb data, but an entry is incomplete "
            f"({type(error).__name__}: {error}); download it again"
        ) from None


def _match(match: Record) -> Record:
    competition, home = match["competition"], match["home_team"]
    country = competition.get("country_name") or ""
    domestic = plain(country) in COUNTRY_CODES
    league = competition["competition_name"]
    row = {
        "match_id": match["match_id"],
        "league": league_name(league, country) if domestic else league,
        "season": match["season"]["season_name"],
        "date": f"{match['match_date']} {match.get('kick_off') or ''}",
        "home_team": home["home_team_name"],
        "away_team": match["away_team"]["away_team_name"],
        "home_goals": match.get("home_score"),
        "away_goals": match.get("away_score"),
    }
    if country == "International":
        row["neutral"] = _name(match.get("stadium"), "country") != _name(home, "country")
    return row


def _name(holder: Record | None, key: str) -> Any:
    return ((holder or {}).get(key) or {}).get("name")


def _shots(events: list[Record]) -> list[Record]:
    passes: dict[str | None, Record] = {}
    starts: dict[int | None, int] = {}
    rows: list[Record] = []
    for event in events:
        kind, possession = event["type"]["name"], event.get("possession")
        clock = 60 * event.get("minute", 0) + event.get("second", 0)
        start = starts.setdefault(possession, clock)
        if kind == "Pass":
            passes[event.get("id")] = event.get("pass", {})
        elif kind in ("Shot", "Own Goal Against") and event["period"] != SHOOT_OUT:
            row = {
                "team": event["team"]["name"],
                "player": _name(event, "player"),
                "minute": event["minute"],
                "chain": possession,
                "result": "OwnGoal",
            }
            if kind == "Shot":
                follows = bool(rows) and all(rows[-1][key] == row[key] for key in ("team", "chain"))
                key_pass = passes.get(event["shot"].get("key_pass_id", ""))
                row |= _shot(event, key_pass, follows, clock - start)
            rows.append(row)
    return rows


def _shot(event: Record, key_pass: Record | None, follows_shot: bool, seconds: int) -> Record:
    shot = event["shot"]
    pattern = _name(event, "play_pattern") if seconds <= _SET_PIECE_SECONDS else None
    taken_directly = _SHOT_TYPES.get(_name(shot, "type"))
    keepers = (
        player["location"]
        for player in shot.get("freeze_frame") or ()
        if not player["teammate"] and _name(player, "position") == "Goalkeeper"
    )
    x, y = _on_pitch(event.get("location"))
    goalkeeper_x, goalkeeper_y = _on_pitch(next(keepers, None))
    return {
        "xg": shot.get("statsbomb_xg"),
        "result": "Goal" if shot["outcome"]["name"] == "Goal" else "Miss",
        "x": x,
        "y": y,
        "body_part": _name(shot, "body_part"),
        "situation": taken_directly or _PLAY_PATTERNS.get(pattern or "", "OpenPlay"),
        "last_action": "Standard" if taken_directly else _last_action(shot, key_pass, follows_shot),
        "goalkeeper_x": goalkeeper_x,
        "goalkeeper_y": goalkeeper_y,
    }


def _on_pitch(location: list[float] | None) -> tuple[float | None, float | None]:
    """Convert a location. StatsBomb's y starts at the attacker's left, and ours at the right."""
    if not location:
        return None, None
    x, y = STATSBOMB.x_for_understat(location[0]), STATSBOMB.y_for_understat(location[1])
    return float(x), 1 - float(y)


def written_location(cell: Any) -> tuple[float | None, float | None]:
    """Return a location from a list, or from the text of one."""
    x, y, *_ = re.findall(r"[\d.]+", str(cell).replace("float64", "")) or (None, None)
    return _on_pitch([float(x), float(y)] if x and y else None)


def _last_action(shot: Record, key_pass: Record | None, follows_shot: bool) -> str:
    if shot.get("aerial_won"):
        return "Aerial"
    if key_pass is None:
        return "Rebound" if follows_shot else "TakeOn" if shot.get("follows_dribble") else "None"
    if key_pass.get("through_ball") or _name(key_pass, "technique") == "Through Ball":
        return "Throughball"
    high = _name(key_pass, "height") == "High Pass"
    if key_pass.get("cross") or (high and _name(key_pass, "type") in ("Corner", "Free Kick")):
        return "Cross"
    if _name(key_pass, "body_part") == "Head":
        return "HeadPass"
    return "Chipped" if high else "Pass"
