"""Check a sheet that has a row for each shot."""

import re
from functools import partial
from typing import Any

import numpy as np

from xgkit._arguments import Floats, Integers
from xgkit.errors import InputError, warn
from xgkit.reading.parsing.cells import Mask, labels_of, plain_numbers, to_id, to_name, to_number
from xgkit.reading.parsing.parsed_table import Sheet, listed
from xgkit.reading.tidying import fixtures, vocabulary
from xgkit.reading.tidying.chains import rebound_chains, stated_chains
from xgkit.reading.tidying.options import Options
from xgkit.reading.tidying.parts import (
    AWAY,
    MATCH,
    REBOUND,
    SERIAL,
    Columns,
    Part,
    extra_columns,
    select,
)
from xgkit.reading.tidying.repeats import repeated_shots
from xgkit.reading.tidying.sides import Grouping
from xgkit.reading.tidying.vocabulary import GOAL, MISS, OWN_GOAL
from xgkit.tables.schema import SHOT_COLUMNS, SHOT_DETAILS

LAST_MINUTE = 200
#: About one goal in 35 is an own goal, so this many with none means that they were left out.
_GOALS_WITHOUT_OWN_GOAL = 200
_OF_A_TEAM = {"xga", "xgagainst"}


def read_shot_rows(sheet: Sheet, options: Options) -> Part:
    """Return a sheet's shots in our columns, and their matches."""
    fixtures.require_rows(sheet)
    if sheet.headers.keys() & _OF_A_TEAM and not sheet.fields.keys() & {"minute", "player", "x"}:
        raise InputError(
            f"{sheet.name} has a row for each team in each match, not for each shot. Keep the home "
            "teams' rows, and name the columns home_team, away_team, home_goals, away_goals, "
            "home_xg and away_xg"
        )
    grouping = Grouping(sheet, options)
    matches, match, away = grouping.matches, grouping.match, grouping.away
    score = fixtures.read_score(sheet)
    records_own_goals = "own_goal" in sheet or sheet.provider is not None
    result, shots = read_attempts(sheet)
    if "xg" not in sheet and "x" not in sheet:
        sheet.lack("xg", "has no xg column, and no x and y to compute it from")
    serial = plain_numbers(sheet.cells("shot_id")) if "shot_id" in sheet else None
    shots |= {MATCH: match, AWAY: away, SERIAL: serial}

    repeated = _repeats(sheet, shots)
    result[repeated] = MISS
    wanted = ~repeated & (result != OWN_GOAL)
    shots |= _chains(sheet, shots, ~repeated)
    if score:
        names = ("home_goals", "away_goals")
        goals = [grouping.per_match(name, side) for name, side in zip(names, score, strict=True)]
    else:
        goals = list(_count_goals(sheet, match, away, result, records_own_goals))
    matches |= {"home_goals": goals[0], "away_goals": goals[1]}
    matches["counted"] = np.full(len(goals[0]), score is None)
    if "xg" in sheet:
        _check_xg(sheet, matches, shots, wanted)

    if sheet.provider is None:  # what our columns do not wholly replace stays in the table
        for name in ("shot_id", "result", "opponent"):
            sheet.fields.pop(name, None)
    shots = extra_columns(sheet, (*SHOT_COLUMNS, *SHOT_DETAILS, "neutral")) | shots
    if not wanted.all():
        shots = select(shots, np.flatnonzero(wanted))
    return Part(sheet.name, sheet.provider, sheet.layout, matches, sheet.rows[wanted], shots)


def read_attempts(sheet: Sheet) -> tuple[Floats, Columns]:
    """Return what became of each row, and the columns that do not depend on its match."""
    result = _results(sheet)
    shots: Columns = {
        "player": sheet.labels("player"),
        "minute": sheet.numbers("minute", 0, LAST_MINUTE, convert=_minute),
        "xg": sheet.numbers("xg", 0, 1, convert=_probability),
        "is_goal": result.copy(),
    }
    if "xg" in sheet:
        shots["xg"][result == OWN_GOAL] = 0
    if ("x" in sheet) != ("y" in sheet):
        sheet.lack("y" if "x" in sheet else "x")
    for name in SHOT_DETAILS:
        if name in vocabulary.WORDED and name in sheet:
            shots[name] = sheet.labels(name, partial(vocabulary.standard_word, name))
        elif name in sheet:
            shots[name] = sheet.numbers(name)
    return result, shots


def _probability(cell: Any) -> float | None:
    """Read 8% as well as 0.08."""
    if isinstance(cell, str) and cell.rstrip().endswith("%"):
        percent = to_number(cell.rstrip()[:-1])
        return None if percent is None else percent / 100
    return to_number(cell)


def _minute(cell: Any) -> float | None:
    """Read 45+2, 67' and 67:30 as well as plain numbers."""
    found = re.fullmatch(r"(\d+)['\u2019]?(?: ?\+ ?(\d+)['\u2019]?|:\d\d)?", to_name(cell) or "")
    return float(int(found[1]) + int(found[2] or 0)) if found else to_number(cell)


def _results(sheet: Sheet) -> Floats:
    """Return GOAL, MISS, OWN_GOAL or NaN for each row."""
    if "result" in sheet and not any(
        map(vocabulary.is_result, labels_of(sheet.cells("result")).values)
    ):
        del sheet.fields["result"]  # the result of the match, perhaps
    words = "a word such as Goal, Saved, Missed, Blocked or OwnGoal, or true or false"
    stated = [
        sheet.labels(name, vocabulary.to_result, words).array(float, np.nan)
        for name in ("is_goal", "result")
        if name in sheet
    ]
    result: Floats = stated[0] if stated else np.full(len(sheet), np.nan)
    if (result == GOAL).any() and not (result == MISS).any():  # only the goals are marked
        result = np.nan_to_num(result, nan=MISS)
    for marks in (*(other == OWN_GOAL for other in stated[1:]), sheet.flags("own_goal") == 1):
        result[marks] = OWN_GOAL
    return result


def _repeats(sheet: Sheet, shots: Columns) -> Mask:
    ids = shots[SERIAL]
    if ids is None and "shot_id" in sheet:
        codes = sheet.labels("shot_id", to_id).codes
        ids = np.where(codes < 0, np.nan, codes)
    details = [shots[name] for name in ("xg", AWAY, "x", "y") if name in shots]
    repeated = repeated_shots(shots[MATCH], shots["minute"], [*details, shots["player"].codes], ids)
    if repeated.any():
        warn(
            f"{sheet.place(int(repeated.argmax()))} repeats an earlier shot; "
            f"{repeated.sum():,} such rows were left out"
        )
    return repeated


def _chains(sheet: Sheet, shots: Columns, counted: Mask) -> Columns:
    """Return each shot's chain. Own goals take part, so a rebound after one joins no shot."""
    unknown = np.full(len(sheet), np.nan)
    if "chain" in sheet:
        return {"chain": stated_chains(sheet), SERIAL: unknown, REBOUND: unknown}
    rebound = sheet.flags("rebound") == 1
    if "last_action" in shots:
        rebound |= shots["last_action"].where(lambda action: action == "Rebound")
    serial = unknown if shots[SERIAL] is None else shots[SERIAL]
    side = 2 * shots[MATCH] + shots[AWAY]
    chains = rebound_chains(side, shots["minute"], serial, rebound | ~counted)
    return {"chain": chains, SERIAL: serial, REBOUND: rebound.astype(np.float64)}


def _count_goals(
    sheet: Sheet, match: Integers, away: Mask, result: Floats, records_own_goals: bool
) -> Floats:
    """Return the score that the shots add up to, where it can be trusted to be the score."""
    scorer = away ^ (result == OWN_GOAL)
    goals = np.bincount(2 * match + scorer, np.sign(result), 2 * (match.max() + 1)).reshape(-1, 2)
    goals[np.isnan(goals).any(axis=1)] = np.nan
    if not (records_own_goals or (result == OWN_GOAL).any() or np.isnan(goals).all()):
        remedy = "Add home_goals and away_goals, or an own_goal column"
        if (result == GOAL).sum() >= _GOALS_WITHOUT_OWN_GOAL:
            warn(
                f"{sheet.name} has no scores and leaves out own goals, so its matches have "
                f"no score. {remedy}"
            )
            goals[:] = np.nan
        else:
            warn(
                f"{sheet.name} has no scores, so they were counted from its goals, with "
                f"no own goals. {remedy} to be sure"
            )
    return goals.T.astype(np.float64)


def _check_xg(sheet: Sheet, matches: Columns, shots: Columns, wanted: Mask) -> None:
    """Blank the xG of a match that has none at all, and refuse a blank in any other."""
    xg, match = shots["xg"], shots[MATCH]
    count = len(matches["match_id"])
    has_xg = np.bincount(match, xg > 0, count) > 0
    sheet.refuse(
        np.isnan(xg) & has_xg[match] & wanted,
        "xg",
        "must be a number from 0 to 1, like the other shots of its match",
    )
    lacking = wanted & ~has_xg[match]
    # A frame's NaN is how xgkit itself marks such a match, and has been reported once already.
    news = lacking & (xg == 0) if sheet.is_own_frame else lacking
    if news.any():
        rows = np.unique(match[news])
        names = [
            f"{fixtures.describe(matches, row)} (match {matches['match_id'][row]})" for row in rows
        ]
        warn(
            f"{sheet.name}: every xG is 0 or blank, and so was read as missing, in {listed(names)}"
        )
    xg[lacking] = np.nan
