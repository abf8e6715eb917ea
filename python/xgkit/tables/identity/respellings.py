"""Follow each club of a league through changes of spelling.

A table does not say where its source changes. But a club that was not relegated cannot have left,
so if its name disappears as a like one arrives, it was respelled. Where that happens to several,
the source has changed, and clubs that come back after seasons away may be respelled too.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import combinations, groupby, product
from typing import TypeAlias

from xgkit.competitions.kinds import Title
from xgkit.competitions.leagues import SYNTHETIC_LEAGUE, find_league
from xgkit.limits import MAX_RATED_TEAMS
from xgkit.tables.identity.appearances import Appearance, Appearances
from xgkit.tables.identity.entries import entries_of
from xgkit.tables.identity.exits import Exit, exits_after, exits_during
from xgkit.tables.identity.resemblance import (
    Resemblance,
    is_other_spelling,
    is_shared_town,
    parse_name,
    resemblance,
)
from xgkit.tables.matches import Matches
from xgkit.tables.pairing.similar_names import likeness

#: A name that has been away for more seasons than this is not looked for.
_LONGEST_ABSENCE = 10
#: More names with the same words are a series, such as Team 1 and Team 2.
_MOST_SPELLINGS = 6
#: Stands for "no resemblance is enough".
_NEVER = Resemblance.SAME + 1
#: What suggests a new spelling. It takes two such signs, or one that is a grade closer.
_SIGN = {
    Exit.IMPOSSIBLE: Resemblance.LOOSE,
    Exit.UNLIKELY: Resemblance.LOOSE,
    Exit.POSSIBLE: Resemblance.PART,
}

_Pair: TypeAlias = tuple[str, str]  # an earlier name and a later


@dataclass
class Respellings:
    """What was found in one league.

    Attributes
    ----------
    clubs
        The names of each club that has several, the latest last.
    doubtful
        An earlier and a later name that are alike, but could be two clubs.
    vanished
        Names that cannot have left the league, each with the unpaired names that then arrived.
    newcomers
        Names first seen after a change of source, which could be an earlier club's.
    """

    league: str
    clubs: list[list[str]] = field(default_factory=list)
    doubtful: list[_Pair] = field(default_factory=list)
    vanished: dict[str, list[str]] = field(default_factory=dict)
    newcomers: set[str] = field(default_factory=set)


def find_respellings(
    matches: Matches, titles: Sequence[Title], fixed: Collection[str]
) -> Iterator[Respellings]:
    """Yield the findings of each league whose names change oddly. `fixed` names are left alone."""
    if all(title.kind != "league" for title in titles):
        return
    seen, rows_of = Appearances.of(matches), partial(entries_of, matches)

    def are_rivals(*names: str) -> bool:
        return seen.share_a_season(*(rows_of(bisect_left(matches.team_names, n)) for n in names))

    # Results may not decide whether these are followed: see `_League._needed`.
    twins = _twins(tuple(matches.team_names))
    alternating = {league for pair in twins for league in seen.alternate_in(*map(rows_of, pair))}
    odd, names = seen.odd_seasons(), matches.team_names
    for league in sorted(alternating.union(odd)):
        name, seasons = matches.league_names[league], seen.seasons_of(league)
        if titles[league].kind != "league" or not _is_league(name, seen, seasons):
            continue
        runs = (range(at, min(at + 2, seasons.stop)) for at in odd.get(league, ()))
        if league in alternating or any(
            _has_a_sign(_is_top_flight(name), *(seen.listed(at, names) for at in run))
            for run in runs
        ):
            yield _League(name, fixed, are_rivals).follow([seen.listed(s, names) for s in seasons])


@lru_cache(maxsize=16)
def _twins(names: tuple[str, ...]) -> list[tuple[int, int]]:
    """Return the places of names that differ at most in years and words such as FC."""
    places = defaultdict[tuple[str, ...], list[int]](list)
    for place, name in enumerate(names):
        places[parse_name(name).words].append(place)
    groups = (group for group in places.values() if len(group) <= _MOST_SPELLINGS)
    pairs = (pair for group in groups for pair in combinations(group, 2))
    return [(a, b) for a, b in pairs if _are_twins(names[a], names[b])]


def _are_twins(first: str, second: str) -> bool:
    same_words = parse_name(first).words == parse_name(second).words
    return same_words and is_other_spelling(first, second)


def _is_league(name: str, seen: Appearances, seasons: range) -> bool:
    """Return whether the same teams keep meeting. In a cup, names come and go all the time."""
    starts = seen.starts[seasons.start : seasons.stop]
    if (teams := seen.teams[starts]).max() > MAX_RATED_TEAMS:
        return False
    # A double round robin in which every name changes halfway has just under half as many.
    return find_league(name) is not None or any(
        seen.matches[seen.rows_of(at)].sum() / size >= max(6, 0.45 * size)
        for at, size in zip(seasons, teams.tolist(), strict=True)
    )


def _is_top_flight(name: str) -> bool:
    known = find_league(name)
    return not known.is_lower_division if known else name == SYNTHETIC_LEAGUE


def _has_a_sign(
    is_top_flight: bool, season: Sequence[Appearance], following: Sequence[Appearance] = ()
) -> bool:
    """Return whether an odd season makes its league worth following. Most show no new spelling."""
    arrived = {entry.name for entry in following} - {entry.name for entry in season}
    exits = exits_after(season, following, is_top_flight) if following else {}
    return bool(exits_during(season)) or any(
        how == Exit.IMPOSSIBLE or any(_is_sign(how, resemblance(old, new)) for new in arrived)
        for old, how in exits.items()
        if how in _SIGN
    )


def _is_sign(how: Exit, grade: Resemblance) -> bool:
    """Return whether a name that arrives as another goes suggests a new spelling."""
    return grade >= _SIGN.get(how, _NEVER)


class _League:
    """Goes through a league's seasons in order.

    Time is counted in steps: season ``n`` starts at step ``2 * n``, and is played in the next.
    """

    def __init__(
        self, name: str, fixed: Collection[str], are_rivals: Callable[[str, str], bool]
    ) -> None:
        self.is_top_flight = _is_top_flight(name)
        self.found, self.fixed, self.are_rivals = Respellings(name), fixed, are_rivals
        #: For each name, all the names of its club.
        self.club: dict[str, frozenset[str]] = {}
        self.steps_played: defaultdict[str, set[int]] = defaultdict(set)
        self.latest: dict[str, Appearance] = {}
        #: The last steps at which a name changed, several did, and some gained or lost words.
        self.last_change = self.last_new_source = self.last_free_change = -1

    def follow(self, seasons: Sequence[Sequence[Appearance]]) -> Respellings:
        for number, season in enumerate(seasons):
            self.club = {entry.name: frozenset([entry.name]) for entry in season} | self.club
            if number:
                self._start_season(2 * number, seasons[number - 1], season)
            self._play_season(2 * number + 1, season)
            for entry in season:
                self.steps_played[entry.name].add(2 * number + 1)
                self.latest[entry.name] = entry
        clubs = {club for club in self.club.values() if len(club) > 1}
        self.found.clubs = sorted(sorted(club, key=self._last_seen) for club in clubs)
        return self.found

    def _last_seen(self, name: str) -> tuple[int, int, str]:
        return self.latest[name].season, self.latest[name].last_day, name

    def _start_season(
        self, step: int, before: Sequence[Appearance], now: Sequence[Appearance]
    ) -> None:
        old, new = ({entry.name for entry in season} for season in (before, now))
        exits = exits_after(before, now, self.is_top_flight)
        gone = {
            name: exits.get(name, Exit.EARLIER)
            for name, entry in self.latest.items()
            if name not in new
            and now[0].season - entry.season <= _LONGEST_ABSENCE
            and name == max(self.club[name], key=self._last_seen)
        }
        self._pair(step, gone, product(gone, sorted(new - old)))

    def _play_season(self, step: int, season: Sequence[Appearance]) -> None:
        gone = exits_during(season)
        stopped = (entry for entry in season if entry.name in gone)
        pairs = ((a.name, b.name) for a, b in product(stopped, season) if a.last_day < b.first_day)
        self._pair(step, gone, pairs)

    def _pair(self, step: int, gone: dict[str, Exit], pairs: Iterable[_Pair]) -> None:
        """Join those `pairs` of a name that is `gone` and one that arrives which are one club."""
        pairs = [pair for pair in pairs if self._may_be_one(*pair, during=step % 2 == 1)]
        grades = {
            (old, new): Resemblance.SAME if new in self.club[old] else resemblance(old, new)
            for old, new in pairs
        }
        best = {pair: grades[pair] for pair in _unambiguous(grades)}
        self._note_change(step, [(gone[old], best[old, new]) for old, new in best])
        paired: set[str] = set()
        for (old, new), grade in best.items():
            if new in self.club[old] or grade >= self._needed(step, old, new, gone[old]):
                club = self.club[old] | self.club[new]
                self.club |= dict.fromkeys(club, club)
                paired |= {old, new}
        for old, new in filter(paired.isdisjoint, pairs):
            self._note_unpaired(step, old, new, gone[old])

    def _may_be_one(self, old: str, new: str, during: bool) -> bool:
        """Return whether no name of the one's club has shared a season with one of the other's."""
        if old in self.fixed or new in self.fixed:
            return False
        if new in self.club[old]:
            return True
        steps, pairs = self.steps_played, product(self.club[old], self.club[new])
        if not all(steps[a].isdisjoint(steps[b]) for a, b in pairs):
            return False
        return during or not (resemblance(old, new) and self.are_rivals(old, new))

    def _note_change(self, step: int, likest: Sequence[tuple[Exit, Resemblance]]) -> None:
        """Record any change of spelling that the `likest` pairs show."""
        signs = [pair for pair in likest if _is_sign(*pair)]
        several = len(signs) > 1
        if several or any(grade > _SIGN[how] for how, grade in signs):
            self.last_change = step
        if several:
            self.last_new_source = step
        free = [how for how, grade in signs if grade < Resemblance.SAME]
        if several and free not in ([], [Exit.POSSIBLE]):
            self.last_free_change = step

    def _seen_before(self, change: int, name: str, step: int) -> bool:
        """Return whether the step of a `change` came after a name's last match."""
        return change == step or change > max(self.steps_played[name], default=step)

    def _needed(self, step: int, old: str, new: str, how: Exit) -> int:
        """Return the least resemblance on which to pair two names."""
        if self.steps_played[new]:  # this joins two pasts, so no result may have a say
            return Resemblance.SAME if _are_twins(old, new) else _NEVER
        if how <= Exit.UNLIKELY:
            return Resemblance.LOOSE if self.last_new_source == step else Resemblance.PART
        if is_shared_town(old) or is_shared_town(new):
            return _NEVER
        if how != Exit.CERTAIN and self._seen_before(self.last_free_change, old, step):
            return Resemblance.PART
        return Resemblance.SAME if self._seen_before(self.last_change, old, step) else _NEVER

    def _note_unpaired(self, step: int, old: str, new: str, how: Exit) -> None:
        changed = self._seen_before(self.last_change, old, step)
        least = Resemblance.LOOSE if changed and how <= Exit.LIKELY else Resemblance.PART
        if how == Exit.IMPOSSIBLE or (how == Exit.UNLIKELY and self.last_new_source == step):
            self.found.vanished.setdefault(old, []).append(new)
        elif (changed or how <= Exit.POSSIBLE) and resemblance(old, new) >= least:
            self.found.doubtful.append((old, new))
        elif new not in self.latest and self._seen_before(self.last_new_source, old, step):
            self.found.newcomers.add(new)


def _unambiguous(grades: dict[_Pair, Resemblance]) -> Iterator[_Pair]:
    """Yield pairs, the likest first, unless one of the names fits another equally well."""
    score = {pair: (grade, likeness(*pair)) for pair, grade in grades.items() if grade}
    taken: set[tuple[int, str]] = set()
    for _, tied in groupby(sorted(score, key=score.__getitem__, reverse=True), score.__getitem__):
        free = [pair for pair in tied if taken.isdisjoint(enumerate(pair))]
        claims = Counter(side for pair in free for side in enumerate(pair))
        yield from (pair for pair in free if all(claims[side] == 1 for side in enumerate(pair)))
        taken |= claims.keys()
