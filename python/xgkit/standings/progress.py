"""Tell the matches that a season's data lacks from those that are yet to be played."""

import numpy as np

from xgkit._arguments import DAY, Floats
from xgkit.competitions.leagues import find_league
from xgkit.tables.league_season import Campaign, Mask
from xgkit.tables.schema import UNKNOWN_TEAM

# Within any week there is a day between two rounds, when no team should be behind.
_WEEK = 7
# Fixture lists let the two halves of a season overlap by fewer rounds than this.
_OVERLAP = 3
# The longest international break, in days, with some to spare.
_LONGEST_BREAK = 25
_PANDEMIC = np.datetime64("2020-04-15")


def missing_matches(campaign: Campaign, played: Mask, *, over: bool) -> tuple[Floats, bool]:
    """Return how many matches each team lacks, and whether it is too late to play them.

    `over` says that the league has since begun another season.
    """
    teams = len(campaign.teams) - (UNKNOWN_TEAM in campaign.teams)
    counts, full = campaign.total(played, played), 2 * (teams - 1)
    if (counts == full).all() or not played.any():
        return np.zeros_like(counts), True
    last = np.sort(campaign.day[played])[-1]
    double = _meet_once_at_each_ground(campaign) and (counts.max() >= teams or _is_big(campaign))
    if _usual(counts) == full or (over and double):
        to_come = ~played & (campaign.day >= last)
        return full - counts - campaign.total(to_come, to_come), True
    if counts.max() >= teams - 1 and counts.max() > 2 * _usual(counts):  # one club's matches
        return counts.max() - counts, True

    # With an odd number of teams, each sits out one round in turn.
    behind = _behind(campaign, played, last) - teams % 2
    lately = played & (campaign.day > last - _WEEK * DAY)
    stopped = (behind > 0) & (campaign.total(lately, lately) == 0)
    if stopped.sum() > max(2, teams / 5) and not _is_big(campaign):  # out of a cup or play-offs
        behind[stopped] = 0
    overdue = ~played & (campaign.day < last - _WEEK * DAY)
    lacking = np.maximum(behind, campaign.total(overdue, overdue))
    return np.maximum(lacking, _skipped_rounds(campaign, played) if double else 0), False


def unusual_pause(campaign: Campaign, played: Mask) -> tuple[np.datetime64, np.datetime64] | None:
    """Return the first stretch without a result in which a Big 5 league would have had some."""
    if not _is_big(campaign) or campaign.season is None or np.isnat(campaign.day[played]).any():
        return None
    days = np.unique(np.append(campaign.day[played], np.datetime64(f"{campaign.season}-08-31")))
    for place in np.flatnonzero(np.diff(days).astype(int) > _LONGEST_BREAK):
        first, last = days[place] + DAY, days[place + 1] - DAY
        closed = np.datetime64(f"{campaign.season}-12-24"), _PANDEMIC
        if last < campaign.day[played].max() and not any(first <= day <= last for day in closed):
            return first, last
    return None


def _behind(campaign: Campaign, played: Mask, last: np.datetime64) -> Floats:
    """Return by how many matches each team has trailed the others for a week."""
    if np.isnat(last):
        counts = campaign.total(played, played)
        return _usual(counts) - counts - 1
    days = [played & (campaign.day <= last - back * DAY) for back in range(_WEEK + 1)]
    earlier = [campaign.total(by_then, by_then) for by_then in days]
    behind: Floats = np.min([_usual(then) - then for then in earlier], axis=0)
    return behind


def _skipped_rounds(campaign: Campaign, played: Mask) -> Floats:
    """Count the opponents that a team had not met when the return matches were well under way.

    Postponements do that to some teams. Where it is so for nearly all, whole rounds are lacking.
    """
    size = len(campaign.teams)
    days = np.full((size, size), np.inf)
    days[campaign.home[played], campaign.away[played]] = campaign.day[played].astype(np.int64)
    first, second = np.minimum(days, days.T), np.maximum(days, days.T)
    under_way = np.sort(second, axis=None)[min(_OVERLAP, size - 1) * size]
    unmet: Floats = ((first > under_way) & np.isinf(second)).sum(axis=1) - 1.0
    return unmet if (unmet > 0).mean() >= 0.9 else np.zeros(size)


def _usual(counts: Floats) -> float:
    """Return the upper quartile, which neither holes nor a few extra matches move far."""
    return float(np.sort(counts)[3 * len(counts) // 4])


def _meet_once_at_each_ground(campaign: Campaign) -> bool:
    return bool(np.diff(campaign.home * len(campaign.teams) + campaign.away).all())


def _is_big(campaign: Campaign) -> bool:
    """Return whether the league is one of the Big 5, whose format and calendar are known."""
    league = find_league(campaign.league)
    return bool(league and league.understat and league.division)
