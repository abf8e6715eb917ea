"""Understat, as served and as saved by worldfootballR and soccerdata."""

import html
from typing import Any

import numpy as np

from xgkit.reading.parsing.cells import Labels, Mask, labels_of, objects, to_name
from xgkit.reading.parsing.containers import records_sheet
from xgkit.reading.parsing.json_documents import Record, find_records
from xgkit.reading.parsing.parsed_table import Sheet

NAME = "Understat"

# The forecast is made after the match, from its shots, so it must never reach a model.
_UNUSED = """
    playerassisted hid aid hshorttitle ashorttitle forecastw forecastd forecastl isresult
    forecastwin forecastdraw forecastloss homeid awayid homeabbr awayabbr game leagueid seasonid
    teamid assistplayerid assistplayer hometeamid awayteamid hometeamcode awayteamcode hasdata url
    side result
""".split()  # noqa: SIM905
_PENALTY_SPOT = 0.885, 0.5


def json_sheets(document: Any, name: str) -> list[Sheet]:
    """Return the matches and shots anywhere in a document."""
    sheets = []
    for (_, hints), records in find_records(document, _classify).items():
        sheets.append(records_sheet(records, name))
        sheets[-1].hints = hints
    return sheets


def _classify(record: Record) -> str | None:
    if "h_a" in record and "match_id" in record:
        return "shot"
    return "match" if "datetime" in record and "h" in record and "a" in record else None


def adapt(sheet: Sheet) -> bool:
    """Prepare a sheet if it is Understat's."""
    keys = sheet.headers.keys()
    from_soccerdata = {"game", "gameid", "leagueid", "seasonid"} <= keys
    if not (from_soccerdata or keys & {"isresult", "htitle"} or {"ha", "result"} <= keys):
        return False
    sheet.provider = NAME
    for name in ("home_team", "away_team", "team", "player"):
        if name in sheet:
            sheet.put(name, _unescaped(labels_of(sheet.cells(name))))
    if "isresult" in keys:
        _blank_unplayed(sheet)
    if from_soccerdata:
        # Its season "2021" is 2020/21. The id is the starting year.
        sheet.fields["season"] = sheet.headers["seasonid"]
        sheet.drop(["season"])
        if "team" in sheet and "home_team" not in sheet:
            _restore_shots(sheet)
    elif "last_action" in sheet:
        # Understat always gives one, and pandas reads its word "None" as missing.
        sheet.put("last_action", _filled(sheet.labels("last_action"), "None"))
    sheet.drop(_UNUSED)
    return True


def _unescaped(labels: Labels) -> Labels:
    values = [html.unescape(v) if isinstance(v, str) and "&" in v else v for v in labels.values]
    return Labels(labels.codes, values)


def _blank_unplayed(sheet: Sheet) -> None:
    sheet.fields["is_result"] = sheet.headers["isresult"]
    unplayed = sheet.flags("is_result") == 0
    for name in ("home_goals", "away_goals", "home_xg", "away_xg"):
        if name in sheet and unplayed.any():
            sheet.put(name, np.where(unplayed, np.nan, sheet.numbers(name)))


def _restore_shots(sheet: Sheet) -> None:
    """Recover the teams, penalties and headers that soccerdata leaves out of its shots."""
    sheet.fields["game"] = sheet.headers["game"]
    games, teams = _unescaped(sheet.labels("game")).array(), sheet.labels("team", to_name).array()
    pairs = [_split_game(game or "", team or "") for game, team in zip(games, teams, strict=True)]
    for place, name in enumerate(("home_team", "away_team")):
        sheet.put(name, objects([pair[place] for pair in pairs]))
    if "situation" in sheet:
        x, y = _PENALTY_SPOT
        on_spot = np.hypot(sheet.numbers("x") - x, sheet.numbers("y") - y) < 0.005
        sheet.put("situation", _filled(sheet.labels("situation"), "Penalty", on_spot))
    if "body_part" in sheet and (parts := sheet.labels("body_part")).values:
        sheet.put("body_part", _filled(parts, "Head"))


def _filled(labels: Labels, word: str, rows: Mask | bool = True) -> Labels:
    """Put `word` in those of `rows` that are blank."""
    blank = (labels.codes < 0) & rows
    if not blank.any():
        return labels
    return Labels(np.where(blank, len(labels.values), labels.codes), [*labels.values, word])


def _split_game(game: str, team: str) -> tuple[str | None, str | None]:
    """Split ``"2021-03-03 Home-Away"`` at the known team, since names hold hyphens too."""
    pairing = game.partition(" ")[2]
    if pairing.startswith(f"{team}-"):
        return team, pairing.removeprefix(f"{team}-")
    if pairing.endswith(f"-{team}"):
        return pairing.removesuffix(f"-{team}"), team
    return None, None
