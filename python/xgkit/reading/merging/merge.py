"""Join the tables of a source, so that each match is there once and has an id of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Integers
from xgkit._text import counted, listed
from xgkit.competitions.leagues import UNKNOWN_LEAGUE
from xgkit.errors import InputError, warn
from xgkit.reading.merging.copies import Copies, find_copies
from xgkit.reading.merging.source_table import SourceTable, layouts
from xgkit.reading.merging.spellings import unify_spellings
from xgkit.reading.merging.split_matches import join_split_matches
from xgkit.tables.check_matches import with_seasons
from xgkit.tables.labels import Labels
from xgkit.tables.lazy import Lazy
from xgkit.tables.match_ids import with_unique_ids
from xgkit.tables.matches import NO_SEASON, Matches
from xgkit.tables.repeated_matches import (
    DAYS_APART,
    XG_TOLERANCE,
    warn_of_renamed_copy,
    warn_of_same_day,
)
from xgkit.tables.schema import FIGURES
from xgkit.tables.shots import Shots

#: Up to this share of a table's results, rows that come twice are strays, not a second source.
_STACKED_SHARE = 0.02


def merge_matches(tables: Sequence[SourceTable]) -> Matches:
    """Return each match once, with any gaps filled from its copies."""
    matches = Matches.concat([each.table for each in tables])
    table_of = np.repeat(np.arange(len(tables)), [len(each.table) for each in tables])
    matches = unify_spellings(matches, tables, table_of, ~np.isnan(matches.home_xg))
    matches = _with_seasons_from_all_dates(matches, tables, table_of)
    copies = find_copies(
        matches, table_of, _preference(matches, tables, table_of), layouts(tables).codes
    )
    if copies.any():
        compared = {name: getattr(matches, name) for name in FIGURES} | dict(matches.odds)
        _report_disagreements(matches, copies, compared, tables, table_of, XG_TOLERANCE)
        stacked = _has_stacked_sources(matches, copies, table_of)
        matches = _without_copies(matches, copies)
        if stacked:
            _refuse_unmerged_copies(matches)
    warn_of_renamed_copy(matches)
    warn_of_same_day(matches)
    return with_unique_ids(matches)


def merge_shots(parts: list[Shots], tables: Sequence[SourceTable]) -> Shots:
    """Return the shots of one copy of each match. `parts`, which is emptied, has each table's."""
    shots = Shots.concat(parts)
    if len(tables) > 1:
        shots = _one_copy_of_each(shots, tables)
    warn_of_same_day(shots.matches)
    # Matches that would get the same id are numbered by score and xG, whatever the files' order.
    lacks_ids = pd.isna(shots.matches.ids()).any()
    ids = with_unique_ids(_with_total_xg(shots) if lacks_ids else shots.matches).ids
    return replace(shots, matches=replace(shots.matches, ids=ids)).without_empty_matches()


def _with_seasons_from_all_dates(
    matches: Matches, tables: Sequence[SourceTable], table_of: Integers
) -> Matches:
    """Cut a league's seasons again, since a week's file or a list of fixtures shows no breaks."""
    again = np.array([each.seasons_from_dates for each in tables])[table_of] & ~np.isnat(
        matches.day
    )
    if len(tables) == 1 or not again.any():
        return matches
    unknown = np.where(np.isin(matches.league, matches.league[again]), np.nan, matches.season)
    found = with_seasons(matches, unknown, ()).season
    return replace(matches, season=np.where(again, found, matches.season))


def _with_total_xg(shots: Shots) -> Matches:
    """Return the matches with the plain sum of each side's xG, which helps to tell them apart."""
    totals = np.bincount(shots.side, shots.xg, 2 * len(shots.matches)).astype(np.float64)
    return replace(shots.matches, home_xg=totals[::2], away_xg=totals[1::2])


def _one_copy_of_each(shots: Shots, tables: Sequence[SourceTable]) -> Shots:
    table_of = np.repeat(np.arange(len(tables)), [len(each.table) for each in tables])
    count = len(table_of)
    matches = unify_spellings(shots.matches, tables, table_of, np.ones(count, bool))
    shots = replace(shots, matches=_with_seasons_from_all_dates(matches, tables, table_of))
    totals = _with_total_xg(shots)
    sizes = np.bincount(shots.match, minlength=count)
    copies = find_copies(
        totals, table_of, _preference(totals, tables, table_of, sizes), layouts(tables).codes
    )
    copies = copies.only(
        table_of[copies.kept_row] != table_of
    )  # within one table, two ids are two matches
    if not copies.any():
        return shots

    layout = layouts(tables).codes[table_of]
    joined = join_split_matches(shots, copies, layout == layout[copies.kept_row])
    shots, was_split = joined.shots, np.isin(copies.kept_row, copies.kept_row[joined.is_fragment])
    compared: dict[str, Floats] = {
        "home_goals": totals.home_goals,
        "away_goals": totals.away_goals,
        "shots": sizes.astype(np.float64),
        "home_xg": totals.home_xg,
        "away_xg": totals.away_xg,
    }
    _report_disagreements(totals, copies.only(~was_split), compared, tables, table_of, 1e-3)
    renumbered = (np.cumsum(copies.kept) - 1)[copies.kept_row]
    merged = replace(
        shots,
        matches=_without_copies(shots.matches, copies),
        score_counted=shots.score_counted[copies.kept],
        side=shots.sides_at(renumbered),
    )
    return merged.take(np.flatnonzero(joined.wanted))


def _preference(
    matches: Matches,
    tables: Sequence[SourceTable],
    table_of: Integers,
    shots: Integers | None = None,
) -> Integers:
    """Order rows from the most complete to the least, then by file name, not by file order."""
    by_name = np.argsort(np.argsort([each.name for each in tables], kind="stable"))
    lacks = np.isnan(matches.home_xg), ~matches.played
    fewer_shots = np.zeros_like(table_of) if shots is None else -shots
    undated = np.isnat(matches.date)
    return np.lexsort((by_name[table_of], matches.is_neutral, undated, fewer_shots, *lacks))


def _report_disagreements(
    matches: Matches,
    copies: Copies,
    compared: dict[str, Floats],
    tables: Sequence[SourceTable],
    table_of: Integers,
    xg_tolerance: float,
) -> None:
    """Warn of copies whose `compared` columns differ. Unplayed copies are ignored."""
    rows = copies.with_same_home_team(matches)
    rows = rows[matches.played[rows] | ~matches.played[copies.kept_row[rows]]]
    faults: dict[int, str] = {}
    for name, values in compared.items():
        tolerance = xg_tolerance if name.endswith("_xg") else 1e-3
        for row in rows[np.abs(values[rows] - values[copies.kept_row[rows]]) > tolerance]:
            kept = copies.kept_row[row]
            first, other = tables[table_of[kept]], tables[table_of[row]]
            faults.setdefault(
                row,
                f"{matches.describe(kept)} ({name} is {values[kept]:g} in "
                f"{first.name}, but {values[row]:g} in "
                f"{'another row' if other is first else other.name})",
            )
    if faults:
        warn(
            f"copies of {counted(len(faults), 'match')} disagree, and the first value named was "
            f"kept: {listed(list(faults.values()), 3)}"
        )


def _without_copies(matches: Matches, copies: Copies) -> Matches:
    """Keep one row of each match, and fill its gaps, such as odds, from the others."""
    rows, kept_row = copies.with_same_home_team(matches), copies.kept_row

    def filled(column: Any, blank: Any = None) -> Any:
        if isinstance(column, Labels):
            return Labels(filled(column.codes, -1), column.values)
        if not isinstance(column, np.ndarray):
            return column
        lacks = pd.isna(column) if blank is None else column == blank
        donors = rows[lacks[kept_row[rows]] & ~lacks[rows]]
        column = column.copy()
        column[kept_row[donors]] = column[donors]
        return column

    names = matches.league_names
    unknown_league = names.index(UNKNOWN_LEAGUE) if UNKNOWN_LEAGUE in names else None
    completed = replace(
        matches,
        **{name: filled(getattr(matches, name)) for name in ("date", *FIGURES)},
        league=filled(matches.league, unknown_league),
        season=filled(matches.season, NO_SEASON),
        ids=Lazy.of(filled(matches.ids())),
        odds={name: filled(column) for name, column in matches.odds.items()},
        extras={name: filled(column) for name, column in matches.extras.items()},
    )
    return completed.take(np.flatnonzero(copies.kept))


def _has_stacked_sources(matches: Matches, copies: Copies, table_of: Integers) -> bool:
    """Return whether one table lists many results twice, in rows that are not exact copies."""
    rows = np.flatnonzero(~copies.kept & (table_of == table_of[copies.kept_row]) & matches.played)
    kept, ids, no_xg = copies.kept_row[rows], matches.ids(), np.isnan(matches.home_xg)
    marks = ids, no_xg, matches.date.view(np.int64)
    twice = np.count_nonzero(np.any([mark[rows] != mark[kept] for mark in marks], axis=0))
    return bool(twice > max(1, _STACKED_SHARE * matches.played.sum()))


def _refuse_unmerged_copies(matches: Matches) -> None:
    """Refuse what looks like one match twice, with another name, day or score in each row.

    Such rows are paired only between tables, so within one table both would be counted.
    """
    results = matches.take(matches.played & ~np.isnat(matches.day))
    days = results.day.view(np.int64)
    for team, opponent in ((results.home, results.away), (results.away, results.home)):
        order = np.lexsort((days, team, results.league))
        earlier, later = order[:-1], order[1:]
        same_team = (team[earlier] == team[later]) & (np.diff(results.league[order]) == 0)
        same_score = (results.goals[earlier] == results.goals[later]).all(axis=1)
        # A team may well win 1-0 twice in three days, but not on two days running.
        gap, same_opponent = np.diff(days[order]), opponent[earlier] == opponent[later]
        alike = (same_score & (gap <= 1)) | (same_opponent & (gap <= DAYS_APART))
        if (twice := same_team & alike).any():
            first, second = (results.describe(rows[twice.argmax()]) for rows in (earlier, later))
            raise InputError(
                f"one table seems to hold two sources that differ: {first} is listed again as "
                f"{second}, and would count twice. Make the rows agree, or give the sources "
                "separately, as in xgkit.read_matches([first, second])"
            )
