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
from xgkit.reading.merging.copies import DAYS_APART, Copies, find_copies
from xgkit.reading.merging.source_table import SourceTable
from xgkit.reading.merging.spellings import unify_spellings
from xgkit.reading.merging.split_matches import join_split_matches
from xgkit.tables.labels import Labels, objects
from xgkit.tables.lazy import Lazy
from xgkit.tables.match_ids import with_unique_ids
from xgkit.tables.matches import NO_SEASON, Matches
from xgkit.tables.repeated_matches import XG_TOLERANCE, warn_of_same_day
from xgkit.tables.schema import FIGURES
from xgkit.tables.shots import Shots


def merge_matches(parts: Sequence[SourceTable[Matches]]) -> Matches:
    """Return each match once, with what its copies know between them."""
    matches = Matches.concat([part.table for part in parts])
    part = np.repeat(np.arange(len(parts)), [len(each.table) for each in parts])
    matches = unify_spellings(matches, parts, part, ~np.isnan(matches.home_xg))
    copies = find_copies(matches, part, _preference(matches, parts, part))
    if copies.any():
        compared = {name: getattr(matches, name) for name in FIGURES} | dict(matches.odds)
        _report_disagreements(matches, copies, compared, parts, part, XG_TOLERANCE)
        stacked = _has_stacked_sources(matches, copies, part)
        matches = _without_copies(matches, copies)
        if stacked:
            _refuse_unmerged_copies(matches)
    warn_of_same_day(matches)
    return with_unique_ids(matches)


def merge_shots(parts: Sequence[SourceTable[Shots]]) -> Shots:
    """Return the shots of one copy of each match."""
    shots = Shots.concat([part.table for part in parts])
    if len(parts) > 1:
        shots = _one_copy_of_each(shots, parts)
    warn_of_same_day(shots.matches)
    return replace(shots, matches=with_unique_ids(shots.matches)).without_empty_matches()


def _one_copy_of_each(shots: Shots, parts: Sequence[SourceTable[Shots]]) -> Shots:
    part = np.repeat(np.arange(len(parts)), [len(each.table.matches) for each in parts])
    count = len(part)
    shots = replace(
        shots, matches=unify_spellings(shots.matches, parts, part, np.ones(count, bool))
    )
    home_xg, away_xg = np.bincount(shots.side, shots.xg, 2 * count).reshape(-1, 2).T * 1.0
    totals = replace(shots.matches, home_xg=home_xg, away_xg=away_xg)
    sizes = np.bincount(shots.match, minlength=count)
    copies = find_copies(totals, part, _preference(totals, parts, part, sizes))
    copies = copies.only(part[copies.keeper] != part)  # within one table, two ids are two matches
    if not copies.any():
        return shots

    layout = Labels.of(objects([each.layout for each in parts])).codes[part]
    joined = join_split_matches(shots, copies, layout == layout[copies.keeper])
    shots, was_split = joined.shots, np.isin(copies.keeper, copies.keeper[joined.is_piece])
    compared = {
        "home_goals": totals.home_goals,
        "away_goals": totals.away_goals,
        "shots": sizes * 1.0,
        "home_xg": home_xg,
        "away_xg": away_xg,
    }
    _report_disagreements(totals, copies.only(~was_split), compared, parts, part, 1e-3)
    renumbered = (np.cumsum(copies.kept) - 1)[copies.keeper]
    merged = replace(
        shots,
        matches=_without_copies(shots.matches, copies),
        score_counted=shots.score_counted[copies.kept],
        match=renumbered[shots.match],
    )
    return merged.take(np.flatnonzero(joined.wanted))


def _preference(
    matches: Matches,
    parts: Sequence[SourceTable[Any]],
    part: Integers,
    shots: Integers | None = None,
) -> Integers:
    """Order rows from the fullest to the least full, and then by file name, never by file order."""
    by_name = np.argsort(np.argsort([each.name for each in parts], kind="stable"))
    lacks = np.isnan(matches.home_xg), ~matches.played
    fewer_shots = np.zeros_like(part) if shots is None else -shots
    undated = np.isnat(matches.date)
    return np.lexsort((by_name[part], matches.is_neutral, undated, fewer_shots, *lacks))


def _report_disagreements(
    matches: Matches,
    copies: Copies,
    compared: dict[str, Floats],
    parts: Sequence[SourceTable[Any]],
    part: Integers,
    xg_tolerance: float,
) -> None:
    """Warn of copies whose `compared` columns differ. A fixture may differ from its result."""
    rows = copies.same_way_round(matches)
    rows = rows[matches.played[rows] | ~matches.played[copies.keeper[rows]]]
    faults: dict[int, str] = {}
    for name, values in compared.items():
        tolerance = xg_tolerance if name.endswith("_xg") else 1e-3
        for row in rows[np.abs(values[rows] - values[copies.keeper[rows]]) > tolerance]:
            kept = copies.keeper[row]
            faults.setdefault(
                row,
                f"{matches.describe(kept)} ({name} is {values[kept]:g} in "
                f"{parts[part[kept]].name}, but {values[row]:g} in {parts[part[row]].name})",
            )
    if faults:
        warn(
            f"copies of {counted(len(faults), 'match')} disagree, and the first value named was "
            f"kept: {listed(list(faults.values()), 3)}"
        )


def _without_copies(matches: Matches, copies: Copies) -> Matches:
    """Keep one row of each match, and fill its gaps from the others: with their odds, say."""
    rows, keeper = copies.same_way_round(matches), copies.keeper

    def filled(column: Any, blank: Any = None) -> Any:
        if not isinstance(column, np.ndarray):
            return column
        lacks = pd.isna(column) if blank is None else column == blank
        donors = rows[lacks[keeper[rows]] & ~lacks[rows]]
        column = column.copy()
        column[keeper[donors]] = column[donors]
        return column

    names = matches.league_names
    unknown_league = names.index(UNKNOWN_LEAGUE) if UNKNOWN_LEAGUE in names else None
    whole = replace(
        matches,
        **{name: filled(getattr(matches, name)) for name in ("date", *FIGURES)},
        league=filled(matches.league, unknown_league),
        season=filled(matches.season, NO_SEASON),
        ids=Lazy.of(filled(matches.ids())),
        odds={name: filled(column) for name, column in matches.odds.items()},
        extras={name: filled(column) for name, column in matches.extras.items()},
    )
    return whole.take(np.flatnonzero(copies.kept))


def _has_stacked_sources(matches: Matches, copies: Copies, part: Integers) -> bool:
    """Return whether one table lists a result twice, under two ids or with and without xG."""
    rows = np.flatnonzero(~copies.kept & (part == part[copies.keeper]) & matches.played)
    kept, ids, no_xg = copies.keeper[rows], matches.ids(), np.isnan(matches.home_xg)
    return bool(((ids[rows] != ids[kept]) | (no_xg[rows] != no_xg[kept])).any())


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
        alike = same_score | (opponent[earlier] == opponent[later])
        if (twice := same_team & alike & (np.diff(days[order]) <= DAYS_APART)).any():
            first, second = (results.describe(rows[twice.argmax()]) for rows in (earlier, later))
            raise InputError(
                f"one table seems to hold two sources that differ: {first} is listed again as "
                f"{second}, and would count twice. Give the sources separately, as in "
                "xgkit.read_matches([first, second]), so that their matches can be paired"
            )
