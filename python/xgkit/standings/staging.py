"""Tell a season's league or group matches from what follows them: a split, or play-offs.

A `stage` column decides where it speaks. Otherwise the description does, by the order of each
pair's or team's matches. A competition that has no description is judged by its shape.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median
from string import ascii_uppercase

import numpy as np

from xgkit._arguments import DAY, Integers, Mask
from xgkit.competitions.competition import Competition
from xgkit.competitions.kinds import is_friendly, read_title
from xgkit.competitions.stages import Groups, League, Split
from xgkit.standings.schedule import (
    NEARLY_ALL,
    count_earlier,
    in_round_robins,
    linked_teams,
    match_times,
    nth_match,
    pair_numbers,
    team_count,
    team_times,
)
from xgkit.standings.stage_words import Mark, Marks, read_marks
from xgkit.tables.find_names import spelling_of
from xgkit.tables.identity.competition_kinds import titles_of
from xgkit.tables.league_season import LeagueSeason
from xgkit.tables.matches import known

#: The most matches of a side from elsewhere that joins only the play-offs or knock-out rounds.
_MOST_AS_GUEST = 9
#: Play-offs that nothing marks are told by some team playing so many more, while others stop.
_PLAY_OFF_RUN = 3
_LARGEST_GROUP = 6
_DOUBLE_ROUND_ROBIN = League()


@dataclass(frozen=True, eq=False)
class Staging:
    """Which stage each match of a season is in.

    Attributes
    ----------
    competition
        The season's description. If the matches contradict it, it is cut down to its first stage,
        and is no longer `described`.
    regular
        The matches of the regular season, the league phase or the groups.
    later
        The matches after those that may be a split's. `standings/splits.py` tells which are.
        Any other match is a play-off or a knock-out, and gives no points.
    group
        Each team's place in `group_names`, or 0 if there is one table. A team that is in none,
        such as a play-off's side from another division, has -1.
    group_names
        Letters where the `stage` column gives them, and otherwise numbers, by first match.
    is_cup
        Whether this is a cup or a tournament, and not a league.
    is_ranked
        False if no table can be told, as in a plain knock-out. Every match is then `regular`.
    """

    season: LeagueSeason
    competition: Competition
    regular: Mask
    later: Mask
    group: Integers
    group_names: tuple[str, ...] = ()
    is_cup: bool = False
    is_ranked: bool = True

    @cached_property
    def regular_season(self) -> LeagueSeason:
        """The `regular` matches and their teams alone."""
        return self.season.only(self.regular)

    @cached_property
    def form(self) -> League:
        """How many `regular` matches there should be."""
        form = _first_stage(self.competition)
        if self.competition.described or not self.group_names:
            return form
        return League(matches=int(self.season.matches_per_team(self.regular).max()))

    @cached_property
    def full_season(self) -> int:
        """How many `regular` matches each team should have."""
        return matches_per_team(self.form, team_count(self.regular_season))

    @cached_property
    def split(self) -> Split | None:
        """The split that follows the regular season, if any does."""
        return _split_of(self.competition)

    @property
    def is_contradicted(self) -> bool:
        """Whether the season has a description that its matches do not fit."""
        return self.season.competition.described and not self.competition.described


def stage_season(season: LeagueSeason) -> Staging:
    """Return the stage of each of a season's matches."""
    return season.matches.shared(("staging", id(season)), lambda: _find_stages(season))


def _find_stages(season: LeagueSeason) -> Staging:
    competition, marks = season.competition, read_marks(season)
    if marks is None and _is_plain(season, competition):
        regular, group = np.ones(len(season), np.bool_), np.zeros(len(season.teams), np.int64)
        return Staging(season, competition, regular, ~regular, group)
    if competition.described:
        staging = _as_described(season, competition, marks)
        if staging and competition.teams in (None, team_count(staging.regular_season)):
            return staging
        form = competition.stages[:1] if isinstance(competition.stages[0], League) else (League(),)
        rest = replace(competition, described=False, teams=None, stages=form, zones={})
        if staging and not (staging.split or staging.is_cup):
            return replace(staging, competition=rest)
        competition = rest
    return _by_shape(season, competition, marks)


def matches_per_team(form: League, teams: int) -> int:
    """Return how many matches each of so many teams has in a full stage."""
    return form.matches or form.meetings * (teams - 1)


def _is_plain(season: LeagueSeason, competition: Competition) -> bool:
    """Return quickly whether this is a double round robin with its teams and nothing after it."""
    size, first = len(season.team_numbers), competition.stages[0]
    if competition.teams != size or competition.stopped_after or first != _DOUBLE_ROUND_ROBIN:
        return False
    return competition.described and bool(season.hosted.max() == 1)


def _as_described(
    season: LeagueSeason, competition: Competition, marks: Marks | None
) -> Staging | None:
    """Return the staging that the description gives, or None if the matches come otherwise."""
    form, split = _first_stage(competition), _split_of(competition)
    first, size = competition.stages[0], len(season.teams)
    is_cup = isinstance(first, Groups) or (form.matches is not None and is_cup_season(season))
    kind = marks.kind if marks else np.zeros(len(season), np.int64)
    apart = kind >= (Mark.KNOCK_OUT if split else Mark.SPLIT)
    if competition.teams and size > competition.teams:
        guests = _with_guests(season)
        if (~guests).sum() >= _all_matches(form, competition.teams):
            apart = apart | guests
    if competition.stopped_after:
        apart = apart | (
            known(season.goals) & (season.day > np.datetime64(competition.stopped_after))
        )
    for days in form.breaks:
        apart = apart | _in_break(season, *np.array(days, "datetime64[D]"))
    is_said = (kind == Mark.REGULAR) & (split is None)
    regular = _first_matches(season, competition, ~apart & (kind < Mark.SPLIT), is_said)
    if regular is None or not regular.any():
        return None
    staging = Staging(season, competition, regular, ~regular & ~apart, _in_table(season, regular))
    if not isinstance(first, Groups):
        return replace(staging, is_cup=is_cup)
    staging = _in_groups(replace(staging, is_cup=True), marks)
    return staging if np.bincount(staging.group + 1)[1:].max() <= first.size else None


def _in_break(season: LeagueSeason, first: np.datetime64, last: np.datetime64) -> Mask:
    """Return the matches of a break. In another time zone, its final may fall on the next day."""
    within = (season.day >= first) & (season.day <= last)
    took_part = season.matches_per_team(within) > 0
    is_final = (season.day == last + DAY) & took_part[season.home] & took_part[season.away]
    return np.asarray(within | is_final)


def _first_matches(
    season: LeagueSeason, competition: Competition, among: Mask, is_said: Mask
) -> Mask | None:
    """Return the matches `among` some that fill the first stage, if the others come after them.

    One that `is_said` to be of the regular season always is.
    """
    form = _first_stage(competition)
    if form.matches is None and np.bincount(pair_numbers(season)).max() <= form.meetings:
        return among
    time = match_times(season)
    if form.matches is None:
        surplus = count_earlier(pair_numbers(season), time, among) >= form.meetings
    else:
        surplus = nth_match(season, among) >= form.matches
    surplus &= among & ~is_said
    regular: Mask = among & ~surplus
    if not np.isfinite(start := time[surplus].min(initial=np.inf)):
        return regular
    last = team_times(season, np.maximum, time, regular & np.isfinite(time))
    last = np.sort(last[np.isfinite(last)])
    if regular.sum() < NEARLY_ALL * _all_matches(form, len(last)) or start < last[len(last) // 4]:
        return None
    if _split_of(competition):  # a postponed match may be played once the split has begun
        return regular
    # Where the data lacks a regular match, a play-off of that pair does not stand in for it.
    went_on = team_times(season, np.minimum, time, surplus)
    is_late = np.isfinite(time) & (time > np.minimum(went_on[season.home], went_on[season.away]))
    regular &= is_said | ~is_late
    return regular


def _by_shape(season: LeagueSeason, competition: Competition, marks: Marks | None) -> Staging:
    """Return the staging of a competition whose form is not known."""
    is_cup, everything = (
        is_cup_season(season) or _looks_like_a_cup(season),
        np.ones(len(season), np.bool_),
    )
    regular = everything if marks is None else ~_marked_as_play_offs(season, marks, is_cup=is_cup)
    if regular.all() or not regular.any():
        regular = _before_play_offs(season, is_cup=is_cup) if regular.any() else everything
    staging = Staging(season, competition, regular, ~everything, _in_table(season, regular))
    if not is_cup:
        return _in_groups(staging, marks) if marks and _are_groups_named(season, marks) else staging
    staging = _in_groups(replace(staging, is_cup=True), marks)
    only_knock_outs = marks is not None and bool((marks.kind == Mark.KNOCK_OUT).all())
    if _has_tables(staging, marks) and not (only_knock_outs or is_friendly(season.league)):
        return staging
    one = np.zeros(len(season.teams), np.int64)
    return Staging(season, competition, everything, ~everything, one, is_cup=True, is_ranked=False)


def _marked_as_play_offs(season: LeagueSeason, marks: Marks, *, is_cup: bool) -> Mask:
    """Return the knock-out matches. So-called play-offs in which all meet all are a split's."""
    if is_cup:
        unnamed = (marks.kind == Mark.NONE) & (marks.group >= 0).any()
        marked: Mask = (marks.kind >= Mark.SPLIT) | unnamed
        return marked
    is_knock_out: Mask = marks.kind == Mark.KNOCK_OUT
    unsure: Mask = marks.kind == Mark.PLAY_OFF
    return is_knock_out | (unsure & ~in_round_robins(season, unsure))


def _before_play_offs(season: LeagueSeason, *, is_cup: bool) -> Mask:
    """Return each team's first matches, if all had as many and only some of them played on."""
    everything = np.ones(len(season), np.bool_)
    hosts = ~_with_guests(season)
    counts = season.matches_per_team(hosts)
    counts_of_hosts = np.sort(counts[counts > 0])
    teams = len(counts_of_hosts)
    # A cup's group may lack a match. A league's games in hand must not pass for play-offs.
    usual = counts_of_hosts[teams // 4 if is_cup else 0]
    are_level = hosts.all() and counts.max() <= usual + (not is_cup)
    if are_level or usual < (2 if is_cup else max(teams - 1, 6)):
        return everything
    first: Mask = hosts & (nth_match(season, hosts) < usual)
    if 2 * first.sum() < usual * teams * (NEARLY_ALL if is_cup else 1):
        return everything
    # A shorter run will do after whole round robins, which games in hand seldom follow.
    met = np.unique(pair_numbers(season)[first], return_counts=True)[1]
    is_whole = len(met) == teams * (teams - 1) // 2 and np.ptp(met) == 0
    has_run = not hosts.all() or counts.max() >= usual + _PLAY_OFF_RUN - is_whole
    # In a league, it will also do if several teams went on by winning, and no loser did. A cup's
    # groups differ in size, and the losers of the last round of the larger ones stop as well.
    went_on = not is_cup and (counts > usual + 1).sum() > 1
    has_run = has_run or (went_on and _losers_stop(season, ~first))
    have_stopped = 4 * (counts_of_hosts <= usual).sum() >= teams
    if has_run and have_stopped and not in_round_robins(season, ~first).any():
        return first
    group = linked_teams(season, first)
    sizes = np.bincount(group)[group[counts > 0]]
    are_groups = is_cup and sizes.min() > 2 and not (usual % (sizes - 1)).any()
    return first if are_groups and (group[season.home] != group[season.away]).any() else everything


def _losers_stop(season: LeagueSeason, among: Mask) -> bool:
    """Return whether some matches have losers, none of whom plays again."""
    time, margin = match_times(season), season.goals[:, 0] - season.goals[:, 1]
    decided = among & (np.abs(margin) > 0)
    losers = np.where(margin > 0, season.away, season.home)[decided]
    last = team_times(season, np.maximum, time, among)
    return len(losers) > 1 and bool((last[losers] == time[decided]).all())


def _with_guests(season: LeagueSeason) -> Mask:
    """Return the matches of sides that play only a few, when the others have nearly finished."""
    if (counts := season.match_counts).min() > _MOST_AS_GUEST:
        return np.zeros(len(season), np.bool_)
    time, everything = match_times(season), np.ones(len(season), np.bool_)
    last = np.sort(team_times(season, np.maximum, time, everything))
    late = min(last[len(last) // 4], np.sort(time)[int(NEARLY_ALL * len(time))])
    is_guest = (team_times(season, np.minimum, time, everything) > late) & (
        counts <= _MOST_AS_GUEST
    )
    chosen: Mask = is_guest[season.home] | is_guest[season.away]
    return chosen


def _in_groups(staging: Staging, marks: Marks | None) -> Staging:
    """Put the teams into the groups that the stage column names, or that they play within."""
    season, regular = staging.season, staging.regular
    if marks and _are_groups_named(season, marks):
        return replace(
            staging, group=_named_groups(season, marks), group_names=tuple(marks.group_names)
        )
    linked = linked_teams(season, regular)
    by_time = linked[season.home[regular]][np.argsort(match_times(season)[regular], kind="stable")]
    order = list(dict.fromkeys(by_time.tolist()))
    if len(order) == 1:
        return staging
    names = tuple(str(place + 1) for place in range(len(order)))
    seeds = (spelling_of(seed, season.teams) for seed in staging.competition.seeds)
    by_seed = [linked[season.teams.index(team)] if team else -1 for team in seeds]
    if sorted(by_seed) == sorted(order):
        order, names = by_seed, tuple(ascii_uppercase[: len(order)])
    number = np.full(len(linked), -1)
    number[order] = np.arange(len(order))
    return replace(staging, group=number[linked], group_names=names)


def _named_groups(season: LeagueSeason, marks: Marks) -> Integers:
    group, named = np.full(len(season.teams), -1), marks.group >= 0
    group[season.home[named]] = group[season.away[named]] = marks.group[named]
    return group


def _are_groups_named(season: LeagueSeason, marks: Marks) -> bool:
    """Return whether each team has at most one group, and plays its regular matches in it."""
    group, named = _named_groups(season, marks), marks.group >= 0
    is_within = (group[season.home] == marks.group) & (group[season.away] == marks.group)
    is_left_out = (group[season.home] < 0) & (marks.kind == Mark.REGULAR)
    return len(marks.group_names) > 1 and bool(is_within[named].all() and not is_left_out.any())


def _has_tables(staging: Staging, marks: Marks | None) -> bool:
    """Return whether a cup's teams have played on together, where a knock-out loses half."""
    inside = staging.group >= 0
    counts, group = staging.season.matches_per_team(staging.regular)[inside], staging.group[inside]
    if marks and (marks.kind[staging.regular] == Mark.REGULAR).all():
        return bool(staging.regular.all() or counts.min() > 1)  # or else it is a few chosen matches
    most = np.zeros(group.max() + 1)
    np.maximum.at(most, group, counts)
    are_pairs = bool(staging.group_names) and (counts.min() < 2 or np.bincount(group).min() < 3)
    return bool((2 * counts >= most[group]).all()) and not are_pairs


def _first_stage(competition: Competition) -> League:
    first = competition.stages[0]
    if isinstance(first, Groups):
        return League(meetings=first.meetings, matches=first.meetings * (first.size - 1))
    return first if isinstance(first, League) else League()


def _all_matches(form: League, teams: int) -> int:
    return teams * matches_per_team(form, teams) // 2


def _split_of(competition: Competition) -> Split | None:
    return next((stage for stage in competition.stages if isinstance(stage, Split)), None)


def is_cup_season(season: LeagueSeason) -> bool:
    """Return whether a season is of a cup, by its description or its competition's name."""
    if not isinstance(season.competition.stages[0], League):
        return True
    matches = season.matches
    return titles_of(matches)[int(matches.league[season.rows[0]])].kind != "league"


def _looks_like_a_cup(season: LeagueSeason) -> bool:
    """Return whether most teams met few others and went out, of a so-called cup or of groups."""
    counts = season.match_counts
    if 2 * median(counts.tolist()) >= len(counts) - 1 or np.ptp(counts) < 2:
        return False
    if read_title(season.league).kind == "cup":
        return True
    first = _before_play_offs(season, is_cup=True)
    sizes = np.bincount(linked_teams(season, first))
    return not first.all() and 2 < sizes[sizes > 1].min() <= sizes.max() <= _LARGEST_GROUP


def _in_table(season: LeagueSeason, regular: Mask) -> Integers:
    if regular.all():
        return np.zeros(len(season.team_numbers), np.int64)
    return np.where(season.matches_per_team(regular) > 0, 0, -1)
