"""Make the draft that the validator checks, from a parsed table whose layout is known."""

from __future__ import annotations  # or inner functions build theirs at every call

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from operator import call
from typing import Any

from pandas.api.extensions import ExtensionArray

from xgkit._arguments import Floats, Integers
from xgkit.reading.converting.match_columns import Converters, match_converters
from xgkit.reading.converting.match_details import match_details
from xgkit.reading.converting.odds_columns import odds_headers, read_odds
from xgkit.reading.converting.other_columns import other_headers, typed
from xgkit.reading.converting.shot_columns import (
    shot_converters,
    side_converters,
)
from xgkit.reading.converting.statuses import results_only
from xgkit.reading.options import Options
from xgkit.reading.parsing.parsed_table import ParsedTable
from xgkit.reading.providers import understat
from xgkit.tables.draft import Draft
from xgkit.tables.frames import FrameStyle
from xgkit.tables.lazy import Lazy, LazyColumns
from xgkit.tables.schema import (
    MATCH_COLUMNS,
    MATCH_KEYS,
    MATCH_STATS,
    PARTIAL,
    SHOT_COLUMNS,
    SHOT_DETAILS,
)

_MATCH_AND_SIDE_FIELDS = (
    *MATCH_KEYS, "country", "time", "score", "neutral", "stage", "league_id", "round",
    "team", "opponent", "side", "is_home",
)  # fmt: skip
#: In a shorter table, finding the runs of shots costs more than it saves.
_WORTH_CONDENSING = 200


def draft_matches(table: ParsedTable, options: Options) -> Draft:
    """Convert a table that has a row for each match."""
    if "match_id" in table and isinstance(ids := table.cells("match_id"), ExtensionArray):
        # Ids are converted on first use, which may be after the user has changed the frame.
        table.put("match_id", ids.copy())
    converters = match_converters(table, options)
    converters |= {n: partial(_xg, table, n) for n in ("home_xg", "away_xg") if n in table}
    odds = Lazy(lambda: odds_headers(table))
    details = Lazy(dict if table.in_our_form else lambda: match_details(table))
    return _draft(table, options, converters, (*MATCH_COLUMNS, "neutral"), odds, details)


def _xg(table: ParsedTable, name: str) -> Floats:
    return results_only(table, table.numbers(name))


def draft_shots(table: ParsedTable, options: Options) -> Draft:
    """Convert a table that has a row for each shot."""
    converters = match_converters(table, options) | side_converters(table) | shot_converters(table)
    ours = (*SHOT_COLUMNS, "neutral", *converters.keys() & {*SHOT_DETAILS, "stage"})
    draft = _draft(table, options, converters, ours, dict, dict)

    def condense() -> Draft:
        runs = table.condensed(_MATCH_AND_SIDE_FIELDS)
        of_runs = match_converters(runs, options) | side_converters(runs)
        return replace(draft, origin=runs, columns=LazyColumns(lambda: of_runs, call), extras={})

    def of_rows(rows: Integers) -> Draft:
        few = table.of_rows(rows, ("rebound", "last_action"))
        return replace(draft, origin=few, columns=LazyColumns(lambda: shot_converters(few), call))

    return replace(
        draft, condense=condense if len(table) >= _WORTH_CONDENSING else None, of_rows=of_rows
    )


def _draft(
    table: ParsedTable,
    options: Options,
    converters: Converters,
    ours: Collection[str],
    odds: Callable[[], Mapping[str, Hashable]],
    details: Callable[[], Mapping[str, Any]],
) -> Draft:
    """Gather the converters into a draft. `ours` are the columns that our table will have."""

    def extras(
        odds: Mapping[str, Hashable], among: Iterable[Hashable]
    ) -> dict[Hashable, Callable[[], Any]]:
        known: dict[Hashable, Callable[[], Any]] = {
            name: Lazy.of(column) for name, column in details().items()
        }
        others = other_headers(table, (*ours, *details()), odds, among)
        return {**known, **{name: partial(_other, table, each) for name, each in others.items()}}

    return Draft(
        origin=table,
        columns=LazyColumns(lambda: converters, call),
        odds=LazyColumns(lambda: read_odds(table, odds())),
        extras=_Extras(
            lambda name: name in table.columns or name in details(),
            LazyColumns(lambda: extras({}, table.columns.keys() & _Extras.NEVER_ODDS), call),
            lambda: extras(odds(), table.columns),
        ),
        style=_style(table),
        season_hints=tuple(year for year in (table.hints.season, options.season) if year),
        fills_xg_with_goals=table.provider == understat.NAME,
        lists_own_goals="own_goal" in table,
    )


class _Extras(LazyColumns[Hashable]):
    """The other columns. Those that analyses ask for are found without sorting out the odds."""

    NEVER_ODDS = frozenset({*MATCH_STATS, PARTIAL, "stage", "home_xpts", "away_xpts"})

    def __init__(
        self,
        is_written: Callable[[Hashable], bool],
        with_odds: Mapping[Hashable, Any],
        load: Callable[[], Mapping[Hashable, Any]],
    ) -> None:
        super().__init__(load, call)
        self._is_written, self._with_odds = is_written, with_odds

    def __getitem__(self, name: Hashable) -> Any:
        return self._with_odds[name] if name in self.NEVER_ODDS else super().__getitem__(name)

    def __contains__(self, name: object) -> bool:
        if name in self.NEVER_ODDS:
            return self._is_written(name) and name in self._with_odds
        return super().__contains__(name)


def _other(table: ParsedTable, header: Hashable) -> Any:
    return typed(table.column(header))


def _style(table: ParsedTable) -> FrameStyle:
    sources = {*table.attrs.get("sources", ()), *filter(None, [table.provider])}
    attrs = {**table.attrs, "sources": tuple(sorted(sources))}
    if (frame := table.frame) is None:
        return FrameStyle(attrs=attrs)
    dtypes = LazyColumns.by_name(frame.places.keys, lambda name: frame.array(name).dtype)
    keeps_its_look = table.in_our_form and len(table.columns) == len(frame.places)  # no index
    return FrameStyle(frame.index, attrs, dtypes if keeps_its_look else {})
