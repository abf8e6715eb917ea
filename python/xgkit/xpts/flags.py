"""Tell a season with holes from one that is merely in progress."""

import numpy as np

from xgkit._arguments import Floats
from xgkit.xpts.campaigns import Campaign, Mask

# Within any week there is a day between two rounds, when no team should be behind.
_WEEK = 7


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
        return match_notes(full - counts - campaign.total(to_come, to_come), "missing")
    if np.isnat(last):
        behind = _usual(counts) - counts - 1
    else:
        days = [played & (campaign.day <= last - back) for back in np.arange(_WEEK + 1)]
        earlier = [campaign.total(by_then, by_then) for by_then in days]
        behind = np.min([_usual(then) - then for then in earlier], axis=0)
    # With an odd number of teams, each sits out one round in turn.
    return match_notes(behind - teams % 2, "missing or postponed")


def match_notes(counts: Floats, what: str) -> list[str]:
    """Return the `match_note` of each count."""
    return [match_note(count, what) for count in counts.tolist()]


def match_note(count: float, what: str) -> str:
    """Return a note such as ``"2 matches missing"``, which is empty for none."""
    return f"{count:,.0f} {'matches' if count > 1 else 'match'} {what}" if count > 0 else ""


def _usual(counts: Floats) -> float:
    """Return the upper quartile, which neither holes nor a few extra matches move far."""
    return float(np.sort(counts)[3 * len(counts) // 4])


def _is_double_round_robin(campaign: Campaign, counts: Floats) -> bool:
    teams = len(campaign.teams)
    no_repeats = np.diff(campaign.home * teams + campaign.away).all()
    return bool(no_repeats and counts.max() > teams - 1)
