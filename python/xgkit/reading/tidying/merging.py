"""Join the parts of a source, so that each match is there once and has an id of its own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from xgkit._arguments import Integers
from xgkit.competitions.leagues import UNKNOWN_LEAGUE
from xgkit.errors import InputError, warn
from xgkit.reading.parsing.cells import labels_of, objects
from xgkit.reading.parsing.parsed_table import Sheet, listed
from xgkit.reading.tidying.copies import XG_TOLERANCE, find_keepers
from xgkit.reading.tidying.fixtures import describe
from xgkit.reading.tidying.ids import with_ids
from xgkit.reading.tidying.parts import AWAY, MATCH, Columns, Part, group, select, stack
from xgkit.reading.tidying.pieces import join_pieces
from xgkit.reading.tidying.spellings import unify_spellings
from xgkit.tables.schema import SIDES, all_odds_columns

#: Results listed both with and without xG that show a table to hold two sources.
_SHARED_BY_SOURCES = 3


def merge_matches(parts: Sequence[Part]) -> Columns:
    """Return each match once, with what its copies know between them."""
    parts = [source for part in parts for source in _sources(part)]
    matches, sheet = _stacked(parts)
    keeper = find_keepers(matches, sheet, _preference(parts, matches, sheet))
    _report_disagreements(parts, matches, sheet, keeper)
    _fill_from_copies(matches, keeper)
    kept = keeper == np.arange(len(keeper))
    matches = matches if kept.all() else select(matches, np.flatnonzero(kept))
    _report_same_day(matches)
    return with_ids(matches)


def without_copies(part: Part, sheet: Sheet) -> Columns:
    """Return every row of a frame of matches, or refuse it if it lists a match twice."""
    matches = part.matches
    if len(_sources(part)) > 1:
        raise InputError(
            f"{sheet.name} lists matches both with and without xG, as if from two sources, so they "
            "would count twice. xgkit.read_matches(table) keeps one copy of each match"
        )
    has_id = pd.notna(matches["match_id"])
    # With no id, only the date and the score can show that two rows are one match.
    keys = [matches["match_id"], *(np.where(has_id, 0, matches[f"{side}_goals"]) for side in SIDES)]
    match, first = group([*_fixture_keys(matches), *(pd.factorize(key)[0] for key in keys)])
    twice = (first[match] != np.arange(len(part))) & (has_id | ~np.isnat(matches["date"]))
    if twice.any():
        row = int(twice.argmax())
        earlier = sheet.row_name(int(sheet.rows[first[match[row]]]))
        raise InputError(
            f"{sheet.place(row)} repeats row {earlier}: {describe(matches, row)} would count "
            "twice. xgkit.read_matches(table) keeps one copy of each match, and reports copies "
            "that disagree"
        )
    _report_same_day(matches)
    return with_ids(matches)


def merge_shots(parts: Sequence[Part]) -> tuple[Columns, Columns]:
    """Return the matches, and the shots of one copy of each."""
    matches, sheet = _stacked(parts)
    starts = np.cumsum([0, *map(len, parts)])
    shots = stack(
        [
            part.shots | {MATCH: part.shots[MATCH] + start}
            for part, start in zip(parts, starts, strict=False)
        ]
    )
    if len(parts) > 1:
        match, count = shots[MATCH], len(sheet)
        totals = np.bincount(2 * match + shots[AWAY], shots["xg"], 2 * count).reshape(-1, 2)
        sizes = np.bincount(match, minlength=count)
        matches |= {"home_xg": totals[:, 0], "away_xg": totals[:, 1], "shots": sizes.astype(float)}
        keeper = find_keepers(matches, sheet, _preference(parts, matches, sheet))
        # Within one sheet, two ids are two matches.
        keeper = np.where(sheet[keeper] == sheet, np.arange(count), keeper)
        kept = keeper == np.arange(count)
        if not kept.all():
            layout = labels_of(objects([part.layout for part in parts])).codes[sheet]
            copies = _copies(matches, keeper)
            copies = copies[layout[copies] == layout[keeper[copies]]]
            is_piece, wanted = join_pieces(matches, shots, keeper, copies)
            compared = np.where(np.isin(keeper, keeper[is_piece]), np.arange(count), keeper)
            _report_disagreements(parts, matches, sheet, compared)
            _fill_from_copies(matches, keeper)
            shots = select(shots, np.flatnonzero(wanted))
            shots[MATCH] = (np.cumsum(kept) - 1)[keeper[shots[MATCH]]]
            matches = select(matches, np.flatnonzero(kept))
    _report_same_day(matches)
    return with_ids(matches), shots


def _sources(part: Part) -> list[Part]:
    """Undo the stacking of a source with xG on one without, whose teams may be spelled apart."""
    matches = part.matches
    has_xg, played = ~np.isnan(matches["home_xg"]), ~np.isnan(matches["home_goals"])
    if has_xg[played].all() or not has_xg.any():
        return [part]
    match, _ = group([*_fixture_keys(matches), matches["home_goals"], matches["away_goals"]])
    played &= ~np.isnat(matches["date"])
    if len(np.intersect1d(match[played & has_xg], match[played & ~has_xg])) < _SHARED_BY_SOURCES:
        return [part]
    return [
        replace(
            part, layout=(part.layout, half), matches=select(matches, rows), rows=part.rows[rows]
        )
        for half, rows in enumerate((has_xg, ~has_xg))
    ]


def _stacked(parts: Sequence[Part]) -> tuple[Columns, Integers]:
    """Return all the matches, with teams spelled one way, and the part that each came from."""
    matches = stack([part.matches for part in parts])
    sheet = np.repeat(np.arange(len(parts)), list(map(len, parts)))
    unify_spellings(parts, matches, sheet)
    return matches, sheet


def _preference(parts: Sequence[Part], matches: Columns, sheet: Integers) -> Integers:
    """Order rows from the fullest to the least full, and then by file name, never by file order."""
    by_name = np.argsort(np.argsort([part.name for part in parts], kind="stable"))
    lacks = [np.isnan(matches[name]) for name in ("home_xg", "home_goals")]
    neutral = matches.get("neutral", sheet * 0) == 1
    fewer_shots = -matches["shots"] if parts[0].shots else sheet * 0
    return np.lexsort((by_name[sheet], neutral, np.isnat(matches["date"]), fewer_shots, *lacks))


def _copies(matches: Columns, keeper: Integers) -> Integers:
    """Return the rows that are dropped for one with the teams in the same order."""
    rows = np.flatnonzero(keeper != np.arange(len(keeper)))
    return np.compress(matches["home_team"][rows] == matches["home_team"][keeper[rows]], rows)


def _report_disagreements(
    parts: Sequence[Part], matches: Columns, sheet: Integers, keeper: Integers
) -> None:
    copies = _copies(matches, keeper)
    copies = copies[
        ~np.isnan(matches["home_goals"][copies]) | np.isnan(matches["home_goals"][keeper[copies]])
    ]
    if not len(copies):
        return
    compared = ["home_goals", "away_goals", "home_xg", "away_xg", *all_odds_columns(matches)]
    if parts[0].shots:
        compared.insert(2, "shots")
    faults: dict[int, str] = {}
    for name in compared:
        values = matches[name]
        if isinstance(values, np.ndarray) and values.dtype.kind == "f":
            tolerance = XG_TOLERANCE if name.endswith("_xg") and not parts[0].shots else 1e-3
            for row in copies[np.abs(values[copies] - values[keeper[copies]]) > tolerance]:
                kept = keeper[row]
                faults.setdefault(
                    row,
                    f"{describe(matches, kept)} ({name} is {values[kept]:g} in "
                    f"{parts[sheet[kept]].name}, but {values[row]:g} in {parts[sheet[row]].name})",
                )
    if faults:
        warn(
            f"copies of {len(faults):,} {'match' if len(faults) == 1 else 'matches'} disagree, "
            f"and the first value named was kept: {listed(list(faults.values()), 3)}"
        )


def _fill_from_copies(matches: Columns, keeper: Integers) -> None:
    """Give each kept row the values that only a copy has, such as another source's odds."""
    copies = _copies(matches, keeper)
    if not len(copies):
        return
    for name, column in matches.items():
        if isinstance(column, np.ndarray) and name != "neutral":
            lacks = column == UNKNOWN_LEAGUE if name == "league" else pd.isna(column)
            donors = copies[lacks[keeper[copies]] & ~lacks[copies]]
            matches[name] = column.copy()
            matches[name][keeper[donors]] = column[donors]


def _fixture_keys(matches: Columns) -> list[Integers]:
    codes = (
        pd.factorize(matches[name])[0] for name in ("home_team", "away_team", "league", "season")
    )
    return [matches["date"].astype("datetime64[D]").view(np.int64), *codes]


def _report_same_day(matches: Columns) -> None:
    match, first = group(_fixture_keys(matches))
    twice = (first[match] != np.arange(len(match))) & ~np.isnat(matches["date"])
    if twice.any():
        names = listed([describe(matches, row) for row in np.flatnonzero(twice)], 3)
        warn(f"the same teams meet twice in a day, in rows that differ, and both count: {names}")
