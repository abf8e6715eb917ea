"""Layouts that need little beyond the usual column names."""

import numpy as np

from xgkit.reading.parsing.cells import to_word
from xgkit.reading.parsing.parsed_table import Sheet
from xgkit.reading.providers import statsbomb
from xgkit.tables.pitches import METRES

_FOTMOB_UNUSED = """
    teamid minadded isblocked isontarget blockedx blockedy goalcrossedy goalcrossedz xgot
    expectedgoalsontarget period ongoalx ongoaly shortname hometeamid awayteamid
""".split()  # noqa: SIM905


def has_fbref_xg(sheet: Sheet) -> bool:
    """Return whether two columns named xG stand either side of the score, as at FBref."""
    return {"xg", "xgcopy1", "score"} <= sheet.headers.keys()


def adapt_fbref(sheet: Sheet) -> bool:
    """Prepare a sheet if it is FBref's scores and fixtures."""
    keys = sheet.headers.keys()
    if has_fbref_xg(sheet):
        sheet.fields |= {"home_xg": sheet.headers["xg"], "away_xg": sheet.headers["xgcopy1"]}
    elif not ({"wk", "home", "away"} <= keys or {"matchreport", "score"} <= keys):
        return False
    sheet.provider = "FBref"
    sheet.drop(["matchreport", "matchurl"])
    return True


def adapt_fivethirtyeight(sheet: Sheet) -> bool:
    """Prepare a sheet if it is FiveThirtyEight's matches."""
    if not {"team1", "spi1"} <= sheet.headers.keys():
        return False
    sheet.provider = "FiveThirtyEight"
    sheet.drop(["leagueid"])
    return True


def adapt_fotmob(sheet: Sheet) -> bool:
    """Prepare a sheet if it is FotMob's shots."""
    headers = sheet.headers
    if not {"eventtype", "isowngoal", "teamid"} <= headers.keys():
        return False
    sheet.provider = "FotMob"
    for name, key in (("team_id", "teamid"), ("added", "minadded"), ("period", "period")):
        if key in headers:
            sheet.fields[name] = headers[key]
    sheet.keep(~sheet.labels("period", to_word).where(lambda period: "shootout" in period))
    for name, rescale in (("x", METRES.x_for_understat), ("y", METRES.y_for_understat)):
        if name in sheet:
            sheet.put(name, rescale(sheet.numbers(name)))
    if "minute" in sheet:
        sheet.put("minute", sheet.numbers("minute") + np.nan_to_num(sheet.numbers("added")))
    if "hometeamid" in headers:
        sheet.fields["home_id"] = headers["hometeamid"]
        sheet.put("is_home", sheet.numbers("team_id") == sheet.numbers("home_id"))
    elif "team" not in sheet and "side" not in sheet:
        sheet.fields["team"] = headers["teamid"]
    sheet.drop(_FOTMOB_UNUSED)
    return True


def adapt_flat_statsbomb(sheet: Sheet) -> bool:
    """Prepare a sheet if it is StatsBomb events that statsbombpy or pandas has flattened."""
    headers = sheet.headers
    if not {"shotstatsbombxg", "period", "possession"} <= headers.keys():
        return False
    sheet.provider = statsbomb.NAME
    sheet.fields |= {"period": headers["period"], "chain": headers["possession"]}
    wanted = sheet.numbers("period") != statsbomb.SHOOT_OUT
    if kind := headers.get("typename", headers.get("type")):
        sheet.fields["kind"] = kind
        kinds = sheet.labels("kind", to_word)
        sheet.put("own_goal", kinds.where(lambda kind: kind == "owngoalagainst"))
        wanted &= kinds.where(lambda kind: kind in ("shot", "owngoalagainst"))
    sheet.keep(wanted)
    if "location" in headers and "x" not in sheet:
        sheet.fields["location"] = headers["location"]
        places = sheet.labels("location", statsbomb.written_location, "a pair such as [108, 40]")
        sheet.put("x", places.map(lambda place: place[0]))
        sheet.put("y", places.map(lambda place: place[1]))
    if situation := headers.get("shottypename", headers.get("shottype")):
        sheet.fields["situation"] = situation
    return True
