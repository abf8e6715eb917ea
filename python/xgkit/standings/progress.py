"""How far a season has got, and whether its data is complete.

Its results and fixtures are held against its description. Nothing else decides these questions.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median
from typing import NamedTuple

import numpy as np

from xgkit._arguments import DAY, Floats, Integers, Mask
from xgkit.competitions.stages import League
from xgkit.errors import InputError, warn
from xgkit.standings.schedule import team_count
from xgkit.standings.splits import Parts
from xgkit.standings.staging import Staging, stage_season
from xgkit.tables.league_season import LeagueSeason, season_at
from xgkit.tables.matches import Matches, known
from xgkit.tables.season_index import SeasonIndex

#: The first unknown day of an unfinished season without dates. It is before every sanction.
NO_DAY_KNOWN = np.datetime64("0001-01-01")
_NO_DAY = np.datetime64("NaT", "D")
# Within any week there is a day between two rounds, when no team should be behind.
_WEEK = 7
# Fixture lists let the two halves of a season overlap by fewer rounds than this.
_OVERLAP = 3
# The longest international break, in days, with some to spare.
_LONGEST_BREAK = 25
# Leagues stopped for a pandemic and for a World Cup in winter.
_STOPPAGES = np.datetime64("2020-04-15"), np.datetime64("2022-12-01")
# A list that lacks so few fixtures has a gap in it, rather than an end that was cut off.
_FEW = 2
# Up to these sizes, teams may be a play-off, or a group in which each pair meets once.
_PLAY_OFF, _GROUP = 4, 6
# In a round robin, this share of pairs is never two meetings ahead of as many others.
_UNEVEN = 0.15
# A table is not the league's if most teams lack over this share of a season.
_FRAGMENT = 0.1


class MissingResults(NamedTuple):
    """How many results each team lacks. If that is not `certain`, they may only be postponed."""

    counts: Floats
    certain: bool


@dataclass(frozen=True, eq=False)
class Progress:
    """How far a season has got.

    Attributes
    ----------
    played
        Which matches have a result.
    over
        Whether the league has since begun another season.
    stopped
        Whether the season has been given up.
    """

    staging: Staging
    played: Mask
    over: bool = False
    stopped: bool = False

    @cached_property
    def _counts(self) -> Floats:
        return self.staging.regular_season.matches_per_team(self.played[self.staging.regular])

    @cached_property
    def is_finished(self) -> bool:
        """Whether every team has played a full regular season."""
        return bool((self._counts == self.staging.full_season).all())

    @property
    def has_just_begun(self) -> bool:
        """Whether so little has been played that some teams may not have appeared yet."""
        return bool(self._counts.max() <= _FEW)

    @cached_property
    def missing(self) -> MissingResults:
        """The regular season's results that the data lacks, and that are not just yet to come."""
        staging, counts = self.staging, np.zeros(len(self.staging.group))
        is_known = staging.is_ranked and (staging.competition.described or not staging.is_cup)
        if not is_known or self.is_finished or not self._counts.any():
            return MissingResults(counts, certain=True)
        over = self.over or bool((self.played & staging.later).any())
        found = _missing_results(staging, self.played[staging.regular], over=over)
        teams = staging.season.team_numbers.searchsorted(staging.regular_season.team_numbers)
        counts[teams] = found.counts
        return MissingResults(counts, found.certain)

    def missing_after(self, parts: Parts) -> Floats:
        """Count each team's missing results after a split, once most teams have had all theirs."""
        season, is_due = self.staging.season, parts.due > 0
        lacking = parts.due - season.matches_per_team(self.played & parts.matches)
        last = np.fmax.reduce(season.day[self.played])
        to_come = season.matches_per_team(parts.matches & ~self.played & (season.day >= last))
        is_over = self.over or _usual(lacking[is_due]) == 0
        return (lacking - to_come) * is_over

    @cached_property
    def pause(self) -> tuple[np.datetime64, np.datetime64] | None:
        """The first and last day of a long stretch without results, if some may be missing."""
        return None if self.missing.certain else _unusual_pause(self.staging, self.played)

    @cached_property
    def is_fragment(self) -> bool:
        """Whether so much is missing that the table is not the league's, as with one club's."""
        if self.stopped or self.is_finished:
            return False
        lacking = median(self.missing.counts.tolist())
        return bool(self.pause or lacking > max(_FEW, _FRAGMENT * self.staging.full_season))

    @cached_property
    def lacks_split(self) -> bool:
        """Whether the regular season has ended and no match after the split is listed."""
        staging = self.staging
        if staging.split is None or self.stopped or staging.later.any():
            return False
        return self.over or _usual(self._counts) == staging.full_season

    def has_ended(self, parts: Parts | None) -> bool:
        """Return whether no more results are to come, in the regular season or any split."""
        if self.over or self.stopped:
            return True
        if not (self.is_finished and self.played.all()) or self.lacks_split:
            return False
        played = self.staging.season.matches_per_team
        return parts is None or bool((played(self.played & parts.matches) >= parts.due).all())


def latest_seasons(matches: Matches) -> set[LeagueSeason]:
    """Return each league's newest season. The rest are over."""
    index = SeasonIndex.of(matches)
    places = np.flatnonzero(index.latest(index.listed > 0)).tolist()
    return {season_at(matches, place) for place in places}


def first_unknown_day(staging: Staging) -> np.datetime64:
    """Return the first day of which a season's data knows nothing, or NaT if the season is over.

    That is the day of the next fixture, or else the day after the last result.
    """
    season = staging.season
    played = season.has_result
    is_full = _usual(season.matches_per_team(played)) >= staging.full_season
    if is_full and played.all():
        return _NO_DAY
    last: np.datetime64 = np.fmax.reduce(season.day[played], initial=_NO_DAY)
    coming = season.day[~played & ~np.isnat(season.day) & ~(season.day <= last)]
    if len(coming) and not season.was_stopped():
        return np.datetime64(coming.min())
    after = None if np.isnat(last) else last + DAY
    if is_full or season.was_stopped(after):
        return _NO_DAY
    return NO_DAY_KNOWN if after is None else after


def _missing_results(staging: Staging, played: Mask, *, over: bool) -> MissingResults:
    season, described = staging.regular_season, staging.competition.described
    teams, counts, full = team_count(season), season.matches_per_team(played), staging.full_season
    last = season.day[played].max()
    keeps_format = _fits_format(staging) and (described or counts.max() >= teams)
    if (over and keeps_format) or _usual(counts) == full:
        to_come = season.matches_per_team(~played & (season.day >= last))
        return MissingResults(full - counts - to_come, certain=True)
    if counts.max() >= teams - 1 and counts.max() > 2 * _usual(counts):  # one club's matches
        return MissingResults(counts.max() - counts, certain=True)

    # With an odd number of teams, or a fixture list, each sits out some rounds.
    is_round_robin = staging.form.matches is None
    behind = _matches_behind(season, played, last) - (teams % 2 if is_round_robin else _OVERLAP)
    recent = season.matches_per_team(played & (season.day > last - _WEEK * DAY))
    stopped = (behind > 0) & (recent == 0)
    if stopped.sum() > max(2, teams / 5) and not described:
        behind[stopped] = 0  # they are out of a cup or of play-offs
    overdue = season.matches_per_team(~played & (season.day < last - _WEEK * DAY))
    is_double = keeps_format and is_round_robin and staging.form.meetings == 2
    skipped = _skipped_rounds(season, played) if is_double else 0
    return MissingResults(np.maximum(np.maximum(behind, overdue), skipped), certain=False)


def _unusual_pause(staging: Staging, played: Mask) -> tuple[np.datetime64, np.datetime64] | None:
    """Return the first stretch without a result in which the league's calendar should have some."""
    season, competition = staging.season, staging.competition
    is_known = competition.described and competition.calendar == "autumn_to_spring"
    if not is_known or staging.is_cup or season.year is None or np.isnat(season.day[played]).any():
        return None
    days = np.unique(np.append(season.day[played], np.datetime64(f"{season.year}-08-31")))
    winter = np.datetime64(f"{season.year}-12-24"), np.datetime64(f"{season.year + 1}-01-10")
    for place in np.flatnonzero(np.diff(days).astype(int) > _LONGEST_BREAK):
        first, last = days[place] + DAY, days[place + 1] - DAY
        is_closed = any(first <= day <= last for day in (*winter, *_STOPPAGES))
        has_begun = (season.day[played] < first).any()
        if last < season.day[played].max() and not (is_closed and has_begun):
            return first, last
    return None


def is_uneven(staging: Staging) -> bool:
    """Return whether the pairs of a league that has no description meet as in no round robin."""
    if staging.competition.described or len(staging.regular_season.teams) <= _GROUP:
        return False
    hosted = staging.regular_season.hosted
    met = np.sort(hosted + hosted.T, axis=None)[len(hosted) :: 2]  # no team meets itself
    few = int(_UNEVEN * len(met))
    return bool(met[-1 - few] - met[few] > 1)


def unlisted_fixtures(
    season: LeagueSeason, meetings: int | None = None
) -> tuple[Integers, Integers]:
    """Return the home and away teams of the fixtures that would complete the regular season.

    Where pairs meet an odd number of times, the side with fewer home matches hosts the odd one.
    `meetings` replaces the number that is assumed.
    """
    staging = stage_season(season)
    if meetings:
        stages = (League(meetings=meetings),)
        staging = replace(staging, competition=replace(staging.competition, stages=stages))
    form, regular = staging.form, staging.regular_season
    remedy = "its fixtures cannot be filled in; add them as rows without goals"
    if form.matches is not None:
        if _lacking(staging):
            raise InputError(f"{season.title} is no single round robin, so {remedy}")
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    if not _fits_format(staging):
        raise InputError(
            f"some teams of {season.title} meet twice at one ground, so it is no "
            f"{_round_robin(form)} and {remedy}, or describe it with competition="
        )
    if is_uneven(staging):
        raise InputError(
            f"the pairs of {season.title} have met unevenly, some twice and some never, so "
            f"{remedy}, or describe it with competition="
        )
    hosted = regular.hosted
    left = (form.meetings - hosted - hosted.T) * (1 - np.eye(len(hosted), dtype=np.int64))
    lacking = np.clip(form.meetings // 2 - hosted, 0, left)
    at_home = (hosted + lacking).sum(axis=1)
    for pair in np.argwhere(np.triu(left > lacking + lacking.T)):
        host, guest = pair[np.argsort(at_home[pair], kind="stable")]
        lacking[host, guest] += 1
        at_home[host] += 1
    home, away = np.nonzero(lacking)
    numbers, times = season.team_numbers.searchsorted(regular.team_numbers), lacking[home, away]
    return numbers[home.repeat(times)], numbers[away.repeat(times)]


def without_called_off(season: LeagueSeason) -> LeagueSeason:
    """Leave out each postponed or abandoned row whose match is listed again on its new date."""
    played = known(season.goals)
    if played.all() or not played.any():
        return season
    fixture = season.home * len(season.teams) + season.away
    listed_later = np.append(np.diff(fixture) == 0, False)  # rows are by fixture and then by day
    again = listed_later & ~played & (season.day <= np.fmax.reduce(season.day[played]))
    if not again.any():
        return season
    staging = stage_season(season)
    if staging.competition.described and staging.form != League():
        again &= ~staging.regular  # the later row may be another of the pair's meetings
    kept = ~again
    rest = replace(season, rows=season.rows[kept], home=season.home[kept], away=season.away[kept])
    return rest if _fits_format(stage_season(rest)) else season


def check_fixture_list(season: LeagueSeason, to_play: Mask, has_rates: Mask, *, over: bool) -> None:
    """Refuse a fixture list that seems to stop short, since its odds would crown today's leader.

    A user who gave rates for every fixture has chosen them, and gets only a warning.
    """
    staging = stage_season(season)
    teams, meetings = len(season.teams), staging.regular_season.hosted
    remedy = "if the season is all there, say so with fill_fixtures=False"
    if not _fits_format(staging):
        if not (to_play.any() or over or teams <= _GROUP or np.ptp(meetings[meetings > 0]) == 0):
            raise InputError(
                f"{season.title} lists no match to play; add its fixtures as rows without goals "
                f"or, {remedy}"
            )
        return
    if not (lacking := _lacking(staging)):
        return
    message = f"{season.title} lacks {lacking:,} of the fixtures of "
    if staging.form.matches is None:
        message += f"a {_round_robin(staging.form)}; fill_fixtures=True plays them too or, {remedy}"
    else:
        message += f"its {staging.form.matches} rounds; add them as rows without goals or, {remedy}"
    all_meet = np.count_nonzero(meetings + meetings.T) == teams * (teams - 1)
    small = teams <= (_GROUP if all_meet else _PLAY_OFF)
    chosen = to_play.any() and has_rates[to_play].all()
    if not (small or chosen or (lacking <= _FEW and (over or to_play.any()))):
        raise InputError(message)
    warn(message)


def _lacking(staging: Staging) -> int:
    """Count the regular season's matches that are not listed."""
    season = staging.regular_season
    return max(staging.full_season * len(season.teams) // 2 - len(season), 0)


def _round_robin(form: League) -> str:
    named = {1: "single round robin", 2: "double round robin"}
    return named.get(form.meetings, f"round robin of {form.meetings} meetings")


def _fits_format(staging: Staging) -> bool:
    """Return whether no pair meets too often. Without a description, nor may they at one ground."""
    form, hosted = staging.form, staging.regular_season.hosted
    if form.matches is not None:
        return True
    fits = (hosted + hosted.T).max() <= form.meetings
    return bool(fits and (staging.competition.described or 2 * hosted.max() <= form.meetings + 1))


def _matches_behind(season: LeagueSeason, played: Mask, last: np.datetime64) -> Floats:
    """Return by how many matches each team has trailed the others for a whole week."""
    if np.isnat(last):
        counts = season.matches_per_team(played)
        return _usual(counts) - counts - 1
    days = (last - back * DAY for back in range(_WEEK + 1))
    earlier = [season.matches_per_team(played & (season.day <= day)) for day in days]
    behind: Floats = np.min([_usual(then) - then for then in earlier], axis=0)
    return behind


def _skipped_rounds(season: LeagueSeason, played: Mask) -> Floats:
    """Count the opponents that each team had not met when the return matches were well under way.

    A postponement does that to a few teams. If it is so for nearly all, whole rounds are missing.
    """
    size = len(season.teams)
    days = np.full((size, size), np.inf)
    days[season.home[played], season.away[played]] = season.day[played].astype(np.int64)
    first, second = np.minimum(days, days.T), np.maximum(days, days.T)
    under_way = np.sort(second, axis=None)[min(_OVERLAP, size - 1) * size]
    unmet: Floats = ((first > under_way) & np.isinf(second)).sum(axis=1) - 1.0
    return unmet if (unmet > 0).mean() >= 0.9 else np.zeros(size)


def _usual(counts: Floats) -> float:
    """Return the upper quartile, which neither missing matches nor a few extra ones move far."""
    return float(np.sort(counts)[3 * len(counts) // 4])
