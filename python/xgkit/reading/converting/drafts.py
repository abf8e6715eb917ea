"""Make the draft that the validator checks, from a parsed table whose layout is known."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import replace
from functools import partial
from operator import call

from pandas.api.extensions import ExtensionArray

from xgkit.errors import InputError, warn
from xgkit.reading.converting.match_columns import Converters, match_converters
from xgkit.reading.converting.odds_columns import odds_headers, read_odds
from xgkit.reading.converting.other_columns import other_headers, typed
from xgkit.reading.converting.shot_columns import (
    find_side_column,
    shot_converters,
    side_converters,
)
from xgkit.reading.options import Options
from xgkit.reading.parsing.parsed_table import ParsedTable
from xgkit.tables.draft import Draft
from xgkit.tables.frames import FrameStyle
from xgkit.tables.lazy import Lazy, LazyColumns
from xgkit.tables.schema import MATCH_COLUMNS, MATCH_KEYS, SHOT_COLUMNS, SHOT_DETAILS

#: Headers that show a table to be a team's match log, unless it has one of the fields of a shot.
_MATCH_LOG_HEADERS, _ONLY_OF_A_SHOT = {"xga", "xgagainst"}, {"minute", "player", "x"}
_MATCH_AND_SIDE_FIELDS = (
    *MATCH_KEYS, "country", "time", "score", "neutral", "team", "opponent", "side", "is_home",
)  # fmt: skip


def draft_matches(table: ParsedTable, options: Options) -> Draft:
    """Convert a table that has a row for each match."""
    if "match_id" in table and isinstance(ids := table.cells("match_id"), ExtensionArray):
        # Ids are converted on first use, which may be after the user has changed the frame.
        table.put("match_id", ids.copy())
    converters = match_converters(table, options)
    converters |= {n: partial(table.numbers, n) for n in ("home_xg", "away_xg") if n in table}
    odds = Lazy(lambda: odds_headers(table))
    return _draft(table, options, converters, MATCH_COLUMNS, ("neutral",), odds)


def warn_if_only_fixtures(table: ParsedTable, draft: Draft) -> None:
    """Warn of a user's file with no scores, xG, odds or forecasts: its scores may be misnamed."""
    is_own_file = table.provider is None and table.frame is None
    if is_own_file and not (
        "home_goals" in draft or "home_xg" in draft or draft.odds or "phome" in table.headers
    ):
        warn(
            f"{table.name} has no home_goals and away_goals, so its matches were read as "
            'unplayed. If it does hold scores, say where: columns={"home_goals": "its name", ...}'
        )


def draft_shots(table: ParsedTable, options: Options) -> Draft:
    """Convert a table that has a row for each shot."""
    if table.headers.keys() & _MATCH_LOG_HEADERS and not table.fields.keys() & _ONLY_OF_A_SHOT:
        raise InputError(
            f"{table.name} has a row for each team in each match, not for each shot. Keep the home "
            "teams' rows, and name the columns home_team, away_team, home_goals, away_goals, "
            "home_xg and away_xg"
        )
    find_side_column(table)
    converters = match_converters(table, options) | side_converters(table) | shot_converters(table)
    draft = _draft(table, options, converters, SHOT_COLUMNS, (*SHOT_DETAILS, "neutral"), dict)

    def condense() -> Draft:
        runs = table.condensed(_MATCH_AND_SIDE_FIELDS)
        of_runs = match_converters(runs, options) | side_converters(runs)
        return replace(draft, origin=runs, columns=LazyColumns(lambda: of_runs, call), extras={})

    return replace(draft, condense=condense)


def _draft(
    table: ParsedTable,
    options: Options,
    converters: Converters,
    required: Collection[str],
    optional: Collection[str],
    odds: Callable[[], Mapping[str, Hashable]],
) -> Draft:
    """Gather the converters into a draft. `required` and `optional` are our table's columns."""
    ours = (*required, *optional)
    return Draft(
        origin=table,
        columns=LazyColumns(lambda: converters, call),
        odds=LazyColumns(lambda: read_odds(table, odds())),
        extras=LazyColumns(
            lambda: other_headers(table, ours, odds()),
            lambda header: typed(table.column(header)),
        ),
        style=_style(table),
        season_hints=tuple(year for year in (table.hints.season, options.season) if year),
        lists_own_goals="own_goal" in table or table.provider is not None,
    )


def _style(table: ParsedTable) -> FrameStyle:
    sources = {*table.attrs.get("sources", ()), *filter(None, [table.provider])}
    attrs = {**table.attrs, "sources": tuple(sorted(sources))}
    if (frame := table.frame) is None:
        return FrameStyle(attrs=attrs)
    dtypes = LazyColumns(lambda: dict(zip(frame.columns, frame.dtypes, strict=True)))
    keeps_its_look = table.in_our_form and len(table.columns) == frame.shape[1]  # none in its index
    return FrameStyle(frame.index, attrs, dtypes if keeps_its_look else {})
