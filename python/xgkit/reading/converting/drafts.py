"""Make the draft that the validator checks, from a parsed table whose layout is known."""

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from operator import call

from xgkit.errors import InputError, warn
from xgkit.reading.converting.match_columns import Converters, match_converters
from xgkit.reading.converting.odds_columns import odds_headers, read_odds
from xgkit.reading.converting.other_columns import other_headers, typed
from xgkit.reading.converting.shot_columns import claim_side_column, shot_converters
from xgkit.reading.options import Options
from xgkit.reading.parsing.parsed_table import ParsedTable
from xgkit.tables.draft import Draft
from xgkit.tables.frames import FrameStyle
from xgkit.tables.lazy import Lazy, LazyColumns
from xgkit.tables.schema import MATCH_COLUMNS, SHOT_COLUMNS, SHOT_DETAILS

_ONLY_OF_A_TEAM = {"xga", "xgagainst"}


def draft_matches(table: ParsedTable, options: Options) -> Draft:
    """Convert a table that has a row for each match."""
    converters = match_converters(table, options)
    converters |= {n: partial(table.numbers, n) for n in ("home_xg", "away_xg") if n in table}
    odds = Lazy(lambda: odds_headers(table))
    unrecognised = table.provider is None and table.frame is None and "phome" not in table.headers
    if unrecognised and not (converters.keys() & {"home_goals", "away_goals", "home_xg"} or odds()):
        warn(
            f"{table.name} has no home_goals and away_goals, so its matches were read as "
            'unplayed. If it does hold scores, say where: columns={"home_goals": "its name", ...}'
        )
    return _draft(table, options, converters, MATCH_COLUMNS, ("neutral",), odds)


def draft_shots(table: ParsedTable, options: Options) -> Draft:
    """Convert a table that has a row for each shot."""
    if table.headers.keys() & _ONLY_OF_A_TEAM and not table.fields.keys() & {
        "minute",
        "player",
        "x",
    }:
        raise InputError(
            f"{table.name} has a row for each team in each match, not for each shot. Keep the home "
            "teams' rows, and name the columns home_team, away_team, home_goals, away_goals, "
            "home_xg and away_xg"
        )
    claim_side_column(table)
    converters = match_converters(table, options) | shot_converters(table)
    return _draft(table, options, converters, SHOT_COLUMNS, (*SHOT_DETAILS, "neutral"), dict)


def _draft(
    table: ParsedTable,
    options: Options,
    converters: Converters,
    required: Collection[str],
    optional: Collection[str],
    odds: Callable[[], Mapping[str, Hashable]],
) -> Draft:
    """Gather the converters into a draft. `required` and `optional` are our table's columns."""
    headers = table.columns if table.frame is None else table.frame.columns
    in_our_form = all(name in headers for name in required)
    ours = (*required, *optional)
    return Draft(
        origin=table,
        columns=LazyColumns(lambda: converters, call),
        odds=LazyColumns(lambda: read_odds(table, odds())),
        extras=LazyColumns(
            lambda: other_headers(table, ours, odds().values(), in_our_form),
            lambda header: typed(table.column(header)),
        ),
        style=_style(table, in_our_form),
        season_hints=tuple(year for year in (table.hints.season, options.season) if year),
        lists_own_goals="own_goal" in table or table.provider is not None,
    )


def _style(table: ParsedTable, in_our_form: bool) -> FrameStyle:
    sources = {*table.attrs.get("sources", ()), *filter(None, [table.provider])}
    attrs = {**table.attrs, "sources": tuple(sorted(sources))}
    if (frame := table.frame) is None:
        return FrameStyle(attrs=attrs)
    dtypes = LazyColumns(lambda: dict(zip(frame.columns, frame.dtypes, strict=True)))
    return FrameStyle(frame.index, attrs, dtypes if in_our_form else {})
