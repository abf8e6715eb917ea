"""Why a row of a table may mislead. A season merely in progress gives no reason."""

import re

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats
from xgkit.competitions.tie_breaks import LeagueRules
from xgkit.standings.progress import missing_matches, unusual_pause
from xgkit.standings.table_columns import Columns
from xgkit.tables.league_season import Campaign, Mask

_WITHOUT_XG = "without xG"


def season_flags(
    campaign: Campaign,
    played: Mask,
    table: Columns,
    rules: LeagueRules,
    *,
    stopped: bool,
    over: bool,
) -> NDArray[np.object_]:
    """Return each team's flag, which is empty if all is well."""
    teams = len(campaign.teams)
    notes = (
        ["season stopped early"] * teams if stopped else hole_notes(campaign, played, over=over),
        _match_notes(table.get("without_xg", np.zeros(teams)), _WITHOUT_XG),
        _play_offs(table, rules),
    )
    return np.array(["; ".join(filter(None, own)) for own in zip(*notes, strict=True)], object)


def hole_notes(campaign: Campaign, played: Mask, *, over: bool) -> list[str]:
    """Return, for each team, a note of the matches that it should have and has not.

    `over` says that the league has since begun another season.
    """
    counts, certain = missing_matches(campaign, played, over=over)
    if not certain and (pause := unusual_pause(campaign, played)):
        return [f"no results from {pause[0]} to {pause[1]}"] * len(counts)
    return _match_notes(counts, "missing" if certain else "missing or postponed")


def matches_without_xg(flag: object) -> int:
    """Return how many matches a flag says have no xG."""
    found = re.search(rf"(\d[\d,]*) match(es)? {_WITHOUT_XG}", str(flag))
    return int(found[1].replace(",", "")) if found else 0


def _match_notes(counts: Floats, what: str) -> list[str]:
    """Return the `match_note` of each count."""
    return [match_note(count, what) if count else "" for count in counts.tolist()]


def match_note(count: float, what: str) -> str:
    """Return a note such as ``"2 matches missing"``, which is empty for none."""
    return f"{count:,.0f} {'matches' if count > 1 else 'match'} {what}" if count > 0 else ""


def _play_offs(table: Columns, rules: LeagueRules) -> list[str]:
    """Note the teams of a finished season whose order a play-off decided."""
    notes = [""] * len(table["team"])
    if rules.play_offs and "points" in table and (table["played"] == 2 * len(notes) - 2).all():
        by_place = np.argsort(table["position"])
        for place in rules.play_offs:
            level = by_place[place - 1 : place + 1]
            if len(level) == 2 and np.ptp(table["points"][level]) == 0:
                notes[level[0]] = notes[level[1]] = f"a play-off decides place {place}"
    return notes
