"""Why a row of a table may mislead. A season merely in progress gives no reason."""

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats
from xgkit.rules import LeagueRules
from xgkit.xpts.campaigns import Campaign, Mask
from xgkit.xpts.standings import Columns

# Within any week there is a day between two rounds, when no team should be behind.
_WEEK = 7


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
        ["season stopped early"] * teams
        if stopped
        else missing_matches(campaign, played, over=over),
        _match_notes(table.get("without_xg", np.zeros(teams)), "without xG"),
        _play_offs(table, rules),
    )
    return np.array(["; ".join(filter(None, own)) for own in zip(*notes, strict=True)], object)


def missing_matches(campaign: Campaign, played: Mask, *, over: bool) -> list[str]:
    """Return, for each team, a note of the matches that it should have and has not.

    `over` says that the league has since begun another season.
    """
    teams = len(campaign.teams)
    counts = campaign.total(played, played)
    full = 2 * (teams - 1)
    if (counts == full).all() or not played.any():
        return [""] * teams
    last = np.sort(campaign.day[played])[-1]
    if _usual(counts) == full or (over and _is_double_round_robin(campaign, counts)):
        to_come = ~played & (campaign.day >= last)
        return _match_notes(full - counts - campaign.total(to_come, to_come), "missing")
    if np.isnat(last):
        behind = _usual(counts) - counts - 1
    else:
        days = [played & (campaign.day <= last - back) for back in np.arange(_WEEK + 1)]
        earlier = [campaign.total(by_then, by_then) for by_then in days]
        behind = np.min([_usual(then) - then for then in earlier], axis=0)
    # With an odd number of teams, each sits out one round in turn.
    return _match_notes(behind - teams % 2, "missing or postponed")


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


def _usual(counts: Floats) -> float:
    """Return the upper quartile, which neither holes nor a few extra matches move far."""
    return float(np.sort(counts)[3 * len(counts) // 4])


def _is_double_round_robin(campaign: Campaign, counts: Floats) -> bool:
    teams = len(campaign.teams)
    no_repeats = np.diff(campaign.home * teams + campaign.away).all()
    return bool(no_repeats and counts.max() > teams - 1)
