"""Say why a row of a table may mislead. These words are for readers: no code depends on them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats, Integers, Mask
from xgkit._text import counted
from xgkit.competitions.seasons import season_label
from xgkit.competitions.stages import Split
from xgkit.standings.deciders import Decider
from xgkit.standings.official_season import OfficialSeason, TeamColumns
from xgkit.standings.progress import Progress, is_uneven
from xgkit.standings.schedule import team_count
from xgkit.standings.staging import stage_season
from xgkit.tables.labels import group_rows
from xgkit.tables.league_season import LeagueSeason

_NO_PLACES = "no league or groups, so no places"
_MISSING, _WITHOUT_XG = "missing", "without xG"


def season_flags(
    official: OfficialSeason,
    progress: Progress,
    table: TeamColumns,
    deciders: list[Decider],
    *,
    partial: bool,
    is_whole: bool,
) -> NDArray[np.object_]:
    """Return each team's flag, which is empty if all is well or the season is just in progress.

    `partial` says that the xG is of only some shots, and `is_whole` that both venues count.
    """
    season, played, teams = official.season, progress.played, len(official.season.teams)
    notes = [
        [] if progress.stopped else _missing_notes(progress),
        *([note] * teams for note in _season_notes(official, progress)),
        *_counted_notes(official, (played & official.counted)[:, None], table, partial=partial),
    ]
    if waiting := official.not_applied:
        note = "a sanction is not applied, since the matches have no dates"
        notes.append([note * (team in waiting) for team in range(teams)])
    if (left_out := played & ~official.counted).any():
        kind = "knock-out" if official.staging.is_cup else "play-off"
        notes.append(_match_notes(season.matches_per_team(left_out), "not counted", f"{kind} "))
    if official.parts and official.has_split(played):
        lacking = progress.missing_after(official.parts)
        notes.append(_match_notes(lacking, "missing after the split"))
        if is_whole:
            notes.append(["points halved" * each for each in official.parts.halved.tolist()])
    for place, *level, is_known in deciders:
        note = f"a play-off {'decided' if is_known else 'decides'} place {place}"
        notes.append([note * (team in level) for team in range(teams)])
    return _joined(notes, teams)


def form_flags(
    official: OfficialSeason, counted: Mask, table: TeamColumns, *, partial: bool
) -> NDArray[np.object_]:
    """Return the flags of a form table, which are only about the sides that are `counted`."""
    teams = len(official.season.teams)
    notes = [[_NO_PLACES] * teams * (not official.staging.is_ranked)]
    return _joined(notes + _counted_notes(official, counted, table, partial=partial), teams)


def routine_flags(
    table: TeamColumns, missing: Integers, routine: Mask, texts: list[str]
) -> Integers:
    """Return the flags of the teams of `routine` seasons, which may have some matches `missing`.

    Each is a place in `texts`, to which the flags are added.
    """
    counts = missing * routine, table["matches_without_xg"] * (table["has_xpts"] & routine)
    kind, first = group_rows(counts)
    notes = [_match_notes(counts[0][first], _MISSING), _match_notes(counts[1][first], _WITHOUT_XG)]
    texts += _joined(notes, len(first)).tolist()
    return kind + len(texts) - len(first)


def _counted_notes(
    official: OfficialSeason, sides: Mask, table: TeamColumns, *, partial: bool
) -> list[list[str]]:
    """Return the notes on the matches that are in the table."""
    without_xg = table["matches_without_xg"] if table["has_xpts"][0] else None
    notes = [
        _match_notes(without_xg, _WITHOUT_XG),
        ["only some of the shots, so no luck"] * len(official.season.teams) * partial,
    ]
    if official.awards:
        awarded = official.season.team_totals(*(sides & ~np.isnan(official.awarded)).T)
        notes.append(_match_notes(awarded, "awarded"))
    return notes


def _joined(notes: list[list[str]], teams: int) -> NDArray[np.object_]:
    if not (notes := [column for column in notes if any(column)]):
        return np.full(teams, "", object)
    return np.array(["; ".join(filter(None, own)) for own in zip(*notes, strict=True)], object)


def missing_notes(season: LeagueSeason, played: Mask, *, over: bool) -> list[str]:
    """Return, for each team, a note of the results that it lacks."""
    notes = _missing_notes(Progress(stage_season(season), played, over=over))
    return notes or [""] * len(season.teams)


def _season_notes(official: OfficialSeason, progress: Progress) -> Iterator[str]:
    """Yield what is to be said of every team alike."""
    staging, stated = official.staging, official.season.competition
    if progress.stopped:
        yield "season stopped early"
    if progress.lacks_split:
        yield "the regular season only, without the matches after the split"
    if not staging.is_ranked:
        yield _NO_PLACES
    elif staging.is_contradicted and not progress.has_just_begun:
        teams = team_count(staging.regular_season)
        found = "the matches do not fit the format"
        if stated.teams not in (None, teams):
            found = f"{teams} teams where the format has {stated.teams}"
        has_split = any(isinstance(stage, Split) for stage in stated.stages)
        yield f"{found}, so no {'split or ' * has_split}zones"
    elif not (staging.is_cup or staging.group_names or progress.is_fragment) and is_uneven(staging):
        yield "pairs have met unevenly, and any split or play-offs are not known"
    if official.competition.described and not stated.is_confirmed and stated.confirmed_to:
        years = [stated.confirmed_to] * (stated.calendar == "calendar_year")
        last = season_label(stated.confirmed_to, calendar_years=years)
        yield f"format and sanctions confirmed only to {last}"


def _missing_notes(progress: Progress) -> list[str]:
    if progress.pause:
        first, last = progress.pause
        return [f"no results from {first} to {last}"] * len(progress.missing.counts)
    counts, certain = progress.missing
    return _match_notes(counts, _MISSING if certain else "missing or postponed")


def _match_notes(counts: Floats | Integers | None, what: str, kind: str = "") -> list[str]:
    if counts is None or not np.count_nonzero(counts):
        return []
    each = counts.tolist()
    notes = {n: f"{counted(n, f'{kind}match')} {what}" for n in set(each) if n > 0}
    return [notes.get(n, "") for n in each]
