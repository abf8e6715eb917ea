"""Give analysis a validated table, whatever the user passed. Every analysis starts here."""

from collections.abc import Collection

import pandas as pd

from xgkit.errors import InputError
from xgkit.reading.parsing.containers import frame_sheet, to_pandas
from xgkit.reading.parsing.parsed_table import listed
from xgkit.reading.sources import Source, load, read_part
from xgkit.reading.tidying.ids import with_ids
from xgkit.reading.tidying.layout import Kind
from xgkit.reading.tidying.merging import merge_shots, without_copies
from xgkit.reading.tidying.options import Options
from xgkit.reading.tidying.output import matches_table, shots_table
from xgkit.reading.tidying.screen import Arrays, screened
from xgkit.tables.chances import Chances

__all__ = [
    "Source",
    "as_listings",
    "as_match_arrays",
    "as_matches",
    "as_shots",
    "as_table",
    "is_shots",
]


def is_shots(table: pd.DataFrame) -> bool:
    """Return whether a validated table holds shots rather than matches."""
    return "side" in table and "chain" in table and "xg" in table


def as_table(source: Source) -> pd.DataFrame:
    """Return the shots that `source` holds, or else its matches."""
    return _validated(source, None, ())


def as_shots(source: Source, needs: Collection[str] = ()) -> pd.DataFrame:
    """Return `source` as a table of shots with values in the columns `needs`.

    A frame keeps its order, index and extra columns, but loses own goals and repeated rows.
    """
    table = _validated(source, "shots", needs)
    if not is_shots(table):
        raise InputError(
            "the table holds matches, but this needs shots: a row for each, with match_id, "
            "team and xg"
        )
    return _with(table, needs)


def as_matches(source: Source, needs: Collection[str] = ()) -> pd.DataFrame:
    """Return `source` as a table of matches with values in the columns `needs`.

    Shots are added up. A frame of matches keeps its order, index and extra columns, and every
    row that is not empty; one that lists a match twice is refused.
    """
    table = _validated(source, "matches", needs)
    return _with(Chances.of(table).matches if is_shots(table) else table, needs)


def as_listings(source: Source) -> pd.DataFrame:
    """Return `source` as `as_matches` does, but let a frame list a match more than once."""
    table = _validated(source, "matches", (), repeats=True)
    return Chances.of(table).matches if is_shots(table) else table


def as_match_arrays(source: Source, *, odds: bool) -> tuple[pd.DataFrame, Arrays]:
    """Return `as_matches` and its own columns. Without `odds`, those may go unchecked."""
    of_matches = isinstance(source, pd.DataFrame) and not is_shots(source)
    if of_matches and (tidy := _if_tidy(source, (), odds=odds)):
        return tidy
    table = as_matches(source)
    return table, Arrays.of(table)


def _if_tidy(
    frame: pd.DataFrame, needs: Collection[str], *, odds: bool
) -> tuple[pd.DataFrame, Arrays] | None:
    table = frame.copy(deep=False)
    attrs, table.attrs = table.attrs, {}  # pandas would copy them for each column that is read
    arrays = screened(table, needs, odds=odds)
    table.attrs = attrs
    return None if arrays is None else (table, arrays)


def _validated(
    source: Source, kind: Kind | None, needs: Collection[str], *, repeats: bool = False
) -> pd.DataFrame:
    frame = to_pandas(source)
    if frame is None:
        return load(source, Options(), kind)
    if tidy := _if_tidy(frame, needs, odds=True):
        return tidy[0]
    sheet = frame_sheet(frame)
    part = read_part(sheet, Options())
    providers = (part.provider, *frame.attrs.get("sources", ()))
    if part.shots:
        table = shots_table(*merge_shots([part]), providers)
    else:
        matches = with_ids(part.matches) if repeats else without_copies(part, sheet)
        table = matches_table(matches, providers)
    table.index = frame.index if len(table) == len(frame) else frame.index[part.rows]
    table.attrs = {**frame.attrs, **table.attrs}
    return table


def _with(table: pd.DataFrame, needs: Collection[str]) -> pd.DataFrame:
    for name in needs:
        if name not in table:
            raise InputError(f"this needs {name}, but the table has only {listed([*table], 30)}")
        if len(table) and table[name].isna().all():
            advice = (
                "; XGModel can compute it from x and y" if name == "xg" and "x" in table else ""
            )
            raise InputError(f"this needs {name}, but the table has none{advice}")
    return table
